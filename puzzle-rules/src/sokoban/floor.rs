//! The cells that the player could reach, renumbered densely, and what never changes about them.

use crate::board::{Board, Tile};
use crate::{Direction, Limit};
use level_tools::Budget;

/// A reachable cell's number. The player's start is 1.
pub(super) type Spot = u16;

/// Stands for every cell that can't be reached. Its neighbours are itself.
pub(super) const WALL: Spot = 0;
pub(super) const START: Spot = 1;
pub(super) const UNREACHABLE: u16 = u16::MAX;

pub(super) struct Floor {
    pub spot_of_cell: Vec<Spot>,
    neighbours: Vec<[Spot; 4]>,
    pub is_goal: Vec<bool>,
    pub goals: Vec<Spot>,
    /// For each spot, the pushes that take a lone box from it to each goal.
    pushes: Vec<u16>,
    /// Whether a box there could never reach a goal.
    pub is_dead: Vec<bool>,
}

impl Floor {
    /// `None` if there are more cells than a [`Spot`] can number.
    pub fn new(board: &Board, player: u32) -> Option<Self> {
        let mut spot_of_cell = vec![WALL; board.tiles.len()];
        spot_of_cell[player as usize] = START;
        let (mut cells, mut neighbours) = (vec![u32::MAX, player], vec![[WALL; 4]]);
        while let Some(&cell) = cells.get(neighbours.len()) {
            let mut around = [WALL; 4];
            for direction in Direction::ALL {
                let Some(next) = board.beyond(cell, direction) else { continue };
                if spot_of_cell[next as usize] == WALL {
                    spot_of_cell[next as usize] =
                        Spot::try_from(cells.len()).ok().filter(|&spot| spot < Spot::MAX)?;
                    cells.push(next);
                }
                around[direction as usize] = spot_of_cell[next as usize];
            }
            neighbours.push(around);
        }
        let is_goal: Vec<bool> = cells.iter().map(|&cell| board.tile(cell) == Tile::Goal).collect();
        let goals = (0..cells.len() as Spot).filter(|&spot| is_goal[usize::from(spot)]).collect();
        Some(Self { spot_of_cell, neighbours, is_goal, goals, pushes: Vec::new(), is_dead: Vec::new() })
    }

    /// Pulls a box away from each goal in turn.
    pub fn measure_pushes(&mut self, budget: &Budget) -> Result<(), Limit> {
        budget.check(self.table_bytes(), 0)?;
        let mut pushes = vec![UNREACHABLE; self.len() * self.goals.len()];
        for (column, &goal) in self.goals.iter().enumerate() {
            budget.check_time()?;
            let at = |spot: Spot| usize::from(spot) * self.goals.len() + column;
            pushes[at(goal)] = 0;
            let mut queue = std::collections::VecDeque::from([goal]);
            while let Some(spot) = queue.pop_front() {
                for direction in Direction::ALL {
                    let from = self.beyond(spot, direction);
                    if self.beyond(from, direction) != WALL && pushes[at(from)] == UNREACHABLE {
                        pushes[at(from)] = pushes[at(spot)] + 1;
                        queue.push_back(from);
                    }
                }
            }
        }
        self.pushes = pushes;
        let is_dead = |spot| self.pushes_from(spot).iter().all(|&pushes| pushes == UNREACHABLE);
        self.is_dead = (0..self.len() as Spot).map(is_dead).collect();
        Ok(())
    }

    pub fn table_bytes(&self) -> usize {
        self.len().saturating_mul(self.goals.len()).saturating_mul(size_of::<u16>())
    }

    /// The number of spots, [`WALL`] included.
    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn beyond(&self, spot: Spot, direction: Direction) -> Spot {
        self.neighbours[usize::from(spot)][direction as usize]
    }

    #[inline]
    pub fn pushes_from(&self, spot: Spot) -> &[u16] {
        &self.pushes[usize::from(spot) * self.goals.len()..][..self.goals.len()]
    }
}
