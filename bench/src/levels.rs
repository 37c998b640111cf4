//! How building scales with the number of levels, and how far the solver gets.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{duration, heading, medians, output, peak_memory, ratio, row, time};
use crate::workshop::Workshop;

pub fn scaling(workshop: &Workshop) -> Result<()> {
    let command = |count: usize| {
        let sources = workshop.empty_folder(&format!("levels-{count}"))?;
        let mut random = fastrand::Rng::with_seed(1);
        fs::write(
            sources.join("all.lvl"),
            (0..count).map(|number| level(number, &mut random)).collect::<String>(),
        )?;
        Ok::<_, anyhow::Error>(workshop.build_command(&sources, &["--force"]))
    };
    let (mut few, mut many) = (command(10_000)?, command(100_000)?);
    let times = medians(7, [&mut || workshop.time_fresh(&mut few), &mut || workshop.time_fresh(&mut many)])?;
    let peaks = [peak_memory(&few)?, peak_memory(&many)?];
    heading(&["ten-by-ten levels", "10,000", "100,000", "ratio"]);
    row("time", &[duration(times[0]), duration(times[1]), ratio(times[1], times[0])]);
    row(
        "peak memory",
        &[format!("{:.0} MB", peaks[0]), format!("{:.0} MB", peaks[1]), ratio(peaks[1], peaks[0])],
    );
    Ok(())
}

fn level(number: usize, random: &mut fastrand::Rng) -> String {
    let mut inside: Vec<char> = format!("1GSSRDp##WWWWWW{}", ".".repeat(49)).chars().collect();
    random.shuffle(&mut inside);
    let rows: String = inside.chunks(8).map(|row| format!("W{}W\n", String::from_iter(row))).collect();
    format!("[level n{number}]\ntitle: Level {number}\ngrid:\nWWWWWWWWWW\n{rows}WWWWWWWWWW\n\n")
}

pub fn solver(workshop: &Workshop, microban: Option<&Path>) -> Result<()> {
    let Some(microban) = microban else {
        println!("Skipped: give the collection with `--microban FILE`.");
        return Ok(());
    };
    let mut results: Vec<serde_json::Value> = Vec::new();
    let seconds = time(|| {
        results = serde_json::from_slice(&output(workshop.packer("solve", microban).args([
            "--json",
            "--time-limit",
            "10",
        ]))?)?;
        Ok(())
    })?;
    let unsolved: Vec<String> = (1..)
        .zip(&results)
        .filter(|(_, it)| it["status"] != "solved")
        .map(|(at, _)| at.to_string())
        .collect();
    heading(&["collection", "levels", "solved within 10 s each", "gave up on", "time in all"]);
    row(
        "Microban",
        &[
            results.len().to_string(),
            (results.len() - unsolved.len()).to_string(),
            unsolved.join(", "),
            duration(seconds),
        ],
    );
    Ok(())
}
