//! The searches for one level.

use std::sync::atomic::AtomicBool;

use puzzle_rules::{Direction, Exploration, Limits, Obstacle, Outcome, Part, Rules, needless_parts};

use super::inputs::Task;

/// For searches that nobody asked for, so that they stay short.
const MEMORY_FOR_REMARKS: usize = 32 << 20;

pub struct Answer {
    pub outcome: Outcome<Direction>,
    /// `None` if it was not called for, or reached a limit.
    pub explored: Option<Exploration>,
    pub obstacles: Vec<Obstacle>,
    pub needless: Vec<Part>,
}

impl Answer {
    pub fn find(task: &Task, limits: Limits, memory: usize, wants_figures: bool) -> Self {
        let (puzzle, level) = (&task.puzzle, task.level.view());
        let brief = limits.with_memory(memory.min(MEMORY_FOR_REMARKS));
        let never = AtomicBool::new(false);
        let explore = |limits| puzzle.explore(limits, &never).ok();
        let outcome = puzzle.solve(limits);
        let explored = match outcome {
            Outcome::GaveUp(_) => None,
            _ if wants_figures => explore(limits),
            // The solver has been through all of a sliding level's states, but only a few of a Sokoban's.
            Outcome::Unsolvable => explore(if level.rules() == "slide" { limits } else { brief }),
            Outcome::Solved(_) => None,
        };
        let (obstacles, needless) = match &outcome {
            Outcome::Solved(moves) => (Vec::new(), needless_parts(&level, moves, brief, &never)),
            Outcome::Unsolvable => (puzzle.obstacles(explored.as_ref(), limits, &never), Vec::new()),
            Outcome::GaveUp(_) => Default::default(),
        };
        Self { outcome, explored, obstacles, needless }
    }
}
