//! Art that is already packed into one picture, with the JSON that Aseprite or TexturePacker writes beside it.

mod json;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use json::{Export, Frame};
use pack_runtime::path_parts;
use serde::{Deserialize, Serialize};

use super::importer::Importer;
use super::input::{Input, Opened};
use super::picture::{BYTES_PER_PIXEL, Picture, zeroed};
use super::product::{Form, Product};
use super::sheet::{self, USUAL_FRAME_MS};
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure, changed_during_build};
use crate::limits::MAX_TEXT_FILE;
use crate::source::names;
use crate::source::text::TextFile;

const EXPORT_AGAIN: &str = "export both files again";

/// Holds what decodes a picture, given its name, its path and its hash, since importers don't know each other.
pub struct Exported(pub fn(&str, PathBuf, u128) -> Result<Vec<u8>, Failure>);

/// The picture that the frames are in.
#[derive(Clone, Serialize, Deserialize)]
struct Whole {
    name: String,
    /// Below the source folder.
    path: PathBuf,
    hash: u128,
    size: [u32; 2],
}

/// Where one frame's pixels are, and where they go.
#[derive(Serialize, Deserialize)]
struct Cut {
    from: [u32; 2],
    to: [u32; 2],
    /// Unturned.
    size: [u32; 2],
    is_turned: bool,
}

struct Decoded {
    width: usize,
    pixels: Vec<u8>,
}

impl Importer for Exported {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let source = input.source;
        let file = TextFile::decode(&source.path, &input.whole(MAX_TEXT_FILE, 8)?)?;
        let export = Export::parse(&file)?;
        let whole = find_picture(export.meta.image.as_deref(), input)?;
        if let Some(stated) = export.meta.size.filter(|stated| [stated.w, stated.h] != whole.size) {
            let message = format!(
                "it was exported with a picture of {}×{}, and `{}` has another size",
                stated.w, stated.h, whole.name
            );
            input.diagnostics.push(Diagnostic::warning(message).with_help(EXPORT_AGAIN));
        }
        let (mut pictures, mut pixels) = (Vec::new(), 0);
        for (name, frame) in &export.frames.0 {
            let (picture, cut) =
                cut(frame, &whole).map_err(|error| error.prefixed(&format!("the frame `{name}`: ")))?;
            pixels += u64::from(picture.width) * u64::from(picture.height);
            sheet::check_total(pictures.len() as u64 + 1, pixels)?;
            pictures.push((picture, cut));
        }
        let mut products = match source.settings.kind {
            SourceKind::Sprites => {
                let mut seen = HashSet::new();
                if let Some((name, _)) =
                    export.frames.0.iter().find(|(name, _)| !seen.insert(names::fold_case(name)))
                {
                    let error = Diagnostic::error(format!(
                        "two of its frames are called `{name}`, letter case aside"
                    ));
                    return Err(error.with_help("rename one of their pictures, and export it again"));
                }
                let sprite = |((name, _), (picture, _)): (&(String, Frame), &(Picture, Cut))| {
                    Product::new(Form::Picture(*picture)).named(format!(
                        "{}#{}",
                        source.name,
                        names::composed(name)
                    ))
                };
                export.frames.0.iter().zip(&pictures).map(sprite).collect()
            }
            _ => {
                let (frame, rule) = (pictures[0].0, &source.settings.grid);
                if pictures.iter().any(|(other, _)| other.sides() != frame.sides()) {
                    let error = Diagnostic::error("its frames differ in size, so they make no sheet");
                    return Err(error.with_help("give it `kind = \"sprites\"`, for a texture of each"));
                }
                let mut sheet = export.sheet(|own| rule.frame_ms.or(own).unwrap_or(USUAL_FRAME_MS))?;
                sheet.add_animations(rule, "frames count from 0, in the file's order")?;
                sheet.products(source, frame)?
            }
        };
        for ((product, (_, cut)), (_, frame)) in products.iter_mut().zip(&pictures).zip(&export.frames.0) {
            *product = product.clone().with_notes(&(cut, &whole));
            (product.pivot, product.nine_slice) = (frame.pivot(), frame.borders());
        }
        Ok(products)
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let (_, Whole { name, path, hash, size }): (Cut, Whole) = product.notes()?;
        let root = input.source.path.ancestors().nth(input.source.name.split('/').count());
        let pixels = self.0(&name, root.unwrap_or(Path::new("")).join(path), hash)?;
        if pixels.len() != size[0] as usize * size[1] as usize * BYTES_PER_PIXEL {
            return Err(changed_during_build().into());
        }
        input.keep_open(Decoded { width: size[0] as usize, pixels }).write(product, out)
    }
}

/// Older versions of Aseprite wrote a path on the artist's own machine, so the picture may also lie beside the file.
fn find_picture(written: Option<&str>, input: &mut Input) -> Result<Whole, Diagnostic> {
    let (around, own_name) = (input.surroundings.ok_or_else(changed_during_build)?, &input.source.name);
    let (folder, file) = own_name.rsplit_once('/').unwrap_or(("", own_name));
    let written = written.map_or_else(|| format!("{}.png", names::without_extension(file)), names::composed);
    let candidates = [&*written, written.rsplit(['/', '\\']).next().unwrap_or_default()];
    for name in candidates.into_iter().filter_map(|path| Some(path_parts(folder, path)?.join("/"))) {
        let Some((whole_path, path)) = input.link(&name) else { continue };
        let Some(hash) = around.tracker.hash(path) else { continue };
        let unreadable =
            || Diagnostic::error(format!("its picture `{name}` can't be read")).with_help(EXPORT_AGAIN);
        let size = (around.picture_size)(&name, whole_path.to_owned()).ok_or_else(unreadable)?;
        return Ok(Whole { path: path.to_owned(), name, hash, size });
    }
    let error = Diagnostic::error(format!("its picture `{written}` is missing"));
    Err(error.with_help("put it beside this file, with its name in the same letter case"))
}

fn cut(frame: &Frame, whole: &Whole) -> Result<(Picture, Cut), Diagnostic> {
    let (from, size) = ([frame.frame.x, frame.frame.y], [frame.frame.w, frame.frame.h]);
    let (to, [width, height]) = (frame.sprite_source_size.map_or([0; 2], |it| [it.x, it.y]), frame.size());
    let lying = if frame.rotated { [size[1], size[0]] } else { size };
    let fits = |start: [u32; 2], size: [u32; 2], room: [u32; 2]| {
        [0, 1]
            .into_iter()
            .all(|axis| start[axis].checked_add(size[axis]).is_some_and(|end| end <= room[axis]))
    };
    if !fits(from, lying, whole.size) {
        let message =
            format!("it lies outside `{}`, which is {}×{}", whole.name, whole.size[0], whole.size[1]);
        return Err(Diagnostic::error(message).with_help(EXPORT_AGAIN));
    }
    if !fits(to, size, [width, height]) {
        let error = Diagnostic::error(format!("its pixels lie outside its own size of {width}×{height}"));
        return Err(error.with_help("export it again, with no inner padding"));
    }
    let picture = Picture::new(width, height, false)?;
    let extra_memory = u64::from(whole.size[0]) * u64::from(whole.size[1]) * 3 * BYTES_PER_PIXEL as u64;
    Ok((Picture { extra_memory, ..picture }, Cut { from, to, size, is_turned: frame.rotated }))
}

impl Opened for Decoded {
    fn write(&self, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let (Form::Picture(picture), Cut { from, to, size, is_turned }) = (&product.form, product.notes()?)
        else {
            return Err(changed_during_build().into());
        };
        let [[left, top], [right, down], [width, height]] =
            [from, to, size].map(|it| it.map(|side| side as usize));
        let mut canvas = zeroed(picture.size())?;
        let whole = self.pixels.as_chunks::<BYTES_PER_PIXEL>().0;
        let rows = canvas.as_chunks_mut().0.chunks_exact_mut(picture.width as usize).skip(down).take(height);
        for (y, row) in rows.enumerate() {
            for (x, pixel) in row[right..right + width].iter_mut().enumerate() {
                // It was turned clockwise.
                let (across, along) = if is_turned { (height - 1 - y, x) } else { (x, y) };
                *pixel = whole[(top + along) * self.width + left + across];
            }
        }
        Ok(out.write_all(&canvas)?)
    }
}
