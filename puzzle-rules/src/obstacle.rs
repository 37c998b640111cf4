//! Why a level can't be won.

use std::fmt;

use crate::search::Budget;
use crate::{Exploration, Puzzle, Reach, Rules, sokoban};

/// One reason why a level can't be won. Each cell is `(x, y)`. It displays as a clause, such as
/// "the door at 3,2 never opens".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The door here is shut whatever the player does.
    DoorNeverOpens(u32, u32),
    /// No roll can get to the plate here, which such a door needs.
    PlateNeverPressed(u32, u32),
    /// The player can't get to the goal here.
    GoalOutOfReach(u32, u32),
    /// The box here could reach no goal, even if it were the only one.
    BoxIsStuck(u32, u32),
    /// No box can get to the goal here.
    GoalStaysEmpty(u32, u32),
}

impl Obstacle {
    /// The cell that it is about.
    pub fn cell(self) -> (u32, u32) {
        let (Self::DoorNeverOpens(x, y)
        | Self::PlateNeverPressed(x, y)
        | Self::GoalOutOfReach(x, y)
        | Self::BoxIsStuck(x, y)
        | Self::GoalStaysEmpty(x, y)) = self;
        (x, y)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoorNeverOpens(x, y) => write!(f, "the door at {x},{y} never opens"),
            Self::PlateNeverPressed(x, y) => write!(f, "no roll can reach the plate at {x},{y}"),
            Self::GoalOutOfReach(x, y) => write!(f, "the player cannot reach the goal at {x},{y}"),
            Self::BoxIsStuck(x, y) => write!(f, "the box at {x},{y} cannot reach any goal"),
            Self::GoalStaysEmpty(x, y) => write!(f, "no box can reach the goal at {x},{y}"),
        }
    }
}

/// Causes come before their effects.
pub(crate) fn find(puzzle: &Puzzle, explored: Option<&Exploration>, budget: &Budget) -> Vec<Obstacle> {
    let (board, mut found) = (&puzzle.board, Vec::new());
    let mut add = |make: fn(u32, u32) -> Obstacle, cells: Vec<u32>| {
        found.extend(cells.into_iter().map(|cell| board.position(cell)).map(|(x, y)| make(x, y)));
    };
    if puzzle.slide.is_none() {
        add(Obstacle::BoxIsStuck, sokoban::hopeless_boxes(board, &puzzle.start(), budget));
    }
    let Some(explored) = explored else { return found };
    let stays_empty = |&cell: &u32| !explored.gets_piece[cell as usize];
    match &puzzle.slide {
        Some(slide) => {
            let doors = &explored.doors_never_open;
            let plates = doors.iter().flat_map(|&door| slide.plates_of(door)).filter(stays_empty);
            let plates: std::collections::BTreeSet<u32> = plates.collect();
            let is_out_of_reach = |&goal: &u32| explored.reach[goal as usize] != Reach::Stops;
            add(Obstacle::DoorNeverOpens, doors.clone());
            add(Obstacle::PlateNeverPressed, plates.into_iter().collect());
            add(Obstacle::GoalOutOfReach, board.goals().filter(is_out_of_reach).collect());
        }
        None => add(Obstacle::GoalStaysEmpty, board.goals().filter(stays_empty).collect()),
    }
    found
}
