//! A Rust constant for each asset, so that a misspelt name doesn't compile.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use heck::{ToPascalCase, ToShoutySnakeCase};
use pack_runtime::format::NAMED_KINDS;
use pack_runtime::{Asset, IdCheck, Kind, Pack, View};
use xxhash_rust::xxh3::xxh3_128;

use crate::source::names::without_extension;

const ALLOW: &str = "#[allow(dead_code, missing_docs, unreachable_pub)]\n#[rustfmt::skip]";

/// One line of a module. `name` is for its comment.
struct Constant {
    label: String,
    name: String,
    value: String,
}

pub fn generate(pack: &Pack) -> String {
    let mut modules = String::new();
    for kind in NAMED_KINDS.into_iter().filter(|&kind| kind <= Kind::Blob || pack.entries(kind).len() > 0) {
        let constant = |asset: Asset| Constant {
            label: short_label(pack, asset),
            name: asset.name().to_owned(),
            value: asset.index().to_string(),
        };
        let id_type = format!("{}Id", kind.as_str().to_pascal_case());
        write_module(
            &mut modules,
            &format!("{kind}s"),
            &id_type,
            &pack.entries(kind).map(constant).collect::<Vec<_>>(),
        );
    }
    let mut check = id_check(pack);
    if pack.sheets().len() > 0 {
        let identifiers = write_module(&mut modules, "animations", "AnimationId", &animations(pack));
        let paths: String =
            identifiers.iter().map(|identifier| format!("        animations::{identifier},\n")).collect();
        let _ = write!(check, ".with_animations(&[\n{paths}    ])");
    }
    format!(
        "// Written by `packer build --emit-rust`. Do not edit.\n\n\
         /// Fails unless the constants in this file are right for `pack`.\n{ALLOW}\n\
         pub fn check(pack: &::pack_runtime::Pack) -> ::pack_runtime::Result<()> {{\n    \
         pack.check_ids(&{check})\n}}\n{modules}"
    )
}

/// Gives the constants' identifiers.
fn write_module(text: &mut String, module: &str, id_type: &str, constants: &[Constant]) -> Vec<String> {
    let identifiers =
        identifiers(&constants.iter().map(|it| (it.label.clone(), &*it.name)).collect::<Vec<_>>());
    let _ = write!(text, "\n{ALLOW}\npub mod {module} {{\n");
    for (Constant { name, value, .. }, identifier) in constants.iter().zip(&identifiers) {
        // Escaped to printable ASCII, so that no name can end the comment.
        let _ = writeln!(text, "    // \"{}\"", name.escape_default());
        let _ = writeln!(
            text,
            "    pub const {identifier}: ::pack_runtime::{id_type} = ::pack_runtime::{id_type}::new({value});"
        );
    }
    text.push_str("}\n");
    identifiers
}

fn animations(pack: &Pack) -> Vec<Constant> {
    let mut constants = Vec::new();
    for sheet in pack.sheets() {
        let mut seen = HashSet::new();
        for name in sheet.animations().map(|animation| animation.name()).filter(|name| seen.insert(*name)) {
            constants.push(Constant {
                label: format!("{} {name}", without_extension(sheet.name())),
                name: format!("{}#{name}", sheet.name()),
                value: format!(
                    "::pack_runtime::SheetId::new({}), \"{}\"",
                    sheet.index().get(),
                    name.escape_default()
                ),
            });
        }
    }
    constants
}

/// The base's names are covered by one hash. Those that an overlay brings are spelt out, since another
/// overlay on the same base may give their indexes to other assets.
fn id_check(pack: &Pack) -> String {
    let path = |kind: Kind| format!("::pack_runtime::Kind::{}", kind.as_str().to_pascal_case());
    let (counts, hash) = IdCheck::arguments_for::<{ NAMED_KINDS.len() }>(pack);
    let present = NAMED_KINDS.into_iter().zip(counts).filter(|&(_, count)| count > 0);
    let counts: Vec<String> = present.map(|(kind, count)| format!("({}, {count})", path(kind))).collect();
    let mut text = format!("::pack_runtime::IdCheck::of_kinds(&[{}], {hash:#018x})", counts.join(", "));

    let (base, mut patched) = (pack.without_overlay(), String::new());
    for asset in pack.assets() {
        let before = base.find_asset(asset.name()).map(|before| (before.kind(), before.index()));
        if before != Some((asset.kind(), asset.index())) {
            let name = if let Ok(View::Level(level)) = asset.view() { level.id() } else { asset.name() };
            let _ = writeln!(
                patched,
                "        ({}, {}, \"{}\"),",
                path(asset.kind()),
                asset.index(),
                name.escape_default()
            );
        }
    }
    if !patched.is_empty() {
        let _ = write!(text, ".with_patched(&[\n{patched}    ])");
    }
    text
}

/// A native level goes by its id, which survives a move to another file.
fn short_label(pack: &Pack, asset: Asset) -> String {
    let level = (asset.kind() == Kind::Level).then(|| pack.level(asset.index()).ok()).flatten();
    match (level, asset.name().rsplit_once('#')) {
        (Some(level), Some((file, position))) if level.rules() == "sokoban" => {
            format!("{}_{position}", without_extension(file))
        }
        (Some(level), _) => level.id().to_owned(),
        // A frame keeps its extension, so that it never takes the short name from a picture beside its sheet.
        (None, Some((file, _))) if pack.find_sheet(file).is_some() => asset.name().to_owned(),
        (None, _) => without_extension(asset.name()).to_owned(),
    }
}

/// Takes each asset's short label and whole name. Where two would be spelt alike, both take a longer form,
/// so that adding a file never hands an old identifier to another asset.
fn identifiers(labels: &[(String, &str)]) -> Vec<String> {
    let spell = |(short, name): &(String, &str), form: u32| match form {
        0 => identifier(short),
        1 => identifier(name),
        // No other form has two underscores together.
        2 => format!("{}__{:06X}", identifier(name), xxh3_128(name.as_bytes()) >> 104),
        _ => format!("{}__{:032X}", identifier(name), xxh3_128(name.as_bytes())),
    };
    let mut forms = vec![0; labels.len()];
    loop {
        let spelt: Vec<String> = labels.iter().zip(&forms).map(|(label, &form)| spell(label, form)).collect();
        let mut counts: HashMap<&str, u32> = HashMap::new();
        spelt.iter().for_each(|identifier| *counts.entry(identifier).or_default() += 1);
        let clashing = forms
            .iter_mut()
            .zip(&spelt)
            .filter(|(form, identifier)| counts[identifier.as_str()] > 1 && **form < 3);
        if clashing.map(|(form, _)| *form += 1).count() == 0 {
            return spelt;
        }
    }
}

fn identifier(label: &str) -> String {
    let words = deunicode::deunicode(label).to_shouty_snake_case();
    match words.chars().next() {
        None => "UNNAMED".to_owned(),
        Some('0'..='9') => format!("_{words}"),
        Some(_) => words,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_names_give_distinct_identifiers() {
        let names =
            ["ui/Größe.png", "1up.png", "wall.png", "wall.jpg", "a-b.png", "a b.png", "---.png", "self.png"];
        let spelt = identifiers(&names.map(|name| (without_extension(name).to_owned(), name)));
        assert_eq!(spelt[..4], ["UI_GROSSE", "_1UP", "WALL_PNG", "WALL_JPG"]);
        assert!(
            spelt[4].starts_with("A_B_PNG__") && spelt[5].starts_with("A_B_PNG__") && spelt[4] != spelt[5]
        );
        assert_eq!(spelt[6..], ["UNNAMED", "SELF"]);
    }
}
