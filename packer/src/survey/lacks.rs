//! Warns of what the game's code will look for in a mod's sheets and levels, and not find.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::format::sheet::{animation_names, slice_names};
use pack_runtime::{Kind, Level, Pack, Property};

use crate::diagnostic::Diagnostic;
use crate::import::{Form, Origin};

pub fn warnings<'a>(products: impl Iterator<Item = Origin<'a>>, game: &Pack) -> Vec<Diagnostic> {
    let (mut usual_fields, mut told, mut warnings) = (None, HashSet::new(), Vec::new());
    for origin in products {
        let found = match (&origin.product.form, origin.product.form.kind()) {
            (Form::Ready(sheet), Kind::Sheet) => of_sheet(origin.name(), &sheet.payload, game),
            (Form::Ready(level), Kind::Level) => {
                of_level(level.view(), usual_fields.get_or_insert_with(|| usual_fields_of(game)))
            }
            _ => continue,
        };
        for (message, help) in found {
            if warnings.len() < MAX_DIAGNOSTICS && told.insert((&origin.source.path, message.clone())) {
                warnings.push(Diagnostic::warning(message).with_help(help).in_file(&origin.source.path));
            }
        }
    }
    warnings
}

fn of_sheet(name: &str, payload: &[u8], game: &Pack) -> Vec<(String, &'static str)> {
    let Ok(theirs) = game.sheet(name) else { return Vec::new() };
    let lack = |noun: &str, wanted: BTreeSet<&str>, own: BTreeSet<&str>| {
        let missing: Vec<String> = wanted.difference(&own).map(|name| format!("`{name}`")).collect();
        let message = format!("`{name}` lacks {noun} that the sheet it replaces has: {}", missing.join(", "));
        (!missing.is_empty()).then_some((message, "add them, or the game may fail when it asks for one"))
    };
    let animations = theirs.animations().map(|it| it.name()).collect();
    let slices = theirs.slices().map(|it| it.name()).collect();
    [
        lack("animations", animations, animation_names(payload).collect()),
        lack("slices", slices, slice_names(payload).collect()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// By rules and kind, the fields that every such entity of the game has. A level's own properties have no kind.
type UsualFields<'a> = BTreeMap<(&'a str, Option<&'a str>), BTreeSet<&'a str>>;

fn holders<'a>(level: Level<'a>) -> impl Iterator<Item = (Option<&'a str>, BTreeSet<&'a str>)> {
    // A `ref` may be left out.
    let name = |property: Property<'a>| (property.type_name() != "ref").then(|| property.name());
    let entities =
        level.entities().map(move |it| (Some(it.kind()), it.properties().filter_map(name).collect()));
    [(None, level.properties().filter_map(name).collect())].into_iter().chain(entities)
}

fn usual_fields_of(game: &Pack) -> UsualFields<'_> {
    let mut usual = UsualFields::new();
    for level in game.levels() {
        for (kind, fields) in holders(level) {
            usual
                .entry((level.rules(), kind))
                .and_modify(|all| all.retain(|it| fields.contains(it)))
                .or_insert(fields);
        }
    }
    usual
}

fn of_level(level: Level, usual: &UsualFields) -> Vec<(String, &'static str)> {
    let help = "declare it in pack.toml as the game does, or remove your own declaration to take the game's";
    let mut found = Vec::new();
    for (kind, fields) in holders(level) {
        for field in
            usual.get(&(level.rules(), kind)).into_iter().flatten().filter(|it| !fields.contains(*it))
        {
            let holder = kind.map_or("a level".to_owned(), |kind| format!("a `{kind}`"));
            found.push((format!("{holder} here lacks `{field}`, which each has in the game"), help));
        }
    }
    found
}
