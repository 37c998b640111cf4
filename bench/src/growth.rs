//! Processor time for inputs that could grow badly, at one size and at ten times that.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{duration, heading, medians, peak_memory, processor_time, ratio, row};
use crate::shipping::page_fill;
use crate::workshop::{Workshop, write_png};

type Maker = fn(&Path, usize) -> Result<()>;

pub fn run(workshop: &Workshop) -> Result<()> {
    heading(&["input", "size", "processor time", "at ten times the size", "ratio", "peak memory at that"]);
    let inputs: [(&str, usize, Maker); 2] = [
        ("sprites of 4 to 32 pixels, on pages of 8,192", 5000, sprites),
        ("newlines after a Sokoban level", 25_000_000, |folder, count| {
            padded(&folder.join("a.xsb"), "#####\n#@$.#\n#####", count)
        }),
    ];
    let mut fills = Vec::new();
    for (label, count, make) in inputs {
        let (small, large) = (workshop.empty_folder("small")?, workshop.empty_folder("large")?);
        make(&small, count)?;
        make(&large, count * 10)?;
        let build = |folder| workshop.build_command(folder, &["--force", "-j", "2"]);
        let [less, more] =
            medians(7, [&mut || processor_time(&build(&small)), &mut || processor_time(&build(&large))])?;
        let memory = format!("{:.0} MB", peak_memory(&build(&large))?);
        row(label, &[count.to_string(), duration(less), duration(more), ratio(more, less), memory]);
        if fills.is_empty() {
            for folder in [&small, &large] {
                let (used, area) = page_fill(&workshop.build(folder)?);
                fills.push(format!("{:.1}%", used * 100.0 / area));
            }
        }
    }
    println!("\nThe sprites fill {} of their pages.", fills.join(" and "));
    Ok(())
}

fn sprites(folder: &Path, count: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    fs::write(
        folder.join("pack.toml"),
        "rule = [{ match = '*', atlas = 'all' }]\natlas.all.page_size = 8192",
    )?;
    (0..count).try_for_each(|n| {
        write_png(&folder.join(format!("{n}.png")), (random.u32(4..=32), random.u32(4..=32)), &mut random)
    })
}

fn padded(path: &Path, text: &str, newlines: usize) -> Result<()> {
    Ok(fs::write(path, text.to_owned() + &"\n".repeat(newlines))?)
}
