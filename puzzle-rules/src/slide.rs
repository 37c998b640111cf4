//! The `slide` rules, numbered as in docs/levels.md. Rule 5 is `Puzzle::is_won`.

use hashbrown::HashMap;
use pack_runtime::Entity;

use crate::board::{Board, Tile};
use crate::{Direction, State};

/// What a sliding level has besides its tiles and its pieces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slide {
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

impl Slide {
    pub fn new(entities: &[Entity], ropes: &[pack_runtime::Rope], board: &Board, rolls: &[u32]) -> Self {
        let placed = |kind| {
            let of_kind = entities.iter().filter(move |entity| entity.kind() == kind);
            of_kind.filter_map(|entity| Some((entity, board.cell(entity.x(), entity.y())?)))
        };
        let mut slide = Self {
            doors: placed("door").map(|(_, cell)| (cell, Vec::new())).collect(),
            passables: placed("passable").map(|(_, cell)| cell).zip(0..).collect(),
            ..Self::default()
        };
        let named_doors: HashMap<_, _> =
            placed("door").filter_map(|(door, cell)| Some((door.id()?, cell))).collect();
        for (plate, cell) in placed("plate") {
            let door = plate.property("opens").and_then(|id| named_doors.get(id.as_str()?));
            door.and_then(|door| slide.doors.get_mut(door)).unwrap_or(&mut slide.shared_plates).push(cell);
        }

        let roll_at: HashMap<u32, usize> = rolls.iter().copied().zip(0..).collect();
        let mut is_loose = vec![true; rolls.len()];
        let mut end = |(x, y)| {
            let cell = board.cell(x, y)?;
            let roll = roll_at.get(&cell).inspect(|&&roll| is_loose[roll] = false);
            Some(roll.map_or(End::Fixed(cell), |&roll| End::Roll(roll)))
        };
        let ropes = ropes.iter().filter_map(|rope| {
            let ends = [end(rope.points().next()?)?, end(rope.points().next_back()?)?];
            Some(Rope { ends, links: rope.points().len() as u32 - 1 })
        });
        slide.ropes = ropes.collect();
        slide.loose_rolls = (0..rolls.len()).filter(|&roll| is_loose[roll]).collect();
        slide
    }

    pub fn step(&self, board: &Board, state: &State, direction: Direction) -> Option<State> {
        let open_beyond = |cell| board.beyond(cell, direction).filter(|&next| !self.is_closed(state, next));
        let first = open_beyond(state.player)?;
        let mut next = state.clone();
        if let Some(roll) = state.piece_at(first) {
            // Rule 2.
            let landing = open_beyond(first)
                .filter(|&cell| state.piece_at(cell).is_none() && self.takes_roll(board, cell))?;
            next.pieces[roll] = landing;
            self.advance(&mut next, first);
            return self.ropes_hold(board, &next).then_some(next);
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
    pub fn is_closed(&self, state: &State, cell: u32) -> bool {
        self.is_solid_passable(state, cell) || self.is_shut_door(state, cell)
    }

    pub fn is_solid_passable(&self, state: &State, cell: u32) -> bool {
        self.passables.get(&cell).is_some_and(|&passable| state.is_solid(passable))
    }

    pub fn is_shut_door(&self, state: &State, cell: u32) -> bool {
        let is_bare = |&plate: &u32| state.piece_at(plate).is_none();
        self.doors.get(&cell).is_some_and(|plates| plates.iter().chain(&self.shared_plates).any(is_bare))
    }

    /// The plates that must all hold a roll for this door to open.
    pub fn plates_of(&self, door: u32) -> impl Iterator<Item = u32> {
        self.doors.get(&door).into_iter().flatten().chain(&self.shared_plates).copied()
    }

    pub fn has_plate(&self, door: u32) -> bool {
        !self.shared_plates.is_empty() || self.doors.get(&door).is_some_and(|plates| !plates.is_empty())
    }

    pub fn takes_roll(&self, board: &Board, cell: u32) -> bool {
        board.tile(cell) != Tile::Goal && !self.passables.contains_key(&cell)
    }

    pub fn ropes_hold(&self, board: &Board, state: &State) -> bool {
        self.ropes.iter().all(|rope| {
            let [a, b] = rope.cells(state);
            board.distance(a, b) <= rope.links
        })
    }

    pub fn rope_ends(&self, state: &State) -> impl Iterator<Item = [u32; 2]> {
        self.ropes.iter().map(|rope| rope.cells(state))
    }

    pub fn sort_loose_rolls(&self, state: &mut State) {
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
