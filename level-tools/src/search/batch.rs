//! Expands many states at once, which suits both the processor's cache and rules in another program.

use super::seen::hash_of;
use crate::{Budget, Limit, Rules};

const MOST_STATES: usize = 256;
const MOST_BYTES: usize = 1 << 18;

pub struct Batch<State> {
    /// How many states to expand at a time.
    pub size: usize,
    pub successors: Vec<Successor<State>>,
    /// The places of the given states that are won, if the rules [expand](Rules::expand) them themselves. Otherwise
    /// the caller asks them.
    pub won: Option<Vec<usize>>,
}

pub struct Successor<State> {
    /// Normalised.
    pub state: State,
    pub hash: u64,
    /// Its parent's place in the batch, and its move's among the moves.
    pub parent: u32,
    pub how: u32,
}

impl<State: std::hash::Hash> Batch<State> {
    pub fn new<R: Rules<State = State> + ?Sized>(rules: &R, example: &State) -> Self {
        let bytes = (size_of::<State>() + rules.heap_bytes(example)) * rules.moves().len();
        Self { size: (MOST_BYTES / bytes.max(1)).clamp(1, MOST_STATES), successors: Vec::new(), won: None }
    }

    pub fn fill<R: Rules<State = State> + ?Sized>(
        &mut self,
        rules: &R,
        states: &[State],
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.successors.clear();
        let mut add = |parent: usize, how: usize, mut state: State| {
            rules.normalize(&mut state);
            self.successors.push(Successor {
                hash: hash_of(&state),
                state,
                parent: parent as u32,
                how: how as u32,
            });
        };
        if let Some(expansions) = rules.expand(states, budget).transpose()? {
            let won = self.won.insert(Vec::new());
            for (parent, expansion) in expansions.into_iter().enumerate() {
                won.extend(expansion.is_won.then_some(parent));
                let next = expansion.next.into_iter().enumerate();
                next.for_each(|(how, state)| state.into_iter().for_each(|state| add(parent, how, state)));
            }
            return budget.check_time();
        }
        for (parent, state) in states.iter().enumerate() {
            if parent % 32 == 0 {
                budget.check_time()?;
            }
            for (at, &how) in rules.moves().iter().enumerate() {
                if let Some(next) = rules.step(state, how) {
                    add(parent, at, next);
                }
            }
        }
        Ok(())
    }
}
