//! One level's answer, as text, as JSON and as errors.

use std::fmt::Write;

use level_tools::files::LevelForm;
use level_tools::{Answer, Figures, Limit, Outcome, Subject};
use levels_text::{Diagnostic as Finding, ParsedLevel};
use serde_json::{Value, json};

use super::inputs::{Input, Task};
use super::picture;
use crate::cli::args::Solve;
use crate::diagnostic::{Diagnostic, counted, printable};

const MOST_NOTES: usize = 12;

pub struct Report<'a> {
    pub input: &'a Input,
    pub task: &'a Task,
    pub answer: &'a Answer,
    pub options: &'a Solve,
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let result = match &self.answer.outcome {
            Outcome::Solved(moves) => {
                format!("{}  {}", counted(moves.len(), "move"), printable(&self.answer.spelling))
            }
            Outcome::Unsolvable => "unsolvable".to_owned(),
            Outcome::GaveUp(_) => "gave up".to_owned(),
        };
        let mut text = format!("{:<24} {result}\n", printable(self.label()));
        let figures = self.options.stats.then(|| figures(self.answer.figures));
        for line in figures.into_iter().chain(self.notes()).chain(self.answer.explanation.picture.clone()) {
            let _ = writeln!(text, "  {}", printable(line.trim_end()));
        }
        match &self.answer.outcome {
            Outcome::Solved(moves) if self.options.show => {
                text + &picture::steps(&self.answer.frames, moves.len())
            }
            _ => text,
        }
    }

    pub fn json(&self) -> Value {
        let (status, solution) = match &self.answer.outcome {
            Outcome::Solved(_) => ("solved", Some(&self.answer.spelling)),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::GaveUp(_) => ("gave_up", None),
        };
        let (level, moves) = (&self.parsed().level, solution.map(|it| it.chars().count()));
        let mut row =
            json!({"id": level.id, "status": status, "moves": moves, "solution": solution, "par": level.par});
        if status == "gave_up" {
            row["positions_tried"] = self.answer.progress.states.into();
            row["fewest_moves"] = self.answer.progress.fewest_moves.into();
        }
        if self.options.stats {
            let explored = self.answer.figures;
            row["shortest_solutions"] = explored.map(|it| it.shortest_solutions).into();
            row["states"] = explored.map(|it| it.states).into();
            row["dead_ends"] = explored.map(|it| it.dead_ends).into();
        }
        if let notes @ [_, ..] = &*self.notes() {
            row["notes"] = notes.into();
        }
        row
    }

    /// Once an answer `is_written`, the old one is no mistake any more.
    pub fn findings(&self, is_written: bool) -> Vec<Diagnostic> {
        let (label, parsed) = (self.label(), self.parsed());
        let about = |subject, finding| self.input.file.about(parsed, subject, finding);
        let verdict = match &self.answer.outcome {
            Outcome::Solved(_) if is_written => return Vec::new(),
            Outcome::Solved(moves) => {
                parsed.level.par.filter(|&par| par as usize != moves.len()).map(|par| {
                    let least = counted(moves.len(), "move");
                    let error = Finding::error(format!(
                        "par is {par}, but the shortest solution of `{label}` has {least}"
                    ));
                    about(
                        Subject::Par,
                        error.help(format!("write `par: {}`, or run `packer solve --write`", moves.len())),
                    )
                })
            }
            Outcome::Unsolvable => {
                let cause = self.answer.explanation.causes.first().map(|it| format!(": {it}"));
                let error =
                    Finding::error(format!("level `{label}` is unsolvable{}", cause.unwrap_or_default()));
                let help = "every position that can be reached was tried; change the grid";
                return vec![about(Subject::Level, error.help(help))];
            }
            Outcome::GaveUp(limit) => {
                let limit = if *limit == Limit::Time { "time" } else { "memory" };
                let message = format!(
                    "gave up on level `{label}` at the {limit} limit, {}; it may or may not be solvable",
                    self.answer.progress
                );
                let finding =
                    if self.options.strict { Finding::error(message) } else { Finding::warning(message) };
                Some(about(Subject::Level, finding.help(format!("raise `--{limit}-limit`"))))
            }
        };
        verdict.into_iter().chain(self.task.outdated.clone()).collect()
    }

    fn parsed(&self) -> &ParsedLevel {
        &self.input.file.levels[self.task.position]
    }

    fn label(&self) -> &str {
        let level = &self.parsed().level;
        if self.input.file.form == LevelForm::Sokoban { &level.title } else { &level.id }
    }

    fn notes(&self) -> Vec<String> {
        let (causes, needless) = (&self.answer.explanation.causes, &self.answer.needless);
        let all = causes.iter().cloned().chain(needless.iter().map(|it| format!("the {it} is not needed")));
        let more = (causes.len() + needless.len()).checked_sub(MOST_NOTES).filter(|&more| more > 0);
        all.take(MOST_NOTES).chain(more.map(|more| format!("and {more} more"))).collect()
    }
}

fn figures(explored: Option<Figures>) -> String {
    let Some(Figures { states, dead_ends, shortest_solutions, .. }) = explored else {
        return "too many states to count within the limits".to_owned();
    };
    let solutions = match usize::try_from(shortest_solutions) {
        Ok(count) if count < usize::MAX => counted(count, "shortest solution"),
        _ => format!("at least {shortest_solutions} shortest solutions"),
    };
    format!(
        "{solutions}, {}, {}% dead ends",
        counted(states, "state"),
        dead_ends as u64 * 100 / states.max(1) as u64
    )
}
