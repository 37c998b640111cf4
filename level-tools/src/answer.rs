//! All that searching can tell an author of one level.

use std::sync::atomic::AtomicBool;

use pack_runtime::Level;
use serde::{Deserialize, Serialize};

use crate::replay::{follow, winning_moves};
use crate::{
    Budget, Explanation, Figures, Limit, Limits, Outcome, Problem, RuleSet, Rules, SearchProgress, explore,
};

/// Past this many bytes in all the steps together, only the first are drawn.
const MOST_SHOWN: usize = 1 << 24;

/// What is wanted besides a shortest solution.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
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

impl Question {
    /// Asks only for a shortest solution.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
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
    pub progress: SearchProgress,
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

impl Answer {
    pub(crate) fn new(outcome: Outcome<char>) -> Self {
        Self {
            outcome,
            spelling: String::new(),
            is_stored_shortest: false,
            progress: SearchProgress::default(),
            figures: None,
            explanation: Explanation::default(),
            needless: Vec::new(),
            frames: Vec::new(),
        }
    }
}

/// All but the pieces that aren't needed. `on_search` is called as each search starts its clock.
pub(crate) fn find<S: RuleSet>(
    rule_set: &S,
    level: &Level,
    question: Question,
    cancel: &AtomicBool,
    on_search: &mut dyn FnMut(),
) -> Result<Answer, Vec<Problem>> {
    let puzzle = rule_set.load(level)?;
    let mut budget = || {
        on_search();
        Budget::start(question.limits, cancel)
    };
    let solving = budget();
    let outcome = puzzle.search(&puzzle.start(), &solving).map(Into::into);
    let mut answer = Answer { progress: solving.progress(), ..Answer::new(outcome.clone()) };
    match outcome {
        Outcome::GaveUp(_) => return Ok(answer),
        Outcome::Unsolvable => answer.explanation = rule_set.explain(level, &puzzle, &budget()),
        Outcome::Solved(moves) => {
            let letters = String::from_iter(&moves);
            if winning_moves(&puzzle, &letters).is_none() {
                return Ok(Answer::new(Outcome::GaveUp(Limit::Unsteady)));
            }
            follow(&puzzle, &letters, |before, letter, after| {
                answer.spelling.push(rule_set.spell(before, letter, after))
            });
            let is_shortest =
                |own: &str| own.chars().count() == moves.len() && winning_moves(&puzzle, own).is_some();
            answer.is_stored_shortest = level.solution().is_some_and(is_shortest);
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
