//! The `sokoban` rules, and their own search.

mod floor;
mod freeze;
mod groups;
mod matching;
mod pushes;
mod seen;
mod solver;
mod walk;

use std::collections::BTreeSet;

use level_tools::{Budget, Explanation, Outcome, Problem, RuleSet, Rules, breadth_first, explore};
use pack_runtime::Level;

use crate::board::Tile;
use crate::layout::Layout;
use crate::{Direction, State};

/// The solver meets only a few of a level's states, so going through them all is kept short.
const MEMORY_FOR_EXPLAINING: usize = 32 << 20;

/// The rules by which the player pushes boxes onto goals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sokoban;

/// A level under the [`Sokoban`] rules.
#[derive(Clone, Debug)]
pub struct Warehouse(pub(crate) Layout);

impl RuleSet for Sokoban {
    type Puzzle = Warehouse;

    fn name(&self) -> &str {
        "sokoban"
    }

    fn load(&self, level: &Level) -> Result<Warehouse, Vec<Problem>> {
        let layout = Layout::new(level, "box")?;
        let (mut problems, goals, boxes) =
            (layout.problems(), layout.board.goals().count(), layout.start.pieces.len());
        if goals != boxes {
            problems.push(Problem::new(
                format!("this level has {boxes} boxes but {goals} goals"),
                "make them equal",
            ));
        }
        if problems.is_empty() { Ok(Warehouse(layout)) } else { Err(problems) }
    }

    fn show(&self, level: &Level, Warehouse(layout): &Warehouse, state: &State) -> Option<Vec<String>> {
        Some(layout.rows(&draw(level, layout, state)))
    }

    fn player(&self, Warehouse(layout): &Warehouse, state: &State) -> Option<(u32, u32)> {
        Some(layout.board.position(state.player))
    }

    fn explain(
        &self,
        level: &Level,
        warehouse @ Warehouse(layout): &Warehouse,
        budget: &Budget,
    ) -> Explanation {
        let stuck = solver::hopeless_boxes(&layout.board, &layout.start, budget).into_iter();
        let mut causes = Vec::from_iter(
            stuck.map(|cell| format!("the box at {} cannot reach any goal", layout.place(cell))),
        );
        let Ok(all) = explore(warehouse, &budget.with_memory(MEMORY_FOR_EXPLAINING)) else {
            return Explanation::new(causes, Vec::new());
        };
        let pushed_to: BTreeSet<u32> =
            all.states.iter().flat_map(|state| state.pieces.iter().copied()).collect();
        let empty = layout.board.goals().filter(|goal| !pushed_to.contains(goal));
        causes.extend(empty.map(|goal| format!("no box can reach the goal at {}", layout.place(goal))));
        let marks = all.states.iter().map(|state| (state.player, 'o'));
        let picture =
            layout.marked("the player can reach each o", &draw(level, layout, &layout.start), marks);
        Explanation::new(causes, picture)
    }

    fn is_piece(&self, _: &str) -> bool {
        false
    }

    /// Pushes are capitals.
    fn spell(&self, before: &State, letter: char, after: &State) -> char {
        if before.pieces == after.pieces { letter } else { letter.to_ascii_uppercase() }
    }
}

fn draw(level: &Level, layout: &Layout, state: &State) -> Vec<char> {
    let tile = |cell| {
        let (x, y) = layout.board.position(cell);
        match level.tile(x, y) {
            Some("wall") => '#',
            Some("goal") => '.',
            _ => ' ',
        }
    };
    let mut cells: Vec<char> = (0..layout.board.tiles.len() as u32).map(tile).collect();
    let mut put =
        |cell: u32, plain, on_goal| cells[cell as usize] = if tile(cell) == '.' { on_goal } else { plain };
    state.pieces.iter().for_each(|&cell| put(cell, '$', '*'));
    put(state.player, '@', '+');
    cells
}

impl Rules for Warehouse {
    type State = State;
    type Move = Direction;

    fn moves(&self) -> &[Direction] {
        &Direction::ALL
    }

    fn start(&self) -> State {
        self.0.start.clone()
    }

    fn step(&self, state: &State, direction: Direction) -> Option<State> {
        let player = self.0.board.beyond(state.player, direction)?;
        let mut next = State { player, ..state.clone() };
        if let Some(pushed) = state.piece_at(player) {
            next.pieces[pushed] =
                self.0.board.beyond(player, direction).filter(|&cell| state.piece_at(cell).is_none())?;
        }
        Some(next)
    }

    fn is_won(&self, state: &State) -> bool {
        state.pieces.iter().all(|&cell| self.0.board.tile(cell) == Tile::Goal)
    }

    fn normalize(&self, state: &mut State) {
        state.pieces.sort_unstable();
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }

    /// Over pushes, with lower bounds and deadlock pruning.
    fn search(&self, from: &State, budget: &Budget) -> Outcome<Direction> {
        solver::solve(&self.0.board, from, budget).unwrap_or_else(|| breadth_first(self, from, budget))
    }
}
