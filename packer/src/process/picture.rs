//! A picture's pixels, with its settings applied.

use std::io::{self, Write};

use super::{edges, resize, trim};
use crate::config::Resize;
use crate::diagnostic::{Failure, damaged};
use crate::import::picture::{BYTES_PER_PIXEL, Picture, with_capacity};
use crate::import::{Origin, Scratch};

/// Its size in the source, and in the pack.
pub fn sizes(origin: Origin, picture: Picture) -> Resize {
    origin.source.settings.picture.sizing.of(picture.sides())
}

/// The largest level, as RGBA8.
pub fn write(
    origin: Origin,
    picture: Picture,
    scratch: &mut Scratch,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let settings = &origin.source.settings.picture;
    if sizes(origin, picture).changes_size() || settings.bleed && !settings.premultiply {
        Ok(out.write_all(&whole(origin, picture, scratch)?)?)
    } else if settings.premultiply {
        origin.write(scratch, &mut Premultiplier { out, row: Vec::new() })
    } else {
        origin.write(scratch, out)
    }
}

/// What [`write()`] writes.
pub fn whole(origin: Origin, picture: Picture, scratch: &mut Scratch) -> Result<Vec<u8>, Failure> {
    let [width, height] = sizes(origin, picture).to;
    part(origin, picture, [0, 0, width, height], scratch)
}

/// As [`whole`], of one part: its x, y, width and height.
pub fn part(
    origin: Origin,
    picture: Picture,
    kept: [u32; 4],
    scratch: &mut Scratch,
) -> Result<Vec<u8>, Failure> {
    let (settings, mut pixels) = (&origin.source.settings.picture, resized(origin, picture, scratch)?);
    trim::crop(&mut pixels, sizes(origin, picture).to[0], kept);
    // Premultiplying would blacken whatever bleeding had spread.
    if settings.premultiply {
        edges::premultiply(&mut pixels);
    } else if settings.bleed {
        edges::bleed(&mut pixels, kept[2] as usize);
    }
    Ok(pixels)
}

/// At their size in the pack, and otherwise as the importer gives them.
pub fn resized(origin: Origin, picture: Picture, scratch: &mut Scratch) -> Result<Vec<u8>, Failure> {
    let (pixels, sizes) = (untouched(origin, picture, scratch)?, sizes(origin, picture));
    if !sizes.changes_size() {
        return Ok(pixels);
    }
    Ok(resize::resize(&pixels, sizes, origin.source.settings.picture.filter)?)
}

/// As the importer gives them.
pub fn untouched(origin: Origin, picture: Picture, scratch: &mut Scratch) -> Result<Vec<u8>, Failure> {
    let mut pixels = with_capacity(picture.size())?;
    origin.write(scratch, &mut pixels)?;
    if pixels.len() as u64 != picture.size() {
        return Err(damaged("it decodes to another size than its header gives").into());
    }
    Ok(pixels)
}

/// About the most that is held while the picture is made, with its levels.
pub fn working_memory(origin: Origin, picture: Picture) -> u64 {
    let (settings, sizes) = (&origin.source.settings.picture, sizes(origin, picture));
    let source_copies = 2 * u64::from(!picture.comes_in_rows) + u64::from(sizes.changes_size());
    let is_held = settings.trim || sizes.changes_size();
    let copies = 2 * u64::from(settings.bleed || !settings.storage().is_plain()) + u64::from(is_held);
    let size = u64::from(sizes.to[0]) * u64::from(sizes.to[1]) * BYTES_PER_PIXEL as u64;
    origin.imported.size * 2 + picture.size() * source_copies + size * copies + picture.extra_memory
}

struct Premultiplier<'a> {
    out: &'a mut dyn Write,
    row: Vec<u8>,
}

impl Write for Premultiplier<'_> {
    fn write(&mut self, row: &[u8]) -> io::Result<usize> {
        row.clone_into(&mut self.row);
        edges::premultiply(&mut self.row);
        self.out.write_all(&self.row).map(|()| row.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
