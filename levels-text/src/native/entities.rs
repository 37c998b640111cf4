//! Places a level's entities, and checks their ids and references.

use std::collections::BTreeMap;

use super::grid::Cells;
use super::section::Legend;
use crate::allowance::Allowance;
use crate::collision::{collision_error, uid_collisions};
use crate::limits::MAX_DIAGNOSTICS;
use crate::symbol::Symbol;
use crate::{Cell, Diagnostic, Dialect, Entity, Parsed, Reference, Span};

/// A character that carries entities: where it first stands, and how often.
struct Use<'a> {
    symbol: &'a Symbol,
    first: (&'a Cells<'a>, Cell),
    count: usize,
}

impl Use<'_> {
    fn span(&self) -> Span {
        self.first.0.span(self.first.1)
    }
}

/// Takes the grid and then its layers. Also gives the levels and assets that the entities name.
pub(super) fn place(
    grids: &[&Cells],
    legend: &Legend,
    dialect: &Dialect,
    allowance: &mut Allowance,
    parsed: &mut Parsed,
) -> Option<(Vec<Entity>, Vec<Reference>)> {
    let occupied = || {
        let cells =
            grids.iter().flat_map(|&grid| grid.iter().map(move |(cell, c, symbol)| (grid, cell, c, symbol)));
        cells.filter(|(.., symbol)| !symbol.entities.is_empty())
    };
    let mut uses = BTreeMap::new();
    for (grid, cell, c, symbol) in occupied() {
        uses.entry(c).or_insert(Use { symbol, first: (grid, cell), count: 0 }).count += 1;
    }
    for used in uses.values() {
        if let Err(error) = used.symbol.entities.iter().try_for_each(|it| allowance.spend(it, used.count)) {
            parsed.report(error.at(used.span()));
            return None;
        }
    }

    let mut placed: Vec<(&Cells, Entity)> = Vec::new();
    for (grid, cell, _, symbol) in occupied() {
        placed.extend(symbol.entities.iter().map(|entity| (grid, Entity { cell, ..entity.clone() })));
    }
    placed.sort_by_key(|(_, entity)| (entity.cell.y, entity.cell.x));
    let (homes, entities): (Vec<_>, Vec<_>) = placed.into_iter().unzip();
    for (earlier, later) in uid_collisions(&entities).take(MAX_DIAGNOSTICS) {
        let [first, again] = [earlier, later].map(|at| homes[at].span(entities[at].cell));
        let error = collision_error(&entities[later]).at(again.clone());
        parsed.report(if first == again { error } else { error.label(first, "and here") });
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
    let mut references = Vec::new();
    for (c, used) in &uses {
        let span = || legend.get(c).map_or_else(|| used.span(), |(_, span)| span.clone());
        for entity in &used.symbol.entities {
            for property in &entity.properties {
                let field = dialect.actor(&entity.kind).and_then(|actor| actor.field(&property.name));
                if let Some(Err(error)) =
                    field.filter(|_| !parsed.is_full()).map(|it| it.check_ids(&property.value, &kinds))
                {
                    parsed.report(error.at(span()));
                }
            }
            if let Some(near) =
                dialect.actor(&entity.kind).map_or_else(|| dialect.kind_like(&entity.kind), |_| None)
                && parsed.has_room_for_warnings()
            {
                parsed.report(likely_misspelt(&entity.kind, near).at(span()));
            }
            references.extend(dialect.references(entity, || Some(span())));
        }
    }
    Some((entities, references))
}

fn likely_misspelt(kind: &str, declared: &str) -> Diagnostic {
    Diagnostic::warning(format!("`{kind}` is not declared, so it is a new kind of entity with no fields"))
        .help(format!(
            "did you mean `{declared}`? If not, add the line `[levels.actors.{kind}]` to pack.toml"
        ))
}
