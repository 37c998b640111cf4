use std::sync::atomic::AtomicBool;

use hashbrown::HashSet;
use pack_runtime::Level;

use crate::board::{Board, Tile};
use crate::search::Budget;
use crate::slide::Slide;
use crate::{Direction, Limits, Outcome, Part, Placement, Problem, Rules, State, check, search, sokoban};

/// A level under the rules that it names, `slide` or `sokoban`. It owns its data, so it outlives the pack.
///
/// ```no_run
/// use puzzle_rules::{Direction, Puzzle, Rules};
///
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let level = pack.level(0)?;
/// let puzzle = Puzzle::new(&level)?;
/// let state = puzzle.step(&puzzle.start(), Direction::Right).unwrap_or(puzzle.start());
/// for (entity, now) in level.entities().zip(puzzle.placements(&state)) {
///     println!("{} is at {},{}", entity.kind(), now.x, now.y);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Board,
    /// `None` under the Sokoban rules.
    pub(crate) slide: Option<Slide>,
    start: State,
    /// One for each of the level's entities, with its starting cell.
    pub(crate) roles: Vec<(Role, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    Piece(usize),
    Passable(usize),
    Door,
    Scenery,
}

impl Puzzle {
    /// Copies what the rules need from a level.
    ///
    /// # Errors
    ///
    /// If the level has other rules, or with the first error in its structure.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let puzzle = Self::unchecked(level)?;
        check::structure(&puzzle).into_iter().find(Problem::is_error).map_or(Ok(puzzle), Err)
    }

    pub(crate) fn unchecked(level: &Level) -> Result<Self, Problem> {
        Self::without(level, None)
    }

    /// The level as if its author had left out this part.
    pub(crate) fn without(level: &Level, left_out: Option<Part>) -> Result<Self, Problem> {
        let entities = level.entities().enumerate().filter(|&(at, _)| left_out != Some(Part::Entity(at)));
        let entities: Vec<_> = entities.map(|(_, entity)| entity).collect();
        let ropes = level.ropes().enumerate().filter(|&(at, _)| left_out != Some(Part::Rope(at)));
        let ropes: Vec<_> = ropes.map(|(_, rope)| rope).collect();
        let is_slide = match level.rules() {
            "slide" => true,
            "sokoban" => false,
            other => {
                let help = "only `slide` and `sokoban` levels can be played and solved here";
                return Err(Problem::new(format!("this level's rules are `{other}`"), help));
            }
        };
        let board = Board::new(level);
        let (mut player, mut pieces, mut solid, mut roles) = (0, Vec::new(), Vec::new(), Vec::new());
        for entity in &entities {
            let cell = board.cell(entity.x(), entity.y());
            let cell =
                cell.ok_or_else(|| Problem::new("an entity is off the grid", "build the pack again"))?;
            let role = match (entity.kind(), is_slide) {
                ("player", _) => Role::Player,
                ("roll", true) | ("box", false) => Role::Piece(pieces.len()),
                ("passable", true) => Role::Passable(solid.len()),
                ("door", true) => Role::Door,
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
        let slide = is_slide.then(|| Slide::new(&entities, &ropes, &board, &pieces));
        Ok(Self { board, slide, start: State { player, pieces: pieces.into(), solid: solid.into() }, roles })
    }

    /// How each entity stands, in the order of [`Level::entities`].
    pub fn placements(&self, state: &State) -> impl ExactSizeIterator<Item = Placement> {
        self.roles.iter().map(|&(role, home)| {
            let (cell, closed) = match role {
                Role::Player => (state.player, false),
                Role::Piece(piece) => (state.pieces.get(piece).copied().unwrap_or(home), false),
                Role::Passable(passable) => (home, state.is_solid(passable)),
                Role::Door => {
                    (home, self.slide.as_ref().is_some_and(|slide| slide.is_shut_door(state, home)))
                }
                Role::Scenery => (home, false),
            };
            let (x, y) = self.board.position(cell);
            Placement { x, y, closed }
        })
    }

    /// Where the two ends of each rope are, as `(x, y)`, in the order of [`Level::ropes`].
    pub fn rope_ends(&self, state: &State) -> impl Iterator<Item = [(u32, u32); 2]> {
        let cells = self.slide.iter().flat_map(|slide| slide.rope_ends(state));
        cells.map(|ends| ends.map(|cell| self.board.position(cell)))
    }

    /// The state in which the entities stand as given, in the order of [`Level::entities`]. Only what
    /// play can change is read: where the player and the pieces are, and which passables are solid.
    ///
    /// ```no_run
    /// # use puzzle_rules::{Placement, Play, Puzzle, Rules};
    /// # let pack = pack_runtime::Pack::open("game.mton")?;
    /// let puzzle = Puzzle::new(&pack.level(0)?)?;
    /// let saved: Vec<Placement> = puzzle.placements(&puzzle.start()).collect();
    /// let state = puzzle.arrange(saved)?;
    /// let play = Play::from_state(puzzle, state);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules forbid it, as when a save from before an edit puts a roll inside a new wall.
    pub fn arrange(&self, placements: impl IntoIterator<Item = Placement>) -> Result<State, Problem> {
        let impossible = |what: &str| Problem::new(what, "restart the level");
        let mut state = self.start();
        for (&(role, _), placement) in self.roles.iter().zip(placements) {
            let cell =
                self.board.cell(placement.x, placement.y).filter(|&cell| self.board.tile(cell) != Tile::Wall);
            let cell = || cell.ok_or_else(|| impossible("something is inside a wall or off the grid"));
            match role {
                Role::Player => state.player = cell()?,
                Role::Piece(piece) => state.pieces[piece] = cell()?,
                Role::Passable(passable) => state.solid[passable] = placement.closed,
                Role::Door | Role::Scenery => {}
            }
        }
        let mut taken: HashSet<u32> = HashSet::from([state.player]);
        if !state.pieces.iter().all(|&cell| taken.insert(cell)) {
            return Err(impossible("two things are in one cell"));
        }
        let Some(slide) = &self.slide else { return Ok(state) };
        let mut moved = state.pieces.iter().zip(&self.start.pieces).filter(|(now, home)| now != home);
        if moved.any(|(&cell, _)| !slide.takes_roll(&self.board, cell)) {
            Err(impossible("a roll is on a goal or a passable"))
        } else if slide.is_solid_passable(&state, state.player) && state.player != self.start.player {
            Err(impossible("the player is inside a solid passable"))
        } else if !slide.ropes_hold(&self.board, &state) {
            Err(impossible("a rope is too short to reach"))
        } else {
            Ok(state)
        }
    }

    /// As [`solve`](Rules::solve), from any state of this level, such as for a hint. It gives up soon
    /// after another thread sets `cancel`.
    ///
    /// ```no_run
    /// # use puzzle_rules::{Limits, Outcome, Play, Puzzle};
    /// # let pack = pack_runtime::Pack::open("game.mton")?;
    /// let play = Play::new(Puzzle::new(&pack.level(0)?)?);
    /// if let Outcome::Solved(moves) = play.rules().solve_from(play.state(), Limits::default(), &false.into()) {
    ///     println!("try {:?}", moves.first());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_from(&self, state: &State, limits: Limits, cancel: &AtomicBool) -> Outcome<Direction> {
        let budget = Budget::start(limits, Some(cancel));
        let by_pushes = self.slide.is_none().then(|| sokoban::solve(&self.board, state, &budget));
        by_pushes.flatten().unwrap_or_else(|| search::breadth_first(self, state.clone(), &budget))
    }

    /// The moves that count among these letters, if from the start they win with the last one.
    pub fn winning_moves(&self, letters: &str) -> Option<Vec<Direction>> {
        let (mut state, mut moves) = (self.start(), Vec::new());
        for letter in letters.chars() {
            let direction = Direction::from_letter(letter).filter(|_| !self.is_won(&state))?;
            if let Some(next) = self.step(&state, direction) {
                state = next;
                moves.push(direction);
            }
        }
        self.is_won(&state).then_some(moves)
    }

    /// Moves from the start as the letters `udlr`, with Sokoban pushes in upper case.
    pub fn notation(&self, moves: &[Direction]) -> String {
        let mut state = self.start();
        let letter = |&direction: &Direction| {
            let next = self.step(&state, direction).unwrap_or_else(|| state.clone());
            let is_push = self.slide.is_none() && next.pieces != state.pieces;
            state = next;
            if is_push { direction.letter().to_ascii_uppercase() } else { direction.letter() }
        };
        moves.iter().map(letter).collect()
    }
}

impl Rules for Puzzle {
    type State = State;
    type Move = Direction;

    fn moves(&self) -> &[Direction] {
        &Direction::ALL
    }

    fn start(&self) -> State {
        self.start.clone()
    }

    fn step(&self, state: &State, direction: Direction) -> Option<State> {
        match &self.slide {
            Some(slide) => slide.step(&self.board, state, direction),
            None => sokoban::step(&self.board, state, direction),
        }
    }

    fn is_won(&self, state: &State) -> bool {
        let on_goal = |&cell: &u32| self.board.tile(cell) == Tile::Goal;
        if self.slide.is_some() { on_goal(&state.player) } else { state.pieces.iter().all(on_goal) }
    }

    fn normalize(&self, state: &mut State) {
        match &self.slide {
            Some(slide) => slide.sort_loose_rolls(state),
            None => state.pieces.sort_unstable(),
        }
    }

    fn heap_bytes(&self, state: &State) -> usize {
        // Allocators hand out at least 32 bytes, bookkeeping included.
        let allocation = |bytes: usize| if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) };
        allocation(size_of_val(&*state.pieces)) + allocation(size_of_val(&*state.solid))
    }

    /// Sokoban levels are searched over pushes, with lower bounds and deadlock pruning.
    fn solve(&self, limits: Limits) -> Outcome<Direction> {
        self.solve_from(&self.start, limits, &AtomicBool::new(false))
    }
}
