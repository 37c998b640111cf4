//! All that searching can tell an author of one level.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use pack_runtime::Level;
use serde::{Deserialize, Serialize};

use crate::replay::{follow, winning_moves};
use crate::{
    Budget, Explanation, Figures, Limits, Outcome, Problem, Progress, RuleSet, Rules, explore, payload,
};

/// For searches that nobody asked for, so that they stay short.
const MEMORY_FOR_REMARKS: usize = 32 << 20;

/// Past this many bytes in all the steps together, only the first are drawn.
const MOST_SHOWN: usize = 1 << 24;

/// What is wanted besides a shortest solution.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    /// What each search may spend.
    pub limits: Limits,
    /// Asks for [`Answer::figures`].
    pub figures: bool,
    /// Asks for [`Answer::frames`].
    pub frames: bool,
    /// Asks for [`Answer::needless`].
    pub needless: bool,
}

/// What was found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The moves of a shortest solution, if there is one.
    pub outcome: Outcome<char>,
    /// Those moves as the rules [spell](RuleSet::spell) them.
    pub spelling: String,
    /// Whether the level's own solution wins, and is as short.
    pub is_stored_shortest: bool,
    /// How far the search went.
    pub progress: Progress,
    /// `None` if they were not asked for, or counting reached a limit.
    pub figures: Option<Figures>,
    /// Empty unless the level is unsolvable.
    pub explanation: Explanation,
    /// The pieces, such as "roll at 2,2", without any one of which the same moves still win and nothing shorter does.
    pub needless: Vec<String>,
    /// The level at its start and after each move, as far as there is room.
    pub frames: Vec<Frame>,
}

/// One step of a solution, as the rules draw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Such as `start` or `2 down`.
    pub caption: String,
    /// The level.
    pub rows: Vec<String>,
}

pub(crate) fn find<S: RuleSet>(
    rule_set: &S,
    level: &Level,
    question: Question,
    cancel: &AtomicBool,
) -> Result<Answer, Vec<Problem>> {
    let puzzle = rule_set.load(level)?;
    let budget = || Budget::start(question.limits, cancel);
    let solving = budget();
    let outcome = puzzle.search(&puzzle.start(), &solving).map(Into::into);
    let mut answer = Answer {
        outcome: outcome.clone(),
        spelling: String::new(),
        is_stored_shortest: false,
        progress: solving.progress(),
        figures: None,
        explanation: Explanation::default(),
        needless: Vec::new(),
        frames: Vec::new(),
    };
    match outcome {
        Outcome::GaveUp(_) => return Ok(answer),
        Outcome::Unsolvable => answer.explanation = rule_set.explain(level, &puzzle, &budget()),
        Outcome::Solved(moves) => {
            let letters = String::from_iter(&moves);
            follow(&puzzle, &letters, |before, letter, after| {
                answer.spelling.push(rule_set.spell(before, letter, after))
            });
            let is_shortest =
                |own: &str| own.chars().count() == moves.len() && winning_moves(&puzzle, own).is_some();
            answer.is_stored_shortest = level.solution().is_some_and(is_shortest);
            if question.needless {
                answer.needless =
                    needless(rule_set, level, &letters, &budget().with_memory(MEMORY_FOR_REMARKS));
            }
            if question.frames {
                answer.frames = frames(rule_set, level, &puzzle, &letters);
            }
        }
    }
    if question.figures {
        answer.figures = explore(&puzzle, &budget()).ok().map(|all| all.figures);
    }
    Ok(answer)
}

/// All the searches share the one budget. A piece that could not be decided is left out.
fn needless<S: RuleSet>(rule_set: &S, view: &Level, shortest: &str, budget: &Budget) -> Vec<String> {
    let Some(level) = payload::to_owned(view) else { return Vec::new() };
    // `None` if the rules refuse what is left.
    let plays_alike = |take_out: &dyn Fn(&mut levels_text::Level)| {
        budget.check_time().ok()?;
        let mut rest = level.clone();
        take_out(&mut rest);
        let rest = rule_set.load(&Level::from_payload(&payload::encode(&rest))).ok()?;
        let is_as_long = |count| count == shortest.chars().count();
        let still_wins = winning_moves(&rest, shortest).is_some_and(|moves| is_as_long(moves.len()));
        Some(
            still_wins
                && matches!(rest.search(&rest.start(), budget), Outcome::Solved(moves) if is_as_long(moves.len())),
        )
    };
    let without = |places: &BTreeSet<usize>| {
        plays_alike(&|rest| places.iter().rev().for_each(|&at| drop(rest.entities.remove(at))))
    };
    let pieces = (0..level.entities.len()).filter(|&at| rule_set.is_piece(&level.entities[at].kind));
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

fn frames<S: RuleSet>(rule_set: &S, level: &Level, puzzle: &S::Puzzle, letters: &str) -> Vec<Frame> {
    const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
    let is_move = |word: &&str| puzzle.moves().iter().any(|&how| word.starts_with(how.into()));
    let words = if DIRECTIONS.iter().all(is_move) { &DIRECTIONS[..] } else { &[] };
    let Some(rows) = rule_set.show(level, puzzle, &puzzle.start()) else { return Vec::new() };
    let most = MOST_SHOWN / rows.iter().map(String::len).sum::<usize>().max(1);
    let mut frames = vec![Frame { caption: "start".to_owned(), rows }];
    follow(puzzle, &String::from_iter(letters.chars().take(most)), |_, letter, after| {
        let word = words
            .iter()
            .find(|word| word.starts_with(letter))
            .map_or(letter.to_string(), |&it| it.to_owned());
        let rows = rule_set.show(level, puzzle, after).unwrap_or_default();
        frames.push(Frame { caption: format!("{} {word}", frames.len()), rows });
    });
    frames
}
