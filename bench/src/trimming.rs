//! What trimming saves on real sprites, and what it costs.

use std::fs;

use anyhow::Result;

use crate::measure::{duration, heading, medians, ratio, row};
use crate::shipping::page_fill;
use crate::workshop::Workshop;

pub fn run(workshop: &Workshop) -> Result<()> {
    let sources =
        workshop.sources("supertux", "", |path| path.to_string_lossy().contains("/images/creatures/"))?;
    let configure = |trim: bool| {
        let rule = format!("rule = [{{ match = '**', atlas = 'all', trim = {trim} }}]");
        fs::write(sources.join("pack.toml"), rule + "\natlas.all = { page_size = 2048, padding = 2 }")
    };
    let build = |trim| {
        configure(trim)?;
        workshop.time_fresh(&mut workshop.build_command(&sources, &["--force", "-j", "2"]))
    };
    let times = medians(15, [&mut || build(false), &mut || build(true)])?;
    heading(&[
        "supertux's `images/creatures`",
        "sprites",
        "with their padding",
        "pages",
        "their area",
        "build",
        "beside untrimmed",
    ]);
    for (trim, time) in [false, true].into_iter().zip(times) {
        configure(trim)?;
        let pack = workshop.build(&sources)?;
        let [used, area] =
            <[f64; 2]>::from(page_fill(&pack)).map(|pixels| format!("{:.2} Mpx", pixels / 1e6));
        let cells = [
            pack.textures().len().to_string(),
            used,
            pack.pages().len().to_string(),
            area,
            duration(time),
            ratio(time, times[0]),
        ];
        row(if trim { "trimmed" } else { "untrimmed" }, &cells);
    }
    Ok(())
}
