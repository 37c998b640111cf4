//! Searches again with better bounds for as long as the level proves hard enough to pay for them.

use super::floor::{Floor, Spot, WALL};
use super::groups::Groups;
use super::pushes::Search;
use crate::board::{Board, Tile};
use crate::{Direction, Limit, Outcome, State};
use level_tools::Budget;

/// About how many of a table's entries can be measured in the time that the search spends on a node.
const ENTRIES_PER_NODE: usize = 200;

/// `None` if the level has too many cells for this search.
pub(crate) fn solve(board: &Board, start: &State, budget: &Budget) -> Option<Outcome<Direction>> {
    let mut floor = Floor::new(board, start.player)?;
    let spot = |&cell: &u32| floor.spot_of_cell[cell as usize];
    let is_stranded = |cell: &u32| spot(cell) == WALL && board.tile(*cell) != Tile::Goal;
    let mut boxes: Vec<Spot> = start.pieces.iter().map(spot).filter(|&spot| spot != WALL).collect();
    if start.pieces.iter().any(is_stranded) || boxes.len() != floor.goals.len() {
        return Some(Outcome::Unsolvable);
    }
    boxes.sort_unstable();
    let outcome = floor.measure_pushes(budget).and_then(|()| escalate(&floor, &boxes, budget));
    Some(outcome.unwrap_or_else(Outcome::GaveUp))
}

/// The boxes that could reach no goal even if the others were gone.
pub(crate) fn hopeless_boxes(board: &Board, start: &State, budget: &Budget) -> Vec<u32> {
    let Some(mut floor) = Floor::new(board, start.player) else { return Vec::new() };
    if floor.measure_pushes(budget).is_err() {
        return Vec::new();
    }
    let is_hopeless = |&cell: &u32| {
        board.tile(cell) != Tile::Goal && floor.is_dead[usize::from(floor.spot_of_cell[cell as usize])]
    };
    start.pieces.iter().copied().filter(is_hopeless).collect()
}

/// Counting nodes and not time keeps the solution the same on every machine.
fn escalate(floor: &Floor, boxes: &[Spot], budget: &Budget) -> Result<Outcome<Direction>, Limit> {
    let (mut groups, mut next_size) = (None, 2);
    loop {
        // The search needs most of the memory for itself.
        let entries = Groups::entries(floor, next_size).filter(|&entries| budget.allows(entries * 8));
        let most_nodes = entries.map_or(usize::MAX, |entries| entries / ENTRIES_PER_NODE);
        if let Some(outcome) = Search::new(floor, groups.take().as_ref(), budget).run(boxes, most_nodes)? {
            return Ok(outcome);
        }
        groups = entries.map(|entries| Groups::measure(floor, next_size, entries, budget)).transpose()?;
        next_size += 1;
    }
}
