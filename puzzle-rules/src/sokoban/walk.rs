//! How far the player has to walk to each spot, round the boxes.

use super::floor::{Floor, Spot, UNREACHABLE, WALL};
use crate::Direction;

#[derive(Default)]
pub(super) struct Walk {
    steps: Vec<u16>,
    queue: Vec<Spot>,
}

/// Marks walls and boxes while the search spreads, so that one comparison decides each step.
const BLOCKED: u16 = UNREACHABLE - 1;

impl Walk {
    pub fn measure(&mut self, floor: &Floor, boxes: &[Spot], player: Spot) {
        self.steps.clear();
        self.steps.resize(floor.len(), UNREACHABLE);
        boxes.iter().chain(&[WALL]).for_each(|&spot| self.steps[usize::from(spot)] = BLOCKED);
        self.steps[usize::from(player)] = 0;
        self.queue.clear();
        self.queue.push(player);
        let mut done = 0;
        while let Some(&spot) = self.queue.get(done) {
            let steps = self.steps[usize::from(spot)] + 1;
            for next in Direction::ALL.map(|direction| floor.beyond(spot, direction)) {
                if self.steps[usize::from(next)] == UNREACHABLE {
                    self.steps[usize::from(next)] = steps;
                    self.queue.push(next);
                }
            }
            done += 1;
        }
    }

    pub fn steps_to(&self, spot: Spot) -> Option<u32> {
        Some(self.steps[usize::from(spot)]).filter(|&steps| steps < BLOCKED).map(u32::from)
    }

    /// A shortest way to a spot that can be reached, last move first.
    pub fn way_back(&self, floor: &Floor, mut spot: Spot) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let fewer = self.steps_to(spot)?.checked_sub(1)?;
            let back = Direction::ALL
                .into_iter()
                .find(|&back| self.steps_to(floor.beyond(spot, back)) == Some(fewer))?;
            spot = floor.beyond(spot, back);
            Some(back.opposite())
        })
    }
}
