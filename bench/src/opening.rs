//! What a game waits for: opening a pack and finding things in it. Files are in the system's cache.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use pack_runtime::Pack;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::measure::{duration, heading, medians, output, ratio, row, time};
use crate::workshop::Workshop;

const LOOK_UPS: usize = 200_000;

pub fn against_zip(workshop: &Workshop) -> Result<()> {
    heading(&[
        "entries",
        "zip: open + first",
        "mton",
        "faster",
        "zip: `index_for_name`",
        "mton: `find_blob`",
        "faster",
    ]);
    for (count, rounds) in [(1_000, 51), (100_000, 21), (1_000_000, 9)] {
        let names: Vec<String> = (0..count).map(|n| format!("sprites/set{}/tile{n}.bin", n / 1000)).collect();
        let (pack_path, zip_path) = (workshop.pack_path(), workshop.path("stored.zip"));
        write_both(workshop, &names, &zip_path)?;

        let open_zip = || Ok::<_, anyhow::Error>(ZipArchive::new(BufReader::new(File::open(&zip_path)?))?);
        let [zip_open, our_open] = medians(
            rounds,
            [
                &mut || {
                    time(|| {
                        let mut archive = open_zip()?;
                        archive.by_index(0)?.read_to_end(&mut Vec::new())?;
                        Ok(archive)
                    })
                },
                &mut || {
                    time(|| {
                        let pack = Pack::open(&pack_path)?;
                        black_box(pack.blob(0)?.bytes()?.to_vec());
                        Ok(pack)
                    })
                },
            ],
        )?;

        let (archive, pack, mut random) = (open_zip()?, Pack::open(&pack_path)?, fastrand::Rng::with_seed(1));
        let wanted: Vec<String> = (0..LOOK_UPS).map(|_| names[random.usize(..count)].clone()).collect();
        let look_up = |find: &dyn Fn(&str) -> bool| {
            time(|| wanted.iter().all(|name| find(name)).then_some(()).context("a name is missing"))
        };
        let [zip_find, our_find] = medians(
            11,
            [&mut || look_up(&|name| archive.index_for_name(name).is_some()), &mut || {
                look_up(&|name| pack.find_blob(name).is_some())
            }],
        )?
        .map(|seconds| seconds / LOOK_UPS as f64);
        let cells = [(zip_open, our_open), (zip_find, our_find)]
            .map(|(zip, ours)| [duration(zip), duration(ours), ratio(zip, ours)]);
        row(&count.to_string(), cells.as_flattened());
    }
    Ok(())
}

/// Each entry holds its own name. The loose files are kept, since a million take a while to make.
fn write_both(workshop: &Workshop, names: &[String], zip_path: &Path) -> Result<()> {
    let sources = workshop.path(&format!("blobs-{}", names.len()));
    if !sources.join("pack.toml").exists() {
        for name in names {
            sources.join(name).parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(sources.join(name), name)?;
        }
        fs::write(sources.join("pack.toml"), "[[rule]]\nmatch = '**/*.bin'\nkind = 'blob'\n")?;
    }
    workshop.build(&sources)?;
    let mut zip = ZipWriter::new(BufWriter::new(File::create(zip_path)?));
    for name in names {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(name.as_bytes())?;
    }
    Ok(zip.finish()?.flush()?)
}

pub fn start_up(workshop: &Workshop) -> Result<()> {
    let (corpus, path) = (workshop.corpus("frozen-bubble")?, workshop.pack_path());
    workshop.build(&corpus)?;
    let map = |is_checked: bool| {
        let pack = Pack::open(&path)?;
        if !is_checked {
            pack.skip_checks();
        }
        black_box((pack.texture(0)?.pixels()?.first().copied(), pack.sound(0)?.samples()?.first().copied()));
        Ok(pack)
    };
    let [mapped, unchecked, read, loose] = medians(
        15,
        [
            &mut || time(|| map(true)),
            &mut || time(|| map(false)),
            &mut || time(|| Ok(fs::read(&path)?)),
            &mut || time(|| output(&mut workshop.packer("check", &corpus))),
        ],
    )?;
    heading(&["start-up on frozen-bubble", "time", "slower"]);
    row("`Pack::open`, a texture and a sound", &[duration(mapped), String::new()]);
    row("the same after `skip_checks`", &[duration(unchecked), ratio(unchecked, mapped)]);
    row("reading the whole pack", &[duration(read), ratio(read, mapped)]);
    row("decoding the loose files on every core", &[duration(loose), ratio(loose, mapped)]);
    Ok(())
}
