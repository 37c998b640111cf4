use crate::{Limits, Outcome, Rules};

/// A level being played, with undo.
///
/// ```
/// fn try_move<R: level_tools::Rules>(play: &mut level_tools::Play<R>, how: R::Move) {
///     if play.make(how) && play.is_won() {
///         println!("won in {}", play.moves().len());
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Play<R: Rules> {
    rules: R,
    state: R::State,
    /// The state before each of `moves`.
    earlier: Vec<R::State>,
    moves: Vec<R::Move>,
}

impl<R: Rules> Play<R> {
    /// Begins at the level's start.
    pub fn new(rules: R) -> Self {
        let start = rules.start();
        Self::from_state(rules, start)
    }

    /// Begins at another state of the same level, such as a saved one. Undo goes back as far as that.
    pub fn from_state(rules: R, state: R::State) -> Self {
        Self { rules, state, earlier: Vec::new(), moves: Vec::new() }
    }

    /// The level.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// How things stand.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// The moves that counted and haven't been undone.
    pub fn moves(&self) -> &[R::Move] {
        &self.moves
    }

    /// Whether the level is won.
    pub fn is_won(&self) -> bool {
        self.rules.is_won(&self.state)
    }

    /// Tries a move, and says whether it counted. One that changes nothing doesn't.
    pub fn make(&mut self, how: R::Move) -> bool {
        let Some(next) = self.rules.step(&self.state, how) else { return false };
        self.earlier.push(std::mem::replace(&mut self.state, next));
        self.moves.push(how);
        true
    }

    /// The fewest moves that win from here. The first is a hint.
    pub fn solve(&self, limits: Limits) -> Outcome<R::Move> {
        self.rules.solve_from(&self.state, limits, &false.into())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<R::Move> {
        self.state = self.earlier.pop()?;
        self.moves.pop()
    }

    /// Goes back to the level's start, and forgets the moves.
    pub fn restart(&mut self) {
        self.state = self.rules.start();
        self.earlier.clear();
        self.moves.clear();
    }
}
