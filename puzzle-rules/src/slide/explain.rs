//! Draws a sliding level, and says why it can't be won.

use std::collections::BTreeSet;

use level_tools::{Budget, Explanation, Rules, explore};
use pack_runtime::Level;

use super::Rink;
use crate::board::Tile;
use crate::layout::Role;
use crate::{Direction, State};

/// A character of the notation for each cell.
pub fn draw(level: &Level, rink: &Rink, state: &State) -> Vec<char> {
    let tile = |tile: &Tile| match tile {
        Tile::Floor => '.',
        Tile::Wall => 'W',
        Tile::Snow => '#',
        Tile::Goal => 'G',
    };
    let mut cells: Vec<char> = rink.layout.board.tiles.iter().map(tile).collect();
    for (entity, &(role, cell)) in level.entities().zip(&rink.layout.roles) {
        cells[cell as usize] = match (role, entity.kind()) {
            (Role::Door, _) if rink.is_shut_door(state, cell) => 'D',
            (Role::Door, _) => 'd',
            (Role::Passable(passable), _) if state.is_solid(passable) => 'P',
            (Role::Passable(_), _) => 'p',
            (_, "plate") => 'R',
            (_, "rope") => 'r',
            _ => continue,
        };
    }
    state.pieces.iter().for_each(|&roll| cells[roll as usize] = 'S');
    cells[state.player as usize] = '1';
    cells
}

/// `None` if there are too many states to go through.
pub fn explain(level: &Level, rink: &Rink, budget: &Budget) -> Option<Explanation> {
    let (layout, states) = (&rink.layout, explore(rink, budget).ok()?.states);
    let stops: BTreeSet<u32> = states.iter().map(|state| state.player).collect();
    let rolled_to: BTreeSet<u32> = states.iter().flat_map(|state| state.pieces.iter().copied()).collect();
    let (mut causes, mut plates) = (Vec::new(), BTreeSet::new());
    for (entity, &(role, door)) in level.entities().zip(&layout.roles) {
        if role == Role::Door && states.iter().all(|state| rink.is_shut_door(state, door)) {
            let name = entity.id().map(|id| format!(" `{id}`")).unwrap_or_default();
            causes.push(format!("the door{name} at {} never opens", layout.place(door)));
            plates.extend(rink.plates_of(door).filter(|plate| !rolled_to.contains(plate)));
        }
    }
    causes.extend(
        plates.iter().map(|&plate| format!("no roll can reach the plate at {}", layout.place(plate))),
    );
    let goals = layout.board.goals().filter(|goal| !stops.contains(goal));
    causes.extend(goals.map(|goal| format!("the player cannot reach the goal at {}", layout.place(goal))));

    let slide = |state: &State, direction| {
        let end = rink.step(state, direction).map_or(state.player, |next| next.player);
        std::iter::successors(Some(state.player), move |&cell| layout.board.beyond(cell, direction))
            .take_while(move |&cell| cell != end)
    };
    let crossed = states.iter().flat_map(|state| Direction::ALL.into_iter().flat_map(|it| slide(state, it)));
    let marks = crossed.map(|cell| (cell, '~')).chain(stops.iter().map(|&cell| (cell, 'o')));
    let key = "the player can stop on each o, and only slide over each ~";
    Some(Explanation::new(causes, layout.marked(key, &draw(level, rink, &layout.start), marks)))
}
