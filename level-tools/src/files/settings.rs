//! The `[levels]` table.

use std::collections::BTreeMap;

use levels_text::{Dialect, NO_RULES, sokoban};

use super::SpriteRule;
use crate::RuleSets;
use crate::source::names::composed;
use crate::source::table::{Table, Value};
use crate::source::text::without_place;

/// What `[levels]` says.
#[derive(Debug)]
pub struct LevelSettings {
    /// The notation that it declares.
    pub dialect: Dialect,
    /// The table, with what it takes from the game's.
    pub written: toml::Table,
    /// What its levels are drawn with.
    pub sprites: Vec<SpriteRule>,
    /// Those that its levels are checked by, but for any program that it names.
    pub rule_sets: RuleSets,
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self::read(None, None, &RuleSets::default())
    }
}

impl LevelSettings {
    /// A folder's own table, and the game's where that is silent. Legends and kinds add up.
    pub fn read<'a>(own: Option<Table<'a>>, games: Option<Table<'a>>, rule_sets: &RuleSets) -> Self {
        read(own, games, rule_sets)
    }
}

fn read<'a>(mut own: Option<Table<'a>>, mut games: Option<Table<'a>>, rule_sets: &RuleSets) -> LevelSettings {
    let assumed = rule_sets.dialect(None);
    let rules_of = |table: &mut Option<Table>| {
        let value = table.as_mut()?.get("rules")?;
        if value.text()?.eq_ignore_ascii_case(sokoban::RULES) {
            return value.fail(
                "Sokoban's rules go by a file's name",
                "remove this, and keep such levels in .xsb files",
            );
        }
        assumed.rules_called(value.text()?).map_err(|error| report_within(&error, &value)).ok()
    };
    let (own_rules, games_rules) = (rules_of(&mut own), rules_of(&mut games));
    if own_rules.as_deref().is_some_and(|rules| rules != games_rules.as_deref().unwrap_or(assumed.rules())) {
        games = None;
    }
    let rules = own_rules.or(games_rules);
    let mut dialect = rule_sets.dialect(rules.as_deref());
    let mut kept = toml::Table::from_iter(rules.map(|rules| ("rules".to_owned(), rules.into())));
    let mut entries = |key: &'static str| {
        let tables = [&mut games, &mut own].into_iter().flatten().filter_map(|it| it.get(key)?.table());
        let by_key: BTreeMap<&str, Value> = tables.flat_map(Table::entries).map(|it| (it.key, it)).collect();
        let table: toml::Table = by_key.iter().map(|(key, it)| (composed(key), it.to_toml())).collect();
        kept.extend((!table.is_empty()).then(|| (key.to_owned(), table.into())));
        Vec::from_iter(by_key.into_values())
    };
    let (actors, legend, sprites) = (entries("actors"), entries("legend"), entries("sprites"));
    let mut list = |key: &'static str, help| {
        let value = [&mut own, &mut games].into_iter().flatten().find_map(|table| table.get(key))?;
        kept.insert(key.to_owned(), value.to_toml());
        Some((value.list(help).unwrap_or_default(), value))
    };
    let tiles = list("tiles", "write it like `tiles = [\"sky\", \"brick\"]`");
    let layers = list("layers", "write it like `layers = [\"decor\"]`");
    let properties = list("properties", "write it like `properties = [\"time: u16 = 90\"]`");
    if let Some(mut own) = own {
        // These are the packer's, and no pack keeps them.
        let _ = [own.get("run"), own.get("uses")];
        own.finish();
    }

    if let Some((tiles, list)) = tiles {
        dialect
            .allow_tiles(tiles.iter().filter_map(Value::text))
            .unwrap_or_else(|error| list.report.add(without_place(&error), list.span()));
    }
    let mut declare_each = |list: Option<(Vec<Value>, _)>, declare: fn(&mut Dialect, &str) -> _| {
        for item in list.iter().flat_map(|(items, _)| items) {
            let Some(text) = item.text() else { continue };
            if let Err(error) = declare(&mut dialect, text) {
                report_within(&error, item);
            }
        }
    };
    declare_each(layers, Dialect::declare_layer);
    declare_each(properties, Dialect::declare_property);

    let mut are_actors_sound = true;
    for actor in &actors {
        are_actors_sound &= declare(actor, &mut dialect).is_some();
    }
    // The legend would only echo mistakes in the kinds that it uses.
    for entry in legend.iter().filter(|_| are_actors_sound) {
        let Some(meaning) = entry.text() else { continue };
        match dialect.define(entry.key, meaning) {
            Err(error) if error.labels.is_empty() => {
                entry.report.add(without_place(&error), entry.key_span.clone())
            }
            Err(error)
                if let Some(game) = dialect.assumed_game()
                    && Dialect::new(NO_RULES).define(entry.key, meaning).is_ok() =>
            {
                let help = format!("if your game is not {game}, write `rules = \"none\"` under `[levels]`");
                let usual_help =
                    error.help.as_ref().map(|help| format!("; or else: {help}")).unwrap_or_default();
                report_within(&error.help(format!("{help}{usual_help}")), entry);
            }
            Err(error) => report_within(&error, entry),
            Ok(()) => {}
        }
    }
    let sprites =
        sprites.iter().filter(|_| are_actors_sound).filter_map(|it| SpriteRule::read(it, &dialect)).collect();
    LevelSettings { dialect, written: kept, sprites, rule_sets: rule_sets.clone() }
}

/// `None` if a mistake was reported.
fn declare(actor: &Value, dialect: &mut Dialect) -> Option<()> {
    let mut table = actor.table()?;
    let code = table.get("code").and_then(|code| code.number(0..=255));
    let fields = table.get("fields").map(|it| it.list("write it like `fields = [\"weight: u8 = 3\"]`"));
    table.finish();
    if let Err(error) = dialect.declare_actor(actor.key, code.map(|code| code as u8)) {
        actor.report.add(without_place(&error), actor.key_span.clone());
        return None;
    }
    let mut outcome = Some(());
    for field in fields.unwrap_or(Some(Vec::new()))? {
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
