use std::fmt;
use std::time::Duration;

use crate::format::Payload;
use crate::format::Span;
use crate::format::sheet::{FrameRecord, SheetData, Step};
use crate::{Asset, Kind, Result, Texture};

/// One picture of a [`Sheet`](crate::Sheet), and how long it is shown.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    sheet: Asset<'a>,
    number: u32,
    ms: u32,
    texture: &'a str,
    payload: Payload<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Frames<'a> {
    pub sheet: Asset<'a>,
    pub payload: Payload<'a>,
    pub records: &'a [FrameRecord],
}

impl<'a> Frames<'a> {
    /// Only a damaged sheet asks for one that it lacks, and gets a frame with no texture.
    pub fn get(self, number: u32) -> Frame<'a> {
        let record = self.records.get(number as usize).copied().unwrap_or_default();
        Frame {
            sheet: self.sheet,
            number,
            ms: record.ms.get(),
            texture: self.payload.text(record.texture),
            payload: self.payload,
        }
    }

    /// With the time that an animation gives it.
    pub fn step(self, steps: &[Step], at: usize) -> Frame<'a> {
        let Some(step) = steps.get(at) else { return self.get(0) };
        let start = at.checked_sub(1).map_or(0, |before| steps[before].end_ms.get());
        Frame { ms: step.end_ms.get().saturating_sub(start) as u32, ..self.get(step.frame.get()) }
    }
}

impl<'a> Frame<'a> {
    /// Its place in the sheet, counted from 0.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The texts that the artist gave its cels, from the lowest layer up. Games use them as events.
    pub fn user_texts(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        let lists: &[Span] = self.payload.items(SheetData::of(self.payload).frames);
        self.payload.texts(lists.get(self.number as usize).copied().unwrap_or_default())
    }

    /// How long it is shown, in the animation that gave it.
    pub fn duration(&self) -> Duration {
        Duration::from_millis(self.ms.into())
    }

    /// The name of its texture, such as `hero.aseprite#0`.
    pub fn texture_name(&self) -> &'a str {
        self.texture
    }

    /// Its texture, which is a patch's or a mod's if one has replaced it.
    pub fn texture(&self) -> Result<Texture<'a>> {
        self.sheet.referent(Kind::Texture, self.texture).map(Texture::new)
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame {:?} ({} ms)", self.texture, self.ms)
    }
}
