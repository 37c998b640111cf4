//! Takes the bytes that an importer writes, and hands them on as mixed frames.

use std::io::{self, Write};

use super::mix::Mixer;
use crate::diagnostic::{Failure, wrong_length};
use crate::import::sound::Sound;
use crate::import::{Origin, Scratch};
use crate::workers::Meter;

/// The same number of samples for each channel, from -1 to 1.
pub type Planes = [Vec<f32>];

pub type Listener<'a> = &'a mut dyn FnMut(&mut Planes) -> Result<(), Failure>;

/// Vorbis's bytes depend on how its input is cut up, so that must not depend on how the importer writes.
const FRAMES_AT_A_TIME: usize = 4096;

struct Gatherer<'a, 'b> {
    mixer: &'a Mixer,
    meter: &'a Meter<'a>,
    each: Listener<'b>,
    frame_size: usize,
    bytes: Vec<u8>,
    frames: u64,
    /// The listener's, which the importer sees only as an error of writing.
    failure: Option<Failure>,
}

/// Fails unless there are as many frames as the first pass found.
pub fn read(
    origin: Origin,
    sound: &Sound,
    mixer: &Mixer,
    scratch: &mut Scratch,
    meter: &Meter,
    each: Listener,
) -> Result<(), Failure> {
    let frame_size = usize::from(sound.channels) * size_of::<i16>();
    let mut gatherer =
        Gatherer { mixer, meter, each, frame_size, bytes: Vec::new(), frames: 0, failure: None };
    let outcome = origin.write(scratch, &mut gatherer);
    gatherer.failure.take().map_or(outcome, Err)?;
    gatherer.hand_on()?;
    if gatherer.frames == sound.frames { Ok(()) } else { Err(wrong_length().into()) }
}

impl Gatherer<'_, '_> {
    fn hand_on(&mut self) -> Result<(), Failure> {
        self.meter.go_on()?;
        let mut planes = self.mixer.mix(&self.bytes);
        self.frames += planes[0].len() as u64;
        self.bytes.clear();
        (self.each)(&mut planes)
    }
}

impl Write for Gatherer<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = FRAMES_AT_A_TIME * self.frame_size - self.bytes.len();
        self.bytes.extend_from_slice(&bytes[..bytes.len().min(room)]);
        if bytes.len() >= room
            && let Err(failure) = self.hand_on()
        {
            self.failure = Some(failure);
            return Err(io::ErrorKind::Other.into());
        }
        Ok(bytes.len().min(room))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
