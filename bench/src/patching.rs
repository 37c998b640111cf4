//! How much of a pack a store's own patcher must send after a small change.

use std::collections::HashMap;
use std::fs;

use anyhow::Result;

use crate::measure::{heading, megabytes, row};
use crate::workshop::{Workshop, write_png};

/// The block sizes of itch.io's patcher and of Steam's.
const BLOCKS: [usize; 2] = [64 << 10, 1 << 20];

pub fn run(workshop: &Workshop) -> Result<()> {
    let sources =
        workshop.sources("supertux", "", |path| path.to_string_lossy().contains("/images/creatures/"))?;
    let added = sources.join("games/supertux2/images/creatures/snowball/added.png");
    heading(&["one sprite added", "pack", "new in 64 KiB blocks", "new in 1 MiB blocks", "as an overlay"]);
    for (label, atlas) in [("one atlas", "all"), ("an atlas for each folder", "{dir:5}")] {
        let rule = format!("rule = [{{ match = '**', atlas = '{atlas}', trim = true, compress = true }}]");
        fs::write(sources.join("pack.toml"), rule)?;
        let _ = fs::remove_file(&added);
        workshop.build(&sources)?;
        let (old, released) = (fs::read(workshop.pack_path())?, workshop.path("released.mton"));
        fs::write(&released, &old)?;
        write_png(&added, (48, 48), &mut fastrand::Rng::with_seed(1))?;
        workshop.build(&sources)?;
        let new = fs::read(workshop.pack_path())?;
        crate::measure::output(workshop.build_command(&sources, &["--base"]).arg(released))?;
        let [small, large] = BLOCKS.map(|block| unmatched(&old, &new, block));
        row(label, &[new.len() as u64, small, large, workshop.pack_path().metadata()?.len()].map(megabytes));
    }
    Ok(())
}

/// The bytes of `new` that no whole block of `old` covers, wherever it has moved to.
fn unmatched(old: &[u8], new: &[u8], block: usize) -> u64 {
    let mut by_start: HashMap<&[u8], Vec<&[u8]>> = HashMap::new();
    old.chunks_exact(block).for_each(|chunk| by_start.entry(&chunk[..16]).or_default().push(chunk));
    let (mut rest, mut sent) = (new, 0);
    while !rest.is_empty() {
        let alike = rest.get(..16).and_then(|start| by_start.get(start));
        if alike.is_some_and(|chunks| chunks.iter().any(|chunk| rest.starts_with(chunk))) {
            rest = &rest[block..];
        } else {
            (rest, sent) = (&rest[1..], sent + 1);
        }
    }
    sent
}
