//! Gives each font the letters that it will draw, and says which of those it lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::format::font::is_invisible;
use pack_runtime::{Font, Kind, Pack};

use super::originals::Originals;

use super::passage::Passage;
use super::passages::Passages;
use super::texts::Texts;
use crate::config::{OUTLINE_EXTENSIONS, SourceKind, is_well_known};
use crate::diagnostic::Diagnostic;
use crate::import::placeholders::short;
use crate::import::{Origin, Source, script_to_shape};
use crate::source::names;
use pack_runtime::format::strings::serves;

const MOST_NAMED: usize = 12;

/// A font is baked again only if its settings change, and so only if its own letters do.
pub fn share_out<'a>(
    products: impl Iterator<Item = Origin<'a>> + Clone,
    mounted: &'a Pack,
    fonts: &mut [Source],
) {
    let passages = Passages::new(products.clone(), mounted, &Originals::new(products, mounted));
    for text in fonts.iter_mut().filter_map(|font| font.settings.text.as_mut()) {
        let used = passages.for_languages(text.languages.as_deref()).flat_map(|(_, letters)| letters.keys());
        text.letters = Arc::new(used.copied().filter(|letter| !letter.is_ascii()).collect());
    }
}

pub fn check<'a>(texts: &Texts<'a>, originals: &Originals<'a>, is_whole: bool) -> Vec<Diagnostic> {
    let own = Vec::from_iter(texts.sources.iter().filter(|(source, _)| source.settings.kind.is_font()));
    if own.is_empty() && texts.mounted.fonts().len() == 0 {
        return Vec::new();
    }
    let (passages, mut found) = (Passages::new(texts.products(), texts.mounted, originals), Vec::new());
    let (mut subsets, mut baked) = (Vec::new(), Vec::new());
    for (source, imported) in own {
        let languages = source.settings.text().languages.as_deref();
        let is_in_use = |tag: &str| {
            texts.strings().chain(texts.mounted.all_strings()).any(|it| serves(tag, it.language()))
        };
        for tag in languages.into_iter().flatten().filter(|tag| !is_well_known(tag) && !is_in_use(tag)) {
            let warning =
                Diagnostic::warning(format!("its `languages` has `{tag}`, which no strings are in"));
            found.push(
                warning.with_help("write a language's tag, such as `de` or `ja`").in_file(&source.path),
            );
        }
        if source.settings.kind == SourceKind::Subset {
            subsets.extend(
                imported.products.iter().flat_map(|it| it.notes::<String>()).map(|lacking| (source, lacking)),
            );
        } else if let Some(font) = imported.products.iter().find_map(|it| it.form.payload_of(Kind::Font)) {
            let file = if source.settings.drops_extension {
                format!("{}.{}", source.name, source.settings.extension)
            } else {
                source.name.clone()
            };
            baked.push((Font::from_payload(font), languages.map(<[String]>::to_vec)));
            let about = of_baked(&file, Font::from_payload(font), languages, &passages, true);
            found.extend(about.into_iter().map(|error| error.in_file(&source.path)));
        }
    }
    found.extend(of_subsets(&subsets, &passages));
    // A mod may mean to draw with a font of its own.
    let mut files = BTreeSet::from_iter(texts.sources.iter().map(|(source, _)| &*source.name));
    for (asset, font) in
        texts.mounted.entries(Kind::Font).zip(texts.mounted.fonts()).filter(|(it, _)| files.insert(it.file()))
    {
        let languages = Some(Vec::from_iter(font.languages().map(str::to_owned))).filter(|all| all != &["*"]);
        found.extend(
            of_baked(asset.file(), font, languages.as_deref(), &passages, false)
                .into_iter()
                .map(Diagnostic::into_warning),
        );
        baked.push((font, languages));
    }
    // The game may draw the other languages with a font file.
    let blobs = texts.products().filter(|it| it.product.form.kind() == Kind::Blob).map(|it| it.name());
    let is_font_file = |name| OUTLINE_EXTENSIONS.contains(&&*names::extension(name));
    if is_whole && !blobs.chain(texts.mounted.blobs().map(|it| it.name())).any(is_font_file) {
        found.extend(of_languages_with_no_font(&baked, &passages));
    }
    found.truncate(MAX_DIAGNOSTICS);
    found
}

/// Each font comes with its `languages`.
fn of_languages_with_no_font(fonts: &[(Font, Option<Vec<String>>)], passages: &Passages) -> Vec<Diagnostic> {
    let drawn = fonts.iter().flat_map(|(_, languages)| passages.for_languages(languages.as_deref()));
    let drawn = BTreeSet::from_iter(drawn.map(|(language, _)| language));
    if fonts.iter().all(|(_, languages)| languages.as_ref().is_some_and(Vec::is_empty)) {
        return Vec::new();
    }
    let warning = |(language, letters): (Option<&str>, &BTreeMap<char, Passage>)| {
        let tag = language.filter(|_| !drawn.contains(&language))?;
        let is_lacked = |(letter, passage): &(&char, &Passage)| {
            passage.origin.is_some() && !fonts.iter().any(|(font, _)| font.has(**letter))
        };
        let help = format!(
            "add `{tag}` to a font's `languages`, or add a font for it; a mod needs its own copy of the font"
        );
        let error = lack("every font", letters.iter().filter(is_lacked), help)?;
        Some(error.into_warning().prefixed(&format!("no font is for `{tag}`, and ")))
    };
    passages.for_languages(None).filter_map(warning).collect()
}

/// One error for each language.
fn of_baked(
    name: &str,
    font: Font,
    languages: Option<&[String]>,
    passages: &Passages,
    is_own: bool,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (language, letters) in passages.for_languages(languages) {
        let letters = letters.iter().filter(|(_, passage)| is_own || passage.origin.is_some());
        let or_leave =
            language.map(|it| format!(", or leave `{it}` out of the font's `languages`")).unwrap_or_default();
        if let Some((script, passage)) =
            letters.clone().find_map(|(&letter, it)| Some((script_to_shape(letter)?, it)))
        {
            let message = format!(
                "`{name}` can't be baked for `{}`, since {script} needs shaping",
                short(passage.text)
            );
            let help =
                format!("keep it a font file with `subset = true`, for an engine that shapes text{or_leave}");
            let retype =
                if script.contains("typed") { "save the text with composed letters (NFC); or " } else { "" };
            found.push(passage.blame(Diagnostic::error(message).with_help(retype.to_owned() + &help)));
        } else {
            let help = match is_own {
                true => format!("give the font a `fallback` that has it, or reword the text{or_leave}"),
                false => {
                    "the game's font will draw a box; put a font of that name among these sources".to_owned()
                }
            };
            found.extend(lack(&format!("`{name}`"), letters.filter(|(letter, _)| !font.has(**letter)), help));
        }
    }
    found
}

/// An engine falls back from one font to another, so one of them is enough. It may have fonts of its own too, so this is an
/// error only for a language that a rule names.
fn of_subsets(subsets: &[(&Source, String)], passages: &Passages) -> Vec<Diagnostic> {
    let (mut found, mut warned) = (Vec::new(), Vec::new());
    for (language, letters) in passages.for_languages(None) {
        let is_for = |(source, _): &&(&Source, String)| {
            passages
                .for_languages(source.settings.text().languages.as_deref())
                .any(|(own, _)| own == language)
        };
        let fonts = Vec::from_iter(subsets.iter().filter(is_for));
        let Some((first, _)) = fonts.first() else { continue };
        let lacked = Vec::from_iter(fonts.iter().map(|(_, lacking)| BTreeSet::from_iter(lacking.chars())));
        let is_lacked = |letter: char| {
            !letter.is_whitespace()
                && !is_invisible(letter)
                && lacked.iter().all(|lacking| lacking.contains(&letter))
        };
        let name = if fonts.len() == 1 {
            format!("`{}`", first.name)
        } else {
            "every font with `subset`".to_owned()
        };
        let help =
            "add a font with `subset = true` that has it, or give each font its `languages`".to_owned();
        let is_named =
            language.is_some() && fonts.iter().any(|(source, _)| source.settings.text().languages.is_some());
        let Some(error) = lack(&name, letters.iter().filter(|(letter, _)| is_lacked(**letter)), help) else {
            continue;
        };
        let error = error.in_file(&first.path);
        if is_named { found.push(error) } else { warned.push((language.unwrap_or("the source"), error)) }
    }
    let languages = Vec::from_iter(warned.iter().map(|(language, _)| *language)).join(", ");
    let warn = |(_, first): (_, Diagnostic)| {
        first.into_warning().prefixed(&format!("letters are missing for {languages}: "))
    };
    found.extend(warned.into_iter().next().map(warn));
    found
}

fn lack<'a>(
    font: &str,
    mut letters: impl Iterator<Item = (&'a char, &'a Passage<'a>)>,
    help: String,
) -> Option<Diagnostic> {
    let (&letter, passage) = letters.next()?;
    let mut message =
        format!("{font} lacks `{letter}` (U+{:04X}), which is in `{}`", letter as u32, short(passage.text));
    let others = Vec::from_iter(letters.map(|(letter, _)| *letter));
    if !others.is_empty() {
        let more = if others.len() > MOST_NAMED { "…" } else { "" };
        message += &format!(
            ", and {} more: {}{more}",
            others.len(),
            String::from_iter(others.iter().take(MOST_NAMED))
        );
    }
    Some(passage.blame(Diagnostic::error(message).with_help(help)))
}
