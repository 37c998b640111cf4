//! Full builds beside the stb baseline, and beside their floor: decoding alone, or copying the pack if that takes longer.

use std::process::Command;

use anyhow::Result;

use crate::measure::{duration, heading, medians, megabytes, output, peak_memory, ratio, row, time};
use crate::workshop::{CORPORA, Workshop, total_size};

pub fn run(workshop: &Workshop) -> Result<()> {
    let baseline = workshop.peer("baseline", "-lm")?;
    heading(&[
        "corpus",
        "sources",
        "pack",
        "stb baseline",
        "`build --force`",
        "faster",
        "decoding alone",
        "copying the pack",
        "build ÷ floor",
        "peak memory",
    ]);
    for (name, rounds) in CORPORA.into_iter().zip([15, 9, 9]) {
        let corpus = workshop.corpus(name)?;
        let mut build = workshop.build_command(&corpus, &["--force", "-j", "2"]);
        let [theirs, ours, decoding, copying] = medians(
            rounds,
            [
                &mut || workshop.time_fresh(Command::new(&baseline).arg(&corpus).arg(workshop.pack_path())),
                &mut || workshop.time_fresh(&mut build),
                &mut || time(|| output(workshop.packer("check", &corpus).args(["-j", "2"]))),
                &mut || workshop.time_copy(),
            ],
        )?;
        output(&mut workshop.packer("verify", &workshop.pack_path()))?;
        let size = workshop.pack_path().metadata()?.len();
        let memory = format!("{:.0} MB", peak_memory(&build)?);
        let sizes = [megabytes(total_size(&corpus)), megabytes(size)];
        let times = [
            duration(theirs),
            duration(ours),
            ratio(theirs, ours),
            duration(decoding),
            duration(copying),
            ratio(ours, decoding.max(copying)),
            memory,
        ];
        row(name, &[&sizes[..], &times].concat());
    }
    Ok(())
}
