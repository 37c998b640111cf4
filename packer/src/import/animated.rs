//! An animated GIF, WebP or PNG, as a sheet.

use std::io::{Cursor, Write};
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frame, Frames, ImageFormat, ImageResult};

use super::contain;
use super::input::{Input, Opened};
use super::picture::Picture;
use super::product::Product;
use super::sheet::{self, Sheet};
use crate::diagnostic::{Diagnostic, Failure, damaged};
use crate::limits::{MAX_CANVAS_PIXELS, MAX_TEXTURE_FILE, MAX_TEXTURE_PIXELS};

const AS_STILL: &str = "give it a rule with `kind = \"texture\"` to pack only its first frame";

/// What a file's headers say of its animation.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Animated {
    pub format: AnimatedFormat,
    pub frame_count: u32,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum AnimatedFormat {
    Gif,
    WebP,
    Png,
}

/// Each frame is drawn over those before it, so all are decoded at once.
struct Decoded(Vec<Frame>);

impl AnimatedFormat {
    pub fn of(format: ImageFormat) -> Option<Self> {
        match format {
            ImageFormat::Gif => Some(Self::Gif),
            ImageFormat::WebP => Some(Self::WebP),
            _ => None,
        }
    }

    fn frames(self, bytes: &[u8]) -> ImageResult<Frames<'_>> {
        let file = Cursor::new(bytes);
        Ok(match self {
            Self::Gif => GifDecoder::new(file)?.into_frames(),
            Self::WebP => WebPDecoder::new(file)?.into_frames(),
            Self::Png => PngDecoder::new(file)?.apng()?.into_frames(),
        })
    }

    /// Browsers show a frame that asks for no time for 100 ms, and files are made to suit them.
    fn shown_ms(self, frame: &Frame) -> u32 {
        match (Duration::from(frame.delay()).as_secs_f64() * 1000.0).round() as u32 {
            0 => sheet::USUAL_FRAME_MS,
            10 if self == Self::Gif => sheet::USUAL_FRAME_MS,
            asked => asked,
        }
    }
}

impl Animated {
    /// Its frames and its sheet, or `None` if it is to be one picture.
    pub fn products(
        self,
        bytes: &[u8],
        canvas: Picture,
        input: &Input,
    ) -> Result<Option<Vec<Product>>, Diagnostic> {
        if self.frame_count < 2 || !input.source.settings.takes_own_frames() {
            return Ok(None);
        }
        let frame = self
            .checked_frame(canvas)
            .map_err(|error| error.with_help(format!("split it, or {AS_STILL}")))?;
        let rule = &input.source.settings.grid;
        let mut sheet = Sheet::default();
        self.decode(bytes, |frame| {
            sheet.frame_ms.push(rule.frame_ms.unwrap_or(self.format.shown_ms(&frame)))
        })?;
        sheet.add_animations(rule, "frames count from 0")?;
        let mut products = sheet.products(input.source, frame)?;
        for (number, frame) in (0_u32..).zip(&mut products[..sheet.frame_ms.len()]) {
            *frame = frame.clone().with_notes(&(number, self));
        }
        Ok(Some(products))
    }

    fn checked_frame(self, canvas: Picture) -> Result<Picture, Diagnostic> {
        let Picture { width, height, .. } = canvas;
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MAX_CANVAS_PIXELS || pixels * u64::from(self.frame_count) > MAX_TEXTURE_PIXELS {
            return Err(Diagnostic::error(format!(
                "it has {} frames of {width}×{height}, over the limit of {MAX_CANVAS_PIXELS} pixels in one and {MAX_TEXTURE_PIXELS} in all",
                self.frame_count
            )));
        }
        sheet::check_frames(self.frame_count.into(), canvas)?;
        let extra_memory = canvas.size() * u64::from(self.frame_count + 3);
        Ok(Picture { comes_in_rows: true, extra_memory, ..canvas })
    }

    fn decode(self, bytes: &[u8], mut each: impl FnMut(Frame)) -> Result<(), Diagnostic> {
        let explain = |error| {
            damaged(format!("its animation is cut short, or does not decode ({error})"))
                .with_help(format!("export it again, or {AS_STILL}"))
        };
        let mut frames = contain::panics(|| self.format.frames(bytes))?.map_err(explain)?;
        for _ in 0..self.frame_count {
            let frame = contain::panics(|| frames.next())?;
            each(frame.ok_or_else(|| damaged("it has fewer frames than it says"))?.map_err(explain)?);
        }
        Ok(())
    }
}

/// The second pass, for one of the frames that [`Animated::products`] gave.
pub fn write_frame(input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
    let (_, animated): (u32, Animated) = product.notes()?;
    let mut frames = Vec::new();
    animated.decode(&input.whole(MAX_TEXTURE_FILE, 2)?, |frame| frames.push(frame))?;
    input.keep_open(Decoded(frames)).write(product, out)
}

impl Opened for Decoded {
    fn write(&self, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let frame = self.0.get(product.notes::<u32>()? as usize);
        Ok(out.write_all(frame.ok_or_else(|| damaged("it has fewer frames than it says"))?.buffer())?)
    }
}
