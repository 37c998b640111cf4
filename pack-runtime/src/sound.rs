use std::ops::Range;

use zerocopy::FromBytes;

use crate::format::SoundInfo;
use crate::{Asset, Bytes, Encoding, ErrorKind, Result, SoundId, Stream};

/// A sound: interleaved 16-bit samples, with channels in Vorbis's order.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let sound = pack.sound(0)?;
/// let pcm: &[i16] = sound.samples()?;
/// assert_eq!(pcm.len() as u64, sound.frames() * u64::from(sound.channels()));
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sound<'a>(Asset<'a>);

impl<'a> Sound<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        Self(asset)
    }

    /// Its index.
    pub fn index(&self) -> SoundId {
        SoundId::new(self.0.index())
    }

    /// Its path below the source folder.
    pub fn name(&self) -> &'a str {
        self.0.name()
    }

    /// How and where it is stored.
    pub fn asset(&self) -> Asset<'a> {
        self.0
    }

    /// The number of samples in a frame.
    pub fn channels(&self) -> u16 {
        self.info().channels.get()
    }

    /// Frames per second.
    pub fn sample_rate(&self) -> u32 {
        self.info().sample_rate.get()
    }

    /// The length in frames.
    pub fn frames(&self) -> u64 {
        self.info().frames.get()
    }

    /// The frames that the source marks as its loop. The range is never empty, and lies within the sound.
    pub fn loop_range(&self) -> Option<Range<u64>> {
        let range = self.info().loop_start.get()..self.info().loop_end.get();
        (!range.is_empty() && range.end <= self.frames()).then_some(range)
    }

    /// Borrows the samples. Fails for a streamed sound.
    pub fn samples(&self) -> Result<&'a [i16]> {
        self.as_samples(self.0.raw_bytes("`stream`")?)
    }

    pub(crate) fn as_samples(&self, bytes: &'a [u8]) -> Result<&'a [i16]> {
        let samples = <[i16]>::ref_from_bytes(bytes).ok();
        let expected = self.frames().checked_mul(self.channels().into()).filter(|_| self.channels() > 0);
        samples
            .filter(|samples| Some(samples.len() as u64) == expected)
            .ok_or_else(|| self.0.damaged("its stated length does not match its data"))
    }

    /// Starts reading the sound, streamed or not, from its beginning. Fails for a streamed sound
    /// unless the `stream` feature is on, and if the sound is damaged.
    pub fn stream(&self) -> Result<Stream> {
        Stream::new(self)
    }

    /// A streamed sound as an Ogg Vorbis file with its loop, for an audio library that decodes by itself.
    /// Nothing is encoded again. Fails for any other sound, and unless the `stream` feature is on.
    pub fn to_ogg(&self) -> Result<Bytes> {
        let asset = self.name().to_owned();
        if self.0.encoding() != Encoding::Streamed {
            return Err(self.0.error(ErrorKind::NotStreamed { asset }));
        }
        #[cfg(not(feature = "stream"))]
        return Err(self.0.error(ErrorKind::FeatureOff { asset, feature: "stream" }));
        #[cfg(feature = "stream")]
        crate::vorbis::to_ogg(self.0.stored_bytes()?, self.loop_range())
            .map(Bytes::owning)
            .ok_or_else(|| self.0.damaged("its Vorbis packets do not decode"))
    }

    fn info(&self) -> SoundInfo {
        self.0.info()
    }
}
