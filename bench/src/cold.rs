//! A level's worth of assets, from files that aren't in the system's cache.

use std::any::Any;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufReader, BufWriter, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pack_runtime::{Kind, Pack};
use rustix::fs::{Advice, fadvise};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::measure::{duration, heading, medians, megabytes, output, ratio, row, time};
use crate::workshop::{Workshop, files, is_ogg};

/// What one of supertux's snow levels needs.
const FOLDERS: [&str; 5] = [
    "images/background/antarctic",
    "images/creatures/snowball",
    "images/creatures/tux",
    "images/tiles/snow",
    "sounds",
];
const ROOT: &str = "games/supertux2";

pub fn run(workshop: &Workshop) -> Result<()> {
    let corpus = workshop.corpus("supertux")?.join(ROOT);
    let [raw, small, archive] = ["raw.mton", "small.mton", "stored.zip"].map(|name| workshop.path(name));
    output(workshop.packer("build", &corpus).arg("-o").arg(&raw))?;
    output(workshop.packer("build", &corpus).arg("--small").arg("-o").arg(&small))?;
    write_zip(&corpus, &archive)?;
    let loose: Vec<PathBuf> = FOLDERS.iter().flat_map(|folder| files(&corpus.join(folder))).collect();

    let from_files = || loose.iter().map(|file| decode(file, &fs::read(file)?)).collect::<Result<Vec<_>>>();
    let from_zip = || {
        let mut zip = ZipArchive::new(BufReader::new(File::open(&archive)?))?;
        let decoded = loose.iter().map(|file| {
            let mut bytes = Vec::new();
            zip.by_name(&file.strip_prefix(&corpus)?.to_string_lossy())?.read_to_end(&mut bytes)?;
            decode(file, &bytes)
        });
        decoded.collect::<Result<Vec<_>>>()
    };
    let cold_pack =
        |path: &PathBuf, reads_ahead| evict([path]).and_then(|()| time(|| from_pack(path, reads_ahead)));
    let times = medians(
        9,
        [
            &mut || evict(&loose).and_then(|()| time(from_files)),
            &mut || evict([&archive]).and_then(|()| time(from_zip)),
            &mut || cold_pack(&raw, false),
            &mut || cold_pack(&raw, true),
            &mut || cold_pack(&small, false),
            &mut || cold_pack(&small, true),
        ],
    )?;
    let size = megabytes(loose.iter().flat_map(fs::metadata).map(|file| file.len()).sum());
    heading(&[
        &format!("{} files of {size}, from a cold disk", loose.len()),
        "time",
        "beside the quicker peer",
    ]);
    let labels = [
        "loose files",
        "a stored zip",
        "a raw pack",
        "the same, read ahead",
        "`--small`",
        "the same, read ahead",
    ];
    for (label, seconds) in labels.into_iter().zip(times) {
        row(label, &[duration(seconds), ratio(times[0].min(times[1]), seconds)]);
    }
    Ok(())
}

fn from_pack(path: &Path, reads_ahead: bool) -> Result<Pack> {
    let pack = Pack::open(path)?;
    let assets: Vec<_> = FOLDERS.iter().flat_map(|folder| pack.folder(folder)).collect();
    let ahead = reads_ahead.then(|| pack.read_ahead(assets.iter().copied()));
    for asset in assets {
        // Checking the CRC reads every byte.
        black_box(match asset.kind() {
            Kind::Sound => pack.sound(asset.index())?.samples()?.len(),
            _ => pack.texture(asset.index())?.pixels()?.len(),
        });
    }
    ahead.into_iter().for_each(pack_runtime::ReadAhead::wait);
    Ok(pack)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<Box<dyn Any>> {
    if is_ogg(path) {
        let (mut ogg, mut samples) =
            (lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))?, Vec::new());
        // Some real files end in a packet that lewton refuses.
        while let Ok(Some(packet)) = ogg.read_dec_packet_itl() {
            samples.extend(packet);
        }
        return Ok(Box::new(samples));
    }
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("a picture is too large")?];
    reader.next_frame(&mut pixels)?;
    Ok(Box::new(pixels))
}

fn write_zip(corpus: &Path, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path)?));
    for file in files(corpus) {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(file.strip_prefix(corpus)?.to_string_lossy(), stored)?;
        zip.write_all(&fs::read(file)?)?;
    }
    Ok(zip.finish()?.flush()?)
}

/// Only pages that have reached the disk can be dropped.
fn evict<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    rustix::fs::sync();
    paths.into_iter().try_for_each(|path| Ok(fadvise(File::open(path)?, 0, None, Advice::DontNeed)?))
}
