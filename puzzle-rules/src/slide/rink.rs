//! The `slide` rules, numbered as in docs/levels.md.

use hashbrown::HashMap;
use level_tools::{Problem, Rules};
use pack_runtime::Level;

use crate::board::Tile;
use crate::layout::Layout;
use crate::{Direction, State};

/// A level under the [`Slide`](crate::Slide) rules.
#[derive(Clone, Debug)]
pub struct Rink {
    pub(crate) layout: Layout,
    /// Each door's cell, and the plates that name it.
    doors: HashMap<u32, Vec<u32>>,
    /// The plates that name no door, and so belong to all.
    shared_plates: Vec<u32>,
    /// Each passable's cell, and its place in the state.
    passables: HashMap<u32, usize>,
    ropes: Vec<Rope>,
    /// The rolls that no rope holds, which are interchangeable.
    loose_rolls: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Rope {
    ends: [End; 2],
    links: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Fixed(u32),
    Roll(usize),
}

impl Rink {
    pub(super) fn new(level: &Level) -> Result<Self, Problem> {
        let layout = Layout::new(level, "roll")?;
        let (board, rolls) = (&layout.board, &layout.start.pieces);
        let placed = |kind| {
            let of_kind = level.entities().filter(move |entity| entity.kind() == kind);
            of_kind.filter_map(|entity| Some((entity, board.cell(entity.x(), entity.y())?)))
        };
        let mut doors: HashMap<_, _> = placed("door").map(|(_, cell)| (cell, Vec::new())).collect();
        let passables = placed("passable").map(|(_, cell)| cell).zip(0..).collect();
        let named_doors: HashMap<_, _> =
            placed("door").filter_map(|(door, cell)| Some((door.id()?, cell))).collect();
        let mut shared_plates = Vec::new();
        for (plate, cell) in placed("plate") {
            match plate.property("opens").and_then(|id| id.as_str()) {
                Some(id) => named_doors
                    .get(id)
                    .and_then(|door| doors.get_mut(door))
                    .into_iter()
                    .for_each(|plates| plates.push(cell)),
                None => shared_plates.push(cell),
            }
        }

        let roll_at: HashMap<u32, usize> = rolls.iter().copied().zip(0..).collect();
        let mut is_loose = vec![true; rolls.len()];
        let mut end = |(x, y)| {
            let cell = board.cell(x, y)?;
            let roll = roll_at.get(&cell).inspect(|&&roll| is_loose[roll] = false);
            Some(roll.map_or(End::Fixed(cell), |&roll| End::Roll(roll)))
        };
        let ropes = level.ropes().filter_map(|rope| {
            let ends = [end(rope.points().next()?)?, end(rope.points().next_back()?)?];
            Some(Rope { ends, links: rope.points().len() as u32 - 1 })
        });
        let ropes = ropes.collect();
        let loose_rolls = (0..rolls.len()).filter(|&roll| is_loose[roll]).collect();
        Ok(Self { layout, doors, shared_plates, passables, ropes, loose_rolls })
    }

    /// Says why play could never lead to a state, if it couldn't.
    pub(crate) fn allows(&self, state: &State) -> Result<(), &'static str> {
        let start = &self.layout.start;
        let mut moved = state.pieces.iter().zip(&start.pieces).filter(|(now, home)| now != home);
        if moved.any(|(&cell, _)| !self.takes_roll(cell)) {
            Err("a roll is on a goal or a passable")
        } else if self.is_solid_passable(state, state.player) && state.player != start.player {
            Err("the player is inside a solid passable")
        } else if !self.ropes_hold(state) {
            Err("a rope is too short to reach")
        } else {
            Ok(())
        }
    }

    /// Rule 4.
    fn advance(&self, state: &mut State, to: u32) {
        if let Some(solid) =
            self.passables.get(&state.player).and_then(|&passable| state.solid.get_mut(passable))
        {
            *solid = true;
        }
        state.player = to;
    }

    /// Rule 1, less walls and edges, which the board sees to.
    pub(crate) fn is_closed(&self, state: &State, cell: u32) -> bool {
        self.is_solid_passable(state, cell) || self.is_shut_door(state, cell)
    }

    pub(crate) fn is_solid_passable(&self, state: &State, cell: u32) -> bool {
        self.passables.get(&cell).is_some_and(|&passable| state.is_solid(passable))
    }

    pub(crate) fn is_shut_door(&self, state: &State, cell: u32) -> bool {
        let is_bare = |&plate: &u32| state.piece_at(plate).is_none();
        self.doors.get(&cell).is_some_and(|plates| plates.iter().chain(&self.shared_plates).any(is_bare))
    }

    /// The plates that must all hold a roll for this door to open.
    pub(crate) fn plates_of(&self, door: u32) -> impl Iterator<Item = u32> {
        self.doors.get(&door).into_iter().flatten().chain(&self.shared_plates).copied()
    }

    fn takes_roll(&self, cell: u32) -> bool {
        self.layout.board.tile(cell) != Tile::Goal && !self.passables.contains_key(&cell)
    }

    fn ropes_hold(&self, state: &State) -> bool {
        self.ropes.iter().all(|rope| {
            let [a, b] = rope.cells(state);
            self.layout.board.distance(a, b) <= rope.links
        })
    }

    pub(crate) fn rope_ends(&self, state: &State) -> impl Iterator<Item = [u32; 2]> {
        self.ropes.iter().map(|rope| rope.cells(state))
    }
}

impl Rules for Rink {
    type State = State;
    type Move = Direction;

    fn moves(&self) -> &[Direction] {
        &Direction::ALL
    }

    fn start(&self) -> State {
        self.layout.start.clone()
    }

    fn step(&self, state: &State, direction: Direction) -> Option<State> {
        let board = &self.layout.board;
        let open_beyond = |cell| board.beyond(cell, direction).filter(|&next| !self.is_closed(state, next));
        let first = open_beyond(state.player)?;
        let mut next = state.clone();
        if let Some(roll) = state.piece_at(first) {
            // Rule 2.
            let landing =
                open_beyond(first).filter(|&cell| state.piece_at(cell).is_none() && self.takes_roll(cell))?;
            next.pieces[roll] = landing;
            self.advance(&mut next, first);
            return self.ropes_hold(&next).then_some(next);
        }
        // Rule 3.
        self.advance(&mut next, first);
        while !matches!(board.tile(next.player), Tile::Snow | Tile::Goal)
            && let Some(cell) = open_beyond(next.player).filter(|&cell| state.piece_at(cell).is_none())
        {
            self.advance(&mut next, cell);
        }
        Some(next)
    }

    /// Rule 5.
    fn is_won(&self, state: &State) -> bool {
        self.layout.board.tile(state.player) == Tile::Goal
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }

    fn normalize(&self, state: &mut State) {
        let mut cells: Vec<u32> =
            self.loose_rolls.iter().filter_map(|&roll| state.pieces.get(roll).copied()).collect();
        cells.sort_unstable();
        self.loose_rolls.iter().zip(cells).for_each(|(&roll, cell)| state.pieces[roll] = cell);
    }
}

impl Rope {
    fn cells(&self, state: &State) -> [u32; 2] {
        self.ends.map(|end| match end {
            End::Fixed(cell) => cell,
            End::Roll(roll) => state.pieces.get(roll).copied().unwrap_or_default(),
        })
    }
}
