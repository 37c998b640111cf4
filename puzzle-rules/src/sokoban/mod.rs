//! The `sokoban` rules, and their own search.

mod floor;
mod freeze;
mod groups;
mod matching;
mod pushes;
mod seen;
mod solver;
mod walk;

pub(crate) use solver::{hopeless_boxes, solve};

use crate::board::Board;
use crate::{Direction, State};

pub(crate) fn step(board: &Board, state: &State, direction: Direction) -> Option<State> {
    let player = board.beyond(state.player, direction)?;
    let mut next = State { player, ..state.clone() };
    if let Some(pushed) = state.piece_at(player) {
        next.pieces[pushed] =
            board.beyond(player, direction).filter(|&cell| state.piece_at(cell).is_none())?;
    }
    Some(next)
}
