//! The names that a folder's levels and strings use or declare.

use std::collections::BTreeSet;

use level_tools::files::LevelSettings;
use pack_runtime::Level;

use crate::diagnostic::Diagnostic;
use crate::import::{Reference, Target};

#[derive(Default)]
pub struct Vocabulary<'a> {
    pub tiles: BTreeSet<&'a str>,
    pub kinds: BTreeSet<&'a str>,
    /// Each is a kind or nothing, a field, and one of its choices.
    pub choices: Vec<[&'a str; 3]>,
    pub rules: BTreeSet<&'a str>,
    /// The keys of the translated strings.
    pub strings: Vec<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(
        LevelSettings { dialect, .. }: &'a LevelSettings,
        levels: impl Iterator<Item = Level<'a>>,
    ) -> Self {
        let mut all = Self::default();
        for level in levels {
            all.tiles.extend(level.tile_names().chain(level.layers().flat_map(|layer| layer.tile_names())));
            all.kinds.extend(level.entities().map(|entity| entity.kind()));
            all.rules.insert(level.rules());
        }
        // Rules that are only assumed say nothing of a game that has no such levels.
        if dialect.assumed_game().is_none() || all.rules.contains(dialect.rules()) {
            all.tiles.extend(dialect.tiles());
            all.kinds.extend(dialect.kinds());
        }
        all.choices.extend(
            dialect.enums().flat_map(|it| it.choices.iter().map(move |choice| [it.kind, it.field, choice])),
        );
        all
    }

    /// For the lines of `[levels.sprites]` that speak of nothing.
    pub fn unused_sprites(&self, settings: &LevelSettings) -> Vec<Diagnostic> {
        let is_known = |name: &str| {
            self.tiles.contains(name) || self.kinds.iter().any(|kind| kind.eq_ignore_ascii_case(name))
        };
        let unused = settings.sprites.iter().filter(|rule| !is_known(&rule.name));
        let help = "give a tile or a kind of entity by its name in the legend";
        unused
            .map(|rule| {
                let warning =
                    Diagnostic::warning(format!("no level has a tile or a kind called `{}`", rule.name));
                warning.with_help(help).with_excerpt(rule.excerpt.clone())
            })
            .collect()
    }
}

/// The textures of `[levels.sprites]`.
pub fn sprite_references(settings: &LevelSettings) -> Vec<Reference> {
    let each = settings.sprites.iter().flat_map(|rule| rule.textures.iter().map(move |name| (rule, name)));
    each.map(|(rule, name)| {
        let error = Diagnostic::error(format!("there is no texture `{name}` in the pack"));
        Reference {
            target: Target::Texture(name.clone()),
            if_missing: error.with_excerpt(rule.excerpt.clone()),
        }
    })
    .collect()
}
