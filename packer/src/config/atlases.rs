//! Atlases' names, which may be made from a file's folder, and the `[atlas]` tables.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::settings::AtlasSettings;
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::limits;
use crate::source::names::composed;
use level_tools::source::table::{Table, Value};

#[derive(Default)]
pub struct Atlases {
    /// The game's have no place.
    tables: BTreeMap<String, (AtlasSettings, Option<Excerpt>)>,
    /// By the name in the rule, and what that came to.
    in_use: BTreeMap<(String, String), Arc<AtlasSettings>>,
}

impl Atlases {
    pub fn read(tables: Table) -> Self {
        let mut atlases = Self::default();
        for entry in tables.entries() {
            let Some(mut table) = entry.table() else { continue };
            let mut atlas = AtlasSettings::new(&composed(entry.key));
            if let Some(side) = table.get("page_size").and_then(|it| it.number(1..=limits::MAX_PAGE_SIDE)) {
                atlas.page_size = side;
            }
            if let Some(padding) = table.get("padding").and_then(|it| it.number(0..=limits::MAX_PADDING)) {
                atlas.padding = padding;
            }
            if let Some(levels) = table.get("clean_mips").and_then(|it| it.number(0..=limits::MAX_CLEAN_MIPS))
            {
                atlas.clean_mips = levels;
            }
            table.finish();
            atlases
                .tables
                .insert(atlas.name.clone(), (atlas, Some(entry.report.file.excerpt(entry.key_span, ""))));
        }
        atlases
    }

    pub fn over(mut self, games: Self) -> Self {
        for (name, (atlas, _)) in games.tables {
            self.tables.entry(name).or_insert((atlas, None));
        }
        self
    }

    /// The atlas that a rule's name gives this file. Its own table comes before the one for the rule's name.
    pub fn get(&mut self, written: &str, file: &str) -> Arc<AtlasSettings> {
        let name = expand(written, file).unwrap_or_else(|| written.to_owned());
        let atlas = self.in_use.entry((written.to_owned(), name.clone())).or_insert_with(|| {
            Arc::new(match self.tables.get(&name).or(self.tables.get(written)) {
                Some((table, _)) => AtlasSettings { name, ..*table },
                None => AtlasSettings::new(&name),
            })
        });
        Arc::clone(atlas)
    }

    /// After every name has been seen: the tables that no rule leads to.
    pub fn unused<'a>(&'a self, written: impl Iterator<Item = &'a str>) -> Vec<Diagnostic> {
        let used: HashSet<&str> = written.chain(self.in_use.keys().map(|(_, name)| &**name)).collect();
        let warn = |(name, (_, excerpt)): (&String, &(AtlasSettings, Option<Excerpt>))| {
            let warning = Diagnostic::warning(format!("no rule puts anything in the atlas `{name}`"));
            Some(warning.with_help("check its name, or remove this table").with_excerpt(excerpt.clone()?))
        };
        self.tables.iter().filter(|(name, _)| !used.contains(name.as_str())).filter_map(warn).collect()
    }
}

/// `Some(None)` for `false`. A missing name is reported at `rule`.
pub fn read_name(value: &Value, rule: &Value) -> Option<Option<String>> {
    value.unless_false(|value| match value.raw().as_str() {
        Some(name) if expand(name, "").is_none() => value.fail(
            "this `{dir` is not complete",
            "write `{dir}` for a file's folder, or `{dir:2}` for its first two parts",
        ),
        Some(name) if !name.is_empty() => Some(composed(name)),
        _ => rule.fail("an atlas needs a name", "write `atlas = \"sprites\"`, or `atlas = false` for none"),
    })
}

/// As a rule writes a name that is to stay as it is.
pub fn escape_atlas_name(name: &str) -> String {
    name.replace("{dir", "{dir!")
}

fn expand(written: &str, file: &str) -> Option<String> {
    let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut pieces = written.split("{dir");
    let mut name = pieces.next()?.to_owned();
    for piece in pieces {
        if let Some(rest) = piece.strip_prefix('!') {
            name.extend(["{dir", rest]);
            continue;
        }
        let (count, rest) = piece.split_once('}')?;
        let count = if count.is_empty() {
            usize::MAX
        } else {
            count.strip_prefix(':')?.parse().ok().filter(|&it| it > 0)?
        };
        name += &folder.split('/').take(count).collect::<Vec<_>>().join("/");
        name += rest;
    }
    Some(name)
}
