//! Finds Ogg pages among tags and padding.

use ogg::PageParsingOptions;
use ogg::reading::{OggPage, PageParser};

use crate::diagnostic::{Diagnostic, damaged, truncated};
use crate::import::id3;
use crate::source::{CHUNK, SourceReader};

const HEADER: usize = 27;
/// The capture pattern and the only version.
const CAPTURE: &[u8] = b"OggS\0";

pub struct Page {
    pub serial: u32,
    pub sequence: u32,
    pub is_first: bool,
    pub is_last: bool,
    pub body_len: usize,
    /// Whether its last packet goes on in the next page. `None` if it has no packet.
    pub ends_open: Option<bool>,
    /// `None` if its CRC does not match.
    pub contents: Option<OggPage>,
}

pub struct Gap {
    pub found_page: bool,
    pub is_empty: bool,
    /// Whether anything but tags and zeros was passed over.
    pub had_junk: bool,
}

/// Moves to the start of the next page, or to the end of the file.
pub fn find_page(reader: &mut SourceReader) -> Result<Gap, Diagnostic> {
    let (start, mut had_junk, mut in_tag) = (reader.position(), false, false);
    loop {
        while id3::skip(reader)?.is_some() {}
        let head = reader.peek(8)?;
        if head.is_empty() || head.starts_with(CAPTURE) {
            let found_page = !head.is_empty();
            return Ok(Gap { found_page, is_empty: reader.position() == start, had_junk });
        }
        in_tag |= [&b"TAG"[..], b"APETAGEX", b"LYRICS"].iter().any(|tag| head.starts_with(tag));
        let window = reader.peek(CHUNK / 32)?;
        let is_candidate = |rest: &[u8]| rest.starts_with(CAPTURE) || window[0] == 0 && rest[0] != 0;
        let found = window.windows(CAPTURE.len()).skip(1).position(is_candidate);
        let skipped = found.map_or(window.len().saturating_sub(CAPTURE.len()).max(1), |at| at + 1);
        had_junk |= !in_tag && window[0] != 0;
        reader.consume(skipped)?;
    }
}

/// Reads the page that [`find_page`] found.
pub fn read_page(reader: &mut SourceReader, check_crc: bool) -> Result<Page, Diagnostic> {
    let mut take = |len| {
        let bytes = reader.consume(len)?;
        if bytes.len() == len { Ok(bytes.to_vec()) } else { Err(truncated("an Ogg page")) }
    };
    let header: [u8; HEADER] = take(HEADER)?.try_into().map_err(|_| truncated("an Ogg page"))?;
    let mut options = PageParsingOptions::default();
    // The crate's own check is on unless it is built for fuzzing, and takes 4% of a build's time.
    let check_crc = std::mem::take(&mut options.verify_checksum) && check_crc;
    let (mut parser, segment_count) = PageParser::new_with_parse_opts(header, options).map_err(damaged)?;
    let segments = take(segment_count)?;
    let ends_open = segments.last().map(|&last| last == u8::MAX);
    let body_len = parser.parse_segments(segments.clone());
    let body = take(body_len)?;
    let number = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| header[at + byte]));
    let is_whole = !check_crc || number(22) == crc([&header[..22], &[0; 4], &header[26..], &segments, &body]);
    let contents = is_whole.then(|| parser.parse_packet_data(body)).transpose().map_err(damaged)?;
    let (is_first, is_last) = (header[5] & 2 != 0, header[5] & 4 != 0);
    Ok(Page { serial: number(14), sequence: number(18), is_first, is_last, body_len, ends_open, contents })
}

/// Ogg's CRC is the usual CRC-32 with its bits mirrored, and not inverted at either end.
fn crc(parts: [&[u8]; 5]) -> u32 {
    let mut mirrored = parts.concat();
    mirrored.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    let mut hasher = crc32fast::Hasher::new_with_initial(!0);
    hasher.update(&mirrored);
    (!hasher.finalize()).reverse_bits()
}
