use std::sync::atomic::AtomicBool;

use level_tools::{Budget, RuleSet};
use pack_runtime::Level;

use crate::layout::Layout;
use crate::{
    Direction, Limits, Outcome, Placement, Problem, Rink, Rules, Slide, Sokoban, State, Warehouse, rule_sets,
};

/// A level under the rules that it names, `slide` or `sokoban`, for a game that plays both. It owns its data, so it
/// outlives the pack.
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
#[non_exhaustive]
pub enum Puzzle {
    /// A sliding level.
    Slide(Box<Rink>),
    /// A Sokoban level.
    Sokoban(Warehouse),
}

impl Puzzle {
    /// Copies what the rules need from a level.
    ///
    /// # Errors
    ///
    /// If the level has other rules, or with the first error in its structure.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let loaded = match level.rules() {
            rules if rules == Slide.name() => Slide.load(level).map(|rink| Self::Slide(rink.into())),
            rules if rules == Sokoban.name() => Sokoban.load(level).map(Self::Sokoban),
            _ => Err(rule_sets().unknown_rules(level).into()),
        };
        loaded.map_err(|mut problems| problems.swap_remove(0))
    }

    /// How each entity stands, in the order of [`Level::entities`].
    pub fn placements<'a>(&'a self, state: &'a State) -> impl ExactSizeIterator<Item = Placement> {
        self.layout().placements(state, |door| self.rink().is_some_and(|rink| rink.is_shut_door(state, door)))
    }

    /// Where the two ends of each rope are, as `(x, y)`, in the order of [`Level::ropes`].
    pub fn rope_ends(&self, state: &State) -> impl Iterator<Item = [(u32, u32); 2]> {
        let cells = self.rink().into_iter().flat_map(|rink| rink.rope_ends(state));
        cells.map(|ends| ends.map(|cell| self.layout().board.position(cell)))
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
        let state = self.layout().arrange(placements);
        let state =
            state.and_then(|state| self.rink().map_or(Ok(()), |rink| rink.allows(&state)).map(|()| state));
        state.map_err(|what| Problem::new(what, "restart the level"))
    }

    /// As [`Rules::solve_from`], with no need to import the trait.
    pub fn solve_from(&self, state: &State, limits: Limits, cancel: &AtomicBool) -> Outcome<Direction> {
        Rules::solve_from(self, state, limits, cancel)
    }

    /// The moves that count among these letters, in either case, if from the start they win with the last one.
    pub fn winning_moves(&self, letters: &str) -> Option<Vec<Direction>> {
        level_tools::winning_moves(self, &letters.to_ascii_lowercase())
    }

    /// Moves from the start as the letters `udlr`, with Sokoban pushes in upper case.
    pub fn notation(&self, moves: &[Direction]) -> String {
        let mut state = self.start();
        let letter = |&direction: &Direction| {
            let next = self.step(&state, direction).unwrap_or_else(|| state.clone());
            let before = std::mem::replace(&mut state, next);
            match self {
                Self::Slide(_) => direction.letter(),
                Self::Sokoban(_) => Sokoban.spell(&before, direction.letter(), &state),
            }
        };
        moves.iter().map(letter).collect()
    }

    fn rules(&self) -> &dyn Rules<State = State, Move = Direction> {
        match self {
            Self::Slide(rink) => &**rink,
            Self::Sokoban(warehouse) => warehouse,
        }
    }

    fn layout(&self) -> &Layout {
        match self {
            Self::Slide(rink) => &rink.layout,
            Self::Sokoban(warehouse) => &warehouse.0,
        }
    }

    fn rink(&self) -> Option<&Rink> {
        if let Self::Slide(rink) = self { Some(rink) } else { None }
    }
}

impl Rules for Puzzle {
    type State = State;
    type Move = Direction;

    fn moves(&self) -> &[Direction] {
        &Direction::ALL
    }

    fn start(&self) -> State {
        self.rules().start()
    }

    fn step(&self, state: &State, direction: Direction) -> Option<State> {
        self.rules().step(state, direction)
    }

    fn is_won(&self, state: &State) -> bool {
        self.rules().is_won(state)
    }

    fn normalize(&self, state: &mut State) {
        self.rules().normalize(state);
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }

    fn search(&self, from: &State, budget: &Budget) -> Outcome<Direction> {
        self.rules().search(from, budget)
    }
}
