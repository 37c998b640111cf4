//! One asset as a PNG file.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use pack_runtime::Pack;

use super::pixels::write_png;
use super::{kinds, lookup};
use crate::diagnostic::{Diagnostic, Result};
use crate::inspect::lookup::PackFile;
use crate::output::guard::refuse_special;
use crate::output::staged::write_if_changed;
use crate::source::names;

/// Tells our pictures, which may be replaced, from an artist's.
const MARK: (&str, &str) = ("Software", "packer render");

pub fn render(
    pack: &Pack,
    file: &PackFile,
    name: &str,
    output: &Path,
    scale: f32,
    overwrite: bool,
) -> Result<String> {
    file.guard().allow(output)?;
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
    let asset = lookup::find_or_page(pack, &file.path, name)?;
    let Some(drawing) = kinds::verified(asset)?.draw(pack, scale).transpose()? else {
        let error = Diagnostic::error(format!("`{name}` is a {}, which can't be drawn", asset.kind()));
        return Err(error
            .with_help("name a map, a level, a sheet, a texture or an atlas")
            .in_file(&file.path)
            .into());
    };
    let mut png = Vec::new();
    write_png(&drawing.pixels, [drawing.width, drawing.height], Some(MARK), &mut png)
        .map_err(|error| Diagnostic::io("write the picture", &error).in_file(output))?;
    write_if_changed(output, &png)?;
    Ok(format!("wrote {}: {}×{}\n", output.display(), drawing.width, drawing.height))
}

fn is_ours(path: &Path) -> bool {
    let reader =
        File::open(path).ok().and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    reader.is_some_and(|it| {
        it.info().uncompressed_latin1_text.iter().any(|text| (&*text.keyword, &*text.text) == MARK)
    })
}
