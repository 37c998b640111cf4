use std::ops::Range;

use zerocopy::{FromBytes, IntoBytes};

use crate::format::SoundInfo;
use crate::kept::keep;
use crate::{Asset, Bytes, Encoding, ErrorKind, Result, SoundId, Stream, unpack};

const FRAMES_AT_ONCE: usize = 1024;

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

    /// Borrows the samples. If the sound is compressed or streamed, the first call decodes it whole, and the pack keeps
    /// the result. For music, [`stream`](Self::stream) decodes Vorbis a little at a time.
    pub fn samples(&self) -> Result<&'a [i16]> {
        match self.0.encoding() {
            Encoding::Raw => self.as_samples(self.0.stored_bytes()?),
            Encoding::Streamed => keep(&self.0.kept().samples, || self.decode()),
            Encoding::Compressed => keep(&self.0.kept().samples, || self.unpack()),
            _ => Err(self.0.unknown_encoding()),
        }
    }

    /// In bytes, as its record states it.
    pub(crate) fn stated_size(&self) -> u64 {
        self.frames().saturating_mul(u64::from(self.channels()) * size_of::<i16>() as u64)
    }

    /// In bytes. Fails if the stored data doesn't bear it out.
    pub(crate) fn unpacked_len(&self) -> Result<usize> {
        if self.channels() == 0 {
            return Err(self.0.damaged("it has no channels"));
        }
        unpack::checked_len(&self.0, self.stated_size())
    }

    #[cold]
    pub(crate) fn unpack(&self) -> Result<Vec<i16>> {
        let fill = |samples: &mut [i16]| unpack::into(&self.0, self.stated_size(), samples.as_mut_bytes());
        unpack::to_vec(&self.0, self.unpacked_len()? / size_of::<i16>(), fill)
    }

    /// It grows as packets decode, since nothing else bears out the length that is stated.
    #[cold]
    fn decode(&self) -> Result<Vec<i16>> {
        let (mut stream, mut samples) = (self.stream()?, Vec::new());
        self.0.layer.take_room(self.stated_size())?;
        let mut piece = vec![0; FRAMES_AT_ONCE * usize::from(self.channels())];
        while let count @ 1.. = stream.read(&mut piece)? {
            samples.try_reserve(count).map_err(|_| unpack::out_of_memory(&self.0))?;
            samples.extend_from_slice(&piece[..count]);
        }
        samples.shrink_to_fit();
        Ok(samples)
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
