//! Levels back to text, with the declarations that reading it needs.

use std::collections::BTreeMap;
use std::fmt::Write;

use levels_text::{Dialect, FieldType, Level, native, sokoban};
use pack_runtime::{Asset, Pack};
use puzzle_rules::rule_sets;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::source::names;
use crate::source::text::without_place;
use level_tools::payload::to_owned;

/// The extension of the text that these levels are written as.
pub fn extension(pack: &Pack, assets: &[Asset]) -> &'static str {
    let is_sokoban = pack.level(assets[0].index()).is_ok_and(|level| level.rules() == sokoban::RULES);
    match (is_sokoban, &*names::extension(assets[0].file())) {
        (true, "sok") => "sok",
        (true, _) => "xsb",
        (false, _) => "lvl",
    }
}

/// The text of one file's levels.
pub fn text(pack: &Pack, assets: &[Asset], declarations: &mut Declarations) -> Result<String, Diagnostic> {
    let owned = |asset: &Asset| {
        let level = to_owned(&asset.verify().and_then(|()| pack.level(asset.index()))?);
        level.ok_or_else(|| {
            Diagnostic::error("this packer cannot write this level as text").with_help("update the packer")
        })
    };
    let levels = assets.iter().map(owned).collect::<Result<Vec<Level>, _>>()?;
    if levels[0].rules == sokoban::RULES {
        return sokoban::write(&levels).map_err(|error| without_place(&error));
    }
    levels.iter().for_each(|level| declarations.add(level));
    let usual = rule_sets().dialect(declarations.rules.as_deref());
    let dialect = declarations.authors.as_ref().map_or(&usual, |(dialect, _)| dialect);
    let mut legends = assets.iter().map(|asset| pack.level(asset.index()).map_or("", |level| level.legend()));
    let written = match &*levels {
        [level] if assets[0].file() == assets[0].name() => {
            native::write_bare_with_legend(level, legends.next().unwrap_or_default(), dialect)
        }
        levels => native::write_with_legends(levels.iter().zip(legends), dialect),
    };
    written.map_err(|error| without_place(&error))
}

/// What the levels so far need beyond the default notation.
pub struct Declarations {
    /// The `[levels]` table that the pack keeps, if all its levels can be written by that.
    authors: Option<(Dialect, toml::Table)>,
    defaults: Dialect,
    /// Those of the first level. A file that has others says so itself.
    rules: Option<String>,
    fields: BTreeMap<String, Vec<(String, FieldType)>>,
    properties: Vec<(String, FieldType)>,
    layers: Vec<(String, ())>,
}

impl Declarations {
    pub fn of(pack: &Pack) -> Self {
        let kept = Config::of_pack(pack).ok().map(|config| config.rules.defaults.levels);
        let fits = |dialect: &Dialect| {
            let mut levels =
                pack.levels().filter_map(|it| to_owned(&it)).filter(|it| it.rules != sokoban::RULES);
            levels.all(|level| {
                let read =
                    native::write_bare(&level, dialect).map(|text| native::parse(&text, &level.id, dialect));
                read.is_ok_and(|read| {
                    !read.has_errors() && read.levels.iter().map(|it| &it.level).eq([&level])
                })
            })
        };
        let kept = kept.filter(|kept| !kept.written.is_empty() && fits(&kept.dialect));
        let mut authors = kept.map(|kept| (kept.dialect.clone(), kept.written.clone()));
        // Their textures may not come along, and a mod takes them from the game.
        authors.iter_mut().for_each(|(_, written)| drop(written.remove("sprites")));
        let (rules, fields, properties, layers) = Default::default();
        Self { authors, defaults: rule_sets().dialect(None), rules, fields, properties, layers }
    }

    fn add(&mut self, level: &Level) {
        self.rules.get_or_insert_with(|| level.rules.clone());
        let has_defaults = level.rules == self.defaults.rules();
        merge(&mut self.properties, level.properties.iter().map(|it| (&it.name, it.field_type)));
        merge(&mut self.layers, level.layers.iter().map(|it| (&it.name, ())));
        for entity in &level.entities {
            let is_new = |property: &&levels_text::Property| {
                !has_defaults || !self.defaults.knows(&entity.kind, Some(&property.name))
            };
            if (!has_defaults || self.defaults.knows(&entity.kind, None))
                && !entity.properties.iter().any(|it| is_new(&it))
            {
                continue;
            }
            let new = entity.properties.iter().filter(is_new).map(|it| (&it.name, it.field_type));
            merge(self.fields.entry(entity.kind.clone()).or_default(), new);
        }
    }

    /// A `pack.toml`, if one is needed.
    pub fn to_config(&self) -> Option<String> {
        if let Some((_, table)) = self.authors.as_ref().filter(|_| self.rules.is_some()) {
            return Some(toml::Table::from_iter([("levels".to_owned(), table.clone().into())]).to_string());
        }
        let rules = self.rules.as_deref().unwrap_or(self.defaults.rules());
        let mut text = format!("[levels]\nrules = {}\n", toml::Value::from(rules));
        let declared = |fields: &[(String, FieldType)]| -> Vec<String> {
            fields.iter().map(|(name, field_type)| format!("{name}: {field_type}")).collect()
        };
        let layers = self.layers.iter().map(|(name, ())| name.clone()).collect();
        let lists = [("properties", declared(&self.properties)), ("layers", layers)];
        for (key, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            let _ = writeln!(text, "{key} = {}", toml::Value::from(list.clone()));
        }
        for (kind, fields) in &self.fields {
            let _ = write!(
                text,
                "\n[levels.actors.{}]\nfields = {}\n",
                toml::Value::from(&**kind),
                toml::Value::from(declared(fields))
            );
        }
        let has_lists = lists.iter().any(|(_, list)| !list.is_empty());
        (rules != self.defaults.rules() || !self.fields.is_empty() || has_lists).then_some(text)
    }
}

/// A `ref` or a layer may be left out, so a name first seen late goes after the one that it follows in `seen`.
fn merge<'a, T>(known: &mut Vec<(String, T)>, seen: impl Iterator<Item = (&'a String, T)>) {
    let mut next = 0;
    for (name, detail) in seen {
        next = 1 + known.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            known.insert(next, (name.clone(), detail));
            next
        });
    }
}
