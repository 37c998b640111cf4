//! WebP, TGA, BMP, GIF and QOI, through the `image` crate.

use std::io::{Cursor, Write};

use image::error::ImageError;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::animated::{self, Animated, AnimatedFormat};
use super::importer::Importer;
use super::input::Input;
use super::picture::Picture;
use super::product::Product;
use super::{bitmap_checks, contain, turned};
use crate::diagnostic::{Diagnostic, Failure, damaged, truncated};
use crate::limits::MAX_TEXTURE_FILE;

pub struct Bitmap(pub ImageFormat);

impl Importer for Bitmap {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let bytes = self.read(input)?;
        let mut decoder = self.open(&bytes)?;
        let (width, height) = decoder.dimensions();
        let picture = Picture::new(width, height, false)?;
        let frame_count = bitmap_checks::count_frames(self.0, &bytes, &mut input.diagnostics)?;
        if let Some(format) = AnimatedFormat::of(self.0)
            && let Some(products) = (Animated { format, frame_count }).products(&bytes, picture, input)?
        {
            return Ok(products);
        }
        Ok(vec![turned::product(picture, decoder.orientation().ok())])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        if product.name.is_some() {
            return animated::write_frame(input, product, out);
        }
        let bytes = self.read(input)?;
        let mut decoder = self.open(&bytes)?;
        let (width, height) = decoder.dimensions();
        turned::write(Picture::new(width, height, false)?, decoder.orientation().ok(), out, |out| {
            let picture = contain::panics(|| DynamicImage::from_decoder(decoder))?.map_err(explain)?;
            Ok(out.write_all(&picture.into_rgba8())?)
        })
    }
}

impl Bitmap {
    fn read(&self, input: &mut Input) -> Result<Vec<u8>, Diagnostic> {
        const ALPHA_BITS: u8 = 0x0f;
        let mut bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        // Programs go by a true-colour TGA's depth, and some write nonsense for its bits of alpha.
        if let (ImageFormat::Tga, Some([_, _, 2 | 10, .., depth @ (24 | 32), flags])) =
            (self.0, bytes.get_mut(..18))
            && *flags & ALPHA_BITS != 0
        {
            *flags = *flags & !ALPHA_BITS | (*depth - 24);
        }
        Ok(bytes)
    }

    fn open<'a>(&self, bytes: &'a [u8]) -> Result<impl ImageDecoder + 'a, Diagnostic> {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), self.0);
        // The packer's own limits are checked before anything is decoded.
        reader.no_limits();
        contain::panics(|| reader.into_decoder())?.map_err(explain)
    }
}

fn explain(error: ImageError) -> Diagnostic {
    match error {
        // The bytes are in memory, so reading fails only at their end.
        ImageError::IoError(_) => truncated("its header or its pixels"),
        ImageError::Unsupported(_) | ImageError::Limits(_) => {
            Diagnostic::error(format!("this picture is damaged, too large, or of a rare kind ({error})"))
                .with_help("export it again as PNG")
        }
        _ => damaged(format!("it is cut short, or does not decode ({error})")),
    }
}
