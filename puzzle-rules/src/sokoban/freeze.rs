//! Boxes that walls and other such boxes hold in place for good.

use super::floor::{Floor, Spot, WALL};
use crate::Direction;

#[derive(Default)]
pub(super) struct Freeze {
    is_held: Vec<bool>,
    cluster: Vec<Spot>,
}

impl Freeze {
    /// Whether the box just pushed to `pushed` leaves some box stuck off a goal.
    ///
    /// It supposes that every box touching that one is stuck, then frees those that could move even
    /// so, until none can. Any that are left really do hold each other.
    pub fn is_deadlock(&mut self, floor: &Floor, has_box: &[bool], pushed: Spot) -> bool {
        if Self::can_move(floor, has_box, pushed) {
            return false;
        }
        let Self { is_held, cluster } = self;
        is_held.resize(floor.len(), false);
        is_held[usize::from(pushed)] = true;
        cluster.push(pushed);
        let mut done = 0;
        while let Some(&spot) = cluster.get(done) {
            for next in Direction::ALL.map(|direction| floor.beyond(spot, direction)) {
                if has_box[usize::from(next)] && !std::mem::replace(&mut is_held[usize::from(next)], true) {
                    cluster.push(next);
                }
            }
            done += 1;
        }
        while let Some(free) = cluster.iter().position(|&spot| Self::can_move(floor, is_held, spot)) {
            is_held[usize::from(cluster.swap_remove(free))] = false;
        }
        let is_deadlock = cluster.iter().any(|&spot| !floor.is_goal[usize::from(spot)]);
        cluster.drain(..).for_each(|spot| is_held[usize::from(spot)] = false);
        is_deadlock
    }

    /// Whether both sides are clear along some axis, and one of them still leads to a goal.
    fn can_move(floor: &Floor, is_held: &[bool], spot: Spot) -> bool {
        [Direction::Up, Direction::Left].into_iter().any(|direction| {
            let sides = [floor.beyond(spot, direction), floor.beyond(spot, direction.opposite())];
            sides.iter().all(|&side| side != WALL && !is_held[usize::from(side)])
                && sides.iter().any(|&side| !floor.is_dead[usize::from(side)])
        })
    }
}
