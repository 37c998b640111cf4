//! A sheet's payload: a header, then the arrays and strings that its spans point at.

use zerocopy::FromBytes;

use super::{I32, Payload, Span, U16, U32, U64};

/// Bits of [`AnimationRecord::direction`].
pub const REVERSE: u8 = 1;
/// It plays there and back.
pub const PING_PONG: u8 = 2;

/// Bits of [`SliceKeyRecord::flags`].
pub const HAS_CENTER: u32 = 1;
/// The key has a pivot.
pub const HAS_PIVOT: u32 = 2;

on_disk! {
    /// The start of a sheet.
    pub struct SheetHeader {
        /// Lets later versions append fields.
        pub header_size: U32,
        pub width: U16,
        pub height: U16,
        pub frames: Span,
        /// Every frame once, as steps.
        pub timeline: Span,
        pub animations: Span,
        pub slices: Span,
    }

    /// The artist's own texts. It follows [`SheetHeader`], if its `header_size` has room.
    pub struct SheetData {
        pub sheet: Span,
        /// For each frame, a list of texts.
        pub frames: Span,
        /// A text for each.
        pub animations: Span,
        pub slices: Span,
    }

    /// One frame.
    pub struct FrameRecord {
        /// By name, so that it leads to whichever texture a patch or a mod has put there.
        pub texture: Span,
        pub ms: U32,
    }

    /// A named run of frames.
    pub struct AnimationRecord {
        pub name: Span,
        /// In forward order, whatever the direction.
        pub steps: Span,
        pub repeat: U16,
        pub direction: u8,
        pub reserved: u8,
    }

    /// One frame of an animation.
    pub struct Step {
        pub frame: U32,
        /// The time of this step and all before it.
        pub end_ms: U64,
    }

    /// A named rectangle.
    pub struct SliceRecord {
        pub name: Span,
        /// By frame, ascending.
        pub keys: Span,
    }

    /// A rectangle of whole numbers.
    pub struct Area {
        pub x: I32,
        pub y: I32,
        pub width: U32,
        pub height: U32,
    }

    /// A slice from one frame on.
    pub struct SliceKeyRecord {
        pub frame: U32,
        pub flags: U32,
        pub bounds: Area,
        pub center: Area,
        pub pivot: [I32; 2],
    }
}

impl SheetData {
    /// All empty if the header ends before it.
    pub(crate) fn of(payload: Payload) -> Self {
        let size = SheetHeader::read_from_prefix(payload.0).map_or(0, |(header, _)| header.header_size.get());
        let bytes = payload.0.get(size_of::<SheetHeader>()..size as usize).unwrap_or_default();
        Self::read_from_prefix(bytes).map(|(data, _)| data).unwrap_or_default()
    }
}

/// Of a payload that is in no pack.
pub fn animation_names(payload: &[u8]) -> impl Iterator<Item = &str> {
    let (header, payload) = (SheetHeader::read_from_prefix(payload).unwrap_or_default().0, Payload(payload));
    payload
        .items::<AnimationRecord>(header.animations)
        .iter()
        .map(move |animation| payload.text(animation.name))
}

/// Likewise.
pub fn slice_names(payload: &[u8]) -> impl Iterator<Item = &str> {
    let (header, payload) = (SheetHeader::read_from_prefix(payload).unwrap_or_default().0, Payload(payload));
    payload.items::<SliceRecord>(header.slices).iter().map(move |slice| payload.text(slice.name))
}
