use std::hash::Hash;
use std::sync::atomic::AtomicBool;

use crate::{Budget, Limit, Limits, Outcome, breadth_first};

/// One level of a turn-based puzzle. Implement it to get undo from [`Play`](crate::Play), and shortest
/// solutions from [`solve`](Self::solve).
///
/// ```
/// use level_tools::{Limits, Outcome, Rules};
///
/// /// Reach the target from 1, by adding one or by doubling.
/// struct Count(u32);
///
/// impl Rules for Count {
///     type State = u32;
///     type Move = char;
///
///     fn moves(&self) -> &[char] {
///         &['+', '*']
///     }
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn step(&self, &number: &u32, how: char) -> Option<u32> {
///         Some(if how == '+' { number + 1 } else { number * 2 }).filter(|&next| next <= self.0)
///     }
///
///     fn is_won(&self, &number: &u32) -> bool {
///         number == self.0
///     }
/// }
///
/// assert_eq!(Count(10).solve(Limits::default()), Outcome::Solved(vec!['+', '*', '+', '*']));
/// ```
pub trait Rules {
    /// Everything that moves change.
    type State: Clone + Eq + Hash;
    /// One thing that the player can do.
    type Move: Copy;

    /// Every move that could be tried in any state.
    fn moves(&self) -> &[Self::Move];

    /// The state that the level begins in.
    fn start(&self) -> Self::State;

    /// The state after a move, or `None` if the move is refused or changes nothing.
    fn step(&self, state: &Self::State, how: Self::Move) -> Option<Self::State>;

    /// Whether the level is won.
    fn is_won(&self, state: &Self::State) -> bool;

    /// Makes states that play alike equal, such as by sorting pieces that are interchangeable. This only
    /// speeds up the solver. Each move must do the same afterwards, so don't mirror or rotate the board.
    fn normalize(&self, _state: &mut Self::State) {}

    /// The bytes that a state owns on the heap, which count towards the solver's memory limit.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// For rules that are slow to reach, such as another program's: what `is_won` and `step` give for many states at once.
    fn expand(
        &self,
        _states: &[Self::State],
        _budget: &Budget,
    ) -> Option<Result<Vec<Expansion<Self::State>>, Limit>> {
        None
    }

    /// The search behind `solve` and `solve_from`. Override it if you have a better one than [`breadth_first`].
    fn search(&self, from: &Self::State, budget: &Budget) -> Outcome<Self::Move> {
        breadth_first(self, from, budget)
    }

    /// Finds a solution with the fewest moves.
    fn solve(&self, limits: Limits) -> Outcome<Self::Move> {
        self.solve_from(&self.start(), limits, &AtomicBool::new(false))
    }

    /// As [`solve`](Self::solve), from any state, such as for a hint. It gives up soon after another thread sets `cancel`.
    fn solve_from(&self, state: &Self::State, limits: Limits, cancel: &AtomicBool) -> Outcome<Self::Move> {
        self.search(state, &Budget::start(limits, cancel))
    }
}

/// What [`Rules::expand`] gives for one state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion<State> {
    /// Whether it is won.
    pub is_won: bool,
    /// The state after each move, in the order of [`Rules::moves`].
    pub next: Vec<Option<State>>,
}
