use std::hash::Hash;

use crate::{Limits, Outcome, search};

/// One level of a turn-based puzzle. Implement it to get undo from [`Play`](crate::Play), and shortest
/// solutions from [`solve`](Self::solve).
///
/// ```
/// use puzzle_rules::{Limits, Outcome, Rules};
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

    /// Finds a solution with the fewest moves, by breadth-first search unless overridden.
    fn solve(&self, limits: Limits) -> Outcome<Self::Move> {
        search::breadth_first(self, self.start(), &search::Budget::start(limits, None))
    }
}
