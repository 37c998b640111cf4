//! Strings beside parsing their PO files, layout beside two font crates, and the size of a font that is cut down.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use ab_glyph::{Font as _, ScaleFont};
use anyhow::{Context, Result};
use fontdue::layout::{CoordinateSystem, Layout, LayoutSettings, TextStyle};
use pack_runtime::{Align, Pack};

use crate::measure::{duration, heading, medians, megabytes, ratio, row, time};
use crate::workshop::{Workshop, files};

const CJK: &str = "NotoSansCJKjp-Medium.otf";
const LATIN: &str = "VarelaRound-Regular.ttf";
const SIZE: f32 = 16.0;
const WIDTH: f32 = 800.0;

pub fn run(workshop: &Workshop) -> Result<()> {
    let (package, sources) = (workshop.whole_package("supertux")?, workshop.empty_folder("sources")?);
    let mut german = Vec::new();
    for file in files(&package) {
        let name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let copy = match name {
            CJK | LATIN => sources.join(name),
            _ if name.ends_with(".po") => sources.join(file.strip_prefix(&package)?),
            _ => continue,
        };
        fs::create_dir_all(copy.parent().context("no folder")?)?;
        fs::copy(&file, &copy)?;
        german.extend((name == "de.po").then_some(copy));
    }
    let rules = format!(
        "rule = [{{ match = '**/*.po', kind = 'strings' }}, {{ match = '{CJK}', subset = true }},\n\
         {{ match = '{LATIN}', kind = 'font', size = {SIZE}, languages = [], characters = 'äöüÄÖÜß' }}]"
    );
    fs::write(sources.join("pack.toml"), rules)?;
    let pack = workshop.build(&sources)?;
    strings(&workshop.pack_path(), &german)?;
    println!();
    layout(&pack, &fs::read(sources.join(LATIN))?)?;
    let [before, after] = [sources.join(CJK).metadata()?.len(), pack.blob(CJK)?.bytes()?.len() as u64];
    println!("\n{CJK} is cut from {} to {after} bytes.", megabytes(before));
    Ok(())
}

fn strings(path: &Path, german: &[std::path::PathBuf]) -> Result<()> {
    const ID: &str = "Start Game";
    let main = german
        .iter()
        .find(|file| file.parent().is_some_and(|it| it.ends_with("locale")))
        .context("no de.po")?;
    let parse = |file: &Path| {
        let catalog = polib::po_file::parse(file).map_err(|error| anyhow::anyhow!("{error}"))?;
        Ok(_ = black_box(catalog.find_message(None, ID, None).is_some()))
    };
    let read = |pack: &Pack| Ok(_ = black_box(pack.language("de")?.find(ID).context("not translated")?));
    let open = Pack::open(path)?;
    let [all, one, first, again] = medians(
        51,
        [
            &mut || time(|| german.iter().try_for_each(|file| parse(file))),
            &mut || time(|| parse(main)),
            &mut || Pack::open(path).map_err(Into::into).and_then(|fresh| time(|| read(&fresh))),
            &mut || Ok(time(|| (0..100).try_for_each(|_| read(&open)))? / 100.0),
        ],
    )?;
    heading(&["German opened, and one string read", "time", "beside all its files", "beside the main one"]);
    let all_label = format!("`polib`, its {} files", german.len());
    let labels = [&*all_label, "`polib`, the main file", "mton, the first time", "mton, again"];
    for (label, seconds) in labels.into_iter().zip([all, one, first, again]) {
        row(label, &[duration(seconds), ratio(all, seconds), ratio(one, seconds)]);
    }
    Ok(())
}

fn layout(pack: &Pack, file: &[u8]) -> Result<()> {
    const REPEATS: u32 = 200;
    let font = pack.font(format!("{LATIN}#{SIZE}").as_str())?;
    let texts = pack
        .all_strings()
        .filter(|it| it.language() == "de")
        .flat_map(|it| it.entries())
        .filter_map(|it| it.text());
    let words =
        texts.flat_map(str::split_whitespace).filter(|word| word.chars().all(|letter| font.has(letter)));
    let text = String::from_iter(Vec::from_iter(words).join(" ").chars().take(3000));

    let theirs = [fontdue::Font::from_bytes(file, Default::default()).map_err(anyhow::Error::msg)?];
    let mut layout = Layout::new(CoordinateSystem::PositiveYDown);
    let mut with_fontdue = || {
        layout.reset(&LayoutSettings { max_width: Some(WIDTH), ..Default::default() });
        layout.append(&theirs, &TextStyle::new(black_box(&text), SIZE, 0));
        black_box(layout.glyphs());
    };
    let outlines = ab_glyph::FontRef::try_from_slice(file)?;
    let scaled = outlines.as_scaled(SIZE);
    let mut with_ab_glyph = || {
        let (mut pen, mut before) = (ab_glyph::point(0.0, 0.0), None);
        for letter in black_box(&text).chars() {
            let id = scaled.glyph_id(letter);
            pen.x += before.replace(id).map_or(0.0, |before| scaled.kern(before, id));
            black_box(id.with_scale_and_position(SIZE, pen));
            pen.x += scaled.h_advance(id);
            if pen.x > WIDTH {
                pen = ab_glyph::point(0.0, pen.y + SIZE);
            }
        }
    };
    let mut ours = || font.layout(black_box(&text), WIDTH, Align::Left).for_each(|quad| _ = black_box(quad));
    let each = |work: &mut dyn FnMut()| {
        let started = std::time::Instant::now();
        (0..REPEATS).for_each(|_| work());
        Ok(started.elapsed().as_secs_f64() / f64::from(REPEATS))
    };
    let seconds = medians(
        11,
        [&mut || each(&mut with_fontdue), &mut || each(&mut with_ab_glyph), &mut || each(&mut ours)],
    )?;
    heading(&["3,000 letters laid out", "time", "beside mton"]);
    let labels = [
        "`fontdue`, wrapped and not kerned",
        "`ab_glyph`, kerned and cut at any letter",
        "mton, wrapped and kerned",
    ];
    labels
        .into_iter()
        .zip(seconds)
        .for_each(|(label, own)| row(label, &[duration(own), ratio(own, seconds[2])]));
    Ok(())
}
