//! Compression, streaming and atlases.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use pack_runtime::{Pack, Sound};

use crate::measure::{duration, heading, megabytes, ratio, row, time};
use crate::workshop::{Workshop, is_ogg, total_size};

pub const SHIPPING: &str =
    "[[rule]]\nmatch = '**/*.ogg'\nstream = true\n[[rule]]\nmatch = '**/*.png'\ncompress = true\n";
const ATLAS: &str = "[[rule]]\nmatch = '**'\natlas = 'all'\n[atlas.all]\npage_size = 2048\npadding = 2\n";

pub fn run(workshop: &Workshop) -> Result<()> {
    heading(&["what", "mton", "beside", "ratio"]);
    let sources = workshop.sources("supertux", SHIPPING, |_| true)?;
    let pack = workshop.build(&sources)?;
    let (size, source_size) = (workshop.pack_path().metadata()?.len(), total_size(&sources));
    let cells = [
        megabytes(size),
        format!("{} of sources", megabytes(source_size)),
        ratio(size as f64, source_size as f64),
    ];
    row("supertux, streamed and compressed", &cells);
    streaming(&pack)?;
    atlas(workshop)
}

fn streaming(pack: &Pack) -> Result<()> {
    let play = |sound: Sound| {
        let (mut stream, mut buffer) = (sound.stream()?, [0; 4096]);
        while stream.read(&mut buffer)? > 0 {}
        Ok(())
    };
    let mut times = Vec::new();
    for sound in pack.sounds() {
        times.push((sound.frames() as f64 / f64::from(sound.sample_rate()), time(|| play(sound))?));
    }
    let all = times.iter().fold((0.0, 0.0), |(length, taken), one| (length + one.0, taken + one.1));
    let music = times.iter().copied().filter(|&(length, _)| length > 10.0);
    let slowest = music.min_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1))).unwrap_or(all);
    for (label, (length, taken)) in [("streaming its sounds", all), ("streaming its slowest track", slowest)]
    {
        row(label, &[duration(taken), format!("{length:.0} s of sound"), ratio(length, taken)]);
    }
    Ok(())
}

fn atlas(workshop: &Workshop) -> Result<()> {
    let is_small = |path: &Path| {
        let size =
            || Some(png::Decoder::new(Cursor::new(fs::read(path).ok()?)).read_header_info().ok()?.size());
        !is_ogg(path) && size().is_some_and(|(width, height)| width.max(height) <= 256)
    };
    let pack = workshop.build(&workshop.sources("frozen-bubble", ATLAS, is_small)?)?;
    let (used, area) = page_fill(&pack);
    let label =
        format!("frozen-bubble's {} small sprites on {} pages", pack.textures().len(), pack.pages().len());
    row(
        &label,
        &[
            format!("{:.2} Mpx used", used / 1e6),
            format!("{:.2} Mpx of pages", area / 1e6),
            format!("{:.1}%", used * 100.0 / area),
        ],
    );
    Ok(())
}

/// The pixels that distinct sprites take with two of padding, and those of the pages.
pub fn page_fill(pack: &Pack) -> (f64, f64) {
    let regions = pack.textures().filter_map(|texture| texture.region());
    let distinct: HashSet<_> =
        regions.map(|at| (at.page, at.x, at.y, (at.width + 2) * (at.height + 2))).collect();
    let used = distinct.iter().map(|&(.., area)| f64::from(area)).sum();
    (used, pack.pages().map(|page| f64::from(page.width() * page.height())).sum())
}
