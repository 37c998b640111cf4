//! Views of a sprite sheet.

mod animation;
mod frame;
mod slice;

use std::fmt;
use std::time::Duration;

pub use animation::{Animation, AnimationDirection};
pub use frame::Frame;
use frame::Frames;
pub use slice::{Area, Slice, SliceKey};
use zerocopy::FromBytes;

use crate::format::sheet::{AnimationRecord, FrameRecord, SheetData, SheetHeader, SliceRecord, Step};
use crate::format::{Payload, Span};
use crate::{Asset, Encoding, ErrorKind, Result, SheetId};

/// Frames of one size with their times, and the animations and slices that go with them. Each frame is an
/// ordinary [`Texture`](crate::Texture).
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// # let elapsed = std::time::Duration::ZERO;
/// let hero = pack.sheet(0)?;
/// let frame = hero.animation("walk")?.frame_at(elapsed);
/// let quad = frame.texture()?.quad();
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    asset: Asset<'a>,
    payload: Payload<'a>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        let bytes = asset.stored_bytes().ok().filter(|_| asset.encoding() == Encoding::Raw);
        Self { asset, payload: Payload(bytes.unwrap_or_default()) }
    }

    pub(crate) fn is_in_bounds(&self) -> bool {
        let (header, bytes) = (self.header(), self.payload.0);
        header.header_size.get() as usize >= size_of::<SheetHeader>()
            && header.frames.items::<FrameRecord>(bytes).is_some_and(|frames| !frames.is_empty())
            && header.timeline.items::<Step>(bytes).is_some()
            && header.animations.items::<AnimationRecord>(bytes).is_some()
            && header.slices.items::<SliceRecord>(bytes).is_some()
    }

    /// Whether every animation has frames, and only those that there are.
    pub(crate) fn is_consistent(&self) -> bool {
        let count = self.frames().len();
        // Spans may overlap, so their total is bounded before it is walked.
        let steps: u64 = self.animations().map(|animation| animation.frames().len() as u64).sum();
        let is_sound = |it: Animation| {
            it.frames().len() > 0 && it.frames().all(|frame| (frame.number() as usize) < count)
        };
        self.is_in_bounds()
            && self.frames().map(|frame| frame.user_texts().len() as u64).sum::<u64>()
                <= self.payload.0.len() as u64
            && steps <= self.payload.0.len() as u64
            && self.animations().chain([self.timeline()]).all(is_sound)
    }

    /// Its index.
    pub fn index(&self) -> SheetId {
        SheetId::new(self.asset.index())
    }

    /// Its path below the source folder.
    pub fn name(&self) -> &'a str {
        self.asset.name()
    }

    /// How and where it is stored.
    pub fn asset(&self) -> Asset<'a> {
        self.asset
    }

    /// Each frame's width in pixels, before any trimming.
    pub fn width(&self) -> u32 {
        self.header().width.get().into()
    }

    /// Each frame's height in pixels, before any trimming.
    pub fn height(&self) -> u32 {
        self.header().height.get().into()
    }

    /// The text that the artist gave the whole sprite, or nothing.
    pub fn user_text(&self) -> &'a str {
        self.payload.text(SheetData::of(self.payload).sheet)
    }

    /// Every frame, in order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame<'a>> + Clone + use<'a> {
        let frames = self.all_frames();
        (0..frames.records.len() as u32).map(move |number| frames.get(number))
    }

    /// The frame with this number, counted from 0.
    pub fn frame(&self, number: u32) -> Option<Frame<'a>> {
        let frames = self.all_frames();
        ((number as usize) < frames.records.len()).then(|| frames.get(number))
    }

    /// The frame to show after this time, if all of them play forward for ever.
    pub fn frame_at(&self, elapsed: Duration) -> Frame<'a> {
        self.timeline().frame_at(elapsed)
    }

    /// Every animation, in the source's order.
    pub fn animations(&self) -> impl ExactSizeIterator<Item = Animation<'a>> + Clone + use<'a> {
        let (frames, texts) = (self.all_frames(), self.payload.items(SheetData::of(self.payload).animations));
        let records = self.payload.items(self.header().animations).iter().enumerate();
        records.map(move |(at, &record)| Animation {
            frames,
            record,
            data: texts.get(at).copied().unwrap_or_default(),
        })
    }

    /// The first animation with this name. The error names what is missing.
    pub fn animation(&self, name: &str) -> Result<Animation<'a>> {
        self.animations()
            .find(|animation| animation.name() == name)
            .ok_or_else(|| self.lacks("animation", name))
    }

    /// Every slice, in the source's order.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = Slice<'a>> + Clone + use<'a> {
        let (payload, texts) = (self.payload, self.payload.items(SheetData::of(self.payload).slices));
        let records = payload.items(self.header().slices).iter().enumerate();
        records.map(move |(at, record)| Slice {
            payload,
            record,
            data: texts.get(at).copied().unwrap_or_default(),
        })
    }

    /// The first slice with this name. The error names what is missing.
    pub fn slice(&self, name: &str) -> Result<Slice<'a>> {
        self.slices().find(|slice| slice.name() == name).ok_or_else(|| self.lacks("slice", name))
    }

    fn lacks(&self, part: &'static str, name: &str) -> crate::Error {
        self.asset.error(ErrorKind::NoSuchPart { asset: self.name().to_owned(), part, name: name.to_owned() })
    }

    fn header(&self) -> SheetHeader {
        SheetHeader::read_from_prefix(self.payload.0).map(|(header, _)| header).unwrap_or_default()
    }

    fn all_frames(&self) -> Frames<'a> {
        Frames { sheet: self.asset, payload: self.payload, records: self.payload.items(self.header().frames) }
    }

    fn timeline(&self) -> Animation<'a> {
        let record = AnimationRecord { steps: self.header().timeline, ..AnimationRecord::default() };
        Animation { frames: self.all_frames(), record, data: Span::default() }
    }
}

impl fmt::Debug for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sheet {:?} ({} of {}×{})", self.name(), self.frames().len(), self.width(), self.height())
    }
}
