//! Shortest solutions, and proof of `par`.

use std::fmt::Write;
use std::path::PathBuf;

use levels_text::Diagnostic as Finding;
use puzzle_rules::{Limit, Limits, Outcome, Puzzle, Rules, Subject};
use serde_json::json;

use super::level_input;
use super::said::{Said, json_text};
use crate::diagnostic::{Error, Result, counted, printable};
use crate::import::levels::LevelFile;
use crate::workers::{ProgressListener, Workers};

pub struct SolveOptions {
    pub limits: Limits,
    pub jobs: usize,
    pub as_json: bool,
    /// Makes giving up an error.
    pub is_strict: bool,
    pub progress: Option<ProgressListener>,
}

struct Task<'a> {
    file: &'a LevelFile,
    position: usize,
    puzzle: Puzzle,
}

pub fn solve(paths: &[PathBuf], options: SolveOptions) -> Result<Said> {
    let (mut inputs, mut diagnostics) = (Vec::new(), Vec::new());
    for path in paths {
        let mut input = level_input::read(path)?;
        // A stale solution or par is what the author has come here to mend.
        let encoded = input
            .parsed
            .encode_and_check(&input.name, |subject| !matches!(subject, Subject::Solution | Subject::Par));
        diagnostics.append(&mut input.parsed.diagnostics);
        inputs.push((input.parsed, encoded));
    }
    let mut diagnostics = Error::unless_only_warnings(diagnostics)?;
    let mut tasks = Vec::new();
    for (file, encoded) in &inputs {
        for (position, (_, level)) in encoded.iter().enumerate() {
            let puzzle = Puzzle::new(&level.view()).map_err(|problem| {
                file.about(
                    &file.levels[position],
                    Subject::Level,
                    Finding::error(problem.message).help(problem.help),
                )
            })?;
            tasks.push(Task { file, position, puzzle });
        }
    }

    let workers = Workers::new(options.jobs, None, options.progress.clone())?;
    // Rising weights start the last levels first, which in most collections are the slowest.
    let weights: Vec<u64> = (0..tasks.len() as u64).map(|at| tasks.len() as u64 * 8 + at).collect();
    let outcomes = workers.run("solving", &weights, |(), batch| {
        tasks[batch].iter().map(|it| it.puzzle.solve(options.limits)).collect()
    })?;

    let (mut text, mut rows) = (String::new(), Vec::new());
    for (task, outcome) in tasks.iter().zip(&outcomes) {
        let parsed = &task.file.levels[task.position];
        let (status, solution) = match outcome {
            Outcome::Solved(moves) => ("solved", Some(task.puzzle.notation(moves))),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::GaveUp(_) => ("gave_up", None),
        };
        let (level, moves) = (&parsed.level, solution.as_ref().map(String::len));
        let result = solution
            .as_ref()
            .map_or(status.replace('_', " "), |it| format!("{}  {it}", counted(it.len(), "move")));
        let label = if level.rules == levels_text::Rules::Sokoban { &level.title } else { &level.id };
        let _ = writeln!(text, "{:<24} {result}", printable(label));
        rows.push(
            json!({"id": level.id, "status": status, "moves": moves, "solution": solution, "par": level.par}),
        );
        let finding = judge(outcome, label, level.par, options.is_strict);
        diagnostics.extend(finding.map(|(subject, finding)| task.file.about(parsed, subject, finding)));
    }
    let solved = outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Solved(_))).count();
    let _ = writeln!(text, "solved {solved} of {}", counted(outcomes.len(), "level"));
    Ok(Said { results: if options.as_json { json_text(&rows.into()) } else { text }, diagnostics })
}

fn judge<Move>(
    outcome: &Outcome<Move>,
    label: &str,
    par: Option<u32>,
    is_strict: bool,
) -> Option<(Subject, Finding)> {
    match outcome {
        Outcome::Solved(moves) => {
            let (par, least) = (par.filter(|&par| par as usize != moves.len())?, moves.len());
            let error = Finding::error(format!(
                "par is {par}, but the shortest solution of `{label}` has {}",
                counted(least, "move")
            ));
            Some((Subject::Par, error.help(format!("write `par: {least}`"))))
        }
        Outcome::Unsolvable => {
            let error = Finding::error(format!("level `{label}` is unsolvable"));
            Some((
                Subject::Level,
                error.help("every position that can be reached was tried; change the grid"),
            ))
        }
        Outcome::GaveUp(limit) => {
            let limit = if *limit == Limit::Time { "time" } else { "memory" };
            let message =
                format!("gave up on level `{label}` at the {limit} limit, so it may or may not be solvable");
            let finding = if is_strict { Finding::error(message) } else { Finding::warning(message) };
            Some((Subject::Level, finding.help(format!("raise `--{limit}-limit`"))))
        }
    }
}
