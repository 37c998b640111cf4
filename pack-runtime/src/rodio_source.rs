use std::ops::Range;
use std::time::Duration;

use rodio::{ChannelCount, Sample, SampleRate, Source};

use crate::Stream;

const FRAMES_AT_ONCE: usize = 512;

/// A [`Stream`] as a source for rodio 0.22, which Bevy also plays through. It decodes a little at a time, and gives
/// surround sound in WAV's order.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// # let mixer: rodio::mixer::Mixer = todo!();
/// let mut music = pack.sound("music/theme.ogg")?.stream()?;
/// music.set_looping(true);
/// mixer.add(pack_runtime::RodioSource::from(music));
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct RodioSource {
    stream: Stream,
    buffer: Vec<Sample>,
    unplayed: Range<usize>,
}

impl From<Stream> for RodioSource {
    fn from(mut stream: Stream) -> Self {
        stream.set_wav_order(true);
        let buffer = vec![0.0; FRAMES_AT_ONCE * usize::from(stream.channels())];
        Self { stream, buffer, unplayed: 0..0 }
    }
}

impl Iterator for RodioSource {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.unplayed.is_empty() {
            self.unplayed = 0..self.stream.read_f32(&mut self.buffer).ok()?;
        }
        self.unplayed.next().map(|at| self.buffer[at])
    }
}

impl Source for RodioSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::new(self.stream.channels()).expect("no stream opens without channels")
    }

    fn sample_rate(&self) -> SampleRate {
        SampleRate::new(self.stream.sample_rate()).expect("no stream opens without a rate")
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
