use std::fmt;
use std::ops::Range;

#[cfg(feature = "stream")]
use crate::vorbis::PacketCursor;
use crate::{Encoding, ErrorKind, Pack, Result, Sound, SoundId};

/// Reads a sound into the caller's buffers. A raw or a streamed one takes constant memory, and a compressed one is held
/// unpacked until this is dropped. It keeps its pack alive, so it can be moved to an audio thread.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let mut music = pack.sound(0)?.stream()?;
/// music.set_looping(true);
/// let mut buffer = [0_i16; 4096];
/// let filled = music.read(&mut buffer)?;
/// # Ok::<(), pack_runtime::Error>(())
/// ```
pub struct Stream {
    pack: Pack,
    sound: SoundId,
    channels: u16,
    sample_rate: u32,
    frames: u64,
    loop_range: Range<u64>,
    looping: bool,
    /// The stored channel for each one that is read, or nothing to leave them as they are.
    order: &'static [usize],
    position: u64,
    /// Of a compressed sound that the pack hasn't unpacked already.
    unpacked: Option<Vec<i16>>,
    #[cfg(feature = "stream")]
    packets: Option<PacketCursor>,
}

impl Stream {
    pub(crate) fn new(sound: &Sound) -> Result<Self> {
        let asset = sound.asset();
        let is_streamed = asset.encoding() == Encoding::Streamed;
        let mut unpacked = None;
        if sound.sample_rate() == 0 {
            return Err(asset.damaged("it has no sample rate"));
        } else if asset.encoding() == Encoding::Compressed && asset.kept().samples.get().is_none() {
            unpacked = Some(sound.unpack()?);
        } else if !is_streamed {
            sound.samples()?;
        } else if cfg!(not(feature = "stream")) {
            return Err(
                asset.error(ErrorKind::FeatureOff { asset: sound.name().to_owned(), feature: "stream" })
            );
        } else if sound.channels() == 0 {
            return Err(asset.damaged("it has no channels"));
        } else if cfg!(panic = "abort") {
            // Nothing could contain a panic in the codec, so it gets no damaged bytes even if checks are off.
            asset.checked_bytes()?;
        } else {
            asset.stored_bytes()?;
        }
        Ok(Self {
            pack: asset.pack.clone(),
            sound: sound.index(),
            channels: sound.channels(),
            sample_rate: sound.sample_rate(),
            frames: sound.frames(),
            loop_range: sound.loop_range().unwrap_or(0..sound.frames()),
            looping: false,
            order: &[],
            position: 0,
            unpacked,
            #[cfg(feature = "stream")]
            packets: is_streamed.then(PacketCursor::default),
        })
    }

    /// The number of samples in a frame.
    pub fn channels(&self) -> u16 {
        self.channels
    }

    /// Frames per second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The frame that the next read starts with.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Makes reads wrap, with no gap, from the end of the sound's [loop](Sound::loop_range) to its
    /// start. A sound with no marked loop repeats whole.
    pub fn set_looping(&mut self, looping: bool) {
        self.looping = looping;
    }

    /// Gives surround sound's channels in WAV's order, which most mixers take, and not in Vorbis's, which has the
    /// centre second. Mono and stereo are the same in both.
    pub fn set_wav_order(&mut self, wav_order: bool) {
        self.order = match (wav_order, self.channels) {
            (true, 3) => &[0, 2, 1],
            (true, 5) => &[0, 2, 1, 3, 4],
            (true, 6) => &[0, 2, 1, 5, 3, 4],
            (true, 7) => &[0, 2, 1, 6, 5, 3, 4],
            (true, 8) => &[0, 2, 1, 7, 5, 6, 3, 4],
            _ => &[],
        };
    }

    /// The frames that it repeats while it is looping.
    pub fn loop_range(&self) -> Range<u64> {
        self.loop_range.clone()
    }

    /// Repeats these frames instead of the sound's own loop, while it is [looping](Self::set_looping). If it is
    /// past them already, it plays to the sound's end first. Fails if they are none, or not all in the sound.
    pub fn set_loop_range(&mut self, range: Range<u64>) -> Result<()> {
        if range.is_empty() || range.end > self.frames {
            return Err(self.pack.base.error(ErrorKind::BadLoop { range, frames: self.frames }));
        }
        self.loop_range = range;
        Ok(())
    }

    /// Moves to exactly this frame. Fails if it is past the end.
    pub fn seek(&mut self, frame: u64) -> Result<()> {
        if frame > self.frames {
            return Err(self.pack.base.error(ErrorKind::SeekPastEnd { frame, frames: self.frames }));
        }
        self.position = frame;
        Ok(())
    }

    /// Fills `buffer` with as many whole frames as fit, and returns the number of samples written. That
    /// is fewer only at the end of a sound that isn't looping.
    ///
    /// Fails if the sound is damaged, or if the buffer is shorter than one frame but not empty.
    pub fn read(&mut self, buffer: &mut [i16]) -> Result<usize> {
        self.read_as(buffer, |sample| sample)
    }

    /// As [`read`](Self::read), with each sample divided by 32,768.
    pub fn read_f32(&mut self, buffer: &mut [f32]) -> Result<usize> {
        self.read_as(buffer, |sample| f32::from(sample) / 32768.0)
    }

    fn read_as<T: Copy>(&mut self, buffer: &mut [T], convert: impl Fn(i16) -> T + Copy) -> Result<usize> {
        let channels = usize::from(self.channels);
        if (1..channels).contains(&buffer.len()) {
            return Err(self
                .pack
                .base
                .error(ErrorKind::BufferLength { needed: channels, given: buffer.len() }));
        }
        let mut filled = 0;
        loop {
            let before_loop_end = self.looping && self.position <= self.loop_range.end;
            let end = if before_loop_end { self.loop_range.end } else { self.frames };
            if self.position == end && self.looping && !self.loop_range.is_empty() {
                self.position = self.loop_range.start;
                continue;
            }
            let frames = (((buffer.len() - filled) / channels) as u64).min(end - self.position);
            if frames == 0 {
                return Ok(filled);
            }
            let part = &mut buffer[filled..][..frames as usize * channels];
            self.fill(part, convert)?;
            self.reorder(part);
            filled += part.len();
            self.position += frames;
        }
    }

    fn reorder<T: Copy>(&self, samples: &mut [T]) {
        if self.order.is_empty() {
            return;
        }
        for frame in samples.chunks_exact_mut(self.order.len()) {
            let stored: [T; 8] = std::array::from_fn(|channel| frame[channel % frame.len()]);
            frame.iter_mut().zip(self.order).for_each(|(sample, &channel)| *sample = stored[channel]);
        }
    }

    fn fill<T>(&mut self, part: &mut [T], convert: impl Fn(i16) -> T) -> Result<()> {
        let sound = self.pack.sound(self.sound)?;
        let channels = usize::from(self.channels);
        #[cfg(feature = "stream")]
        if let Some(packets) = &mut self.packets {
            let filled = packets.fill(sound.asset().stored_bytes()?, self.position, channels, part, convert);
            return filled.ok_or_else(|| sound.asset().damaged("its Vorbis packets do not decode"));
        }
        // `samples` has checked the length against the frame count, which bounds the position.
        let all = self.unpacked.as_deref().map_or_else(|| sound.samples(), Ok)?;
        let samples = &all[self.position as usize * channels..];
        part.iter_mut().zip(samples).for_each(|(out, &sample)| *out = convert(sample));
        Ok(())
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream")
            .field("sound", &self.sound)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
