//! Decodes a JPEG's chosen segments.

use std::io::{self, Write};

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::frame::Scan;
use super::segments::{END_OF_IMAGE, Jpeg, MAX_SCANS, START_OF_IMAGE, Segment};
use crate::diagnostic::Diagnostic;
use crate::import::contain;
use crate::import::picture::{BYTES_PER_PIXEL, widen, with_capacity, zeroed};

/// A whole picture in grey or RGB.
pub struct Samples {
    pub bytes: Vec<u8>,
    width: usize,
    channels: usize,
}

/// Gives bytes to put after a scan's data.
type Suffix<'a> = &'a dyn Fn(&Scan) -> Vec<u8>;

pub fn check_headers(jpeg: &Jpeg) -> Result<(), Diagnostic> {
    open(&clean_file(jpeg, &|_| Vec::new())?).map(drop)
}

pub fn decode(jpeg: &Jpeg, suffix: Suffix) -> Result<Samples, Diagnostic> {
    let file = clean_file(jpeg, suffix)?;
    let mut decoder = open(&file)?;
    let colours = decoder.input_colorspace().filter(|&it| it == ColorSpace::Luma).unwrap_or(ColorSpace::RGB);
    // Strict only now: faults in the headers may be harmless, but missing pixels would be painted grey.
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(colours).set_strict_mode(true));
    let (width, channels) = (jpeg.frame.picture.width as usize, colours.num_components());
    let mut bytes = zeroed((width * channels) as u64 * u64::from(jpeg.frame.picture.height))?;
    contain::panics(|| decoder.decode_into(&mut bytes))?.map_err(undecodable)?;
    Ok(Samples { bytes, width, channels })
}

impl Samples {
    pub fn write_rgba(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rgba = vec![0; self.width * BYTES_PER_PIXEL];
        for row in self.bytes.chunks_exact(self.width * self.channels) {
            widen(row, self.channels, &mut rgba);
            out.write_all(&rgba)?;
        }
        Ok(())
    }
}

fn open(file: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, Diagnostic> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_max_scans(MAX_SCANS).set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    contain::panics(|| decoder.decode_headers())?.map_err(undecodable)?;
    Ok(decoder)
}

/// The segments as a file again, with an end marker.
fn clean_file(jpeg: &Jpeg, suffix: Suffix) -> Result<Vec<u8>, Diagnostic> {
    let suffix_of = |segment: &Segment| segment.scan.as_ref().map(suffix).unwrap_or_default();
    let len_of =
        |segment: &Segment| (4 + segment.body.len() + segment.coded.len() + suffix_of(segment).len()) as u64;
    let mut file = with_capacity(jpeg.segments.iter().map(len_of).sum::<u64>() + 4)?;
    file.extend([0xff, START_OF_IMAGE]);
    for segment in &jpeg.segments {
        file.extend([0xff, segment.marker]);
        file.extend((segment.body.len() as u16 + 2).to_be_bytes());
        file.extend(segment.body);
        // Any 0xff at the end pads the next marker, and would make one of the suffix.
        let padding = segment.coded.iter().rev().take_while(|&&byte| byte == 0xff).count();
        file.extend(&segment.coded[..segment.coded.len() - padding]);
        file.extend(suffix_of(segment));
    }
    file.extend([0xff, END_OF_IMAGE]);
    Ok(file)
}

fn undecodable(error: DecodeErrors) -> Diagnostic {
    Diagnostic::error(format!("this JPEG is damaged, or of a rare kind ({})", error.to_string().trim()))
        .with_help("restore it from version control, or export it again as PNG")
}
