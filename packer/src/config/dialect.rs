//! The `[levels]` table.

use std::collections::BTreeMap;

use levels_text::{Dialect, Rules};
use xxhash_rust::xxh3::xxh3_128;

use super::settings::LevelSettings;
use super::table::{Table, Value};
use crate::source::names::composed;
use crate::source::text::without_place;

const FOR_ANOTHER_GAME: &str =
    "if your game is not the sliding puzzle, write `rules = \"none\"` under `[levels]`";

/// The folder's own table, and the game's where that is silent. Legends and kinds add up. `None` if there is neither.
pub fn read<'a>(mut own: Option<Table<'a>>, mut games: Option<Table<'a>>) -> Option<LevelSettings> {
    own.as_ref().or(games.as_ref())?;
    let rules_of = |table: &mut Option<Table>| {
        table.as_mut()?.get("rules")?.choice(&[("slide", Rules::Slide), ("none", Rules::None)])
    };
    let (own_rules, games_rules) = (rules_of(&mut own), rules_of(&mut games));
    if own_rules.is_some_and(|rules| rules != games_rules.unwrap_or_default()) {
        games = None;
    }
    let rules = own_rules.or(games_rules);
    let mut dialect = rules.map(Dialect::new).unwrap_or_default();
    let mut written = vec![format!("{rules:?}")];
    let mut kept = toml::Table::from_iter(rules.map(|rules| ("rules".to_owned(), rules.name().into())));
    let mut entries = |key: &'static str| {
        let tables = [&mut games, &mut own].into_iter().flatten().filter_map(|it| it.get(key)?.table());
        let by_key: BTreeMap<&str, Value> = tables.flat_map(Table::entries).map(|it| (it.key, it)).collect();
        let table: toml::Table = by_key.iter().map(|(key, it)| (composed(key), it.to_toml())).collect();
        kept.extend((!table.is_empty()).then(|| (key.to_owned(), table.into())));
        Vec::from_iter(by_key.into_values())
    };
    let (actors, legend) = (entries("actors"), entries("legend"));
    let mut list = |key: &'static str, help| {
        let value = [&mut own, &mut games].into_iter().flatten().find_map(|table| table.get(key))?;
        kept.insert(key.to_owned(), value.to_toml());
        Some((value.list(help).unwrap_or_default(), value))
    };
    let tiles = list("tiles", "write it like `tiles = [\"sky\", \"brick\"]`");
    let layers = list("layers", "write it like `layers = [\"decor\"]`");
    let properties = list("properties", "write it like `properties = [\"time: u16 = 90\"]`");
    own.into_iter().for_each(Table::finish);

    if let Some((tiles, list)) = tiles {
        let names: Vec<&str> = tiles.iter().filter_map(Value::text).collect();
        written.push(format!("tiles {names:?}"));
        dialect
            .allow_tiles(names)
            .unwrap_or_else(|error| list.report.add(without_place(&error), list.span()));
    }
    let mut declare_each = |what, list: Option<(Vec<Value>, _)>, declare: fn(&mut Dialect, &str) -> _| {
        for item in list.iter().flat_map(|(items, _)| items) {
            let Some(text) = item.text() else { continue };
            written.push(format!("{what} {text}"));
            if let Err(error) = declare(&mut dialect, text) {
                report_within(&error, item);
            }
        }
    };
    declare_each("layer", layers, Dialect::declare_layer);
    declare_each("property", properties, Dialect::declare_property);

    let mut are_actors_sound = true;
    for actor in &actors {
        are_actors_sound &= declare(actor, &mut dialect, &mut written).is_some();
    }
    // The legend would only echo mistakes in the kinds that it uses.
    for entry in legend.iter().filter(|_| are_actors_sound) {
        let Some(meaning) = entry.text() else { continue };
        written.push(format!("legend {} {meaning}", entry.key));
        match dialect.define(entry.key, meaning) {
            Err(error) if error.labels.is_empty() => {
                entry.report.add(without_place(&error), entry.key_span.clone())
            }
            Err(error) if rules.is_none() && Dialect::new(Rules::None).define(entry.key, meaning).is_ok() => {
                let usual_help =
                    error.help.as_ref().map(|help| format!("; or else: {help}")).unwrap_or_default();
                report_within(&error.help(format!("{FOR_ANOTHER_GAME}{usual_help}")), entry);
            }
            Err(error) => report_within(&error, entry),
            Ok(()) => {}
        }
    }
    Some(LevelSettings { dialect, hash: xxh3_128(written.join("\0").as_bytes()), written: kept })
}

/// `None` if a mistake was reported.
fn declare(actor: &Value, dialect: &mut Dialect, written: &mut Vec<String>) -> Option<()> {
    let mut table = actor.table()?;
    let code = table.get("code").and_then(|code| code.number(0..=255));
    let fields = table.get("fields").map(|it| it.list("write it like `fields = [\"weight: u8 = 3\"]`"));
    table.finish();
    written.push(format!("actor {} {}", actor.key, code.map_or(-1, i64::from)));
    if let Err(error) = dialect.declare_actor(actor.key, code.map(|code| code as u8)) {
        actor.report.add(without_place(&error), actor.key_span.clone());
        return None;
    }
    let mut outcome = Some(());
    for field in fields.unwrap_or(Some(Vec::new()))? {
        written.push(format!("field {}", field.text()?));
        if let Err(error) = dialect.declare_field(actor.key, field.text()?) {
            report_within(&error, &field);
            outcome = None;
        }
    }
    outcome
}

/// Points inside the text where it is written with no escapes, and otherwise at all of it.
fn report_within(error: &levels_text::Diagnostic, text: &Value) {
    let (whole, inside) = (text.span(), text.span().start + 1);
    let is_verbatim = text.report.file.text.get(inside..whole.end.saturating_sub(1)) == text.raw().as_str();
    let span = match error.labels.first() {
        Some(label) if is_verbatim => inside + label.span.start..inside + label.span.end,
        _ => whole,
    };
    text.report.add(without_place(error), span);
}
