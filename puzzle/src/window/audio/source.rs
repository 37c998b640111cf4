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
    buffer: Vec<Sample>,
    unplayed: Range<usize>,
}

impl PackSource {
    pub fn find(pack: &Pack, name: &str, looping: bool) -> Option<Self> {
        let mut stream = pack.sound(pack.find_sound(name)?).and_then(|sound| sound.stream()).ok()?;
        stream.set_looping(looping);
        stream.set_wav_order(true);
        Some(Self {
            channels: ChannelCount::new(stream.channels())?,
            sample_rate: SampleRate::new(stream.sample_rate())?,
            buffer: vec![0.0; FRAMES_PER_READ * usize::from(stream.channels())],
            unplayed: 0..0,
            stream,
        })
    }
}

impl Iterator for PackSource {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.unplayed.is_empty() {
            self.unplayed = 0..self.stream.read_f32(&mut self.buffer).ok()?;
        }
        self.unplayed.next().map(|index| self.buffer[index])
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
