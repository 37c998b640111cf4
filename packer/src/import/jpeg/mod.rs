//! JPEG, whatever is wrong with its metadata or its ending, so long as no pixel is missing.

mod arithmetic;
mod bits;
mod frame;
mod huffman;
mod pixels;
mod segments;

use std::io::Write;

use image::metadata::Orientation;

use super::importer::Importer;
use super::input::Input;
use super::product::Product;
use super::turned;
use crate::diagnostic::{Diagnostic, Failure};
use crate::limits::MAX_TEXTURE_FILE;

pub struct Jpeg;

impl Importer for Jpeg {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        let jpeg = segments::read(&bytes, &mut input.diagnostics)?;
        // The decoder itself notices when a sequential picture runs into its end marker.
        if jpeg.frame.is_huffman_dct() && (jpeg.frame.is_progressive() || !jpeg.has_end_marker) {
            huffman::check_scans(&jpeg, &mut input.diagnostics)?;
        }
        pixels::check_headers(&jpeg)?;
        Ok(vec![turned::product(jpeg.frame.picture, jpeg.exif.and_then(Orientation::from_exif_chunk))])
    }

    fn write(&self, input: &mut Input, _: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        let jpeg = segments::read(&bytes, &mut input.diagnostics)?;
        let samples = if jpeg.frame.is_arithmetic() {
            arithmetic::decode(&jpeg)?
        } else {
            pixels::decode(&jpeg, &|_| Vec::new())?
        };
        let orientation = jpeg.exif.and_then(Orientation::from_exif_chunk);
        turned::write(jpeg.frame.picture, orientation, out, |out| Ok(samples.write_rgba(out)?))
    }
}
