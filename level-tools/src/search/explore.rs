//! A search that goes on past the first win, through every state that play can reach.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::seen::Seen;
use crate::{Budget, Limit, Rules};

/// All that can happen in a level. Play ends at a win, and states that [play alike](Rules::normalize) are one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration<State> {
    /// Each state that can be reached, the start and the wins among them.
    pub states: Vec<State>,
    /// What they add up to.
    pub figures: Figures,
}

/// Figures that tell how hard a level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The states that can be reached.
    pub states: usize,
    /// Those from which no moves win.
    pub dead_ends: usize,
    /// The different ways to win in the fewest moves. It stops counting at [`u64::MAX`].
    pub shortest_solutions: u64,
}

/// The fewest moves to a state, and the ways there in that many.
#[derive(Clone, Copy)]
struct Arrival {
    moves: u32,
    ways: u64,
}

/// Visits every state that play can reach, which takes longer than solving does.
///
/// # Errors
///
/// With the limit that it reached first.
pub fn explore<R: Rules + ?Sized>(rules: &R, budget: &Budget) -> Result<Exploration<R::State>, Limit> {
    let mut start = rules.start();
    rules.normalize(&mut start);
    let mut batch = Batch::new(rules, &start);
    let (mut seen, mut arrivals) = (Seen::new(start), vec![Arrival { moves: 0, ways: 1 }]);
    // Each move, from the state that it leads to.
    let (mut backwards, mut wins) = (Vec::<(u32, u32)>::new(), Vec::new());
    let (mut first, mut heap_bytes) = (0, 0);
    while first < seen.states.len() {
        let bytes = seen.bytes() + heap_bytes + size_of_val(&*arrivals) + size_of_val(&*backwards);
        budget.check(bytes, seen.states.len())?;
        let end = seen.states.len().min(first + batch.size);
        let parents = &seen.states[first..end];
        batch.fill(rules, parents, budget)?;
        let won = batch
            .won
            .take()
            .unwrap_or_else(|| (0..parents.len()).filter(|&at| rules.is_won(&parents[at])).collect());
        batch.successors.retain(|next| won.binary_search(&(next.parent as usize)).is_err());
        wins.extend(won.iter().map(|at| (first + at) as u32));

        seen.prepare(batch.successors.iter().map(|next| next.hash));
        for next in batch.successors.drain(..) {
            let (from, to) = (first + next.parent as usize, seen.insert(next.hash, next.state));
            let Arrival { moves, ways } = arrivals[from];
            if to == arrivals.len() {
                arrivals.push(Arrival { moves: moves + 1, ways: 0 });
                heap_bytes += rules.heap_bytes(&seen.states[to]);
            }
            if arrivals[to].moves == moves + 1 {
                arrivals[to].ways = arrivals[to].ways.saturating_add(ways);
            }
            backwards.push((to as u32, from as u32));
        }
        first = end;
    }
    let won = || wins.iter().map(|&at| arrivals[at as usize]);
    let fewest = won().map(|it| it.moves).min();
    let shortest_solutions =
        won().filter(|it| Some(it.moves) == fewest).map(|it| it.ways).fold(0, u64::saturating_add);
    let states = seen.states.len();
    let dead_ends = states - count_leading_to(wins, backwards, states);
    Ok(Exploration { states: seen.states, figures: Figures { states, dead_ends, shortest_solutions } })
}

/// The states from which one of `wins` can be reached, those included.
fn count_leading_to(wins: Vec<u32>, mut backwards: Vec<(u32, u32)>, states: usize) -> usize {
    backwards.sort_unstable();
    let mut leads_to_win = vec![false; states];
    wins.iter().for_each(|&win| leads_to_win[win as usize] = true);
    let mut waiting = wins;
    while let Some(state) = waiting.pop() {
        let first = backwards.partition_point(|&(to, _)| to < state);
        for &(_, from) in backwards[first..].iter().take_while(|&&(to, _)| to == state) {
            if !std::mem::replace(&mut leads_to_win[from as usize], true) {
                waiting.push(from);
            }
        }
    }
    leads_to_win.into_iter().filter(|&leads| leads).count()
}
