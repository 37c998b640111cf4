//! The keys of a rule that say how sounds are stored. `None` leaves a setting as it is.

use std::sync::Arc;

use super::fits::{Fits, SOUNDS, STREAMS, Subject};
use super::place::RulePlace;
use super::settings::{Looping, SoundSettings};
use crate::limits::TARGET_RATES;
use level_tools::source::table::{Table, Value};

pub struct SoundKeys {
    pub stream: Option<bool>,
    sample_rate: Option<Option<u32>>,
    channels: Option<Option<u32>>,
    quality: Option<Option<f32>>,
    looping: Option<Looping>,
}

impl SoundKeys {
    pub fn read(table: &mut Table) -> Self {
        Self {
            stream: table.get("stream").and_then(|it| it.flag()),
            sample_rate: table
                .get("sample_rate")
                .and_then(|it| it.unless_false(|it| it.number(TARGET_RATES))),
            channels: table.get("channels").and_then(|it| it.unless_false(|it| it.number(1..=2))),
            quality: table
                .get("quality")
                .and_then(|it| it.unless_false(|it| Some(it.real(-1.0..=10.0)? as f32))),
            looping: table.get("loop").and_then(|it| looping(&it)),
        }
    }

    pub fn apply(
        &self,
        settings: &mut SoundSettings,
        file: Subject,
        fits: &mut Fits,
        place: &Arc<RulePlace>,
    ) {
        fits.set("stream", SOUNDS, file, &self.stream, &mut settings.stream);
        fits.set("sample_rate", SOUNDS, file, &self.sample_rate, &mut settings.sample_rate);
        fits.set("channels", SOUNDS, file, &self.channels, &mut settings.channels);
        fits.set("quality", STREAMS, file, &self.quality, &mut settings.quality);
        if let Some(looping) =
            self.looping.clone().filter(|it| fits.note("loop", SOUNDS, *it != Looping::Never, file))
        {
            settings.looping = Some((looping, Arc::clone(place)));
        }
    }
}

fn looping(value: &Value) -> Option<Looping> {
    if let Some(is_on) = value.raw().as_bool() {
        return Some(if is_on { Looping::Whole } else { Looping::Never });
    }
    let [start, end] = value.items("[44100, 882000]", |frame| frame.number(0..=u32::MAX))?;
    if start >= end {
        return value.fail(
            "this loop does not end after it starts",
            "give its first frame and the one after its last, not its length",
        );
    }
    Some(Looping::Frames(start.into()..end.into()))
}
