//! Finds an MP3's frames among its tags, and reads what its encoder says of their padding.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, RESTORE, damaged, truncated};
use crate::import::id3;
use crate::source::SourceReader;

#[derive(Clone, Copy)]
pub struct Header {
    pub channels: u16,
    pub sample_rate: u32,
    /// The sample frames that it decodes to.
    pub duration: u64,
    size: usize,
    side_info: usize,
}

/// What an encoder writes in a first frame that holds no sound.
#[derive(Clone, Copy, Default)]
pub struct Preface {
    pub frames: Option<u32>,
    /// Of all the frames, this one included.
    pub bytes: Option<u32>,
    /// The sample frames of silence that the encoder added at each end.
    pub padding: Option<(u64, u64)>,
}

impl Header {
    /// `None` unless this starts a layer III frame with a stated bit rate.
    fn parse(bytes: &[u8]) -> Option<Self> {
        const KILOBITS: [[usize; 14]; 2] = [
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
            [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        ];
        let &[0xff, kind, rates, mode] = bytes.first_chunk()? else { return None };
        let halvings = match kind & 0xfe {
            0xfa => 0,
            0xf2 => 1,
            0xe2 => 2,
            _ => return None,
        };
        let (is_first_version, is_mono) = (halvings == 0, mode >> 6 == 3);
        let sample_rate = [44_100_u32, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let kilobits =
            KILOBITS[usize::from(is_first_version)].get(usize::from(rates >> 4).checked_sub(1)?)?;
        let duration = if is_first_version { 1152 } else { 576 };
        Some(Self {
            channels: if is_mono { 1 } else { 2 },
            sample_rate,
            duration: duration as u64,
            size: duration * kilobits * 125 / sample_rate as usize + usize::from(rates >> 1 & 1),
            side_info: [[17, 9], [32, 17]][usize::from(is_first_version)][usize::from(is_mono)],
        })
    }

    pub fn preface(&self, frame: &[u8]) -> Option<Preface> {
        let number = |bytes: &[u8], at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        if frame.get(36..40) == Some(b"VBRI") {
            return Some(Preface { bytes: number(frame, 46), frames: number(frame, 50), padding: None });
        }
        let (b"Xing" | b"Info", mut rest) = frame.get(4 + self.side_info..)?.split_first_chunk()? else {
            return None;
        };
        let flags = number(rest.split_off(..4)?, 0)?;
        let mut field = |flag: u32, size: usize| rest.split_off(..if flags & flag == 0 { 0 } else { size });
        let (frames, bytes) = (number(field(1, 4)?, 0), number(field(2, 4)?, 0));
        let _seek_table_and_quality = (field(4, 100), field(8, 4));
        let states_padding =
            matches!(rest.first_chunk(), Some(b"LAME" | b"Lavf" | b"Lavc" | b"GOGO" | [b'L', b'3', b'.', _]));
        let padding = number(rest, 20)
            .filter(|_| states_padding)
            .map(|both| ((both >> 12 & 0xfff).into(), (both & 0xfff).into()));
        Some(Preface { frames, bytes, padding })
    }
}

pub type Frame<'a> = (Header, Cow<'a, [u8]>);

/// The next frame, or `None` after the last.
pub fn next<'r>(
    reader: &'r mut SourceReader,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Frame<'r>>, Diagnostic> {
    while id3::skip(reader)?.is_some() || skip_other_tag(reader)? {}
    let at = reader.position();
    let Some(header) = Header::parse(reader.peek(4)?) else {
        if let [0xff] | [0xff, 0xe0..=0xff] | [0xff, 0xe0..=0xff, _] = reader.peek(4)? {
            return Err(truncated("an MP3 frame"));
        }
        return check_ending(reader, at, warnings).map(|()| None);
    };
    let mut frame = Cow::Borrowed(reader.consume(header.size)?);
    // Some encoders, and tools that cut, leave the last frame short.
    if frame.len() < header.size {
        let warning =
            Diagnostic::warning(format!("its last frame lacks {} bytes", header.size - frame.len()));
        warnings.push(warning.with_help(format!("if it sounds cut, {RESTORE}")));
        frame.to_mut().resize(header.size, 0);
    }
    Ok(Some((header, frame)))
}

/// Moves past tags, the zeros that taggers leave behind, and the rest of a frame that a tag has run into. True if a
/// frame follows.
pub fn find_first(reader: &mut SourceReader) -> Result<bool, Diagnostic> {
    const LONGEST_FRAME: usize = 1441;
    while skip_other_tag(reader)? || id3::skip(reader)?.is_some() {}
    let reach = if reader.position() > 0 { LONGEST_FRAME } else { 0 };
    while reader.peek(1)? == [0] {
        reader.consume(1)?;
    }
    let ahead = reader.peek(4 * LONGEST_FRAME)?;
    let start = (0..reach.min(ahead.len())).find(|&at| is_run(&ahead[at..])).unwrap_or(0);
    reader.consume(start)?;
    Ok(Header::parse(reader.peek(4)?).is_some())
}

fn is_run(bytes: &[u8]) -> bool {
    let after = |bytes| <[u8]>::get(bytes, Header::parse(bytes)?.size..);
    after(bytes).and_then(after).is_some_and(|rest| rest.is_empty() || Header::parse(rest).is_some())
}

fn skip_other_tag(reader: &mut SourceReader) -> Result<bool, Diagnostic> {
    const IS_HEADER: u8 = 0x20;
    let left = reader.size().saturating_sub(reader.position());
    let size = match *reader.peek(24)? {
        [b'T', b'A', b'G', b'+', ..] if left == 227 + 128 => 227,
        [b'T', b'A', b'G', ..] => 128,
        [b'A', b'P', b'E', b'T', b'A', b'G', b'E', b'X', _, _, _, _, a, b, c, d, .., flags] => {
            32 + if flags & IS_HEADER == 0 { 0 } else { u32::from_le_bytes([a, b, c, d]).into() }
        }
        _ => return Ok(false),
    };
    reader.skip(size).map(|_| true)
}

/// What follows the last frame may be anything but more frames, which would mean that some were lost.
fn check_ending(
    reader: &mut SourceReader,
    at: u64,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let (is_tag, mut has_junk) = (reader.peek(6)? == b"LYRICS", false);
    while let ahead @ [first, ..] = reader.peek(4096)? {
        if is_run(ahead) {
            return Err(damaged(format!("its frames break off at byte {at}, and start again later")));
        }
        has_junk |= *first != 0 && !is_tag;
        reader.consume(1)?;
    }
    if has_junk {
        let warning =
            Diagnostic::warning(format!("what follows byte {at} is no MP3 frame or tag, and is left out"));
        warnings.push(warning.with_help(format!("if it sounds cut, {RESTORE}")));
    }
    Ok(())
}
