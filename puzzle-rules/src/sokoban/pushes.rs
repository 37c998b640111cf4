//! A* in which one edge is a walk and a push, and costs its moves. So the result is move-optimal.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::floor::{Floor, START, Spot, WALL};
use super::freeze::Freeze;
use super::matching::Matching;
use super::walk::Walk;
use crate::board::{Board, Tile};
use crate::search::{Budget, TABLE_ENTRY_BYTES};
use crate::{Direction, Limit, Limits, Outcome, State};

const NONE: u32 = u32::MAX;

/// One arrangement of the boxes, wherever the player is.
struct Layout {
    /// The lower bound on its pushes, or `NONE` if it can't be won.
    bound: u32,
    first_node: u32,
}

/// A layout with the player just after a push.
#[derive(Clone, Copy)]
struct Node {
    layout: u32,
    next_of_layout: u32,
    parent: u32,
    moves: u32,
    player: Spot,
    push: Direction,
    is_done: bool,
}

struct Search<'a> {
    floor: &'a Floor,
    budget: Budget,
    layouts: Vec<Layout>,
    /// Each layout's boxes in ascending order, end to end.
    boxes: Vec<Spot>,
    layout_index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    nodes: Vec<Node>,
    /// Nodes by their moves plus their bound.
    open: BTreeMap<u32, Vec<u32>>,
    queued: usize,
}

#[derive(Default)]
struct Scratch {
    walk: Walk,
    freeze: Freeze,
    has_box: Vec<bool>,
    boxes: Vec<Spot>,
    sorted: Vec<Spot>,
    parent_matching: Matching,
    matching: Matching,
}

/// `None` if the level has too many cells for this search.
pub(crate) fn solve(board: &Board, start: &State, limits: Limits) -> Option<Outcome<Direction>> {
    let budget = Budget::start(limits);
    let mut floor = Floor::new(board, start.player)?;
    let spot = |&cell: &u32| floor.spot_of_cell[cell as usize];
    let is_stranded = |cell: &u32| spot(cell) == WALL && board.tile(*cell) != Tile::Goal;
    let mut boxes: Vec<Spot> = start.pieces.iter().map(spot).filter(|&spot| spot != WALL).collect();
    if start.pieces.iter().any(is_stranded) || boxes.len() != floor.goals.len() {
        return Some(Outcome::Unsolvable);
    }
    boxes.sort_unstable();
    let outcome = floor.measure_pushes(&budget).and_then(|()| {
        let (layouts, layout_index, hasher, nodes, open) = Default::default();
        Search {
            floor: &floor,
            budget,
            layouts,
            boxes: Vec::new(),
            layout_index,
            hasher,
            nodes,
            open,
            queued: 0,
        }
        .run(&boxes)
    });
    Some(outcome.unwrap_or_else(Outcome::GaveUp))
}

impl Search<'_> {
    fn run(&mut self, boxes: &[Spot]) -> Result<Outcome<Direction>, Limit> {
        let mut scratch = Scratch { has_box: vec![false; self.floor.len()], ..Scratch::default() };
        self.match_all(&mut scratch.matching, boxes)?;
        let layout = self.add_layout(boxes, scratch.matching.pushes(self.floor, boxes));
        self.reach(layout, START, Direction::Up, NONE, 0);
        while let Some(mut cheapest) = self.open.first_entry() {
            let Some(index) = cheapest.get_mut().pop() else {
                cheapest.remove();
                continue;
            };
            self.queued -= 1;
            let node = self.nodes[index as usize];
            if self.layouts[node.layout as usize].bound == 0 {
                return Ok(Outcome::Solved(self.moves_to(node, &mut scratch.walk)));
            }
            if !node.is_done {
                self.budget.check(self.bytes(), self.nodes.len().max(self.layouts.len()))?;
                self.expand(index, &mut scratch)?;
            }
        }
        Ok(Outcome::Unsolvable)
    }

    fn expand(&mut self, index: u32, scratch: &mut Scratch) -> Result<(), Limit> {
        let (floor, node) = (self.floor, self.nodes[index as usize]);
        let Scratch { walk, freeze, has_box, boxes, sorted, parent_matching, matching } = scratch;
        self.boxes_of(node.layout).clone_into(boxes);
        walk.measure(floor, boxes, node.player);
        self.finish_nodes_within_reach(node, walk);
        boxes.iter().for_each(|&spot| has_box[usize::from(spot)] = true);
        let mut is_matched = false;
        for (moved, push) in (0..boxes.len()).flat_map(|moved| Direction::ALL.map(|push| (moved, push))) {
            let (from, to) = (boxes[moved], floor.beyond(boxes[moved], push));
            let Some(steps) = walk.steps_to(floor.beyond(from, push.opposite())) else { continue };
            if floor.is_dead[usize::from(to)] || has_box[usize::from(to)] {
                continue;
            }
            has_box.swap(from.into(), to.into());
            let is_deadlock = freeze.is_deadlock(floor, has_box, to);
            has_box.swap(from.into(), to.into());
            if is_deadlock {
                continue;
            }
            sorted.clone_from(boxes);
            sorted.remove(moved);
            sorted.insert(sorted.partition_point(|&spot| spot < to), to);
            let known =
                self.layout_index.find(self.hasher.hash_one(&**sorted), |&it| self.boxes_of(it) == *sorted);
            let layout = match known {
                Some(&layout) => layout,
                None => {
                    if !std::mem::replace(&mut is_matched, true) {
                        self.match_all(parent_matching, boxes)?;
                    }
                    self.check_time_if_many(boxes)?;
                    boxes[moved] = to;
                    matching.reassign(parent_matching, floor, boxes, moved);
                    let bound = matching.pushes(floor, boxes);
                    boxes[moved] = from;
                    self.add_layout(sorted, bound)
                }
            };
            self.reach(layout, from, push, index, node.moves + steps + 1);
        }
        boxes.iter().for_each(|&spot| has_box[usize::from(spot)] = false);
        Ok(())
    }

    /// A node of the same layout that this one can walk to in time has nothing better to offer.
    fn finish_nodes_within_reach(&mut self, node: Node, walk: &Walk) {
        let mut next = self.layouts[node.layout as usize].first_node;
        while let Some(other) = self.nodes.get_mut(next as usize) {
            other.is_done |=
                walk.steps_to(other.player).is_some_and(|steps| node.moves + steps <= other.moves);
            next = other.next_of_layout;
        }
    }

    fn match_all(&self, matching: &mut Matching, boxes: &[Spot]) -> Result<(), Limit> {
        matching.clear(boxes.len());
        (0..boxes.len()).try_for_each(|next| {
            self.check_time_if_many(boxes).map(|()| matching.assign(self.floor, boxes, next))
        })
    }

    /// With many boxes one expansion can take seconds; with few, reading the clock would cost more.
    fn check_time_if_many(&self, boxes: &[Spot]) -> Result<(), Limit> {
        if boxes.len() > 64 { self.budget.check_time() } else { Ok(()) }
    }

    fn add_layout(&mut self, sorted: &[Spot], bound: Option<u32>) -> u32 {
        let layout = self.layouts.len() as u32;
        self.layouts.push(Layout { bound: bound.unwrap_or(NONE), first_node: NONE });
        self.boxes.extend_from_slice(sorted);
        let rehash =
            |&it: &u32| self.hasher.hash_one(&self.boxes[it as usize * sorted.len()..][..sorted.len()]);
        self.layout_index.insert_unique(self.hasher.hash_one(sorted), layout, rehash);
        layout
    }

    /// Queues a node, unless it is known to be reached in as few moves.
    fn reach(&mut self, layout: u32, player: Spot, push: Direction, parent: u32, moves: u32) {
        let Layout { bound, first_node } = &mut self.layouts[layout as usize];
        if *bound == NONE {
            return;
        }
        let mut index = *first_node;
        while let Some(other) = self.nodes.get(index as usize).filter(|other| other.player != player) {
            index = other.next_of_layout;
        }
        match self.nodes.get_mut(index as usize) {
            Some(known) if known.moves <= moves => return,
            Some(known) => *known = Node { parent, moves, push, is_done: false, ..*known },
            None => {
                index = self.nodes.len() as u32;
                let next_of_layout = std::mem::replace(first_node, index);
                self.nodes.push(Node { layout, next_of_layout, parent, moves, player, push, is_done: false });
            }
        }
        self.open.entry(moves.saturating_add(*bound)).or_default().push(index);
        self.queued += 1;
    }

    fn moves_to(&self, mut node: Node, walk: &mut Walk) -> Vec<Direction> {
        let mut moves = Vec::new();
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            walk.measure(self.floor, self.boxes_of(parent.layout), parent.player);
            moves.push(node.push);
            moves.extend(walk.way_back(self.floor, self.floor.beyond(node.player, node.push.opposite())));
            node = parent;
        }
        moves.reverse();
        moves
    }

    fn boxes_of(&self, layout: u32) -> &[Spot] {
        let count = self.floor.goals.len();
        &self.boxes[layout as usize * count..][..count]
    }

    fn bytes(&self) -> usize {
        self.floor.table_bytes()
            + size_of_val(&*self.boxes)
            + size_of_val(&*self.nodes)
            + self.layouts.len() * (size_of::<Layout>() + TABLE_ENTRY_BYTES)
            + self.queued * 2 * size_of::<u32>()
    }
}
