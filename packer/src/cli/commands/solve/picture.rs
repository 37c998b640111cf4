//! Levels drawn in the terminal, in the characters of their notation.

use pack_runtime::Level;
use puzzle_rules::{Direction, Exploration, Puzzle, Reach, Rules, State};

/// Steps are set side by side up to this width.
const COLUMNS: usize = 80;
const GAP: usize = 3;

/// Past this many cells, a map of what can be reached would bury the rest of the answer.
const LARGEST_MAP: u32 = 100 * 100;

/// Past this many cells in all the steps together, only the first are drawn.
const MOST_CELLS_SHOWN: usize = 1 << 24;

type Rows = Vec<Vec<char>>;

/// The level at its start and after each move.
pub fn steps(level: &Level, puzzle: &Puzzle, moves: &[Direction]) -> String {
    let shown = moves.len().min(MOST_CELLS_SHOWN / level.tile_codes().len().max(1));
    let mut state = puzzle.start();
    let mut frames = vec![("start".to_owned(), draw(level, puzzle, &state))];
    for (number, &direction) in (1..).zip(&moves[..shown]) {
        state = puzzle.step(&state, direction).unwrap_or(state);
        let word = ["up", "down", "left", "right"][direction as usize];
        frames.push((format!("{number} {word}"), draw(level, puzzle, &state)));
    }
    let width =
        frames.iter().map(|(caption, _)| caption.len()).fold(level.width() as usize, usize::max) + GAP;
    let mut text = String::new();
    for band in frames.chunks((COLUMNS / width).max(1)) {
        text += "\n";
        text += &line(band.iter().map(|(caption, _)| caption.clone()), width);
        for y in 0..level.height() as usize {
            text += &line(band.iter().map(|(_, rows)| rows[y].iter().collect()), width);
        }
    }
    if shown < moves.len() {
        text += &format!("\n  the other {} moves are too many to draw at this size\n", moves.len() - shown);
    }
    text + "\n"
}

/// The level as it starts, beside a copy in which the cells that the player can get to are marked.
pub fn reach(level: &Level, puzzle: &Puzzle, explored: &Exploration) -> String {
    if level.width() * level.height() > LARGEST_MAP {
        return String::new();
    }
    let key = match level.rules() {
        "sokoban" => "the player can reach each o",
        _ => "the player can stop on each o, and only slide over each ~",
    };
    let mut text = format!("  {key}:\n");
    for (y, row) in (0..).zip(draw(level, puzzle, &puzzle.start())) {
        let marked = (0..).zip(&row).map(|(x, &plain)| match explored.reach(x, y) {
            Reach::Never => plain,
            Reach::Crosses => '~',
            Reach::Stops => 'o',
        });
        text += &line([row.iter().collect(), marked.collect()].into_iter(), row.len() + GAP);
    }
    text
}

fn line(parts: impl Iterator<Item = String>, width: usize) -> String {
    let padded: String = parts.map(|part| format!("{part:width$}")).collect();
    format!("  {}\n", padded.trim_end())
}

fn draw(level: &Level, puzzle: &Puzzle, state: &State) -> Rows {
    let is_sokoban = level.rules() == "sokoban";
    let tile = |x, y| match (level.tile(x, y), is_sokoban) {
        (Some("wall"), true) | (Some("snow"), _) => '#',
        (Some("goal"), true) | (Some("floor"), false) => '.',
        (Some("wall"), false) => 'W',
        (Some("goal"), false) => 'G',
        _ => ' ',
    };
    let mut rows: Rows =
        (0..level.height()).map(|y| (0..level.width()).map(|x| tile(x, y)).collect()).collect();
    let mut figures: Vec<_> =
        level.entities().map(|entity| entity.kind()).zip(puzzle.placements(state)).collect();
    // What moves is drawn last, on top.
    figures.sort_by_key(|(kind, _)| matches!(*kind, "player" | "roll" | "box"));
    for (kind, at) in figures {
        let is_on_goal = level.tile(at.x, at.y) == Some("goal");
        rows[at.y as usize][at.x as usize] = match kind {
            "player" if !is_sokoban => '1',
            "player" if is_on_goal => '+',
            "player" => '@',
            "box" if is_on_goal => '*',
            "box" => '$',
            "roll" => 'S',
            "plate" => 'R',
            "rope" => 'r',
            "door" if at.closed => 'D',
            "door" => 'd',
            "passable" if at.closed => 'P',
            "passable" => 'p',
            _ => continue,
        };
    }
    rows
}
