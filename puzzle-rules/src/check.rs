//! What can be known of a level without searching.

use std::fmt;

use hashbrown::HashSet;
use pack_runtime::Level;

use crate::board::Tile;
use crate::puzzle::Role;
use crate::{Direction, Puzzle, Rules};

/// Something about a level that its rules don't allow, or that is likely a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// The remedy.
    pub help: String,
    /// The part of the level concerned.
    pub subject: Subject,
    is_warning: bool,
}

/// The part of a level that a [`Problem`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The level as a whole.
    Level,
    /// The cell at this column and row.
    Cell(u32, u32),
    /// Its stored solution.
    Solution,
    /// Its `par`.
    Par,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), subject: Subject::Level, is_warning: false }
    }

    fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// False if the level can be played all the same.
    pub fn is_error(&self) -> bool {
        !self.is_warning
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message, self.help)
    }
}

impl std::error::Error for Problem {}

/// Checks a level's structure, and replays its stored solution. It never searches, and it finds nothing
/// in a level whose rules are `none`.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// for problem in puzzle_rules::check(&pack.level(0)?) {
///     eprintln!("{problem}");
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[must_use]
pub fn check(level: &Level) -> Vec<Problem> {
    let puzzle = match Puzzle::unchecked(level) {
        Ok(puzzle) => puzzle,
        Err(_) if level.rules() == "none" => return Vec::new(),
        Err(problem) => return vec![problem],
    };
    let mut problems = structure(&puzzle);
    if let Some(solution) = level.solution().filter(|_| !problems.iter().any(Problem::is_error)) {
        problems.extend(replay(&puzzle, solution, level.par()).err());
    }
    problems
}

pub(crate) fn structure(puzzle: &Puzzle) -> Vec<Problem> {
    let (board, mut problems) = (&puzzle.board, Vec::new());
    let at = |cell, message: &str, help: &str| {
        let (x, y) = board.position(cell);
        Problem::new(message, help).about(Subject::Cell(x, y))
    };
    let (mut players, mut occupied) = (0, HashSet::new());
    for &(role, cell) in puzzle.roles.iter().filter(|(role, _)| *role != Role::Scenery) {
        let layer = if matches!(role, Role::Piece(_)) { Role::Player } else { role };
        players += usize::from(role == Role::Player);
        if role == Role::Player && players > 1 {
            problems.push(at(cell, "this level has more than one player", "keep one"));
        } else if layer == Role::Player && board.tile(cell) == Tile::Wall {
            problems.push(at(
                cell,
                "a player or a roll starts inside this wall",
                "put it on `floor` or `snow`",
            ));
        } else if !occupied.insert((std::mem::discriminant(&layer), cell)) {
            problems.push(at(
                cell,
                "two entities that cannot share a cell start in this one",
                "move one of them",
            ));
        }
        let Some(slide) = &puzzle.slide else { continue };
        if role == Role::Player && board.tile(cell) == Tile::Goal {
            problems.push(at(cell, "the player starts on a goal", "move the player or the goal"));
        } else if role == Role::Door && !slide.has_plate(cell) {
            let help = "add a plate (`R`), or one whose `opens` names this door";
            problems.push(at(cell, "this door has no plate", help));
        }
    }
    if players == 0 {
        problems.push(Problem::new("this level has no player", "put a `1` in the grid"));
    }
    let (goals, pieces) = (board.goals().count(), puzzle.start().pieces.len());
    if puzzle.slide.is_none() && goals != pieces {
        problems.push(Problem::new(
            format!("this level has {pieces} boxes but {goals} goals"),
            "make them equal",
        ));
    } else if puzzle.slide.is_some() && goals == 0 {
        problems.push(Problem::new("this level has no goal", "put a `G` in the grid"));
    }
    if puzzle.slide.is_some() && board.has_border_of(Tile::Snow) {
        let problem =
            at(0, "this level's border is `#`, which here is snow, not wall", "write `W` for a wall");
        problems.push(Problem { is_warning: true, ..problem });
    }
    problems
}

fn replay(puzzle: &Puzzle, solution: &str, par: Option<u32>) -> Result<(), Problem> {
    let fail = |message: String, help| Err(Problem::new(message, help).about(Subject::Solution));
    let (mut state, mut counted) = (puzzle.start(), 0);
    for (done, letter) in solution.chars().enumerate() {
        let Some(direction) = Direction::from_letter(letter) else {
            return fail(format!("`{letter}` is not a move in a solution"), "write `u`, `d`, `l` and `r`");
        };
        if done > 0 && puzzle.is_won(&state) {
            return fail(format!("the solution has won by letter {done}, but goes on"), "remove the rest");
        }
        if let Some(next) = puzzle.step(&state, direction) {
            (state, counted) = (next, counted + 1);
        }
    }
    if !puzzle.is_won(&state) {
        let (x, y) = puzzle.board.position(state.player);
        let message = format!("the solution does not win: it leaves the player at {x},{y}");
        return fail(message, "`packer solve --write` puts in one that does");
    }
    match par {
        Some(par) if counted < par => {
            let message = format!("par is {par}, but the solution wins in {counted}");
            Err(Problem::new(message, "par is the least number of moves; `packer solve --write` sets it")
                .about(Subject::Par))
        }
        _ => Ok(()),
    }
}
