//! Timing, and printing what was timed.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// Seconds, not counting the drop of the result: a game keeps what it opens.
pub fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let started = Instant::now();
    let _kept = black_box(work()?);
    Ok(started.elapsed().as_secs_f64())
}

/// Each contender's median. They take turns, so that a slow spell of the machine hits them alike.
pub fn medians<const N: usize>(
    rounds: usize,
    mut contenders: [&mut dyn FnMut() -> Result<f64>; N],
) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            samples.push(contender()?);
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    }))
}

/// Standard output, if the program succeeds.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// Peak resident memory in MB, by GNU time.
pub fn peak_memory(command: &Command) -> Result<f64> {
    let output =
        Command::new("time").args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).output();
    let output = output.context("cannot run GNU time; install Debian's `time`")?;
    ensure!(output.status.success(), "{command:?} failed");
    let kibibytes: f64 = String::from_utf8(output.stderr)?.lines().last().context("no figure")?.parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}

/// Seconds in the program and in the system on its behalf, by Bash's `time`.
pub fn processor_time(command: &Command) -> Result<f64> {
    let mut timed = Command::new("bash");
    timed.args(["-c", "TIMEFORMAT='%3U %3S'; { time \"$@\" >/dev/null 2>&1; } 2>&1", "bash"]);
    let figures = String::from_utf8(output(timed.arg(command.get_program()).args(command.get_args()))?)?;
    Ok(figures.split_whitespace().map(str::parse::<f64>).sum::<Result<_, _>>()?)
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}

pub fn ratio(larger: f64, smaller: f64) -> String {
    format!("{}×", figure(larger / smaller))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", figure(bytes as f64 / 1e6))
}

fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(label: &str, cells: &[String]) {
    println!("| {label} | {} |", cells.join(" | "));
}
