//! A picture's pixels, with its settings applied.

use std::io::{self, Write};

use super::edges;
use crate::diagnostic::Failure;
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
        let mut pixels = with_capacity(picture.size())?;
        origin.write(scratch, &mut pixels)?;
        edges::bleed(&mut pixels, picture.width as usize);
        Ok(out.write_all(&pixels)?)
    } else {
        origin.write(scratch, out)
    }
}

/// About the most that [`write`] holds.
pub fn working_memory(origin: Origin, picture: Picture) -> u64 {
    let whole_copies =
        if picture.comes_in_rows { 0 } else { 2 } + if origin.source.settings.picture.bleed { 2 } else { 0 };
    origin.imported.size * 2 + picture.size() * whole_copies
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
