//! Data that games read for themselves. It is packed as it is, once JSON and TOML are known to parse.

use serde::de::IgnoredAny;
use toml::de::DeTable;

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_TEXT_FILE, MAX_TOML_DATA};
use crate::source::text::TextFile;

const AS_IT_IS: &str = "if your game reads it as it is, give it a rule in pack.toml with `kind = \"blob\"`";

const TABLES: &str = "atlas cfg csv ini json json5 jsonc jsonl plist properties ron toml tsv xml yaml yml";
const TEXT: &str = "ftl ink md mo po txt yarn";
const FONTS: &str = "bdf fnt otc otf ttc ttf woff woff2";
const SHADERS: &str =
    "comp frag fs fsh fx gdshader geom glsl hlsl metal shader spv tesc tese vert vs vsh wesl wgsl";
const SCRIPTS: &str = "as fnl gd js koto lua luau moon nut py rb rhai rn scm ts wren";

pub fn is_data(extension: &str) -> bool {
    [TABLES, TEXT, FONTS, SHADERS, SCRIPTS].iter().flat_map(|list| list.split(' ')).any(|it| it == extension)
}

/// Warns of a font or a PO file that its own library would refuse.
#[cfg(feature = "text")]
pub fn check_text(input: &mut Input) -> Result<(), Diagnostic> {
    use super::{font::Face, strings::po};
    use crate::limits::{MAX_FONT_FILE, MAX_STRINGS_FILE};
    let (source, size) = (input.source, input.reader.size());
    let mistake = if source.settings.has_outlines() && size <= MAX_FONT_FILE {
        Face::new(input.whole(MAX_FONT_FILE, 1)?, 0).err()
    } else if source.settings.extension == "po" && size <= MAX_STRINGS_FILE {
        po::decode(&source.path, &input.whole(MAX_STRINGS_FILE, 16)?)
            .and_then(|file| po::entries(&file))
            .err()
    } else {
        None
    };
    let warn = |error: Diagnostic| {
        let help = format!("{}; or, {AS_IT_IS}", error.help().unwrap_or("mend it"));
        error.into_warning().with_help(help)
    };
    input.diagnostics.extend(mistake.map(warn));
    Ok(())
}

/// A syntax error would otherwise show only in the game.
pub fn check_syntax(input: &mut Input) -> Result<(), Diagnostic> {
    let (language, limit, memory_per_byte) = match &*input.source.settings.extension {
        "json" => ("JSON", MAX_TEXT_FILE, 2),
        "toml" => ("TOML", MAX_TOML_DATA, 32),
        _ => return Ok(()),
    };
    level_tools::source::check_file_size(input.reader.size(), limit)
        .map_err(|error| error.with_help(AS_IT_IS))?;
    let file = TextFile::decode(&input.source.path, &input.whole(limit, memory_per_byte)?)?;
    file.bad_bytes().into_iter().next().map_or(Ok(()), |bad| Err(bad.error()))?;
    let mistake = match language {
        "JSON" => {
            serde_json::from_str::<IgnoredAny>(&file.text).err().map(|it| file.json_mistake(&file.text, &it))
        }
        _ => DeTable::parse(&file.text).err().map(|it| (it.message().to_owned(), it.span().unwrap_or(0..0))),
    };
    let Some((words, span)) = mistake else { return Ok(()) };
    let remedy = match (language, file.text.as_bytes().get(span.start)) {
        ("JSON", Some(b'/')) => "take out the comment, since JSON has none",
        _ => "mend it here",
    };
    let error =
        Diagnostic::error(format!("this is not valid {language}: {}", words.trim().replace('\n', "; ")));
    Err(file.point(error.with_help(format!("{remedy}; or, {AS_IT_IS}")), span, ""))
}
