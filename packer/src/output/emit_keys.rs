//! A constant for each asset that finds it by name, in Rust or in C.

use std::fmt::Write;
use std::path::Path;

use heck::ToPascalCase;
use pack_runtime::Pack;
use pack_runtime::format::name_index::Hashed;

use super::constants::{self, ALLOW, Constant, Group, rust_string};
use super::members::members;
use super::words;
use crate::diagnostic::Diagnostic;
use crate::source::names;
use crate::survey::{LeftOut, Vocabulary};

type Words<'a> = [(&'static str, Vec<(String, &'a str)>)];

pub enum Language {
    Rust,
    C,
}

impl Language {
    pub fn of(file: &Path) -> Result<Self, Diagnostic> {
        match &*names::extension(&file.to_string_lossy()) {
            "rs" => Ok(Self::Rust),
            "h" | "hh" | "hpp" => Ok(Self::C),
            _ => {
                Err(Diagnostic::error("the file's extension doesn't say what language the keys are to be in")
                    .with_help("end it with .rs for Rust, or .h for C")
                    .in_file(file))
            }
        }
    }
}

pub fn generate(
    pack: &Pack,
    left_out: &[LeftOut],
    vocabulary: &Vocabulary,
    file: &Path,
) -> Result<String, Diagnostic> {
    let members = members(pack, left_out);
    let groups = constants::groups(&members);
    let words = words::groups(vocabulary);
    Ok(match Language::of(file)? {
        Language::Rust => rust(&groups, &words),
        Language::C => c(&groups, &words, &file.file_name().unwrap_or_default().to_string_lossy()),
    })
}

fn rust(groups: &[Group], words: &Words) -> String {
    let (mut modules, mut all) = (String::new(), String::new());
    for group in groups {
        let key_type = match group.noun {
            "slice" => "::pack_runtime::NamedSlice".to_owned(),
            noun => format!("::pack_runtime::{}Key", noun.to_pascal_case()),
        };
        modules += &group.rust_module(|Constant { identifier, asset, part }| {
            let name = rust_string(asset.name);
            let value = match (part, asset.id) {
                (Some(part), _) => {
                    format!("new(::pack_runtime::SheetKey::new({name}), {})", rust_string(part))
                }
                (None, Some(id)) => format!("new({name}).or_id({})", rust_string(id)),
                (None, None) => format!("new({name})"),
            };
            format!("pub const {identifier}: {key_type} = {key_type}::{value};")
        });
        all.extend(
            group
                .constants
                .iter()
                .filter(|it| it.asset.index.is_some())
                .map(|it| format!("        {}s::{}.any(),\n", group.noun, it.identifier)),
        );
    }
    for (noun, words) in words {
        let lines =
            words.iter().map(|(name, text)| format!("    pub const {name}: &str = {};\n", rust_string(text)));
        let _ = write!(modules, "\n{ALLOW}\npub mod {noun}s {{\n{}}}\n", String::from_iter(lines));
    }
    format!(
        "// Written by `packer build --emit-keys`. Do not edit.\n\n\
         /// Fails unless every key in this file finds its asset in `pack`, and lists those that don't.\n{ALLOW}\n\
         pub fn check(pack: &::pack_runtime::Pack) -> ::pack_runtime::Result<()> {{\n    \
         static ALL: &[::pack_runtime::AnyKey] = &[\n{all}    ];\n    \
         pack.check_keys(ALL)\n}}\n{modules}"
    )
}

fn c(groups: &[Group], words: &Words, file_name: &str) -> String {
    let guard = format!("MTON_KEYS_{}", constants::identifier(file_name).trim_start_matches('_'));
    let mut text = format!(
        "/* Written by `packer build --emit-keys`. Do not edit. */\n\n\
         #ifndef {guard}\n#define {guard}\n\n#include <stdint.h>\n\n\
         #ifndef MTON_KEY_DEFINED\n#define MTON_KEY_DEFINED\n\
         /* An asset's name in UTF-8, and the XXH3 hash of that, or of a level's or a map's id. */\n\
         typedef struct mton_key {{\n    const char *name;\n    uint64_t hash;\n}} mton_key;\n#endif\n"
    );
    for group in groups.iter().filter(|group| !group.constants.is_empty()) {
        text.push('\n');
        for Constant { identifier, asset, part } in &group.constants {
            let constant =
                format!("MTON_KEY_{}_{}", group.noun.to_uppercase(), identifier.trim_start_matches('_'));
            let (name, hash) = (c_string(asset.name), Hashed::new(asset.id.unwrap_or(asset.name)).hash);
            let _ = match part {
                Some(part) => {
                    writeln!(text, "static const char {constant}[] = {};", c_string(part))
                }
                None => {
                    writeln!(text, "static const mton_key {constant} = {{{name}, UINT64_C({hash:#018x})}};")
                }
            };
        }
    }
    for (noun, words) in words {
        text.push('\n');
        for (name, word) in words {
            let constant = format!("MTON_KEY_{}_{}", noun.to_uppercase(), name.trim_start_matches('_'));
            let _ = writeln!(text, "static const char {constant}[] = {};", c_string(word));
        }
    }
    text + "\n#endif\n"
}

/// Octal, because a hexadecimal escape would run on into the letters after it. `?` could start a trigraph.
fn c_string(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
