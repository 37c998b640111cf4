//! The `packer` program.

mod args;
mod commands;
mod terminal;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use args::{Command, Job, PackArgs, SaveCommand, Sources};
use clap::{CommandFactory, Parser};
use terminal::Progress;

use crate::build::{Build, Options, Summary};
use crate::diagnostic::{Diagnostic, Result};
use crate::inspect::lookup::PackFile;
use crate::inspect::said::Said;
use crate::inspect::{cat, diff, export, list, lookup, render, report, verify};
use crate::source::walk::Links;
use crate::watch::{WatchEvent, watch};

/// What shells report for a program ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    silence_contained_panics();
    match run(Command::parse()) {
        Ok(Said { results, diagnostics }) => {
            let has_errors = diagnostics.iter().any(Diagnostic::is_error);
            // Whichever matters more comes last, where it is seen.
            let (before, after) = diagnostics.split_at(if has_errors { 0 } else { diagnostics.len() });
            terminal::show(before);
            let is_printed = terminal::print(&results);
            terminal::show(after);
            ExitCode::from(u8::from(has_errors || !is_printed))
        }
        Err(error) => {
            terminal::show(error.diagnostics());
            ExitCode::from(if error.is_cancelled() { INTERRUPTED } else { 1 })
        }
    }
}

fn run(command: Command) -> Result<Said> {
    match command {
        Command::Build { job, force, base, no_profile: has_no_profile, depfile, small, max_size, strict } => {
            let max_size = max_size.map(|size| size.as_u64());
            let options = Options {
                force,
                base,
                has_no_profile,
                depfile,
                max_size,
                is_small: small,
                is_strict: strict,
                ..job_options(&job)
            };
            let build = Build(options);
            summarised(
                build,
                &job.sources,
                |build| build.write(&job.output),
                |summary| {
                    Vec::from_iter([summary.sentence(&job.output)].into_iter().chain(summary.note_on_size()))
                        .join("\n")
                },
            )
        }
        Command::Check { sources, json, short, strict } => {
            let outcome = commands::check(Options { is_strict: strict, ..options(&sources) }, |build| {
                summarised(build, &sources, Build::check, |summary| {
                    format!("{} is ok: {summary}", sources.folder.display())
                })
            });
            commands::present_check(outcome, sources.quiet, json, short)
        }
        Command::Watch(job) => {
            let mut listener = |event: WatchEvent| match event {
                WatchEvent::Result(_) if job.sources.quiet => {}
                WatchEvent::Result(line) => drop(terminal::print(&format!("{line}\n"))),
                WatchEvent::Diagnostics(diagnostics) => terminal::show(diagnostics),
            };
            watch(&job_options(&job), &job.output, &mut listener).map(|()| Said::default())
        }
        Command::List { pack, json } => list::list(&open(pack)?.0, json).map(Said::from),
        Command::Cat { pack, name, stored } => {
            let (pack, file) = open(pack)?;
            let mut out = std::io::BufWriter::new(std::io::stdout().lock());
            cat::cat(&pack, &file.path, &name, stored, &mut out).map(|()| Said::default())
        }
        Command::Render { pack, name, text, width, output, scale, force, allow_run } => {
            let options = Options { allow_run, cancel: allow_run.then(interrupt_flag), ..Options::default() };
            let subject = render::Subject { name: name.as_deref(), text: text.as_deref(), width };
            render::render(&pack.into(), subject, &options, &output, scale, force)
        }
        Command::Verify(pack) => open(pack).and_then(|(pack, file)| verify::verify(&pack, &file.path)),
        Command::Extract { pack, output, names, force, as_sources } => {
            let (pack, file) = open(pack)?;
            let extract = if as_sources { export::extract_sources } else { export::extract };
            extract(&pack, &file, &output, &names, force)
        }
        Command::Diff { old, new, json } => diff::diff(&old, &new, json).map(Said::from),
        Command::Solve(solve) => commands::solve(&solve, interrupt_flag()),
        Command::Convert { from, to, force } => commands::convert(&from, &to, force),
        Command::Report { pack, output, budget } => {
            let (pack, file) = open(pack)?;
            report::report(&pack, &file, &output, budget).map(Said::from)
        }
        Command::Save(SaveCommand::Dump { file }) => commands::dump_save(&file).map(Said::from),
        Command::Save(SaveCommand::Write { dump, like, output }) => {
            commands::write_save(&dump, &like, &output).map(Said::from)
        }
        Command::Save(SaveCommand::Verify { file }) => commands::verify_save(&file).map(Said::from),
        Command::Init { folder, rules } => commands::init(&folder, rules).map(Said::from),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "packer", &mut script);
            Ok(String::from_utf8_lossy(&script).into_owned().into())
        }
    }
}

fn open(arguments: PackArgs) -> Result<(pack_runtime::Stack, PackFile)> {
    let file = arguments.into();
    Ok((lookup::open(&file)?, file))
}

/// A decoder's panic becomes an error that names the file, so its trace would only mislead.
fn silence_contained_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::import::contain::is_active() {
            report(panic);
        }
    }));
}

fn job_options(job: &Job) -> Options {
    Options { emit_rust: job.emit_rust.clone(), emit_keys: job.emit_keys.clone(), ..options(&job.sources) }
}

fn options(sources: &Sources) -> Options {
    Options {
        source: sources.folder.clone(),
        profile: sources.profile.clone(),
        mounts: sources.mount.clone(),
        jobs: sources.threads.count(),
        // An empty variable is the usual way to turn one off.
        cache: sources.cache.as_ref().filter(|folder| !folder.is_empty()).map(Into::into),
        cache_size: sources.cache_size.map(|size| size.as_u64()),
        allow_run: sources.allow_run,
        links: if sources.allow_links { Links::Anywhere } else { Links::Inside },
        cancel: Some(interrupt_flag()),
        on_waiting: Some(terminal::say_waiting),
        ..Options::default()
    }
}

fn summarised(
    build: Build,
    sources: &Sources,
    work: impl FnOnce(&Build) -> Result<Summary>,
    sentence: impl FnOnce(&Summary) -> String,
) -> Result<Said> {
    let bar = Progress::new(sources.quiet);
    let summary = work(&build.on_progress(bar.listener()));
    bar.clear();
    let summary = summary?;
    let results = if sources.quiet { String::new() } else { sentence(&summary) + "\n" };
    Ok(Said { results, diagnostics: summary.warnings().to_vec() })
}

/// Set by Ctrl-C or a request to terminate. A second one ends the program, which is safe too.
fn interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let shared = Arc::clone(&flag);
    let _ = ctrlc::set_handler(move || {
        if shared.swap(true, Relaxed) {
            // Two may come together, as from `timeout`, and the programs that we started must be stopped first.
            std::thread::sleep(std::time::Duration::from_millis(300));
            std::process::exit(INTERRUPTED.into());
        }
    });
    flag
}
