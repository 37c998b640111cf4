//! Decodes a PNG's chosen chunks, a row at a time unless it is interlaced.

use std::io::{self, Cursor};

use png::{BitDepth, DecodeOptions, Decoder, DecodingError, Limits, Transformations};

use super::chunks::{Png, SIGNATURE};
use crate::diagnostic::{Diagnostic, Failure, damaged, truncated};
use crate::import::picture::{BYTES_PER_PIXEL, widen, with_capacity, zeroed};

pub fn decode(png: &Png, each_row: &mut dyn FnMut(&[u8]) -> io::Result<()>) -> Result<(), Failure> {
    let explain = |error: DecodingError| match error {
        _ if png.is_cut => truncated("its pixel data"),
        error => damaged(format!("its pixels do not decode ({error})")),
    };
    let mut options = DecodeOptions::default();
    options.set_ignore_checksums(true);
    let mut decoder = Decoder::new_with_options(Cursor::new(clean_file(png)?), options);
    decoder.set_limits(Limits { bytes: usize::MAX });
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(explain)?;

    let (colour, depth) = reader.output_color_type();
    let (channels, is_deep) = (colour.samples(), depth == BitDepth::Sixteen);
    let (width, height) = (png.picture.width as usize, png.picture.height as usize);
    let (mut narrowed, mut rgba) =
        (Vec::new(), vec![0; if channels == 4 { 0 } else { width * BYTES_PER_PIXEL }]);
    let mut emit = |row: &[u8]| {
        if is_deep {
            narrowed.clear();
            narrowed.extend(
                row.as_chunks()
                    .0
                    .iter()
                    .map(|&sample| ((u32::from(u16::from_be_bytes(sample)) + 128) / 257) as u8),
            );
        }
        let row = if is_deep { &narrowed } else { row };
        if channels == 4 {
            return each_row(row);
        }
        widen(row, channels, &mut rgba);
        each_row(&rgba)
    };

    let stride = width * channels * if is_deep { 2 } else { 1 };
    if png.picture.comes_in_rows {
        for _ in 0..height {
            emit(reader.next_row().map_err(explain)?.ok_or_else(|| truncated("its pixel data"))?.data())?;
        }
        return Ok(());
    }
    let mut whole = zeroed((stride * height) as u64)?;
    reader.next_frame(&mut whole).map_err(explain)?;
    Ok(whole.chunks_exact(stride).try_for_each(emit)?)
}

/// The chunks as a file again. Their CRCs have been checked, so zeros stand in for them.
fn clean_file(png: &Png) -> Result<Vec<u8>, Diagnostic> {
    let chunks = png.chunks.iter().map(|(kind, data)| (*kind, &data[..])).chain([(&b"IEND"[..], &[][..])]);
    let mut file = with_capacity(chunks.clone().map(|(_, data)| data.len() as u64 + 12).sum::<u64>() + 8)?;
    file.extend(SIGNATURE);
    for (kind, data) in chunks {
        [&(data.len() as u32).to_be_bytes(), kind, data, &[0; 4]]
            .iter()
            .for_each(|part| file.extend_from_slice(part));
    }
    Ok(file)
}
