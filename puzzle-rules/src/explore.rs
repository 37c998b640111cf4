//! A search that goes on past the first win, through every state that play can reach.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicBool;

use hashbrown::hash_table::{Entry, HashTable};

use crate::puzzle::Role;
use crate::search::{Budget, TABLE_ENTRY_BYTES};
use crate::{Direction, Limit, Limits, Obstacle, Puzzle, Rules, State, obstacle};

/// All that can happen in a level. Play ends at a win, and rolls or boxes that are alike are not told apart.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let puzzle = puzzle_rules::Puzzle::new(&pack.level(0)?)?;
/// if let Ok(all) = puzzle.explore(Default::default(), &false.into()) {
///     println!("{} of {} states are dead ends", all.dead_ends, all.states);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// The states that can be reached, the start and the wins among them.
    pub states: usize,
    /// Those from which no moves win.
    pub dead_ends: usize,
    /// The different ways to win in the fewest moves. It stops counting at [`u64::MAX`].
    pub shortest_solutions: u64,
    width: u32,
    pub(crate) reach: Vec<Reach>,
    /// For each cell, whether a roll or a box can be there.
    pub(crate) gets_piece: Vec<bool>,
    pub(crate) doors_never_open: Vec<u32>,
}

/// What the player can do in a cell. There will never be other answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reach {
    /// Never be there.
    Never,
    /// Slide over it, but not stop.
    Crosses,
    /// Come to rest there.
    Stops,
}

const NO_MOVE: u32 = u32::MAX;

/// Besides a node and its state: its moves turned round, and its place in two lists.
const BACKWARD_BYTES: usize = 4 * size_of::<(u32, u32)>() + 5;

struct Node {
    state: State,
    /// The node that each move leads to.
    next: [u32; 4],
    moves: u32,
    /// The ways here in that many moves.
    ways: u64,
}

impl Puzzle {
    /// Visits every state that play can reach, which takes longer than solving does.
    ///
    /// # Errors
    ///
    /// With the limit that it reached first, or soon after another thread sets `cancel`.
    pub fn explore(&self, limits: Limits, cancel: &AtomicBool) -> Result<Exploration, Limit> {
        let budget = Budget::start(limits, Some(cancel));
        let doors = self.roles.iter().filter(|(role, _)| *role == Role::Door).map(|&(_, cell)| cell);
        let mut found = Exploration {
            states: 0,
            dead_ends: 0,
            shortest_solutions: 0,
            width: self.board.width,
            reach: vec![Reach::Never; self.board.tiles.len()],
            gets_piece: vec![false; self.board.tiles.len()],
            doors_never_open: doors.collect(),
        };
        let nodes = self.visit_all(&mut found, &budget)?;
        let wins: Vec<u32> =
            (0..nodes.len() as u32).filter(|&at| self.is_won(&nodes[at as usize].state)).collect();
        let won_nodes = || wins.iter().map(|&at| &nodes[at as usize]);
        let fewest = won_nodes().map(|node| node.moves).min();
        let shortest = won_nodes().filter(|node| Some(node.moves) == fewest);
        found.shortest_solutions = shortest.map(|node| node.ways).fold(0, u64::saturating_add);
        found.states = nodes.len();
        found.dead_ends = nodes.len() - count_leading_to(wins, &nodes);
        Ok(found)
    }

    /// What stands in the way in a level that is unsolvable. Without an exploration, less can be told.
    pub fn obstacles(
        &self,
        explored: Option<&Exploration>,
        limits: Limits,
        cancel: &AtomicBool,
    ) -> Vec<Obstacle> {
        obstacle::find(self, explored, &Budget::start(limits, Some(cancel)))
    }

    /// Breadth first, so that a node's ways are all counted before it is left.
    fn visit_all(&self, found: &mut Exploration, budget: &Budget) -> Result<Vec<Node>, Limit> {
        let hasher = hashbrown::DefaultHashBuilder::default();
        let mut start = self.start();
        self.normalize(&mut start);
        let node_bytes = size_of::<Node>() + TABLE_ENTRY_BYTES + BACKWARD_BYTES + self.heap_bytes(&start);
        let mut seen = HashTable::new();
        seen.insert_unique(hasher.hash_one(&start), 0_u32, |_| 0);
        let mut nodes = vec![Node { state: start, next: [NO_MOVE; 4], moves: 0, ways: 1 }];
        let mut at = 0;
        while at < nodes.len() {
            budget.check(nodes.len().saturating_mul(node_bytes), nodes.len())?;
            found.note_state(self, &nodes[at].state);
            let directions = if self.is_won(&nodes[at].state) { &[][..] } else { &Direction::ALL };
            for &direction in directions {
                let Some(mut state) = self.step(&nodes[at].state, direction) else { continue };
                found.note_slide(self, nodes[at].state.player, direction, state.player);
                self.normalize(&mut state);
                let (moves, ways) = (nodes[at].moves + 1, nodes[at].ways);
                let state_of = |&node: &u32| &nodes[node as usize].state;
                let rehash = |node: &u32| hasher.hash_one(state_of(node));
                let next = match seen.entry(hasher.hash_one(&state), |node| *state_of(node) == state, rehash)
                {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        let next = *entry.insert(nodes.len() as u32).get();
                        nodes.push(Node { state, next: [NO_MOVE; 4], moves, ways: 0 });
                        next
                    }
                };
                nodes[at].next[direction as usize] = next;
                let next = &mut nodes[next as usize];
                if next.moves == moves {
                    next.ways = next.ways.saturating_add(ways);
                }
            }
            at += 1;
        }
        Ok(nodes)
    }
}

impl Exploration {
    /// What the player can do in this cell.
    pub fn reach(&self, x: u32, y: u32) -> Reach {
        let cell = self.reach.get(y as usize * self.width as usize + x as usize);
        cell.filter(|_| x < self.width).copied().unwrap_or(Reach::Never)
    }

    fn note_state(&mut self, puzzle: &Puzzle, state: &State) {
        self.reach[state.player as usize] = Reach::Stops;
        state.pieces.iter().for_each(|&cell| self.gets_piece[cell as usize] = true);
        if let Some(slide) = &puzzle.slide {
            self.doors_never_open.retain(|&door| slide.is_shut_door(state, door));
        }
    }

    fn note_slide(&mut self, puzzle: &Puzzle, from: u32, direction: Direction, to: u32) {
        let cells = std::iter::successors(Some(from), |&cell| puzzle.board.beyond(cell, direction));
        for cell in cells.take_while(|&cell| cell != to) {
            self.reach[cell as usize] = self.reach[cell as usize].max(Reach::Crosses);
        }
    }
}

/// The nodes from which one of `wins` can be reached, those included.
fn count_leading_to(wins: Vec<u32>, nodes: &[Node]) -> usize {
    let moves = nodes.iter().zip(0..).flat_map(|(node, from)| node.next.map(|to| (to, from)));
    let mut backwards: Vec<(u32, u32)> = moves.filter(|&(to, _)| to != NO_MOVE).collect();
    backwards.sort_unstable();
    let mut leads_to_win = vec![false; nodes.len()];
    wins.iter().for_each(|&win| leads_to_win[win as usize] = true);
    let mut waiting = wins;
    while let Some(node) = waiting.pop() {
        let first = backwards.partition_point(|&(to, _)| to < node);
        for &(_, from) in backwards[first..].iter().take_while(|&&(to, _)| to == node) {
            if !std::mem::replace(&mut leads_to_win[from as usize], true) {
                waiting.push(from);
            }
        }
    }
    leads_to_win.into_iter().filter(|&leads| leads).count()
}
