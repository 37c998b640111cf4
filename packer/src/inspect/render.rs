//! One asset, or many levels, as a PNG file.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use pack_runtime::Pack;

use super::drawing::level::Artist;
use super::drawing::{Drawing, contact_sheet};
use super::pixels::write_png;
use super::said::Said;
use super::{kinds, lookup, loose};
use crate::build::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::inspect::lookup::PackFile;
use crate::output::guard::refuse_special;
use crate::output::staged::write_if_changed;
use crate::source::names;

/// Tells our pictures, which may be replaced, from an artist's.
const MARK: (&str, &str) = ("Software", "packer render");

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: Option<&'a str>,
    /// For a font to draw, wrapped to `width`.
    pub text: Option<&'a str>,
    pub width: Option<u32>,
}

pub fn render(
    file: &PackFile,
    Subject { name, text, width }: Subject,
    options: &Options,
    output: &Path,
    scale: f32,
    overwrite: bool,
) -> Result<Said> {
    if !file.path.is_dir() {
        file.guard().allow(output)?;
    }
    refuse_special(output)?;
    let refuse =
        |cause: &str, help: &str| Err(Diagnostic::error(cause).with_help(help).in_file(output).into());
    if names::extension(&output.to_string_lossy()) != "png" {
        return refuse("the picture is written as a PNG", "end its name with .png");
    }
    if !overwrite && output.metadata().is_ok_and(|it| it.len() > 0) && !is_ours(output) {
        return refuse(
            "this output would replace a picture, which may be a source",
            "give it another name, or add `--force`",
        );
    }
    let (drawing, diagnostics) = match name {
        Some(name) if text.is_some() => {
            let (pack, width) = (lookup::open(file)?, width.map_or(f32::INFINITY, |width| width as f32));
            let asset = lookup::find_or_page(&pack, &file.path, name)?;
            if asset.kind() != pack_runtime::Kind::Font {
                let error = Diagnostic::error(format!(
                    "`{name}` is of the kind `{}`, which can't draw text",
                    asset.kind()
                ));
                return Err(error
                    .with_help("name a file that has `kind = \"font\"` and no `subset`")
                    .in_file(&file.path)
                    .into());
            }
            (
                super::drawing::text::draw(
                    pack.font(asset.index())?,
                    text.unwrap_or_default(),
                    width,
                    scale,
                )?,
                Vec::new(),
            )
        }
        Some(name) => draw(&*lookup::open(file)?, &file.path, name, options, scale)?,
        None if Pack::open_single_file(&file.path).is_ok() => {
            let error = Diagnostic::error("nothing in this pack is named to be drawn").in_file(&file.path);
            return Err(error.with_help("give an asset's name after it; `packer list` shows them").into());
        }
        None => {
            let game = crate::build::mount_all(pack_runtime::Stack::new(), &file.mount)?;
            loose::draw(&file.path, (!file.mount.is_empty()).then_some(&game), options, scale)?
        }
    };
    let mut png = Vec::new();
    write_png(&drawing.pixels, [drawing.width, drawing.height], Some(MARK), &mut png)
        .map_err(|error| Diagnostic::io("write the picture", &error).in_file(output))?;
    write_if_changed(output, &png)?;
    Ok(Said {
        results: format!("wrote {}: {}×{}\n", output.display(), drawing.width, drawing.height),
        diagnostics,
    })
}

/// A name that is no asset's may be that of a file or a folder of levels, in the pack or else on the disk.
fn draw(
    pack: &Pack,
    path: &Path,
    name: &str,
    options: &Options,
    scale: f32,
) -> Result<(Drawing, Vec<Diagnostic>)> {
    let missing = match lookup::find_or_page(pack, path, name) {
        Ok(asset) => {
            let error = Diagnostic::error(format!(
                "`{name}` is of the kind `{}`, which can't be drawn",
                asset.kind()
            ));
            let error =
                error.with_help("name a map, a level, a sheet, a font, a texture or an atlas").in_file(path);
            return Ok((kinds::verified(asset)?.draw(pack, scale).ok_or(error)??, Vec::new()));
        }
        Err(missing) => missing,
    };
    let [_, start] = lookup::spellings(name.trim_end_matches(['/', '\\']));
    let is_within =
        |own: &str| start == "." || own.strip_prefix(&start).is_some_and(|rest| rest.starts_with(['/', '#']));
    let artist = Artist::of(pack);
    let mut levels = Vec::new();
    for asset in pack.entries(pack_runtime::Kind::Level).filter(|asset| is_within(asset.name())) {
        let level = asset.verify().and_then(|()| pack.level(asset.index()))?;
        levels.push((level, &artist, level.legend()));
    }
    if !levels.is_empty() {
        Ok((contact_sheet::draw(&levels, scale)?, Vec::new()))
    } else if Path::new(name.rsplit_once('#').map_or(name, |(file, _)| file)).exists() {
        loose::draw(Path::new(name), Some(pack), options, scale)
    } else {
        Err(missing.into())
    }
}

fn is_ours(path: &Path) -> bool {
    let reader =
        File::open(path).ok().and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    reader.is_some_and(|it| {
        it.info().uncompressed_latin1_text.iter().any(|text| (&*text.keyword, &*text.text) == MARK)
    })
}
