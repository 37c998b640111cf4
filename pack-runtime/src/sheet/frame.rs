use std::fmt;
use std::time::Duration;

use crate::format::Payload;
use crate::format::sheet::FrameRecord;
use crate::{Asset, Kind, Result, Texture};

/// One picture of a [`Sheet`](crate::Sheet), and how long it is shown.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    sheet: Asset<'a>,
    number: u32,
    ms: u32,
    texture: &'a str,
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
        Frame { sheet: self.sheet, number, ms: record.ms.get(), texture: self.payload.text(record.texture) }
    }
}

impl<'a> Frame<'a> {
    /// Its place in the sheet, counted from 0.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// How long it is shown.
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
