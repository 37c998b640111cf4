//! One level's answer, as text, as JSON and as errors.

use std::fmt::Write;

use levels_text::{Diagnostic as Finding, ParsedLevel};
use puzzle_rules::{Exploration, Limit, Obstacle, Outcome, Part, Subject};
use serde_json::{Value, json};

use super::answer::Answer;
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
        let (level, puzzle) = (self.task.level.view(), &self.task.puzzle);
        let result = match &self.answer.outcome {
            Outcome::Solved(moves) => format!("{}  {}", counted(moves.len(), "move"), puzzle.notation(moves)),
            Outcome::Unsolvable => "unsolvable".to_owned(),
            Outcome::GaveUp(_) => "gave up".to_owned(),
        };
        let mut text = format!("{:<24} {result}\n", printable(self.label()));
        let figures = self.options.stats.then(|| figures(self.answer.explored.as_ref()));
        for line in figures.into_iter().chain(self.notes()) {
            let _ = writeln!(text, "  {}", printable(&line));
        }
        match (&self.answer.outcome, &self.answer.explored) {
            (Outcome::Solved(moves), _) if self.options.show => text + &picture::steps(&level, puzzle, moves),
            (Outcome::Unsolvable, Some(explored)) => text + &picture::reach(&level, puzzle, explored),
            _ => text,
        }
    }

    pub fn json(&self) -> Value {
        let (status, solution) = match &self.answer.outcome {
            Outcome::Solved(moves) => ("solved", Some(self.task.puzzle.notation(moves))),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::GaveUp(_) => ("gave_up", None),
        };
        let (level, moves) = (&self.parsed().level, solution.as_ref().map(String::len));
        let mut row =
            json!({"id": level.id, "status": status, "moves": moves, "solution": solution, "par": level.par});
        if self.options.stats {
            let explored = self.answer.explored.as_ref();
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
                let cause = self.answer.obstacles.first().map(|it| format!(": {}", self.obstacle(*it)));
                let error =
                    Finding::error(format!("level `{label}` is unsolvable{}", cause.unwrap_or_default()));
                let help = "every position that can be reached was tried; change the grid";
                return vec![about(Subject::Level, error.help(help))];
            }
            Outcome::GaveUp(limit) => {
                let limit = if *limit == Limit::Time { "time" } else { "memory" };
                let message = format!(
                    "gave up on level `{label}` at the {limit} limit, so it may or may not be solvable"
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
        if level.rules == levels_text::Rules::Sokoban { &level.title } else { &level.id }
    }

    fn notes(&self) -> Vec<String> {
        let Answer { obstacles, needless, .. } = self.answer;
        let all =
            obstacles.iter().map(|&it| self.obstacle(it)).chain(needless.iter().map(|&it| self.needless(it)));
        let more = (obstacles.len() + needless.len()).checked_sub(MOST_NOTES).filter(|&more| more > 0);
        all.take(MOST_NOTES).chain(more.map(|more| format!("and {more} more"))).collect()
    }

    fn obstacle(&self, obstacle: Obstacle) -> String {
        let level = self.task.level.view();
        let door = level.entities().find(|it| it.kind() == "door" && (it.x(), it.y()) == obstacle.cell());
        match (obstacle, door.and_then(|door| door.id())) {
            (Obstacle::DoorNeverOpens(x, y), Some(id)) => format!("the door `{id}` at {x},{y} never opens"),
            _ => obstacle.to_string(),
        }
    }

    fn needless(&self, part: Part) -> String {
        let level = &self.parsed().level;
        let what = match part {
            Part::Entity(at) => format!("{} at {}", level.entities[at].kind, level.entities[at].cell),
            Part::Rope(at) => format!("rope from {}", level.ropes[at][0]),
            _ => "piece".to_owned(),
        };
        format!("the {what} is not needed")
    }
}

fn figures(explored: Option<&Exploration>) -> String {
    let Some(&Exploration { states, dead_ends, shortest_solutions, .. }) = explored else {
        return "too many states to count within the limits".to_owned();
    };
    let solutions = match usize::try_from(shortest_solutions) {
        Ok(count) if count < usize::MAX => counted(count, "shortest solution"),
        _ => format!("at least {shortest_solutions} shortest solutions"),
    };
    format!(
        "{solutions}, {}, {}% dead ends",
        counted(states, "state"),
        dead_ends as u64 * 100 / states as u64
    )
}
