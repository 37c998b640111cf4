//! Mixes, resamples and encodes a sound, a piece at a time.

use std::io::Write;

use zerocopy::IntoBytes;

use super::frames::{self, Planes};
use super::mix::Mixer;
use super::resample::{self, Resampler};
use super::seam::{Ends, Seam};
use super::target::{self, cost_of_frame, target};
use super::vorbis::{self, Encoder};
use crate::diagnostic::{Failure, wrong_length};
use crate::import::sound::Sound;
use crate::import::{Origin, Scratch};
use crate::workers::Meter;

/// For a sound that [is converted](super::is_converted).
pub fn write(
    origin: Origin,
    sound: &Sound,
    scratch: &mut Scratch,
    meter: &Meter,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let settings = &origin.source.settings.sound;
    let (wanted, cost) = (target(sound, settings), cost_of_frame(origin, sound));
    let mut encoder = settings.stream.then(|| Encoder::new(&wanted, settings.quality)).transpose()?;
    let (mut samples, mut written) = (Vec::new(), 0);
    let mut store = |planes: &mut Planes| {
        written += planes[0].len() as u64;
        meter.advance(planes[0].len() as u64 * cost);
        if let Some(encoder) = &mut encoder {
            return encoder.add(planes);
        }
        samples.clear();
        pack_runtime::vorbis::append_interleaved(planes, &mut samples);
        Ok(out.write_all(samples.as_bytes())?)
    };
    let mixer = Mixer::new(sound.channels, wanted.channels);
    let mut read = |each: frames::Listener| frames::read(origin, sound, &mixer, scratch, meter, each);
    if wanted.sample_rate == sound.sample_rate {
        read(&mut store)?;
    } else {
        let mut resampler =
            Resampler::new([sound.sample_rate, wanted.sample_rate], wanted.channels, wanted.frames)?;
        let mut seam = None;
        if let (Some(before), Some(after)) = (target::source_loop(sound, settings), wanted.loop_range.clone())
        {
            let mut ends = Ends::new(before, &resampler);
            read(&mut |planes| {
                ends.add(planes);
                Ok(())
            })?;
            seam = Some(Seam::new(&ends, after, &resampler)?);
        }
        let mut mend = |planes: &mut Planes| {
            if let Some(seam) = &mut seam {
                seam.mend(planes);
            }
            store(planes)
        };
        read(&mut |planes| resampler.add(planes, &mut mend))?;
        resampler.finish(&mut mend)?;
    }
    let stored = encoder.map_or(Ok(written), |encoder| encoder.finish(out))?;
    if stored == wanted.frames { Ok(()) } else { Err(wrong_length().into()) }
}

/// About the most that [`write()`] holds.
pub fn working_memory(origin: Origin, sound: &Sound) -> u64 {
    const COPIES: u64 = 24;
    let wanted = target(sound, &origin.source.settings.sound);
    let [from, to] = resample::chunk_sizes([sound.sample_rate, wanted.sample_rate]);
    vorbis::MOST_IN_MEMORY as u64
        + from.max(to) as u64 * u64::from(wanted.channels) * size_of::<f32>() as u64 * COPIES
}
