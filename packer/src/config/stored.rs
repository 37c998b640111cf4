//! The part of `pack.toml` that a pack keeps, for its patches and its mods. It is TOML too.

use std::path::PathBuf;

use pack_runtime::Pack;
use pack_runtime::format::tag;
use toml::{Table, Value};

use super::rules::Rules;
use crate::diagnostic::Diagnostic;
use crate::source::text::TextFile;

const BUILT_FOR: &str = "built_for";
const BUILT_SMALL: &str = "built_small";

/// With `kind`, which speaks of a converter's result.
const CONVERTER_KEYS: [&str; 4] = ["run", "output", "uses", "kind"];

/// Call it after every name has been seen. It leaves out what would tell of files and programs that aren't in the pack.
pub(super) fn text(written: &Table, profile: Option<&str>, all_rules: &Rules) -> String {
    let mut stored = written.clone();
    let mut rules = take_rules(&mut stored);
    if let Some(profile) = profile {
        let own =
            stored.get_mut("profile").and_then(|all| all.get_mut(profile)).and_then(Value::as_table_mut);
        rules.extend(own.map(take_rules).unwrap_or_default());
    }
    stored.retain(|key, _| ["others", "decoder", "atlas"].contains(&key));
    stored.extend(profile.map(|profile| (BUILT_FOR.to_owned(), profile.into())));
    stored.extend(all_rules.is_small.then(|| (BUILT_SMALL.to_owned(), true.into())));
    let used = rules.into_iter().zip(all_rules.own_that_pack()).filter(|(_, packs)| *packs);
    let rules: Vec<Value> = used.filter_map(|(rule, _)| harmless(rule)).collect();
    let is_named =
        |atlas: &str| rules.iter().any(|rule| rule.get("atlas").and_then(Value::as_str) == Some(atlas));
    if let Some(Value::Table(atlases)) = stored.get_mut("atlas") {
        atlases.retain(|name, _| is_named(name) || all_rules.packed_atlases.contains(name));
    }
    stored.extend((!rules.is_empty()).then(|| ("rule".to_owned(), rules.into())));
    let levels = &all_rules.defaults.levels.written;
    stored.extend((!levels.is_empty()).then(|| ("levels".to_owned(), levels.clone().into())));
    stored.to_string()
}

fn take_rules(table: &mut Table) -> Vec<Value> {
    if let Some(Value::Array(rules)) = table.remove("rule") { rules } else { Vec::new() }
}

/// `None` if nothing is left of it.
fn harmless(rule: Value) -> Option<Value> {
    let Value::Table(mut rule) = rule else { return None };
    let has_converter = rule.get("run").is_some_and(Value::is_array);
    rule.retain(|key, value| match key {
        "run" => false,
        "kind" if value.as_str() == Some("ignore") => false,
        _ => !(has_converter && CONVERTER_KEYS.contains(&key)),
    });
    (rule.len() > 1).then_some(rule.into())
}

/// `None` if the pack keeps nothing.
pub(super) fn file_of(pack: &Pack) -> Result<Option<TextFile>, Diagnostic> {
    let (bytes, path) = (pack.own_section(tag::CONFIG), pack.path().map(PathBuf::from).unwrap_or_default());
    (!bytes.trim_ascii().is_empty()).then(|| TextFile::decode(&path, bytes)).transpose()
}

/// The profile that a pack was built with.
pub fn profile_of(pack: &Pack) -> Option<String> {
    Some(table_of(pack)?.get(BUILT_FOR)?.as_str()?.to_owned())
}

/// Whether a pack was built with `--small`.
pub fn is_small(pack: &Pack) -> bool {
    table_of(pack).is_some_and(|stored| stored.contains_key(BUILT_SMALL))
}

fn table_of(pack: &Pack) -> Option<Table> {
    str::from_utf8(pack.own_section(tag::CONFIG)).ok()?.parse().ok()
}
