//! Tags, slices and the user's texts.

use aseprite_loader::binary::chunks::slice::{SliceChunk, SliceKey};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, TagsChunk};
use pack_runtime::format::sheet::{Area, HAS_CENTER, HAS_PIVOT, PING_PONG, REVERSE, SliceKeyRecord};

use crate::diagnostic::{Diagnostic, damaged};
use crate::import::sheet::{self, Animation, Sheet, Slice};

pub fn add_tags(chunk: TagsChunk, sheet: &mut Sheet) -> Result<(), Diagnostic> {
    if !sheet.animations.is_empty() {
        return Err(damaged("it has two lists of tags"));
    }
    sheet::check_steps(chunk.tags.iter().map(|tag| tag.frames.len()).sum())?;
    for tag in chunk.tags {
        let direction = match tag.animation_direction {
            // Aseprite too plays forward what it doesn't know.
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => 0,
            AnimationDirection::Reverse => REVERSE,
            AnimationDirection::PingPong => PING_PONG,
            AnimationDirection::PingPongReverse => PING_PONG | REVERSE,
        };
        let frames = tag.frames.map(u32::from).collect();
        sheet.animations.push(Animation {
            name: tag.name.to_owned(),
            frames,
            direction,
            repeat: tag.animation_repeat,
            frame_ms: None,
            data: String::new(),
        });
    }
    Ok(())
}

/// Once all the frames are known.
pub fn check_tags(sheet: &Sheet) -> Result<(), Diagnostic> {
    for Animation { name, frames, .. } in &sheet.animations {
        if let Some(&frame) = frames.last().filter(|&&frame| frame as usize >= sheet.frame_ms.len()) {
            return Err(sheet::missing_frame(name, frame, sheet.frame_ms.len())
                .with_help("open it in Aseprite, and mend or remove that tag"));
        }
    }
    Ok(())
}

pub fn add_slice(chunk: SliceChunk, sheet: &mut Sheet) {
    let area = |x: i32, y: i32, width: u32, height: u32| Area {
        x: x.into(),
        y: y.into(),
        width: width.into(),
        height: height.into(),
    };
    let record = |key: &SliceKey| SliceKeyRecord {
        frame: key.frame_number.into(),
        flags: (key.nine_patch.map_or(0, |_| HAS_CENTER) | key.pivot.map_or(0, |_| HAS_PIVOT)).into(),
        bounds: area(key.x, key.y, key.width, key.height),
        center: key.nine_patch.map(|it| area(it.x, it.y, it.width, it.height)).unwrap_or_default(),
        pivot: key.pivot.map(|it| [it.x.into(), it.y.into()]).unwrap_or_default(),
    };
    sheet.slices.push(Slice::new(chunk.name.to_owned(), chunk.slice_keys.iter().map(record).collect()));
}

/// The text of a chunk of user data, if it has one.
pub fn user_text(chunk: &[u8]) -> Option<String> {
    const HAS_TEXT: u8 = 1;
    let (&[flags, _, _, _, low, high], rest) = chunk.split_first_chunk()?;
    let text = rest.get(..u16::from_le_bytes([low, high]).into()).filter(|_| flags & HAS_TEXT != 0)?;
    Some(String::from_utf8_lossy(text).into_owned()).filter(|text| !text.is_empty())
}
