use std::ops::Range;

use super::batch::Batch;
use super::seen::Seen;
use crate::{Budget, Limit, Outcome, Rules};

/// A search keeps no parent for each state. It finds the way back by expanding one batch again for each move.
struct Expanded {
    parents: Range<u32>,
    first_child: u32,
}

/// Finds the fewest moves that win from a state, by trying them all.
pub fn breadth_first<R: Rules + ?Sized>(rules: &R, from: &R::State, budget: &Budget) -> Outcome<R::Move> {
    search(rules, from.clone(), budget).unwrap_or_else(Outcome::GaveUp)
}

fn search<R: Rules + ?Sized>(
    rules: &R,
    mut start: R::State,
    budget: &Budget,
) -> Result<Outcome<R::Move>, Limit> {
    if rules.is_won(&start) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    rules.normalize(&mut start);
    let mut batch = Batch::new(rules, &start);
    let (mut seen, mut history) = (Seen::new(start), Vec::new());
    let (mut waiting, mut depth, mut heap_bytes) = (0..1, 0, 0);
    while !waiting.is_empty() {
        budget.rule_out(depth);
        for first in waiting.clone().step_by(batch.size) {
            budget.check(seen.bytes() + heap_bytes + size_of_val(&*history), seen.states.len())?;
            let (parents, first_child) = (first..waiting.end.min(first + batch.size), seen.states.len());
            history.push(Expanded {
                parents: first as u32..parents.end as u32,
                first_child: first_child as u32,
            });
            batch.fill(rules, &seen.states[parents], budget)?;
            seen.prepare(batch.successors.iter().map(|next| next.hash));
            batch.successors.drain(..).for_each(|next| _ = seen.insert(next.hash, next.state));

            let children = &seen.states[first_child..];
            heap_bytes += children.iter().map(|state| rules.heap_bytes(state)).sum::<usize>();
            let win = match &batch.won {
                Some(won) => won.first().map(|at| first + at),
                None => children.iter().position(|state| rules.is_won(state)).map(|at| first_child + at),
            };
            if let Some(win) = win {
                return way_to(win, rules, &seen.states, &history, &budget.untimed()).map(Outcome::Solved);
            }
        }
        (waiting, depth) = (waiting.end..seen.states.len(), depth + 1);
    }
    Ok(Outcome::Unsolvable)
}

fn way_to<R: Rules + ?Sized>(
    mut place: usize,
    rules: &R,
    states: &[R::State],
    history: &[Expanded],
    budget: &Budget,
) -> Result<Vec<R::Move>, Limit> {
    let (mut batch, mut moves) = (Batch::new(rules, &states[0]), Vec::new());
    while place > 0 {
        let Range { start, end } =
            history[history.partition_point(|it| it.first_child as usize <= place) - 1].parents;
        batch.fill(rules, &states[start as usize..end as usize], budget)?;
        let step = batch.successors.iter().find(|next| next.state == states[place]).ok_or(Limit::Unsteady)?;
        moves.push(rules.moves()[step.how as usize]);
        place = (start + step.parent) as usize;
    }
    moves.reverse();
    Ok(moves)
}
