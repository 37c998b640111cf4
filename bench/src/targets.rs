//! Block formats, and a profile for the web.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use pack_runtime::{Pack, Texture};

use crate::measure::{duration, heading, medians, megabytes, output, peak_memory, ratio, row, time};
use crate::workshop::{Workshop, is_ogg, total_size};

const COLUMNS: [&str; 4] = ["supertux", "mton", "beside", "ratio"];
const THREADS: usize = 2;
const FRESH: [&str; 3] = ["--force", "-j", "2"];
const BC7: &str = "rule = [{ match = '**/*.png', format = 'bc7' }]";
const ATLAS: &str = "rule = [{ match = '**/*.png', atlas = 'all', format = 'bc7', mips = true }]";
const WEB: &str = "profile.web.rule = [
    { match = '**/*.png', scale = 0.5, compress = true },
    { match = '**/*.ogg', stream = true, sample_rate = 32000, quality = 1 },
]";

/// A picture's width, and its RGBA8.
type Picture = (u32, Vec<u8>);

pub fn web(workshop: &Workshop) -> Result<()> {
    let sources = workshop.sources("supertux", WEB, |_| true)?;
    let memory = peak_memory(workshop.build_command(&sources, &FRESH).args(["--profile", "web"]))?;
    Pack::open(workshop.pack_path())?.verify()?;
    let (size, source_size) = (workshop.pack_path().metadata()?.len(), total_size(&sources));
    heading(&["supertux", "pack", "sources", "ratio", "peak memory"]);
    let smaller = ratio(size as f64, source_size as f64);
    row("for the web", &[megabytes(size), megabytes(source_size), smaller, format!("{memory:.0} MB")]);
    Ok(())
}

pub fn backgrounds(workshop: &Workshop) -> Result<()> {
    heading(&COLUMNS);
    let sources = workshop.sources("supertux", "", |path| is_in(path, "background"))?;
    let originals = pictures(&workshop.build(&sources)?)?;
    fs::write(sources.join("pack.toml"), BC7)?;
    let mut build = || workshop.time_fresh(&mut workshop.build_command(&sources, &FRESH));
    let [whole, alone] = medians(3, [&mut build, &mut || time(|| encode(&originals))])?;
    row(
        "backgrounds as BC7, whole build",
        &[duration(whole), format!("{} encoding alone", duration(alone)), ratio(whole, alone)],
    );

    let decoded = pictures(&Pack::open(workshop.pack_path())?)?;
    let errors: Vec<f64> =
        originals.iter().zip(&decoded).map(|((_, a), (_, b))| squared_error(a, b)).collect();
    let decibels = |error: f64, samples: usize| 10.0 * (255.0 * 255.0 * samples as f64 / error).log10();
    let all = decibels(errors.iter().sum(), originals.iter().map(|(_, rgba)| rgba.len()).sum());
    let each = originals.iter().zip(&errors).map(|((_, rgba), &error)| decibels(error, rgba.len()));
    let worst = each.fold(f64::INFINITY, f64::min);
    row(
        "their PSNR",
        &[format!("{all:.1} dB"), format!("{worst:.1} dB for the worst of {}", errors.len()), String::new()],
    );
    Ok(())
}

pub fn video_memory(workshop: &Workshop) -> Result<()> {
    heading(&COLUMNS);
    let pack = workshop.build(&workshop.sources("supertux", BC7, |path| !is_ogg(path))?)?;
    let (mut blocks, mut rgba) = (0, 0);
    for texture in pack.textures() {
        (blocks, rgba) = (blocks + texture.mips_len()? as u64, rgba + texture.unpacked_len()? as u64);
    }
    let cells = [
        megabytes(blocks),
        format!("{} as RGBA8", megabytes(rgba)),
        format!("{:.4}×", blocks as f64 / rgba as f64),
    ];
    row("every texture as BC7, in video memory", &cells);
    Ok(())
}

pub fn one_edit(workshop: &Workshop) -> Result<()> {
    heading(&COLUMNS);
    let sources = workshop.sources("supertux", ATLAS, |path| is_in(path, "creatures"))?;
    let whole = workshop.time_fresh(&mut workshop.build_command(&sources, &FRESH))?;
    let before = Pack::read(workshop.pack_path())?;
    // One that shares its rectangle would need a new one, which moves others.
    let is_unique =
        |it: &Texture| before.textures().filter(|other| other.region() == it.region()).count() == 1;
    let sprite = before.textures().find(is_unique).context("there is no sprite")?;
    let (mut file, inverted) = (Vec::new(), sprite.unpack()?.iter().map(|byte| !byte).collect::<Vec<_>>());
    let mut encoder = png::Encoder::new(&mut file, sprite.width(), sprite.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&inverted)?;
    fs::write(sources.join(sprite.name()), file)?;

    let mut said = Vec::new();
    let edit = time(|| output(&mut workshop.build_command(&sources, &["-j", "2"])).map(|text| said = text))?;
    let after = Pack::open(workshop.pack_path())?;
    let changed =
        before.pages().zip(after.pages()).filter(|(a, b)| a.asset().crc32() != b.asset().crc32()).count();
    ensure!(
        String::from_utf8(said)?.contains(&format!(" {changed} decoded")),
        "other pages were encoded too"
    );
    let cells = [
        format!("{}, {changed} page", duration(edit)),
        format!("{} for all {}", duration(whole), after.pages().len()),
        ratio(edit, whole),
    ];
    row("creatures on mipped BC7 pages, one sprite edited", &cells);
    Ok(())
}

fn is_in(path: &Path, folder: &str) -> bool {
    path.to_string_lossy().contains(&format!("/images/{folder}/"))
}

fn pictures(pack: &Pack) -> Result<Vec<Picture>> {
    pack.textures().map(|texture| Ok((texture.width(), texture.unpack()?))).collect()
}

/// From pixels in memory to blocks in memory, with the threads sharing strips of 64 rows.
fn encode(pictures: &[Picture]) -> Result<()> {
    // The packer encodes equal files once.
    let is_first = |&(at, picture): &(usize, &Picture)| !pictures[..at].contains(picture);
    let distinct = pictures.iter().enumerate().filter(is_first);
    let strips = distinct
        .flat_map(|(_, (width, rgba))| rgba.chunks(*width as usize * 4 * 64).map(|strip| (*width, strip)));
    let strips = Mutex::new(strips);
    let work = || {
        while let Some((width, strip)) = strips.lock().ok().and_then(|mut strips| strips.next()) {
            let size = dds::Size::new(width, strip.len() as u32 / 4 / width);
            let image = dds::ImageView::new(strip, size, dds::ColorFormat::RGBA_U8)
                .context("a strip is cut short")?;
            dds::encode(
                &mut Vec::new(),
                image,
                dds::Format::BC7_UNORM,
                None,
                &dds::EncodeOptions::default(),
            )?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads = [(); THREADS].map(|()| scope.spawn(work));
        threads.into_iter().try_for_each(|thread| thread.join().ok().context("the encoder panicked")?)
    })
}

/// Over all four channels, with each colour multiplied by its own pixel's alpha.
fn squared_error(a: &[u8], b: &[u8]) -> f64 {
    let weighted = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue, 255].map(|it| f64::from(it) * f64::from(alpha) / 255.0)
    };
    let (a, b) = (a.as_chunks().0.iter().flat_map(weighted), b.as_chunks().0.iter().flat_map(weighted));
    a.zip(b).map(|(a, b)| (a - b).powi(2)).sum()
}
