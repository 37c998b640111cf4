//! Shortest solutions, proof of `par`, and what else a search can tell an author.

mod inputs;
mod picture;
mod report;
mod rewrite;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use inputs::{Input, Task};
use level_tools::{Answer, Limits, Outcome, Problem, Question};

use crate::cli::args::Solve;
use crate::cli::terminal::Progress;
use crate::diagnostic::{Diagnostic, Error, Result, counted};
use crate::inspect::said::{Said, json_text};
use crate::workers::Workers;

pub fn solve(options: &Solve, cancel: Arc<AtomicBool>) -> Result<Said> {
    let memory = (options.memory_limit as usize).saturating_mul(1 << 20);
    let limits = Limits::default().with_time(options.time_limit).with_memory(memory);
    let mut diagnostics = Vec::new();
    let mounted = crate::build::mount_all(pack_runtime::Stack::new(), &options.mount)?;
    let inputs = inputs::gather(
        &options.files,
        mounted.packs().first(),
        limits,
        options.allow_run.then_some(&cancel),
        &mut diagnostics,
    );
    let answers = search(&inputs, options, limits, &cancel);
    let mut answers = answers
        .map_err(|error| if error.is_cancelled() { Error::cancelled_because("interrupted") } else { error })?
        .into_iter();
    let (mut text, mut rows, mut solved) = (String::new(), Vec::new(), 0);
    for input in &inputs {
        let mut found = Vec::new();
        for (task, answer) in input.tasks.iter().zip(answers.by_ref()) {
            let about = |problem| input.file.about_problem(&input.file.levels[task.position], problem);
            match answer {
                Ok(answer) => found.push((task, answer)),
                Err(problems) => diagnostics.extend(problems.into_iter().map(about)),
            }
        }
        let written = options.write.then(|| rewrite::store(input, &found));
        let is_written = matches!(written, Some(Ok(_)));
        for (task, answer) in &found {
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

fn search(
    inputs: &[Input],
    options: &Solve,
    limits: Limits,
    cancel: &Arc<AtomicBool>,
) -> Result<Vec<Result<Answer, Vec<Problem>>>> {
    let mut question = Question::new(limits);
    (question.figures, question.frames, question.needless) = (options.stats, options.show, true);
    let tasks: Vec<_> =
        inputs.iter().flat_map(|input| input.tasks.iter().map(move |task| (input, task))).collect();
    let solve = |(input, task): &(&Input, &Task)| input.rule_sets.solve(&task.level.view(), question, cancel);
    let bar = Progress::new(false);
    let workers =
        Workers::new(options.threads.count(), Some(Arc::clone(cancel)), Some(Arc::new(bar.listener())))?;
    // Rising weights start the last levels first, which in most collections are the slowest.
    let weights: Vec<u64> = (0..tasks.len() as u64).map(|at| tasks.len() as u64 * 8 + at).collect();
    let answers = workers.run("solving", &weights, |(), batch| tasks[batch].iter().map(solve).collect());
    bar.clear();
    answers
}
