//! A* in which one edge is a walk and a push, and costs its moves. So the result is move-optimal.

use std::collections::BTreeMap;

use super::floor::{Floor, START, Spot};
use super::freeze::Freeze;
use super::groups::Groups;
use super::matching::Matching;
use super::seen::{Node, Position, Seen};
use super::walk::Walk;
use crate::{Direction, Limit, Outcome};
use level_tools::Budget;

pub(super) struct Search<'a> {
    floor: &'a Floor,
    groups: Option<&'a Groups>,
    budget: &'a Budget<'a>,
    seen: Seen,
    /// Positions by their moves plus their bound.
    open: BTreeMap<u32, Vec<Position>>,
    queued: usize,
}

#[derive(Default)]
struct Scratch {
    walk: Walk,
    freeze: Freeze,
    has_box: Vec<bool>,
    boxes: Vec<Spot>,
    children: Vec<Child>,
    /// Each child's boxes in ascending order, end to end.
    layouts: Vec<Spot>,
    parent_matching: Matching,
    matching: Matching,
}

/// One push from the position that is being expanded.
struct Child {
    node: Node,
    /// The pushed box's place among the parent's, and among its own.
    moved: usize,
    place: usize,
    /// Where its boxes are in the scratch.
    boxes: std::ops::Range<usize>,
    known: Option<u32>,
    to_go: Option<u32>,
}

impl<'a> Search<'a> {
    pub fn new(floor: &'a Floor, groups: Option<&'a Groups>, budget: &'a Budget) -> Self {
        Self { floor, groups, budget, seen: Seen::new(floor.goals.len()), open: BTreeMap::new(), queued: 0 }
    }

    /// `None` if expanding `most_nodes` was not enough.
    pub fn run(mut self, boxes: &[Spot], most_nodes: usize) -> Result<Option<Outcome<Direction>>, Limit> {
        let mut scratch = Scratch { has_box: vec![false; self.floor.len()], ..Scratch::default() };
        self.match_all(&mut scratch.matching, boxes)?;
        let layout = self.seen.add_layout(boxes, scratch.matching.pushes(self.floor, boxes));
        let parent = Position { layout, player: START };
        self.queue(layout, Node { player: START, moves: 0, parent, push: Direction::Up, is_done: false }, 0);
        let mut expanded = 0;
        while let Some(position) = self.take_cheapest() {
            if self.seen.pushes(position.layout) == Some(0) {
                return Ok(Some(Outcome::Solved(self.moves_to(position, &mut scratch.walk))));
            }
            let Some(&mut Node { moves, is_done: false, .. }) = self.seen.node(position) else { continue };
            if expanded == most_nodes {
                return Ok(None);
            }
            expanded += 1;
            self.budget.check(self.bytes(), self.seen.len())?;
            self.expand(position, moves, &mut scratch)?;
        }
        Ok(Some(Outcome::Unsolvable))
    }

    fn take_cheapest(&mut self) -> Option<Position> {
        let mut cheapest = self.open.first_entry()?;
        self.budget.rule_out(*cheapest.key() as usize);
        let position = cheapest.get_mut().pop();
        if cheapest.get().is_empty() {
            cheapest.remove();
        }
        self.queued -= 1;
        position
    }

    fn expand(&mut self, parent: Position, moves: u32, scratch: &mut Scratch) -> Result<(), Limit> {
        let floor = self.floor;
        let Scratch { walk, freeze, has_box, boxes, children, layouts, parent_matching, matching } = scratch;
        self.seen.boxes(parent.layout).clone_into(boxes);
        walk.measure(floor, boxes, parent.player);
        // A node of the same layout that this one can walk to in time has nothing better to offer.
        for other in self.seen.nodes(parent.layout) {
            other.is_done |= walk.steps_to(other.player).is_some_and(|steps| moves + steps <= other.moves);
        }
        boxes.iter().for_each(|&spot| has_box[usize::from(spot)] = true);
        children.clear();
        layouts.clear();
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
            let start = layouts.len();
            layouts.extend(boxes.iter().filter(|&&spot| spot != from));
            let place = layouts[start..].partition_point(|&spot| spot < to);
            layouts.insert(start + place, to);
            let node = Node { player: from, moves: moves + steps + 1, parent, push, is_done: false };
            children.push(Child {
                node,
                moved,
                place,
                boxes: start..layouts.len(),
                known: None,
                to_go: None,
            });
            self.check_time_if_many(boxes)?;
        }
        self.look_up(children, layouts);
        let mut is_matched = false;
        for &Child { node, moved, boxes: ref own, known, to_go, .. } in &*children {
            let Some(to_go) = to_go else { continue };
            let (from, to) = (node.player, floor.beyond(node.player, node.push));
            let layout = match known {
                Some(layout) => layout,
                None => {
                    if !std::mem::replace(&mut is_matched, true) {
                        self.match_all(parent_matching, boxes)?;
                    }
                    self.check_time_if_many(boxes)?;
                    boxes[moved] = to;
                    matching.reassign(parent_matching, floor, boxes, moved);
                    let pushes = matching.pushes(floor, boxes);
                    boxes[moved] = from;
                    self.seen.add_layout(&layouts[own.clone()], pushes)
                }
            };
            self.queue(layout, node, to_go);
        }
        boxes.iter().for_each(|&spot| has_box[usize::from(spot)] = false);
        Ok(())
    }

    /// Each step is a short loop of its own, so that the children's waits for memory overlap.
    fn look_up(&mut self, children: &mut Vec<Child>, layouts: &[Spot]) {
        for child in &mut *children {
            child.known = self.seen.find_layout(&layouts[child.boxes.clone()]);
        }
        children.retain(|&Child { node, known, .. }| {
            let rival = known.and_then(|layout| self.seen.node(Position { layout, player: node.player }));
            rival.is_none_or(|rival| rival.moves > node.moves)
        });
        for Child { node, place, boxes, to_go, .. } in children {
            *to_go = self
                .groups
                .map_or(Some(0), |groups| groups.bound(&layouts[boxes.clone()], *place, node.player));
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

    /// `to_go` is the groups' bound. The two bounds overlap, so only the larger counts.
    fn queue(&mut self, layout: u32, node: Node, to_go: u32) {
        let Some(pushes) = self.seen.pushes(layout) else { return };
        self.seen.put(layout, node);
        let least_in_all = node.moves.saturating_add(to_go.max(pushes));
        self.open.entry(least_in_all).or_default().push(Position { layout, player: node.player });
        self.queued += 1;
    }

    fn moves_to(&mut self, mut position: Position, walk: &mut Walk) -> Vec<Direction> {
        let mut moves = Vec::new();
        while let Some(&mut Node { parent, push, moves: 1.., .. }) = self.seen.node(position) {
            walk.measure(self.floor, self.seen.boxes(parent.layout), parent.player);
            moves.push(push);
            moves.extend(walk.way_back(self.floor, self.floor.beyond(position.player, push.opposite())));
            position = parent;
        }
        moves.reverse();
        moves
    }

    fn bytes(&self) -> usize {
        self.floor.table_bytes()
            + self.groups.map_or(0, Groups::bytes)
            + self.seen.bytes()
            + self.queued * 2 * size_of::<Position>()
    }
}
