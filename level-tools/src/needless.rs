//! Finds the pieces that a level plays the same without.

use std::collections::BTreeSet;

use pack_runtime::Level;

use crate::referee::Referee;
use crate::{Budget, Outcome, RuleSet, Rules, payload, winning_moves};

/// Unless the rules say otherwise.
pub fn is_piece(kind: &str) -> bool {
    kind != "player"
}

/// Those of its entities, each once.
pub fn kinds(level: &Level, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let all = BTreeSet::from_iter(level.entities().map(|entity| entity.kind()));
    all.into_iter().filter(|kind| is_wanted(kind)).map(str::to_owned).collect()
}

/// As [`Referee::is_shortest`].
pub fn is_shortest<S: RuleSet>(rule_set: &S, level: &Level, budget: &Budget) -> Option<bool> {
    let (puzzle, letters) = (rule_set.load(level).ok()?, level.solution().unwrap_or_default());
    let is_as_long = |moves: Vec<_>| moves.len() == letters.chars().count();
    let search = || puzzle.search(&puzzle.start(), budget);
    let wins = winning_moves(&puzzle, letters).is_some_and(is_as_long);
    Some(wins && if let Outcome::Solved(moves) = search() { is_as_long(moves) } else { false })
}

/// All the searches share the one budget. A piece that could not be decided is left out.
pub fn find(rules: &dyn Referee, view: &Level, shortest: String, budget: &Budget) -> Vec<String> {
    let Some(mut level) = payload::to_owned(view) else { return Vec::new() };
    level.solution = Some(shortest);
    // `None` if the rules refuse what is left.
    let plays_alike = |take_out: &dyn Fn(&mut levels_text::Level)| {
        budget.check_time().ok()?;
        let mut rest = level.clone();
        take_out(&mut rest);
        rules.is_shortest(&Level::from_payload(&payload::encode(&rest)), budget)
    };
    let without = |places: &BTreeSet<usize>| {
        plays_alike(&|rest| places.iter().rev().for_each(|&at| drop(rest.entities.remove(at))))
    };
    let kinds = rules.piece_kinds(view);
    let pieces = (0..level.entities.len()).filter(|&at| kinds.contains(&level.entities[at].kind));
    let alone: Vec<_> = pieces.map(|at| (at, without(&[at].into()))).collect();
    let spare: BTreeSet<usize> =
        alone.iter().filter(|(_, is_spare)| *is_spare == Some(true)).map(|(at, _)| *at).collect();
    // A piece that the rules insist on, such as a door's plate, may be needed only by pieces that aren't.
    let with_spare =
        |at| !spare.is_empty() && without(&spare.iter().copied().chain([at]).collect()) == Some(true);
    let needless = alone.into_iter().filter(|&(at, is_spare)| is_spare.unwrap_or_else(|| with_spare(at)));
    let mut found = Vec::from_iter(
        needless.map(|(at, _)| format!("{} at {}", level.entities[at].kind, level.entities[at].cell)),
    );
    for (at, rope) in level.ropes.iter().enumerate() {
        let take_out = |rest: &mut levels_text::Level| {
            rest.ropes.remove(at);
            let is_loose_end =
                |cell| rope.contains(cell) && !rest.ropes.iter().any(|other| other.contains(cell));
            let loose: Vec<_> = rope.iter().filter(|cell| is_loose_end(cell)).collect();
            rest.entities.retain(|it| it.kind != "rope" || !loose.contains(&&it.cell));
        };
        if plays_alike(&take_out) == Some(true) {
            found.extend(rope.first().map(|start| format!("rope from {start}")));
        }
    }
    found
}
