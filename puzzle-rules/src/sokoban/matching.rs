//! A lower bound: the fewest pushes that give each box a goal of its own, were no box in another's way.
//!
//! This is the Hungarian method. It keeps its prices, so moving one box costs one augmenting path.

use super::floor::{Floor, Spot, UNREACHABLE};

const NOBODY: usize = usize::MAX;
/// More than any real assignment costs.
const NEVER: i64 = 1 << 40;

#[derive(Default)]
pub(super) struct Matching {
    box_of_goal: Vec<usize>,
    box_price: Vec<i64>,
    goal_price: Vec<i64>,
    /// Scratch for one path: each goal's least reduced cost, the goal before it, and whether it is final.
    path: Vec<(i64, usize, bool)>,
}

impl Matching {
    pub fn clear(&mut self, count: usize) {
        self.box_of_goal.clear();
        self.box_of_goal.resize(count, NOBODY);
        for prices in [&mut self.box_price, &mut self.goal_price] {
            prices.clear();
            prices.resize(count, 0);
        }
    }

    /// Becomes `full` but for one box, which is assigned afresh from its spot in `boxes`.
    pub fn reassign(&mut self, full: &Self, floor: &Floor, boxes: &[Spot], moved: usize) {
        self.box_of_goal.clone_from(&full.box_of_goal);
        self.box_price.clone_from(&full.box_price);
        self.goal_price.clone_from(&full.goal_price);
        self.box_of_goal.iter_mut().filter(|owner| **owner == moved).for_each(|owner| *owner = NOBODY);
        self.assign(floor, boxes, moved);
    }

    /// Gives one more box a goal, moving others to theirs as needed.
    pub fn assign(&mut self, floor: &Floor, boxes: &[Spot], new_box: usize) {
        self.path.clear();
        self.path.resize(boxes.len(), (i64::MAX, NOBODY, false));
        let (mut current, mut goal) = (new_box, NOBODY);
        while current != NOBODY {
            let (mut least, mut nearest) = (i64::MAX, NOBODY);
            let options = self.path.iter_mut().zip(floor.pushes_from(boxes[current])).zip(&self.goal_price);
            for (other, ((path, &pushes), price)) in options.enumerate().filter(|(_, ((path, _), _))| !path.2)
            {
                let reduced = cost(pushes) - self.box_price[current] - price;
                if reduced < path.0 {
                    (path.0, path.1) = (reduced, goal);
                }
                if path.0 < least {
                    (least, nearest) = (path.0, other);
                }
            }
            self.box_price[new_box] += least;
            for (other, path) in self.path.iter_mut().enumerate() {
                if path.2 {
                    self.box_price[self.box_of_goal[other]] += least;
                    self.goal_price[other] -= least;
                } else {
                    path.0 -= least;
                }
            }
            self.path[nearest].2 = true;
            (current, goal) = (self.box_of_goal[nearest], nearest);
        }
        while goal != NOBODY {
            let before = self.path[goal].1;
            self.box_of_goal[goal] = if before == NOBODY { new_box } else { self.box_of_goal[before] };
            goal = before;
        }
    }

    /// The pushes of a full matching, or `None` if some box can have no goal.
    pub fn pushes(&self, floor: &Floor, boxes: &[Spot]) -> Option<u32> {
        let costs = self
            .box_of_goal
            .iter()
            .enumerate()
            .map(|(goal, &owner)| cost(floor.pushes_from(boxes[owner])[goal]));
        u32::try_from(costs.sum::<i64>()).ok()
    }
}

#[inline]
fn cost(pushes: u16) -> i64 {
    if pushes == UNREACHABLE { NEVER } else { pushes.into() }
}
