//! Shortest solutions, proof of `par`, and what else a search can tell an author.

mod answer;
mod inputs;
mod picture;
mod report;
mod rewrite;

use std::sync::Arc;

use answer::Answer;
use inputs::Input;
use puzzle_rules::{Limits, Outcome};

use crate::cli::args::Solve;
use crate::cli::terminal::Progress;
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::inspect::said::{Said, json_text};
use crate::workers::Workers;

pub fn solve(options: &Solve) -> Result<Said> {
    let mut diagnostics = Vec::new();
    let inputs = inputs::gather(&options.files, &mut diagnostics);
    let mut answers = search(&inputs, options)?.into_iter();

    let (mut text, mut rows, mut solved) = (String::new(), Vec::new(), 0);
    for input in &inputs {
        let answers: Vec<Answer> = answers.by_ref().take(input.tasks.len()).collect();
        let written = options.write.then(|| rewrite::store(input, &answers));
        let is_written = matches!(written, Some(Ok(_)));
        for (task, answer) in input.tasks.iter().zip(&answers) {
            let report = report::Report { input, task, answer, options };
            text += &report.text();
            rows.push(report.json());
            diagnostics.extend(report.findings(is_written));
            solved += usize::from(matches!(answer.outcome, Outcome::Solved(_)));
        }
        match written {
            Some(Ok(count @ 1..)) => {
                text += &format!("wrote {} to {}\n", counted(count, "solution"), input.path().display());
            }
            Some(Err(failure)) => diagnostics.push(failure),
            Some(Ok(0)) | None => {}
        }
    }
    if !rows.is_empty() {
        text += &format!("solved {solved} of {}\n", counted(rows.len(), "level"));
    }
    // Two levels named in one file would each bring that file's mistakes.
    diagnostics.dedup_by(|a: &mut Diagnostic, b| a == b);
    Ok(Said { results: if options.json { json_text(&rows.into()) } else { text }, diagnostics })
}

fn search(inputs: &[Input], options: &Solve) -> Result<Vec<Answer>> {
    let memory = (options.memory_limit as usize).saturating_mul(1 << 20);
    let limits = Limits::default().with_time(options.time_limit).with_memory(memory);
    let tasks: Vec<_> = inputs.iter().flat_map(|input| &input.tasks).collect();
    let bar = Progress::new(false);
    let workers = Workers::new(options.threads.count(), None, Some(Arc::new(bar.listener())))?;
    // Rising weights start the last levels first, which in most collections are the slowest.
    let weights: Vec<u64> = (0..tasks.len() as u64).map(|at| tasks.len() as u64 * 8 + at).collect();
    let answers = workers.run("solving", &weights, |(), batch| {
        tasks[batch].iter().map(|task| Answer::find(task, limits, memory, options.stats)).collect()
    });
    bar.clear();
    answers
}
