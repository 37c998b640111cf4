//! What a sliding level must have.

use hashbrown::HashSet;
use level_tools::{Problem, Subject};
use pack_runtime::Level;

use super::Rink;
use crate::board::Tile;
use crate::layout::Role;

pub fn problems(rink: &Rink, level: &Level) -> Vec<Problem> {
    let (layout, mut problems) = (&rink.layout, rink.layout.problems());
    for player in layout.cells_of(Role::Player).filter(|&cell| layout.board.tile(cell) == Tile::Goal) {
        problems.push(layout.problem_at(
            player,
            "the player starts on a goal",
            "move the player or the goal",
        ));
    }
    for door in layout.cells_of(Role::Door).filter(|&door| rink.plates_of(door).next().is_none()) {
        let help = "add a plate (`R`), or one whose `opens` names this door";
        problems.push(layout.problem_at(door, "this door has no plate", help));
    }
    if layout.board.goals().next().is_none() {
        problems.push(Problem::new("this level has no goal", "put a `G` in the grid"));
    }
    problems.extend(rope_problems(level));
    problems
}

fn rope_problems(level: &Level) -> Vec<Problem> {
    const POSITIONS: &str =
        "a position is `column,row`, counted from 0 at the top left, with spaces between positions";
    let cells_of = |kind| level.entities().filter(move |it| it.kind() == kind).map(|it| (it.x(), it.y()));
    let (rolls, rope_cells): (HashSet<_>, HashSet<_>) =
        (cells_of("roll").collect(), cells_of("rope").collect());
    let first_fault = |(number, rope): (usize, pack_runtime::Rope)| {
        rope.points().enumerate().find_map(|(at, cell @ (x, y))| {
            let is_end = at == 0 || at + 1 == rope.points().len();
            let message = if is_end && !rolls.contains(&cell) && level.tile(x, y) != Some("wall") {
                format!("this rope ends at {x},{y}, which is not a wall or a roll")
            } else if !is_end && !rope_cells.contains(&cell) {
                format!("this rope runs through {x},{y}, which is not a rope cell (`r`)")
            } else {
                return None;
            };
            Some(Problem::new(message, POSITIONS).about(Subject::Rope(number, at)))
        })
    };
    let faults: Vec<Problem> = level.ropes().enumerate().filter_map(first_fault).collect();
    if !faults.is_empty() {
        return faults;
    }
    let chained: HashSet<_> = level.ropes().flat_map(|rope| rope.points()).collect();
    let stray = |(x, y)| {
        let help = "list the rope from end to end, as in `rope: 0,1 1,1 2,1`";
        Problem::new(format!("the rope cell at {x},{y} is in no `rope:` line"), help).at(x, y)
    };
    cells_of("rope").filter(|cell| !chained.contains(cell)).map(stray).collect()
}
