//! A picture's pixels, with its settings applied.

use std::io::{self, Write};

use super::{edges, trim};
use crate::diagnostic::{Failure, damaged};
use crate::import::picture::{Picture, with_capacity};
use crate::import::{Origin, Scratch};

pub fn write(
    origin: Origin,
    picture: Picture,
    scratch: &mut Scratch,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let settings = &origin.source.settings.picture;
    // Premultiplying would blacken whatever bleeding had spread.
    if settings.premultiply {
        origin.write(scratch, &mut Premultiplier { out, row: Vec::new() })
    } else if settings.bleed {
        let mut pixels = untouched(origin, picture, scratch)?;
        edges::bleed(&mut pixels, picture.width as usize);
        Ok(out.write_all(&pixels)?)
    } else {
        origin.write(scratch, out)
    }
}

/// As [`write`], of one part: its x, y, width and height.
pub fn part(
    origin: Origin,
    picture: Picture,
    kept: [u32; 4],
    scratch: &mut Scratch,
) -> Result<Vec<u8>, Failure> {
    let (settings, mut pixels) = (&origin.source.settings.picture, untouched(origin, picture, scratch)?);
    trim::crop(&mut pixels, picture.width, kept);
    if settings.premultiply {
        edges::premultiply(&mut pixels);
    } else if settings.bleed {
        edges::bleed(&mut pixels, kept[2] as usize);
    }
    Ok(pixels)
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

/// About the most that [`write`] holds.
pub fn working_memory(origin: Origin, picture: Picture) -> u64 {
    let settings = &origin.source.settings.picture;
    let whole_copies =
        2 * u64::from(!picture.comes_in_rows) + 2 * u64::from(settings.bleed) + u64::from(settings.trim);
    origin.imported.size * 2 + picture.size() * whole_copies + picture.extra_memory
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
