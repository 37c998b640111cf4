//! Places a level's entities, and checks their ids and references.

use std::collections::BTreeMap;

use super::grid::Cells;
use super::section::Legend;
use crate::allowance::Allowance;
use crate::collision::{collision_error, uid_collisions};
use crate::limits::MAX_DIAGNOSTICS;
use crate::symbol::Symbol;
use crate::{Cell, Diagnostic, Entity, Parsed, Scalar, Span, Value};

/// A character that carries entities: where it first stands, and how often.
struct Use<'a> {
    symbol: &'a Symbol,
    first: Cell,
    count: usize,
}

pub(super) fn place(
    cells: &Cells,
    legend: &Legend,
    allowance: &mut Allowance,
    parsed: &mut Parsed,
) -> Option<Vec<Entity>> {
    let mut uses = BTreeMap::new();
    for (cell, c, symbol) in cells.iter().filter(|(_, _, symbol)| !symbol.entities.is_empty()) {
        uses.entry(c).or_insert(Use { symbol, first: cell, count: 0 }).count += 1;
    }
    for used in uses.values() {
        if let Err(error) = used.symbol.entities.iter().try_for_each(|it| allowance.spend(it, used.count)) {
            parsed.report(error.at(cells.span(used.first)));
            return None;
        }
    }

    let placed = |(cell, _, symbol): (Cell, char, &'_ Symbol)| {
        symbol.entities.iter().map(|entity| Entity { cell, ..entity.clone() }).collect::<Vec<_>>()
    };
    let entities: Vec<Entity> = cells.iter().flat_map(placed).collect();
    for (earlier, later) in uid_collisions(&entities).take(MAX_DIAGNOSTICS) {
        let (earlier, later) = (&entities[earlier], &entities[later]);
        let error = collision_error(later).at(cells.span(later.cell));
        parsed.report(if earlier.cell == later.cell {
            error
        } else {
            error.label(cells.span(earlier.cell), "and here")
        });
    }
    for (c, (symbol, span)) in legend.iter().filter(|(c, _)| !uses.contains_key(c)) {
        if let Some(id) =
            symbol.iter().flat_map(|symbol| &symbol.entities).find_map(|entity| entity.id.as_ref())
        {
            let error = Diagnostic::error(format!("`{c}` carries the id `{id}`, but is not in the grid"));
            parsed.report(error.at(span.clone()).help("put it in the grid once, or remove this line"));
        }
    }
    let kinds: BTreeMap<&str, &str> =
        entities.iter().filter_map(|it| Some((it.id.as_deref()?, &*it.kind))).collect();
    for (c, used) in &uses {
        let span = || legend.get(c).map_or_else(|| cells.span(used.first), |(_, span)| span.clone());
        used.symbol.entities.iter().for_each(|entity| check_references(entity, &kinds, span, parsed));
    }
    Some(entities)
}

fn check_references(
    entity: &Entity,
    kinds: &BTreeMap<&str, &str>,
    span: impl Fn() -> Span,
    parsed: &mut Parsed,
) {
    for property in entity.properties.iter().filter(|property| property.field_type.scalar == Scalar::Ref) {
        let (name, wants_door) = (&property.name, entity.kind == "plate" && property.name == "opens");
        for value in property.value.items() {
            let Value::Text(id) = value else { continue };
            let error = match kinds.get(id.as_str()) {
                _ if parsed.is_full() => return,
                None => Diagnostic::error(format!(
                    "`{name}` names `{id}`, but no entity in this level has that id"
                ))
                .help(format!("give {} `id={value}`", if wants_door { "a door" } else { "an entity" }))
                .suggest(
                    id,
                    kinds.iter().filter(|(_, kind)| !wants_door || **kind == "door").map(|(id, _)| *id),
                ),
                Some(kind) if wants_door && *kind != "door" => {
                    Diagnostic::error(format!("`opens` must name a door, but `{id}` is a {kind}"))
                        .help("give a door's id")
                }
                Some(_) => continue,
            };
            parsed.report(error.at(span()));
        }
    }
}
