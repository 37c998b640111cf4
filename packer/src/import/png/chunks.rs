//! Picks out the chunks that make a PNG's pixels, so that nothing else in the file can matter.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, RESTORE, damaged, truncated};
use crate::import::picture::Picture;

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Deflate can't expand data by more than this.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// Keeps a file full of false chunks from taking quadratic time.
const MAX_SEARCHES: usize = 16;

pub struct Png<'a> {
    pub picture: Picture,
    /// The types and contents of IHDR, PLTE, tRNS and each IDAT, in that order.
    pub chunks: Vec<(&'a [u8], Cow<'a, [u8]>)>,
    /// Whether the file ends with no IEND, so that missing pixels mean truncation.
    pub is_cut: bool,
    /// 1 unless it is animated.
    pub frame_count: u32,
    pub exif: Option<&'a [u8]>,
}

struct Chunk<'a> {
    kind: &'a [u8],
    data: &'a [u8],
    /// `None` if the file ends before the CRC does.
    is_intact: Option<bool>,
    rest: &'a [u8],
}

pub fn read<'a>(file: &'a [u8], warnings: &mut Vec<Diagnostic>) -> Result<Png<'a>, Diagnostic> {
    let Some(body) = file.strip_prefix(SIGNATURE) else {
        return Err(if SIGNATURE.starts_with(file) { truncated("its header") } else { text_mode_damage() });
    };
    let header = chunk(body).ok_or_else(|| truncated("its header"))?;
    let (picture, colour_type, bits_per_pixel) = read_header(&header)?;

    let (mut palette, mut transparency, mut data) = (None, None, Vec::new());
    let (mut rest, mut is_cut, mut has_lost_chunk) = (header.rest, true, false);
    let (mut searches, mut frame_count, mut exif) = (0, 1, None);
    while let Some(next) = chunk(rest) {
        match (next.kind, next.is_intact) {
            (b"IEND", _) => {
                is_cut = false;
                break;
            }
            (b"IDAT", Some(false)) => return Err(damaged("the CRC of its pixel data does not match")),
            (b"IDAT", _) if has_lost_chunk => {
                return Err(damaged("a CRC in the middle of its pixel data does not match"));
            }
            (b"IDAT", None) if next.data.ends_with(b"IEND\xae\x42\x60\x82") => {
                return Err(damaged("the length and CRC of its pixel data are wrong"));
            }
            (b"IDAT", is_intact) => {
                data.push((next.kind, Cow::from(next.data)));
                if is_intact.is_none() {
                    let warning = Diagnostic::warning(
                        "the file's end is cut off, so its last pixels have no CRC to check",
                    );
                    warnings.push(warning.with_help(RESTORE));
                }
            }
            (b"PLTE", Some(false)) if colour_type == PALETTE => {
                return Err(damaged("the CRC of its palette does not match"));
            }
            (b"PLTE", Some(true)) => palette = palette.or(Some(next.data)),
            (b"tRNS", Some(true)) => transparency = transparency.or(Some(next.data)),
            // As in browsers, these count only before the pixels.
            (b"acTL", Some(true)) if data.is_empty() => {
                frame_count = next.data.first_chunk().map_or(1, |&count| u32::from_be_bytes(count));
            }
            (b"eXIf", Some(true)) if data.is_empty() => exif = Some(next.data),
            (_, Some(true)) => {}
            (kind, _) => {
                if kind == b"tRNS" {
                    let warning = Diagnostic::warning(
                        "the CRC of its transparency (tRNS) does not match, so it is ignored",
                    );
                    warnings.push(warning.with_help(RESTORE));
                }
                has_lost_chunk |= !data.is_empty();
                searches += usize::from(!is_chunk_start(next.rest));
                if searches > MAX_SEARCHES {
                    break;
                }
                rest = after_damage(rest, &next);
                continue;
            }
        }
        rest = next.rest;
    }

    let pixel_bytes = u64::from(picture.width) * u64::from(picture.height) * bits_per_pixel / 8;
    if data.iter().map(|(_, data)| data.len() as u64).sum::<u64>() * MAX_DEFLATE_RATIO <= pixel_bytes {
        let too_little =
            format!("its pixel data is truncated, far too short for {}×{}", picture.width, picture.height);
        return Err(if is_cut { truncated("its pixel data") } else { damaged(too_little) });
    }
    let mut chunks = vec![(header.kind, Cow::from(header.data))];
    if colour_type == PALETTE {
        let is_valid =
            |palette: &&[u8]| (3..=768).contains(&palette.len()) && palette.len().is_multiple_of(3);
        let palette = palette.filter(is_valid).ok_or_else(|| damaged("it has no usable palette"))?;
        chunks.push((b"PLTE", palette.into()));
    }
    // As libpng does, ignore transparency of the wrong size.
    let fits = |transparency: &&[u8]| match colour_type {
        GREY => transparency.len() == 2,
        RGB => transparency.len() == 6,
        PALETTE => (1..=palette.map_or(0, <[u8]>::len) / 3).contains(&transparency.len()),
        _ => false,
    };
    let transparency = transparency.filter(fits);
    let masked =
        transparency.filter(|_| colour_type == GREY).and_then(|key| masked_grey(key, bits_per_pixel));
    if let Some(transparency) = transparency {
        chunks.push((b"tRNS", masked.map_or(transparency.into(), Cow::from)));
    }
    chunks.append(&mut data);
    Ok(Png { picture, chunks, is_cut, frame_count, exif })
}

/// Only as many bits of a transparent colour count as the picture has. The decoder sees to that for a depth of
/// 8, in grey or RGB, but not below. `None` if there is nothing to change.
fn masked_grey(key: &[u8], depth: u64) -> Option<Vec<u8>> {
    (depth < 8 && key[1] >> depth != 0).then(|| vec![0, key[1] % (1 << depth)])
}

const GREY: u8 = 0;
const RGB: u8 = 2;
const PALETTE: u8 = 3;

fn read_header(header: &Chunk) -> Result<(Picture, u8, u64), Diagnostic> {
    if header.kind == b"CgBI" {
        return Err(Diagnostic::error(
            "this is Apple's CgBI variant of PNG, as Xcode writes into app bundles",
        )
        .with_help("use the original, or undo it with `xcrun pngcrush -revert-iphone-optimizations`"));
    }
    let (b"IHDR", &[w0, w1, w2, w3, h0, h1, h2, h3, depth, colour_type, _, _, interlace]) =
        (header.kind, header.data)
    else {
        return Err(if header.is_intact.is_none() {
            truncated("its header")
        } else {
            damaged("it has no valid header")
        });
    };
    let picture = Picture::new(
        u32::from_be_bytes([w0, w1, w2, w3]),
        u32::from_be_bytes([h0, h1, h2, h3]),
        interlace == 0,
    );
    let channels = match colour_type {
        RGB => 3,
        4 => 2,
        6 => 4,
        _ => 1,
    };
    match header.is_intact {
        None => Err(truncated("its header")),
        Some(false) => Err(damaged("the CRC of its header does not match")),
        Some(true) => Ok((picture?, colour_type, channels * u64::from(depth))),
    }
}

fn chunk(bytes: &[u8]) -> Option<Chunk<'_>> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let (checked, rest) =
        rest.split_at(rest.len().min((u32::from_be_bytes(length) as usize).saturating_add(4)));
    let (kind, data) = checked.split_at_checked(4)?;
    let crc = rest.split_first_chunk();
    let is_intact = crc.map(|(&crc, _)| u32::from_be_bytes(crc) == crc32fast::hash(checked));
    Some(Chunk { kind, data, is_intact, rest: crc.map_or(&[], |(_, rest)| rest) })
}

/// Where to go on after a chunk that fails its CRC. If its length is wrong too, that is the next chunk
/// that pixels need.
fn after_damage<'a>(start: &'a [u8], damaged: &Chunk<'a>) -> &'a [u8] {
    if is_chunk_start(damaged.rest) {
        return damaged.rest;
    }
    let is_needed = |window: &[u8]| matches!(&window[4..], b"PLTE" | b"tRNS" | b"IDAT");
    let found = start.windows(8).skip(1).position(is_needed);
    found.map_or(&[], |skipped| &start[skipped + 1..])
}

fn is_chunk_start(bytes: &[u8]) -> bool {
    bytes.get(4..8).is_some_and(|kind| kind.iter().all(u8::is_ascii_alphabetic))
}

fn text_mode_damage() -> Diagnostic {
    Diagnostic::error("the file is damaged: its line endings were converted as if it were text")
        .with_help("restore it, and mark PNG files as binary in .gitattributes")
}
