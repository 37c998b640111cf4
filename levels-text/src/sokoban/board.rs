//! One grid's rows to a level.

use super::rows::{Row, width};
use crate::{Cell, Diagnostic, Entity, Grid, Level, Parsed};

/// The level, still without its id and title. `None` if a mistake was reported.
pub(super) fn read(rows: &[Row], position: u32, parsed: &mut Parsed) -> Option<Level> {
    let intruders: Vec<_> = rows.iter().filter_map(|row| row.intruder.clone()).collect();
    for (span, c) in &intruders {
        let help = match c {
            '\t' => "a tab could be any number of cells wide; write spaces or `-`",
            _ => "a row is made of `#`, `@`, `+`, `$`, `*`, `.`, and spaces, `-` or `_`",
        };
        let error = Diagnostic::error(format!("unknown character `{}` in a Sokoban grid", c.escape_debug()));
        parsed.report(error.at(span.clone()).help(help));
    }
    if !intruders.is_empty() {
        return None;
    }

    let width = width(rows);
    let padded = |row: &Row| row.cells.clone().into_iter().chain(std::iter::repeat(b' ')).take(width);
    let cells: Vec<u8> = rows.iter().flat_map(padded).collect();
    let count = |wanted: &[u8]| cells.iter().filter(|cell| wanted.contains(cell)).count();
    let (players, boxes, goals) = (count(b"@+"), count(b"$*"), count(b".*+"));
    let mut fail = |what: String, help| {
        parsed.report(
            Diagnostic::error(format!("level {position} has {what}")).at(rows[0].line.clone()).help(help),
        );
    };
    if players != 1 {
        let help = "it needs one, `@` or `+`; a blank line stands between two levels, and nowhere within one";
        fail(format!("{players} players"), help);
    }
    if boxes != goals {
        fail(
            format!("{boxes} box{} but {goals} goal{}", plural(boxes, "es"), plural(goals, "s")),
            "it needs as many boxes (`$`, `*`) as goals (`.`, `*`, `+`)",
        );
    }
    if players != 1 || boxes != goals {
        return None;
    }

    let reached = walkable(&cells, width, cells.iter().position(|cell| b"@+".contains(cell))?);
    // A lost or mistyped row of walls shows only as a way out.
    let is_outside = |at: usize| {
        let (x, y) = (at % width, at / width);
        x == 0 || y == 0 || y + 1 == rows.len() || x + 1 >= rows[y].cells.len()
    };
    if let Some(at) =
        (0..cells.len()).find(|&at| reached[at] && is_outside(at)).filter(|_| parsed.has_room_for_warnings())
    {
        let warning =
            Diagnostic::warning(format!("level {position} is open: the player can walk out of its walls"));
        let help = "check that no row is missing, cut short, or parted from the rest by a blank line";
        parsed.report(warning.at(rows[at / width].line.clone()).help(help));
    }
    let tiles = cells.iter().zip(reached).map(|(cell, reached)| match cell {
        b'#' => "wall",
        b'.' | b'*' | b'+' => "goal",
        b' ' if !reached => "void",
        _ => "floor",
    });
    let mut level = Level::new("", super::RULES, Grid::new(width, rows.len(), tiles)?);
    for (at, cell) in cells.iter().enumerate() {
        let kind = match cell {
            b'@' | b'+' => "player",
            b'$' | b'*' => "box",
            _ => continue,
        };
        level.entities.push(Entity::new(kind, Cell { x: (at % width) as u16, y: (at / width) as u16 }));
    }
    Some(level)
}

fn plural(count: usize, ending: &str) -> &str {
    if count == 1 { "" } else { ending }
}

/// The cells that the player could walk to if there were no boxes.
fn walkable(cells: &[u8], width: usize, player: usize) -> Vec<bool> {
    let mut reached = vec![false; cells.len()];
    let mut pending = vec![player];
    while let Some(at) = pending.pop() {
        if cells.get(at).is_some_and(|&cell| cell != b'#') && !std::mem::replace(&mut reached[at], true) {
            let sideways = [(at % width > 0).then(|| at - 1), (at % width + 1 < width).then_some(at + 1)];
            pending.extend(sideways.into_iter().chain([at.checked_sub(width), Some(at + width)]).flatten());
        }
    }
    reached
}
