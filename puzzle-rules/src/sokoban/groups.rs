//! A second lower bound: the exact moves that a few of the boxes would need, were the others not there.
//!
//! Unlike the matching it counts walking, and it knows every deadlock that so few boxes can form.

use super::floor::{Floor, Spot, UNREACHABLE, WALL};
use crate::{Direction, Limit};
use level_tools::Budget;

const LARGEST_GROUP: usize = 6;
/// Each push looks up every group that holds its box. More than this cost more than they save.
const MOST_GROUPS_PER_BOX: usize = 130;
const MOST_ENTRIES: usize = 1 << 27;

/// Spots, or positions in a layout, in ascending order. Only the first `size` count.
type Group = [Spot; LARGEST_GROUP];

pub(super) struct Groups {
    size: usize,
    /// What a box adds to its group's row, by its spot and its place in the group.
    row_parts: Vec<[u32; LARGEST_GROUP]>,
    /// A row for each way to place a group, with the moves from each spot that the player may be in.
    moves: Vec<u16>,
    /// For each position in a layout, the groups of positions that include it.
    by_member: Vec<Vec<Group>>,
}

/// A group and the player, in the search backwards from the goals.
#[derive(Clone, Copy)]
struct Position {
    boxes: Group,
    player: Spot,
    row: u32,
}

impl Groups {
    /// The entries in the table for groups of this size, or `None` if it isn't worth making.
    pub fn entries(floor: &Floor, size: usize) -> Option<usize> {
        let live = floor.is_dead.iter().filter(|is_dead| !**is_dead).count();
        let is_useful = size <= LARGEST_GROUP
            && size < floor.goals.len()
            && choose(floor.goals.len() - 1, size - 1) <= MOST_GROUPS_PER_BOX;
        Some(choose(live, size).saturating_mul(floor.len())).filter(|&it| is_useful && it <= MOST_ENTRIES)
    }

    /// `entries` is what [`Self::entries`] gave.
    pub fn measure(floor: &Floor, size: usize, entries: usize, budget: &Budget) -> Result<Self, Limit> {
        budget.check(entries * size_of::<u16>(), 0)?;
        // Rows are numbered in the combinatorial number system, over the spots that aren't dead.
        let mut live_before = 0;
        let row_part = |&is_dead: &bool| {
            let part = |place| if place < size { choose(live_before, place + 1) * floor.len() } else { 0 };
            let parts = std::array::from_fn(|place| part(place) as u32);
            live_before += usize::from(!is_dead);
            parts
        };
        let row_parts = floor.is_dead.iter().map(row_part).collect();
        let all = all_groups(floor.goals.len() as Spot, size);
        let with_member = |member| all.iter().filter(|it| it[..size].contains(&member)).copied().collect();
        let by_member = (0..floor.goals.len() as Spot).map(with_member).collect();
        let mut groups = Self { size, row_parts, moves: vec![UNREACHABLE; entries], by_member };

        let mut frontier = Vec::new();
        for boxes in all.iter().map(|group| group.map(|goal| floor.goals[usize::from(goal)])) {
            let row = groups.row(boxes);
            for player in (1..floor.len() as Spot).filter(|spot| !boxes[..size].contains(spot)) {
                groups.visit(Position { boxes, player, row }, 0, &mut frontier);
            }
        }
        groups.spread(floor, frontier, budget)?;
        Ok(groups)
    }

    /// Breadth-first, by steps and pulls.
    fn spread(&mut self, floor: &Floor, mut frontier: Vec<Position>, budget: &Budget) -> Result<(), Limit> {
        let (mut next, mut moves) = (Vec::new(), 0);
        while !frontier.is_empty() {
            moves = (moves + 1).min(UNREACHABLE - 1);
            for batch in frontier.chunks(1 << 12) {
                budget.check(self.bytes() + (frontier.len() + next.len()) * size_of::<Position>(), 0)?;
                batch.iter().for_each(|&position| self.step_back(floor, position, moves, &mut next));
            }
            frontier.clear();
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(())
    }

    fn step_back(&mut self, floor: &Floor, from: Position, moves: u16, next: &mut Vec<Position>) {
        let around = Direction::ALL.map(|direction| floor.beyond(from.player, direction));
        let box_at = around.map(|spot| from.boxes[..self.size].iter().position(|&it| it == spot));
        for direction in Direction::ALL {
            let player = around[direction as usize];
            if player == WALL || box_at[direction as usize].is_some() {
                continue;
            }
            self.visit(Position { player, ..from }, moves, next);
            if let Some(pulled) = box_at[direction.opposite() as usize] {
                let mut boxes = from.boxes;
                boxes[pulled] = from.player;
                boxes[..self.size].sort_unstable();
                self.visit(Position { boxes, player, row: self.row(boxes) }, moves, next);
            }
        }
    }

    #[inline]
    fn visit(&mut self, position: Position, moves: u16, next: &mut Vec<Position>) {
        let known = &mut self.moves[position.row as usize + usize::from(position.player)];
        if *known == UNREACHABLE {
            *known = moves;
            next.push(position);
        }
    }

    #[inline]
    fn row(&self, boxes: Group) -> u32 {
        (0..self.size).map(|place| self.row_parts[usize::from(boxes[place])][place]).sum()
    }

    /// The most moves that any group with the box at `member` needs, or `None` if one can't be won.
    pub fn bound(&self, sorted: &[Spot], member: usize, player: Spot) -> Option<u32> {
        // Finding the entries first lets the processor wait for all of them at once.
        let mut entries = [0; MOST_GROUPS_PER_BOX];
        let groups = &self.by_member[member];
        for (entry, group) in entries.iter_mut().zip(groups) {
            let parts = group[..self.size].iter().enumerate();
            *entry =
                parts.map(|(place, &at)| self.row_parts[usize::from(sorted[usize::from(at)])][place]).sum();
        }
        let for_player = &self.moves[usize::from(player)..];
        let most = entries[..groups.len()].iter().map(|&row: &u32| for_player[row as usize]).max();
        most.filter(|&moves| moves != UNREACHABLE).map(u32::from)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.moves)
    }
}

/// The ways to take `size` things of `count`. A result too large for a table may be inexact.
fn choose(count: usize, size: usize) -> usize {
    (0..size).fold(1, |ways: usize, taken| match ways.checked_mul(count.saturating_sub(taken)) {
        Some(product) => product / (taken + 1),
        None => usize::MAX,
    })
}

fn all_groups(count: Spot, size: usize) -> Vec<Group> {
    (0..size).fold(vec![Group::default()], |shorter, place| {
        let longer = |mut group: Group| {
            (place.checked_sub(1).map_or(0, |last| group[last] + 1)..count).map(move |member| {
                group[place] = member;
                group
            })
        };
        shorter.into_iter().flat_map(longer).collect()
    })
}
