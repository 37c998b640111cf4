//! Sheets, animations and slices.

use std::time::Duration;

use pack_runtime::{Animation, AnimationDirection, Area, Frame};

use crate::asset::{fetch, mton_key};
use crate::boundary::*;
use crate::reference::{Part, mton_ref, not_a, part, view};
use crate::texture::mton_area;

#[repr(C)]
pub struct mton_sheet {
    r#ref: mton_ref,
    name: mton_str,
    index: u32,
    width: u32,
    height: u32,
}

#[repr(C)]
pub struct mton_animation {
    r#ref: mton_ref,
    name: mton_str,
    /// The time of all its repeats, or 0 if it has no end.
    ms: u64,
    /// Its passes, or 0 for ever.
    repeat: u32,
    is_reversed: bool,
    is_ping_pong: bool,
}

#[repr(C)]
pub struct mton_frame {
    /// Its place in the sheet.
    number: u32,
    ms: u32,
    /// The index of its texture.
    texture: u32,
}

#[repr(C)]
pub struct mton_slice {
    r#ref: mton_ref,
    name: mton_str,
}

/// A slice in one frame. `center` and `pivot` are from the top left of `bounds`.
#[repr(C)]
pub struct mton_slice_key {
    bounds: mton_area,
    center: mton_area,
    pivot: [i32; 2],
    has_center: bool,
    has_pivot: bool,
}

impl From<Animation<'_>> for mton_animation {
    fn from(animation: Animation<'_>) -> Self {
        let direction = animation.direction();
        Self {
            r#ref: Part::Animation(animation).into(),
            name: animation.name().into(),
            ms: animation.duration().map_or(0, |time| time.as_millis() as u64),
            repeat: animation.repeat(),
            is_reversed: matches!(
                direction,
                AnimationDirection::Reverse | AnimationDirection::PingPongReverse
            ),
            is_ping_pong: matches!(
                direction,
                AnimationDirection::PingPong | AnimationDirection::PingPongReverse
            ),
        }
    }
}

fn frame(frame: Frame<'_>) -> Result<mton_frame> {
    Ok(mton_frame {
        number: frame.number(),
        ms: frame.duration().as_millis() as u32,
        texture: frame.texture()?.index().get(),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_sheet_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_sheet>,
    size: usize,
) -> mton_status {
    guard(|| {
        let sheet = fetch!(pack, sheet, key);
        out.put(
            size,
            mton_sheet {
                r#ref: Part::Sheet(sheet).into(),
                name: sheet.name().into(),
                index: sheet.index().get(),
                width: sheet.width(),
                height: sheet.height(),
            },
        )
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_sheet_animation(
    sheet: Option<&mton_ref>,
    name: Text,
    out: Out<mton_animation>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, view!(Sheet, sheet).animation(name.get("name")?)?.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_sheet_animations(
    sheet: Option<&mton_ref>,
    items: Out<mton_animation>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Sheet, sheet).animations().map(Into::into)))
}

/// The frame to show `ms` after an animation began. A sheet plays all its frames in a loop.
#[unsafe(no_mangle)]
pub extern "C" fn mton_frame_at(
    animation: Option<&mton_ref>,
    ms: u64,
    out: Out<mton_frame>,
    size: usize,
) -> mton_status {
    guard(|| {
        let shown = match part(animation)? {
            Part::Sheet(sheet) => sheet.frame_at(Duration::from_millis(ms)),
            Part::Animation(animation) => animation.frame_at(Duration::from_millis(ms)),
            _ => return Err(not_a("Sheet, Animation")),
        };
        out.put(size, frame(shown)?)
    })
}

/// The frames of an animation or of a sheet.
#[unsafe(no_mangle)]
pub extern "C" fn mton_frames(
    animation: Option<&mton_ref>,
    items: Out<mton_frame>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| match part(animation)? {
        Part::Sheet(it) => items.try_fill(item_size, capacity, count, it.frames().map(frame)),
        Part::Animation(it) => items.try_fill(item_size, capacity, count, it.frames().map(frame)),
        _ => Err(not_a("Sheet, Animation")),
    })
}

impl From<pack_runtime::Slice<'_>> for mton_slice {
    fn from(slice: pack_runtime::Slice<'_>) -> Self {
        Self { r#ref: Part::Slice(slice).into(), name: slice.name().into() }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_sheet_slice(
    sheet: Option<&mton_ref>,
    name: Text,
    out: Out<mton_slice>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, view!(Sheet, sheet).slice(name.get("name")?)?.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_sheet_slices(
    sheet: Option<&mton_ref>,
    items: Out<mton_slice>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Sheet, sheet).slices().map(Into::into)))
}

/// The text that the artist gave a sheet, an animation or a slice. It may be empty.
#[unsafe(no_mangle)]
pub extern "C" fn mton_user_text(owner: Option<&mton_ref>, text: Out<mton_str>) -> mton_status {
    guard(|| match part(owner)? {
        Part::Sheet(it) => text.set(it.user_text().into()),
        Part::Animation(it) => text.set(it.user_text().into()),
        Part::Slice(it) => text.set(it.user_text().into()),
        _ => Err(not_a("Sheet, Animation, Slice")),
    })
}

/// The texts that the artist gave the cels of a sheet's frame, which games use as events.
#[unsafe(no_mangle)]
pub extern "C" fn mton_frame_user_texts(
    sheet: Option<&mton_ref>,
    frame: u32,
    items: Out<mton_str>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let texts = view!(Sheet, sheet).frame(frame).into_iter().flat_map(|frame| frame.user_texts());
        items.fill(item_size, capacity, count, texts.map(Into::into))
    })
}

/// MTON_NOT_FOUND if the slice isn't in this frame.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slice_at(
    slice: Option<&mton_ref>,
    frame: u32,
    out: Out<mton_slice_key>,
    size: usize,
) -> mton_status {
    guard(|| {
        let slice = view!(Slice, slice);
        let key = slice.at(frame).ok_or_else(|| {
            Failure::not_found(format_args!("the slice {:?} is not in frame {frame}", slice.name()))
        })?;
        out.put(
            size,
            mton_slice_key {
                bounds: key.bounds.into(),
                center: key.center.unwrap_or(Area { x: 0, y: 0, width: 0, height: 0 }).into(),
                pivot: key.pivot.unwrap_or_default(),
                has_center: key.center.is_some(),
                has_pivot: key.pivot.is_some(),
            },
        )
    })
}
