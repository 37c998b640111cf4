//! JPEG.

use std::io::{self, Write};

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::importer::{Format, Importer};
use super::input::Input;
use super::picture::{BYTES_PER_PIXEL, Picture, warn_if_turned, widen, zeroed};
use super::product::{Form, Product};
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure, damaged, truncated};
use crate::limits::MAX_TEXTURE_FILE;

pub const JPEG: Format = Format {
    name: "JPEG",
    kind: SourceKind::Texture,
    extensions: &["jpg", "jpeg"],
    edition: 1,
    signatures: &[b"\xff\xd8\xff"],
    importer: &Jpeg,
};

struct Jpeg;

impl Importer for Jpeg {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        let picture = walk_markers(&bytes)?;
        let orientation = open(&bytes)?.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
        warn_if_turned(orientation, &mut input.diagnostics);
        Ok(vec![Product::new(Form::Picture(picture))])
    }

    fn write(&self, input: &mut Input, _: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        decode(&bytes, walk_markers(&bytes)?, &mut |row| out.write_all(row))
    }
}

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

fn decode(
    bytes: &[u8],
    picture: Picture,
    each_row: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> Result<(), Failure> {
    let (mut decoder, width, height) = (open(bytes)?, picture.width as usize, picture.height as usize);
    if decoder.dimensions() != Some((width, height)) {
        return Err(damaged("it gives two different sizes").into());
    }
    let colours = decoder.input_colorspace().filter(|&it| it == ColorSpace::Luma).unwrap_or(ColorSpace::RGB);
    // Strict only now: faults in the metadata are harmless, but missing pixels would be painted grey.
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(colours).set_strict_mode(true));
    let channels = colours.num_components();
    let mut samples = zeroed((width * height * channels) as u64)?;
    decoder.decode_into(&mut samples).map_err(undecodable)?;
    let mut rgba = vec![0; width * BYTES_PER_PIXEL];
    for row in samples.chunks_exact(width * channels) {
        widen(row, channels, &mut rgba);
        each_row(&rgba)?;
    }
    Ok(())
}

fn open(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, Diagnostic> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map(|()| decoder).map_err(undecodable)
}

fn undecodable(error: DecodeErrors) -> Diagnostic {
    Diagnostic::error(format!("this JPEG is damaged, or of a rare kind ({})", error.to_string().trim()))
        .with_help("restore it from version control, or export it again as PNG")
}

/// Finds the size and the end marker, without which a progressive picture may lack its finer scans.
fn walk_markers(mut rest: &[u8]) -> Result<Picture, Diagnostic> {
    let (mut picture, mut has_scan) = (None, false);
    // Within a scan, 0xff is followed by a zero or a restart marker. Start-of-image has no length either.
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 1 | 0xd0..=0xd8 | 0xff);
    while let Some(at) = rest.windows(2).position(is_marker) {
        let (marker, segment) = (rest[at + 1], &rest[at + 2..]);
        match (marker, segment) {
            (END_OF_IMAGE, _) => {
                return picture.filter(|_| has_scan).ok_or_else(|| damaged("it holds no picture"));
            }
            (START_OF_SCAN, _) => has_scan = true,
            (0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf, &[_, _, _, h0, h1, w0, w1, ..])
                if picture.is_none() =>
            {
                picture = Some(Picture::new(
                    u16::from_be_bytes([w0, w1]).into(),
                    u16::from_be_bytes([h0, h1]).into(),
                    false,
                )?);
            }
            _ => {}
        }
        let length = segment.first_chunk().map(|&length| usize::from(u16::from_be_bytes(length)));
        rest = length.and_then(|length| segment.get(length..)).unwrap_or_default();
    }
    Err(truncated(if has_scan { "its pixel data, or just after" } else { "its header" }))
}
