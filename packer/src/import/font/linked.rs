//! The other files that a font is made from.

use std::path::PathBuf;

use pack_runtime::path_parts;

use super::face::Face;
use super::glyphs::Pixels;
use crate::diagnostic::{Diagnostic, changed_during_build};
use crate::import::input::Input;
use crate::limits::MAX_FONT_FILE;
use crate::source::{names, read_named};

/// `written` is a path from the source folder, with any `#` and the number of a face after it.
pub fn face(written: &str, input: &mut Input) -> Result<Face, Diagnostic> {
    let numbered = written.rsplit_once('#').and_then(|(file, number)| Some((file, number.parse().ok()?)));
    let (file, index) = numbered.unwrap_or((written, 0));
    let path = find("", file, input).ok_or_else(|| {
        let error = Diagnostic::error(format!("its fallback `{file}` is missing"));
        error.with_help("give a TTF or OTF file's path from the source folder, in the same letter case")
    })?;
    read_named(&path, MAX_FONT_FILE)
        .and_then(|bytes| Face::new(bytes, index))
        .map_err(|error| error.within(file))
}

/// `written` is a path from the font's own folder.
pub fn picture(written: &str, input: &mut Input) -> Result<Pixels, Diagnostic> {
    let folder = input.source.name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let path = find(folder, written, input).ok_or_else(|| {
        let error = Diagnostic::error(format!("its picture `{written}` is missing"));
        error.with_help("put it beside this file, with its name in the same letter case")
    })?;
    let bytes = read_named(&path, MAX_FONT_FILE).map_err(|error| error.within(written))?;
    decode(&names::extension(written), &bytes, input).map_err(|error| error.within(written))
}

pub fn decode(extension: &str, bytes: &[u8], input: &Input) -> Result<Pixels, Diagnostic> {
    let (size, pixels) =
        (input.surroundings.ok_or_else(changed_during_build)?.decode_picture)(extension, bytes)?;
    Ok(Pixels { size, rows: pixels.as_chunks().0.to_vec() })
}

fn find(folder: &str, written: &str, input: &mut Input) -> Option<PathBuf> {
    let name = path_parts(folder, &names::composed(written))?.join("/");
    input.link(&name).map(|(path, _)| path.to_owned())
}
