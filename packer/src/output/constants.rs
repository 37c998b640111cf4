//! What to call each asset in generated code, so that a misspelt name doesn't compile.

use std::collections::HashMap;
use std::fmt::Write;

use heck::ToShoutySnakeCase;
use pack_runtime::Kind;
use pack_runtime::format::NAMED_KINDS;
use xxhash_rust::xxh3::xxh3_128;

use super::members::Member;
use crate::source::names::without_extension;

pub const ALLOW: &str = "#[allow(dead_code, missing_docs, unreachable_pub)]\n#[rustfmt::skip]";

/// The constants for one kind of asset, or for animations, or for slices.
pub struct Group<'a> {
    /// In the singular.
    pub noun: &'static str,
    pub constants: Vec<Constant<'a>>,
}

pub struct Constant<'a> {
    pub identifier: String,
    /// For an animation or a slice, its sheet.
    pub asset: &'a Member<'a>,
    /// The name of that animation or slice.
    pub part: Option<&'a str>,
}

pub fn groups<'a>(members: &'a [Member<'a>]) -> Vec<Group<'a>> {
    let of_kind = |kind| members.iter().filter(move |member| member.kind == kind);
    let kinds = NAMED_KINDS.into_iter().filter(|&kind| kind <= Kind::Blob || of_kind(kind).next().is_some());
    let mut groups: Vec<Group> = kinds
        .map(|kind| Group::new(kind.as_str(), of_kind(kind).map(|asset| (asset, None)).collect()))
        .collect();
    let animations =
        members.iter().flat_map(|sheet| sheet.animations.iter().map(move |&name| (sheet, Some(name))));
    groups.extend(of_kind(Kind::Sheet).next().map(|_| Group::new("animation", animations.collect())));
    let slices: Vec<_> =
        members.iter().flat_map(|it| it.slices.iter().map(move |&name| (it, Some(name)))).collect();
    groups.extend((!slices.is_empty()).then(|| Group::new("slice", slices)));
    groups
}

impl<'a> Group<'a> {
    fn new(noun: &'static str, members: Vec<(&'a Member<'a>, Option<&'a str>)>) -> Self {
        let label = |&(asset, part): &(&Member, Option<&str>)| match part {
            Some(name) => {
                (format!("{} {name}", without_extension(asset.name)), format!("{}#{name}", asset.name))
            }
            None => (asset.short_label.clone(), asset.name.to_owned()),
        };
        let identifiers = identifiers(&members.iter().map(label).collect::<Vec<_>>());
        let constant = |(identifier, (asset, part))| Constant { identifier, asset, part };
        Self { noun, constants: identifiers.into_iter().zip(members).map(constant).collect() }
    }

    /// A Rust module, with the lines that `declare` gives for each constant.
    pub fn rust_module(&self, declare: impl Fn(&Constant) -> String) -> String {
        let mut text = format!("\n{ALLOW}\npub mod {}s {{\n", self.noun);
        for constant in &self.constants {
            let _ = writeln!(text, "    {}", declare(constant));
        }
        text + "}\n"
    }
}

/// Escaped to printable ASCII, so that no name can end the literal, or a comment that holds it.
pub fn rust_string(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}

/// Takes each asset's short label and whole name. Where two would be spelt alike, both take a longer form,
/// so that adding a file never hands an old identifier to another asset.
pub fn identifiers(labels: &[(String, String)]) -> Vec<String> {
    let spell = |(short, name): &(String, String), form: u32| match form {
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

pub fn identifier(label: &str) -> String {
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
        let spelt = identifiers(&names.map(|name| (without_extension(name).to_owned(), name.to_owned())));
        assert_eq!(spelt[..4], ["UI_GROSSE", "_1UP", "WALL_PNG", "WALL_JPG"]);
        assert!(
            spelt[4].starts_with("A_B_PNG__") && spelt[5].starts_with("A_B_PNG__") && spelt[4] != spelt[5]
        );
        assert_eq!(spelt[6..], ["UNNAMED", "SELF"]);
    }
}
