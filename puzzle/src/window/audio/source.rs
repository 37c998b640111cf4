//! A sound in the pack, as the mixer reads it.

use std::ops::Range;
use std::time::Duration;

use pack_runtime::{Pack, Stream};
use rodio::{ChannelCount, Sample, SampleRate, Source};

const FRAMES_PER_READ: usize = 512;

/// Reads raw and streamed sounds alike, a little at a time, on the audio thread.
pub struct PackSource {
    stream: Stream,
    channels: ChannelCount,
    sample_rate: SampleRate,
    buffer: Vec<i16>,
    unplayed: Range<usize>,
}

impl PackSource {
    pub fn find(pack: &Pack, name: &str, looping: bool) -> Option<Self> {
        let mut stream = pack.sound(pack.find_sound(name)?).and_then(|sound| sound.stream()).ok()?;
        stream.set_looping(looping);
        Some(Self {
            channels: ChannelCount::new(stream.channels())?,
            sample_rate: SampleRate::new(stream.sample_rate())?,
            buffer: vec![0; FRAMES_PER_READ * usize::from(stream.channels())],
            unplayed: 0..0,
            stream,
        })
    }
}

impl Iterator for PackSource {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.unplayed.is_empty() {
            self.unplayed = 0..self.stream.read(&mut self.buffer).ok()?;
        }
        let index = self.unplayed.next()?;
        let channel = index % usize::from(self.channels.get());
        let stored = stored_channels(self.channels).get(channel).unwrap_or(&channel);
        Some(Sample::from(self.buffer[index - channel + stored]) / 32768.0)
    }
}

/// A pack has Vorbis's order of channels, with the centre second, and the mixer has WAV's. This gives the
/// pack's channel for each of the mixer's, or nothing where the orders agree.
fn stored_channels(channels: ChannelCount) -> &'static [usize] {
    match channels.get() {
        3 => &[0, 2, 1],
        5 => &[0, 2, 1, 3, 4],
        6 => &[0, 2, 1, 5, 3, 4],
        7 => &[0, 2, 1, 6, 5, 3, 4],
        8 => &[0, 2, 1, 7, 5, 6, 3, 4],
        _ => &[],
    }
}

impl Source for PackSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
