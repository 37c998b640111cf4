//! A payload's bytes, before any compression.

use std::io::{self, Write};

use super::payload::{Payload, Recipe};
use crate::cache::Earlier;
use crate::diagnostic::{Failure, wrong_length};
use crate::import::{Form, Scratch};
use crate::process::{atlas, levels, picture, sound};
use crate::workers::Meter;

impl Payload<'_> {
    /// Writes exactly `self.size` bytes, or fails. Only a sound that it encodes may have any size.
    pub fn make(
        &self,
        earlier: &Earlier,
        scratch: &mut Scratch,
        meter: &Meter,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let origin = match &self.recipe {
            Recipe::Import(origin) => *origin,
            Recipe::Ready(bytes) => return Ok(out.write_all(bytes)?),
            Recipe::Page(page) => {
                let pixels = atlas::compose(page, earlier, scratch)?;
                return levels::write(pixels, page.sides(), page.settings(), meter, out);
            }
        };
        let settings = &origin.source.settings;
        match origin.product.form {
            Form::Picture(found) if settings.picture.storage().is_plain() => {
                exactly(self.size, out, |out| picture::write(origin, found, scratch, out))
            }
            Form::Picture(found) => {
                let pixels = picture::whole(origin, found, scratch)?;
                levels::write(pixels, picture::sizes(origin, found).to, &settings.picture, meter, out)
            }
            #[cfg(feature = "convert-sound")]
            Form::Sound(ref found) if self.is_converted() => sound::write(origin, found, scratch, meter, out),
            Form::Sound(_) | Form::Ready(_) | Form::Blob { .. } => {
                exactly(self.size, out, |out| origin.write(scratch, out))
            }
        }
    }
}

/// Fails unless `fill` writes `size` bytes.
pub fn exactly(
    size: u64,
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut out = Measured { out, room: size, has_overflowed: false };
    fill(&mut out)?;
    if out.room > 0 || out.has_overflowed { Err(wrong_length().into()) } else { Ok(()) }
}

/// Keeps a payload from running into its neighbour's place.
struct Measured<'a> {
    out: &'a mut dyn Write,
    room: u64,
    has_overflowed: bool,
}

impl Write for Measured<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.room.checked_sub(bytes.len() as u64) {
            Some(room) => self.room = self.out.write_all(bytes).map(|()| room)?,
            None => self.has_overflowed = true,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
