//! What can be said of an unsolvable level under any rules.

use std::collections::BTreeSet;

use pack_runtime::Level;

use crate::{Budget, Explanation, RuleSet, explore};

/// Every state is drawn, so a larger level gets no picture.
const MOST_DRAWN: usize = 20_000;
const MEMORY: usize = 8 << 20;

/// Marks the cells that play ever changes, since what is wrong mostly lies at their edge.
pub fn by_reach<S: RuleSet + ?Sized>(
    rule_set: &S,
    level: &Level,
    puzzle: &S::Puzzle,
    budget: &Budget,
) -> Option<Explanation> {
    let states = explore(puzzle, &budget.with_memory(MEMORY)).ok()?.states;
    let cause = match states.len() {
        1 => "no move changes anything".to_owned(),
        count => format!("the player can reach {count} positions, and none of them wins"),
    };
    let picture = || {
        let draw = |state| budget.check_time().ok().and_then(|()| rule_set.show(level, puzzle, state));
        let start = draw(states.first().filter(|_| (2..=MOST_DRAWN).contains(&states.len()))?)?;
        let mut changed = BTreeSet::new();
        for state in &states {
            for (y, (row, before)) in draw(state)?.iter().zip(&start).enumerate() {
                let cells = row.chars().zip(before.chars()).enumerate();
                changed.extend(cells.filter(|(_, (now, before))| now != before).map(|(x, _)| (x, y)));
            }
        }
        let width = start.iter().map(|row| row.chars().count()).max()?;
        let beside = |(y, row): (usize, &String)| {
            let marked =
                row.chars().enumerate().map(|(x, cell)| if changed.contains(&(x, y)) { 'o' } else { cell });
            format!("{row:width$}   {}", String::from_iter(marked))
        };
        Some(
            ["on the right, an o marks each cell that can ever change:".to_owned()]
                .into_iter()
                .chain(start.iter().enumerate().map(beside))
                .collect(),
        )
    };
    Some(Explanation { causes: vec![cause], picture: picture().unwrap_or_default() })
}
