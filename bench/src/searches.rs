//! The general search beside `pathfinding`'s, on two puzzles whose every state it must visit.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use level_tools::{Limits, Outcome, Rules};

use crate::measure::{heading, medians, output, peak_memory, ratio, row, time};
use crate::workshop::{Workshop, tool};

/// Eleven discs on four pegs, with two bits for each disc's peg. Nothing wins. `tools/searches.c` has the same.
struct Hanoi;

/// Nine tiles in a box of 5 × 2, with four bits for each place, and above them the gap's place. Nothing wins.
struct Tiles;

impl Rules for Hanoi {
    type State = u32;
    type Move = u8;

    /// Each is a peg to take from, times four, and one to put on.
    fn moves(&self) -> &[u8] {
        &[1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14]
    }

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, &pegs: &u32, how: u8) -> Option<u32> {
        const DISCS: u32 = 0x15_5555;
        let (from, to) = (u32::from(how >> 2), u32::from(how & 3));
        let top = |peg: u32| {
            let others = pegs ^ (peg * DISCS);
            (!(others | others >> 1) & DISCS | 1 << 31).trailing_zeros()
        };
        (top(from) < top(to)).then(|| pegs ^ (from ^ to) << top(from))
    }

    fn is_won(&self, &pegs: &u32) -> bool {
        pegs == u32::MAX
    }
}

impl Rules for Tiles {
    type State = u64;
    type Move = i8;

    fn moves(&self) -> &[i8] {
        &[-5, 5, -1, 1]
    }

    fn start(&self) -> u64 {
        0x98_7654_3210
    }

    fn step(&self, &tiles: &u64, how: i8) -> Option<u64> {
        let gap = (tiles >> 40) as i8;
        let other = Some(gap + how)
            .filter(|other| (0..10).contains(other) && (how.abs() == 5 || other / 5 == gap / 5))?;
        let tile = tiles >> (4 * other) & 15;
        Some((tiles & 0xff_ffff_ffff ^ tile << (4 * other) ^ tile << (4 * gap)) | (other as u64) << 40)
    }

    fn is_won(&self, &tiles: &u64) -> bool {
        tiles == u64::MAX
    }
}

/// One contender, in a process of its own so that its memory can be measured.
pub fn run_alone(puzzle: &str, searcher: &str) -> Result<()> {
    fn search(rules: &impl Rules<State: Copy>, searcher: &str) -> bool {
        let next = |&state: &_| rules.moves().iter().filter_map(move |&how| rules.step(&state, how));
        match searcher {
            "pathfinding" => {
                pathfinding::prelude::bfs(&rules.start(), next, |state| rules.is_won(state)).is_none()
            }
            _ => matches!(rules.solve(Limits::default().with_time(Duration::MAX)), Outcome::Unsolvable),
        }
    }
    ensure!(
        if puzzle == "hanoi" { search(&Hanoi, searcher) } else { search(&Tiles, searcher) },
        "it stopped early"
    );
    Ok(())
}

pub fn run(workshop: &Workshop) -> Result<()> {
    let sources = workshop.empty_folder("sources")?;
    fs::write(sources.join("any.lvl"), "rules: none\n#")?;
    workshop.build(&sources)?;
    let in_c = compile_c(workshop)?;
    heading(&["puzzle", "search", "million states a second", "beside `bfs`", "peak memory", "beside `bfs`"]);
    for (label, puzzle, states) in
        [("Hanoi, 4 pegs and 11 discs", "hanoi", 4.194_304), ("5 × 2 sliding tiles", "tiles", 1.8144)]
    {
        let alone = |searcher| {
            let mut command = Command::new(std::env::current_exe()?);
            command.args(["--alone", puzzle, searcher]);
            anyhow::Ok(command)
        };
        let mut from_c = Command::new(&in_c);
        from_c.arg(workshop.pack_path()).arg(puzzle);
        let mut commands = [alone("pathfinding")?, alone("ours")?, from_c];
        let [theirs, ours, from_c] = &mut commands;
        let seconds = medians(
            7,
            [&mut || time(|| output(theirs)), &mut || time(|| output(ours)), &mut || time(|| output(from_c))],
        )?;
        let most = peak_memory(&commands[0])?;
        for (at, name) in ["`pathfinding`'s `bfs`", "ours, in Rust", "ours, from C"].into_iter().enumerate() {
            let memory = peak_memory(&commands[at])?;
            let speed = [format!("{:.1}", states / seconds[at]), ratio(seconds[0], seconds[at])];
            row(
                label,
                &[&[name.to_owned()][..], &speed, &[format!("{memory:.0} MB"), ratio(memory, most)]].concat(),
            );
        }
    }
    Ok(())
}

fn compile_c(workshop: &Workshop) -> Result<std::path::PathBuf> {
    escargot::CargoBuild::new()
        .package("mton-c")
        .release()
        .exec()?
        .try_for_each(|message| message.map(drop))?;
    let library = std::env::current_exe()?.parent().context("no folder")?.join("../release/libmton.a");
    let (program, mut cc) = (workshop.path("searches"), Command::new("cc"));
    cc.args(["-O2", "-I"]).arg(tool("../../mton-c/include")).arg(tool("searches.c")).arg(library);
    output(cc.args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&program))?;
    Ok(program)
}
