use std::fmt;

use crate::format::sheet::{self, HAS_CENTER, HAS_PIVOT, SliceKeyRecord, SliceRecord};
use crate::format::{Payload, Span};

/// A named rectangle that the artist drew on a sheet, such as a hit box. It may move from frame to frame.
#[derive(Clone, Copy)]
pub struct Slice<'a> {
    pub(super) payload: Payload<'a>,
    pub(super) record: &'a SliceRecord,
    pub(super) data: Span,
}

/// Where a [`Slice`] lies, from one frame until its next key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The number of the first frame that it holds for.
    pub frame: u32,
    /// From the top left of the untrimmed frame.
    pub bounds: Area,
    /// The middle of a nine-slice, from the top left of the bounds.
    pub center: Option<Area>,
    /// From the top left of the bounds.
    pub pivot: Option<[i32; 2]>,
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The left column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl<'a> Slice<'a> {
    /// Its name.
    pub fn name(&self) -> &'a str {
        self.payload.text(self.record.name)
    }

    /// The text that the artist gave it, or nothing.
    pub fn user_text(&self) -> &'a str {
        self.payload.text(self.data)
    }

    /// Its keys, in order of frame.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = SliceKey> + Clone + use<'a> {
        self.payload.items(self.record.keys).iter().map(key)
    }

    /// Where it lies in the frame with this number. `None` before its first key, and where it is hidden.
    pub fn at(&self, frame: u32) -> Option<SliceKey> {
        let keys: &[SliceKeyRecord] = self.payload.items(self.record.keys);
        let latest = keys[..keys.partition_point(|key| key.frame.get() <= frame)].last()?;
        Some(key(latest)).filter(|key| key.bounds.width > 0 && key.bounds.height > 0)
    }
}

fn key(record: &SliceKeyRecord) -> SliceKey {
    let area = |it: sheet::Area| Area {
        x: it.x.get(),
        y: it.y.get(),
        width: it.width.get(),
        height: it.height.get(),
    };
    SliceKey {
        frame: record.frame.get(),
        bounds: area(record.bounds),
        center: (record.flags.get() & HAS_CENTER != 0).then(|| area(record.center)),
        pivot: (record.flags.get() & HAS_PIVOT != 0).then(|| record.pivot.map(|it| it.get())),
    }
}

impl fmt::Debug for Slice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "slice {:?}", self.name())
    }
}
