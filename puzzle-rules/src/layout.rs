//! What both games have: a board, a player, and pieces that are pushed.

use hashbrown::HashSet;
use level_tools::Problem;
use pack_runtime::Level;

use crate::board::{Board, Tile};
use crate::{Placement, State};

/// Past this many cells, a map of what can be reached would bury the rest of an answer.
const LARGEST_MAP: usize = 100 * 100;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub board: Board,
    pub start: State,
    /// One for each of the level's entities, with its starting cell.
    pub roles: Vec<(Role, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    Piece(usize),
    Passable(usize),
    Door,
    Scenery,
}

impl Layout {
    /// `piece` is the kind of entity that is pushed.
    pub fn new(level: &Level, piece: &str) -> Result<Self, Problem> {
        let board = Board::new(level);
        let (mut player, mut pieces, mut solid, mut roles) = (0, Vec::new(), Vec::new(), Vec::new());
        for entity in level.entities() {
            let cell = board.cell(entity.x(), entity.y());
            let cell =
                cell.ok_or_else(|| Problem::new("an entity is off the grid", "build the pack again"))?;
            let role = match entity.kind() {
                "player" => Role::Player,
                "passable" => Role::Passable(solid.len()),
                "door" => Role::Door,
                kind if kind == piece => Role::Piece(pieces.len()),
                _ => Role::Scenery,
            };
            match role {
                Role::Player => player = cell,
                Role::Piece(_) => pieces.push(cell),
                Role::Passable(_) => {
                    solid.push(entity.property("solid").and_then(|it| it.as_bool()) != Some(false))
                }
                Role::Door | Role::Scenery => {}
            }
            roles.push((role, cell));
        }
        Ok(Self { board, start: State { player, pieces: pieces.into(), solid: solid.into() }, roles })
    }

    pub fn cells_of(&self, wanted: Role) -> impl Iterator<Item = u32> {
        self.roles.iter().filter(move |(role, _)| *role == wanted).map(|&(_, cell)| cell)
    }

    pub fn problem_at(&self, cell: u32, message: &str, help: &str) -> Problem {
        let (x, y) = self.board.position(cell);
        Problem::new(message, help).at(x, y)
    }

    /// Such as `3,2`.
    pub fn place(&self, cell: u32) -> String {
        let (x, y) = self.board.position(cell);
        format!("{x},{y}")
    }

    pub fn problems(&self) -> Vec<Problem> {
        let (mut problems, mut players, mut occupied) = (Vec::new(), 0, HashSet::new());
        for &(role, cell) in self.roles.iter().filter(|(role, _)| *role != Role::Scenery) {
            let layer = if matches!(role, Role::Piece(_)) { Role::Player } else { role };
            players += usize::from(role == Role::Player);
            let (message, help) = if role == Role::Player && players > 1 {
                ("this level has more than one player", "keep one")
            } else if layer == Role::Player && self.board.tile(cell) == Tile::Wall {
                ("a player or a roll starts inside this wall", "put it on `floor` or `snow`")
            } else if !occupied.insert((std::mem::discriminant(&layer), cell)) {
                ("two entities that cannot share a cell start in this one", "move one of them")
            } else {
                continue;
            };
            problems.push(self.problem_at(cell, message, help));
        }
        if players == 0 {
            problems.push(Problem::new("this level has no player", "put a `1` in the grid"));
        }
        problems
    }

    pub fn placements<'a>(
        &'a self,
        state: &'a State,
        is_shut: impl Fn(u32) -> bool,
    ) -> impl ExactSizeIterator<Item = Placement> {
        self.roles.iter().map(move |&(role, home)| {
            let (cell, closed) = match role {
                Role::Player => (state.player, false),
                Role::Piece(piece) => (state.pieces.get(piece).copied().unwrap_or(home), false),
                Role::Passable(passable) => (home, state.is_solid(passable)),
                Role::Door => (home, is_shut(home)),
                Role::Scenery => (home, false),
            };
            let (x, y) = self.board.position(cell);
            Placement { x, y, closed }
        })
    }

    pub fn arrange(&self, placements: impl IntoIterator<Item = Placement>) -> Result<State, &'static str> {
        let mut state = self.start.clone();
        for (&(role, _), placement) in self.roles.iter().zip(placements) {
            let cell =
                self.board.cell(placement.x, placement.y).filter(|&cell| self.board.tile(cell) != Tile::Wall);
            let cell = cell.ok_or("something is inside a wall or off the grid");
            match role {
                Role::Player => state.player = cell?,
                Role::Piece(piece) => state.pieces[piece] = cell?,
                Role::Passable(passable) => state.solid[passable] = placement.closed,
                Role::Door | Role::Scenery => {}
            }
        }
        let mut taken: HashSet<u32> = HashSet::from([state.player]);
        if state.pieces.iter().all(|&cell| taken.insert(cell)) {
            Ok(state)
        } else {
            Err("two things are in one cell")
        }
    }

    /// From a character for each cell.
    pub fn rows(&self, cells: &[char]) -> Vec<String> {
        cells.chunks(self.board.width.max(1) as usize).map(String::from_iter).collect()
    }

    /// A drawing beside a copy of it in which these cells are marked, under a line that says what the marks mean.
    pub fn marked(&self, key: &str, plain: &[char], marks: impl Iterator<Item = (u32, char)>) -> Vec<String> {
        if plain.len() > LARGEST_MAP {
            return Vec::new();
        }
        let mut marked = plain.to_vec();
        marks.for_each(|(cell, mark)| marked[cell as usize] = mark);
        let rows = self.rows(plain).into_iter().zip(self.rows(&marked));
        [format!("{key}:")]
            .into_iter()
            .chain(rows.map(|(plain, marked)| format!("{plain}   {marked}")))
            .collect()
    }
}
