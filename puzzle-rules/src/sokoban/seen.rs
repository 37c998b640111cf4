//! The positions that the search has reached. Waiting for memory is most of its time, so they lie close.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::floor::Spot;
use crate::Direction;

/// A hash table's bytes for each of its 32-bit entries, at worst: while it moves to a larger allocation.
const TABLE_ENTRY_BYTES: usize = 18;

/// A layout, which is one arrangement of the boxes, and the player's spot in it.
#[derive(Clone, Copy)]
// Packed, so that a node takes 16 bytes.
#[repr(Rust, packed(2))]
pub(super) struct Position {
    pub layout: u32,
    pub player: Spot,
}

/// The best way known to a position, in which the player has just pushed.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub player: Spot,
    pub moves: u32,
    /// At the start, the position itself.
    pub parent: Position,
    pub push: Direction,
    pub is_done: bool,
}

struct Layout {
    /// The matching's bound, unless the layout can't be won.
    pushes: Option<u32>,
    first_node: u32,
    node_count: u32,
}

#[derive(Default)]
pub(super) struct Seen {
    box_count: usize,
    layouts: Vec<Layout>,
    /// Each layout's boxes in ascending order, end to end.
    boxes: Vec<Spot>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Each layout's nodes side by side, with room for a power of two of them.
    nodes: Vec<Node>,
}

impl Seen {
    pub fn new(box_count: usize) -> Self {
        Self { box_count, ..Self::default() }
    }

    pub fn find_layout(&self, sorted: &[Spot]) -> Option<u32> {
        self.index.find(self.hasher.hash_one(sorted), |&layout| self.boxes(layout) == sorted).copied()
    }

    pub fn add_layout(&mut self, sorted: &[Spot], pushes: Option<u32>) -> u32 {
        let layout = self.layouts.len() as u32;
        self.layouts.push(Layout { pushes, first_node: 0, node_count: 0 });
        self.boxes.extend_from_slice(sorted);
        let rehash =
            |&it: &u32| self.hasher.hash_one(&self.boxes[it as usize * sorted.len()..][..sorted.len()]);
        self.index.insert_unique(self.hasher.hash_one(sorted), layout, rehash);
        layout
    }

    pub fn boxes(&self, layout: u32) -> &[Spot] {
        &self.boxes[layout as usize * self.box_count..][..self.box_count]
    }

    pub fn pushes(&self, layout: u32) -> Option<u32> {
        self.layouts[layout as usize].pushes
    }

    pub fn nodes(&mut self, layout: u32) -> &mut [Node] {
        let Layout { first_node, node_count, .. } = self.layouts[layout as usize];
        &mut self.nodes[first_node as usize..][..node_count as usize]
    }

    pub fn node(&mut self, position: Position) -> Option<&mut Node> {
        self.nodes(position.layout).iter_mut().find(|node| node.player == position.player)
    }

    /// Adds a node, or replaces the one with the same player.
    pub fn put(&mut self, layout: u32, node: Node) {
        if let Some(known) = self.node(Position { layout, player: node.player }) {
            *known = node;
            return;
        }
        let Layout { first_node, node_count, .. } = &mut self.layouts[layout as usize];
        let (first, count) = (*first_node as usize, *node_count as usize);
        if count == 0 || count.is_power_of_two() {
            *first_node = self.nodes.len() as u32;
            self.nodes.extend_from_within(first..first + count);
            self.nodes.resize(self.nodes.len() + count.max(1), node);
        }
        self.nodes[*first_node as usize + count] = node;
        *node_count += 1;
    }

    /// The most that anything here has been numbered up to.
    pub fn len(&self) -> usize {
        self.nodes.len().max(self.layouts.len())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.boxes)
            + size_of_val(&*self.nodes)
            + self.layouts.len() * (size_of::<Layout>() + TABLE_ENTRY_BYTES)
    }
}
