//! Compressed pictures, beside the last release's and beside PNG.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use pack_runtime::Pack;

use crate::measure::{duration, heading, medians, megabytes, ratio, row, time};
use crate::workshop::{CORPORA, RELEASE, Workshop, is_ogg, total_size};

pub fn run(workshop: &Workshop) -> Result<()> {
    let released = workshop.packer_at(RELEASE)?;
    heading(&[
        "corpus",
        "PNGs",
        "`compress = true`",
        &format!("÷ {RELEASE}"),
        "build",
        &format!("÷ {RELEASE}"),
        "unpacking",
        "faster than `png`",
    ]);
    for name in CORPORA {
        let sources =
            workshop.sources(name, "rule = [{ match = '**', compress = true }]", |file| !is_ogg(file))?;
        let mut now = workshop.build_command(&sources, &["--force", "-j", "2"]);
        let mut then = Command::new(&released);
        then.args(now.get_args());
        let size_by =
            |packer: &mut Command| workshop.time_fresh(packer).map(|_| total_size(&workshop.pack_path()));
        let [size_then, size] = [size_by(&mut then)?, size_by(&mut now)?];
        let [before, after] =
            medians(5, [&mut || workshop.time_fresh(&mut then), &mut || workshop.time_fresh(&mut now)])?;
        let [unpacked, decoded] = unpacking(&Pack::read(workshop.pack_path())?, &sources)?;
        let sizes = [megabytes(total_size(&sources)), megabytes(size), ratio(size as f64, size_then as f64)];
        let times = [duration(after), ratio(after, before), duration(unpacked), ratio(decoded, unpacked)];
        row(name, &[&sizes[..], &times].concat());
    }
    Ok(())
}

/// Both start from bytes in memory, on one thread. Grey PNGs aren't even widened to RGBA.
fn unpacking(pack: &Pack, sources: &Path) -> Result<[f64; 2]> {
    let files = pack
        .textures()
        .map(|texture| fs::read(sources.join(texture.name())))
        .collect::<Result<Vec<_>, _>>()?;
    let largest = pack.textures().flat_map(|texture| texture.unpacked_len()).max().unwrap_or(0);
    let (mut ours, mut theirs) = (vec![1; largest], vec![1; largest]);
    let mut unpack =
        || pack.textures().try_for_each(|texture| texture.unpack_into(&mut ours[..texture.unpacked_len()?]));
    let mut decode = |file: &Vec<u8>| {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder
            .set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        decoder.read_info()?.next_frame(&mut theirs).map(drop)
    };
    medians(7, [&mut || time(|| Ok(unpack()?)), &mut || time(|| Ok(files.iter().try_for_each(&mut decode)?))])
}
