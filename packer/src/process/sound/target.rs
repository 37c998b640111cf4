//! What a sound's settings make of its length, its loop and its form.

use std::ops::Range;

use crate::config::{Looping, SoundSettings};
use crate::diagnostic::{Diagnostic, counted, needs_feature, over_limit};
use crate::import::sound::Sound;
use crate::import::{Form, Origin};
use crate::limits::{MAX_CONVERTED_CHANNELS, MAX_SOUND_BYTES, SOURCE_RATES, TARGET_RATES};

/// Whether what the importer writes is not yet what is stored.
pub fn is_converted(sound: &Sound, settings: &SoundSettings) -> bool {
    is_encoded(sound, settings) || settings.changes_samples(sound.channels, sound.sample_rate)
}

pub fn is_streamed(origin: Origin) -> bool {
    matches!(&origin.product.form, Form::Sound(it) if it.streamed_size.is_some() || origin.source.settings.sound.stream)
}

fn is_encoded(sound: &Sound, settings: &SoundSettings) -> bool {
    settings.stream && sound.streamed_size.is_none()
}

/// The sound as the pack has it.
pub fn target(sound: &Sound, settings: &SoundSettings) -> Sound {
    let sample_rate = settings.sample_rate.unwrap_or(sound.sample_rate);
    let (from, to) = (u128::from(sound.sample_rate.max(1)), u128::from(sample_rate.max(1)));
    let nearest = |frame: u64| ((u128::from(frame) * to + from / 2) / from) as u64;
    // Neither a sound nor its loop is rounded away.
    let frames = nearest(sound.frames).max(sound.frames.min(1));
    let loop_range = source_loop(sound, settings).map(|range| {
        let end = nearest(range.end).max(1);
        nearest(range.start).min(end - 1)..end
    });
    let channels = settings.channels.map_or(sound.channels, |channels| channels as u16);
    Sound { channels, sample_rate, frames, loop_range, streamed_size: sound.streamed_size }
}

/// In the source's frames.
pub(super) fn source_loop(sound: &Sound, settings: &SoundSettings) -> Option<Range<u64>> {
    match settings.looping.as_ref().map(|(looping, _)| looping) {
        None => sound.loop_range.clone(),
        Some(Looping::Never) => None,
        Some(Looping::Whole) => (sound.frames > 0).then_some(0..sound.frames),
        Some(Looping::Frames(range)) => Some(range.clone()),
    }
}

/// Refuses what can't be stored as the rules ask.
pub fn check(sound: &Sound, settings: &SoundSettings) -> Result<(), Diagnostic> {
    let (wanted, Sound { channels, sample_rate, frames, .. }) = (target(sound, settings), sound);
    let refuse = |message: String, help: &str| Err(Diagnostic::error(message).with_help(help));
    if is_converted(sound, settings) && cfg!(not(feature = "convert-sound")) {
        return Err(needs_feature("mixing, resampling or encoding it", "convert-sound"));
    }
    if let Some((Looping::Frames(range), rule)) = &settings.looping
        && range.end > *frames
    {
        let message = format!("`loop` ends at frame {}, but the sound has {frames}", range.end);
        let help = format!("count in the source's own frames, of which it has {sample_rate} a second");
        return refuse(message, &help).map_err(|error| rule.blame(error));
    }
    if is_converted(sound, settings) && *channels > MAX_CONVERTED_CHANNELS {
        let message = format!(
            "it has {}, but at most {MAX_CONVERTED_CHANNELS} can be mixed, resampled or encoded",
            counted((*channels).into(), "channel")
        );
        return refuse(
            message,
            "export it with fewer, or leave it out of the rules that set `channels`, `sample_rate` and `stream`",
        );
    }
    if wanted.sample_rate != *sample_rate && !SOURCE_RATES.contains(sample_rate) {
        let (least, most) = SOURCE_RATES.into_inner();
        let message = format!("its rate is {sample_rate} Hz, but only {least} to {most} Hz can be resampled");
        return refuse(message, "export it at a usual rate, or add a later rule with `sample_rate = false`");
    }
    if is_encoded(sound, settings) && !TARGET_RATES.contains(&wanted.sample_rate) {
        let (least, most) = TARGET_RATES.into_inner();
        let message = format!("its rate is {sample_rate} Hz, but `stream` encodes only {least} to {most} Hz");
        return refuse(message, "give its rule a `sample_rate`, or add a later one with `stream = false`");
    }
    if wanted.stored_size() > MAX_SOUND_BYTES && !is_encoded(sound, settings) {
        let message = format!("the sound would be {}", over_limit(wanted.stored_size(), MAX_SOUND_BYTES));
        return refuse(message, "split it, or stream it");
    }
    Ok(())
}

/// What converting tells its meter.
pub fn weight(origin: Origin, sound: &Sound) -> u64 {
    target(sound, &origin.source.settings.sound).frames * cost_of_frame(origin, sound)
}

/// Roughly in nanoseconds.
pub(super) fn cost_of_frame(origin: Origin, sound: &Sound) -> u64 {
    let settings = &origin.source.settings.sound;
    u64::from(target(sound, settings).channels) * if settings.stream { 300 } else { 20 }
}
