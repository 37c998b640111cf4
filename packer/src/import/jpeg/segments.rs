//! Picks out the segments that make a JPEG's pixels, so that nothing else in the file can matter.

use super::frame::{Coverage, Frame, Scan};
use crate::diagnostic::{Diagnostic, RESTORE, damaged, truncated};

pub const HUFFMAN_TABLES: u8 = 0xc4;
const ARITHMETIC_TABLES: u8 = 0xcc;
pub const START_OF_IMAGE: u8 = 0xd8;
pub const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const QUANTISATION_TABLES: u8 = 0xdb;
const RESTART_INTERVAL: u8 = 0xdd;
const APP_0: u8 = 0xe0;
const APP_1: u8 = 0xe1;
const APP_14: u8 = 0xee;

/// Each scan may cost a pass over the whole picture. Encoders write about ten.
pub const MAX_SCANS: usize = 100;

/// Keeps a file of empty tables from taking many times its size in memory.
const MAX_SEGMENTS: usize = 10_000;

pub struct Jpeg<'a> {
    pub frame: Frame,
    /// Up to the last scan.
    pub segments: Vec<Segment<'a>>,
    pub exif: Option<&'a [u8]>,
    pub has_end_marker: bool,
}

pub struct Segment<'a> {
    pub marker: u8,
    pub body: &'a [u8],
    pub scan: Option<Scan>,
    /// What follows a scan's header, restart markers included.
    pub coded: &'a [u8],
}

pub fn read<'a>(file: &'a [u8], warnings: &mut Vec<Diagnostic>) -> Result<Jpeg<'a>, Diagnostic> {
    let (mut frame, mut segments, mut exif) = (None::<Frame>, Vec::new(), None);
    let (mut rest, mut restart_interval, mut scans) = (file, 0, 0);
    let has_end_marker = loop {
        let Some((marker, body)) = next_segment(&mut rest) else { break false };
        let mut segment = Segment { marker, body, scan: None, coded: &[] };
        match (marker, body) {
            (END_OF_IMAGE, _) => break true,
            (START_OF_IMAGE, _) if scans > 0 => break false,
            (START_OF_SCAN, _) => {
                let frame = frame.as_mut().ok_or_else(|| damaged("it has no frame header"))?;
                let scan = frame.add_scan(body, restart_interval)?;
                segment.coded = take_coded(&mut rest, &scan)?;
                segment.scan = Some(scan);
                scans += 1;
            }
            (RESTART_INTERVAL, &[high, low]) => restart_interval = u16::from_be_bytes([high, low]).into(),
            (HUFFMAN_TABLES | ARITHMETIC_TABLES | QUANTISATION_TABLES | RESTART_INTERVAL, _) => {}
            (0xc0..=0xc7 | 0xc9..=0xcf, _) if frame.is_none() => frame = Some(Frame::read(marker, body)?),
            (0xc0..=0xc7 | 0xc9..=0xcf, _) => return Err(damaged("it has two frame headers")),
            // These tell the colour space, or that a video's frame uses the standard tables.
            (APP_0, [b'J', b'F', b'I', b'F', 0, ..] | [b'A', b'V', b'I', b'1', ..]) => {}
            (APP_14, _) if body.starts_with(b"Adobe") && body.len() >= 12 => {}
            (APP_1, _) if scans == 0 => {
                exif = body.strip_prefix(b"Exif\0\0").or(exif);
                continue;
            }
            _ => continue,
        }
        segments.push(segment);
        if scans > MAX_SCANS || segments.len() > MAX_SEGMENTS {
            let message = format!("it has over {MAX_SCANS} scans, or over {MAX_SEGMENTS} tables");
            return Err(Diagnostic::error(message).with_help("export it again with the usual settings"));
        }
        if marker == START_OF_SCAN && frame.as_ref().is_some_and(|it| it.coverage() == Coverage::Whole) {
            break reaches_end_marker(rest);
        }
    };
    let Some(frame) = frame.filter(|_| scans > 0) else {
        return Err(if has_end_marker { damaged("it holds no picture") } else { truncated("its header") });
    };
    warnings.extend(judge_ending(&frame, has_end_marker)?);
    Ok(Jpeg { frame, segments, exif, has_end_marker })
}

fn judge_ending(frame: &Frame, has_end_marker: bool) -> Result<Option<Diagnostic>, Diagnostic> {
    let warning = match (frame.coverage(), has_end_marker) {
        (Coverage::Whole, true) => return Ok(None),
        (Coverage::Partial, true) => return Err(damaged("some of its colour or detail has no scan")),
        // An encoder may stop short on purpose.
        (Coverage::Coarse, true) => "its scans leave out the finest detail",
        // Arithmetic-coded data decodes to something wherever it is cut.
        (Coverage::Whole, false) if frame.is_huffman_dct() => {
            "it has no end marker, though its pixels seem whole"
        }
        (_, false) => return Err(truncated("its pixel data, or just after")),
    };
    Ok(Some(Diagnostic::warning(warning).with_help(format!("if it looks wrong, {RESTORE}"))))
}

/// The place of the next marker's 0xff. In coded data that byte is followed by a zero, and it may also pad.
pub fn find_marker(bytes: &[u8]) -> Option<usize> {
    bytes.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xff))
}

fn is_restart(marker: u8) -> bool {
    (0xd0..=0xd7).contains(&marker)
}

/// Passes over stray bytes, as every decoder does. `None` if the file ends first.
fn next_segment<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let marker = *rest.split_off(..find_marker(rest)? + 2)?.last()?;
    if is_restart(marker) || matches!(marker, 1 | START_OF_IMAGE | END_OF_IMAGE) {
        return Some((marker, &[]));
    }
    let length = usize::from(u16::from_be_bytes(*rest.split_off(..2)?.first_chunk()?));
    Some((marker, rest.split_off(..length.saturating_sub(2))?))
}

/// Takes a scan's data, which runs to the first marker that isn't one of its own restarts.
fn take_coded<'a>(rest: &mut &'a [u8], scan: &Scan) -> Result<&'a [u8], Diagnostic> {
    let mut len = 0;
    for _ in 1..scan.intervals() {
        len += find_marker(&rest[len..]).ok_or_else(|| truncated("its pixel data"))? + 2;
        if !is_restart(rest[len - 1]) {
            return Err(scan_cut_short());
        }
    }
    let coded;
    (coded, *rest) = rest.split_at(find_marker(&rest[len..]).map_or(rest.len(), |last| len + last));
    Ok(coded)
}

/// A trailer may hold a second picture, whose end marker doesn't count.
fn reaches_end_marker(mut rest: &[u8]) -> bool {
    let mut markers = std::iter::from_fn(|| next_segment(&mut rest)).map(|(marker, _)| marker);
    markers.find(|&marker| matches!(marker, START_OF_IMAGE | START_OF_SCAN | END_OF_IMAGE))
        == Some(END_OF_IMAGE)
}

pub fn scan_cut_short() -> Diagnostic {
    damaged("part of its pixel data is missing")
}
