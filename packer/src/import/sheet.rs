//! What the importers of sheets share: the limits, the payload, and a product for each frame.

use std::collections::BTreeMap;

use pack_runtime::format::Span;
use pack_runtime::format::sheet::{
    AnimationRecord, Area, FrameRecord, HAS_CENTER, HAS_PIVOT, SheetData, SheetHeader, SliceKeyRecord,
    SliceRecord, Step,
};

use super::picture::Picture;
use super::product::{Form, Product};
use super::source::Source;
use crate::config::{GridAnimation, GridSettings, Resize};
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_ANIMATION_STEPS, MAX_FRAMES, MAX_SHEET_PIXELS};
use pack_runtime::format::write::Parts;
use zerocopy::IntoBytes;

pub const USUAL_FRAME_MS: u32 = 100;

#[derive(Default)]
pub struct Sheet {
    /// Each frame's time.
    pub frame_ms: Vec<u32>,
    pub animations: Vec<Animation>,
    pub slices: Vec<Slice>,
    /// Here and below, the artist's own text.
    pub data: String,
    /// By frame.
    pub frame_data: BTreeMap<usize, Vec<String>>,
}

pub struct Animation {
    pub name: String,
    pub frames: Vec<u32>,
    pub direction: u8,
    pub repeat: u16,
    /// In place of each frame's own time.
    pub frame_ms: Option<u32>,
    pub data: String,
}

pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKeyRecord>,
    pub data: String,
}

impl Slice {
    pub fn new(name: String, mut keys: Vec<SliceKeyRecord>) -> Self {
        keys.sort_by_key(|key| key.frame.get());
        Self { name, keys, data: String::new() }
    }
}

/// Call these before anything is set aside for what they count.
pub fn check_frames(count: u64, frame: Picture) -> Result<(), Diagnostic> {
    let Picture { width, height, .. } = frame;
    check_size(count, count * u64::from(width) * u64::from(height), &format!(" of {width}×{height}"))
}

pub fn check_total(frames: u64, pixels: u64) -> Result<(), Diagnostic> {
    check_size(frames, pixels, "")
}

fn check_size(frames: u64, pixels: u64, each: &str) -> Result<(), Diagnostic> {
    if frames > MAX_FRAMES as u64 || pixels > MAX_SHEET_PIXELS {
        let limit = format!("{MAX_FRAMES} frames and {MAX_SHEET_PIXELS} pixels in all");
        let error = Diagnostic::error(format!("it has {frames} frames{each}, over the limit of {limit}"));
        return Err(error.with_help("check the size of its frames, or split it"));
    }
    Ok(())
}

pub fn check_steps(count: usize) -> Result<(), Diagnostic> {
    if count > MAX_ANIMATION_STEPS {
        let error = Diagnostic::error(format!(
            "its animations together have more than the limit of {MAX_ANIMATION_STEPS} frames"
        ));
        return Err(error.with_help("split it"));
    }
    Ok(())
}

pub fn missing_frame(animation: &str, frame: u32, count: usize) -> Diagnostic {
    let last = count.saturating_sub(1);
    Diagnostic::error(format!(
        "the animation `{animation}` names frame {frame}, but the frames are 0 to {last}"
    ))
}

impl Sheet {
    /// Those that a rule lists. `order` says how the frames are numbered.
    pub fn add_animations(&mut self, rule: &GridSettings, order: &str) -> Result<(), Diagnostic> {
        let count = self.frame_ms.len();
        let ruled: usize = rule.animations.iter().map(|animation| animation.frames().count()).sum();
        check_steps(ruled + self.animations.iter().map(|animation| animation.frames.len()).sum::<usize>())?;
        // A rule's takes the place of the file's own.
        self.animations.retain(|own| rule.animations.iter().all(|ruled| ruled.name != own.name));
        for animation in rule.animations.iter() {
            if let Some(frame) = animation.frames().max().filter(|&frame| frame as usize >= count) {
                let error = missing_frame(&animation.name, frame, count).with_help(order);
                return Err(error.with_excerpt(animation.excerpt.clone()));
            }
            let &GridAnimation { direction, repeat, frame_ms, .. } = animation;
            let (name, frames) = (animation.name.clone(), animation.frames().collect());
            self.animations.push(Animation {
                name,
                frames,
                direction,
                repeat,
                frame_ms,
                data: String::new(),
            });
        }
        Ok(())
    }

    /// Each frame, with its number as its notes, and then the sheet. Every animation's frames must exist.
    pub fn products(&self, source: &Source, frame: Picture) -> Result<Vec<Product>, Diagnostic> {
        let name = &source.name;
        let resize = source.settings.picture.sizing.of(frame.sides());
        let [width, height] = resize.to;
        check_frames(self.frame_ms.len() as u64, Picture { width, height, ..frame }).map_err(|error| {
            error.prefixed("after `scale`, ").with_help("lower `scale`, or add a `max_size`")
        })?;
        let names: Vec<String> = (0..self.frame_ms.len()).map(|number| format!("{name}#{number}")).collect();
        let sheet = Product::new(Form::ready(pack_runtime::Kind::Sheet, self.encode(&names, resize)));
        let frames = (0_u32..)
            .zip(names)
            .map(|(number, name)| Product::new(Form::Picture(frame)).named(name).with_notes(&number));
        Ok(frames.chain([sheet]).collect())
    }

    pub fn encode(&self, textures: &[String], resize: Resize) -> Vec<u8> {
        let of_animations = || self.animations.iter().map(|it| &it.data);
        let of_slices = || self.slices.iter().map(|it| &it.data);
        let has_data = !self.frame_data.is_empty()
            || of_animations().chain(of_slices()).chain([&self.data]).any(|it| !it.is_empty());
        let mut out =
            if has_data { Parts::after::<(SheetHeader, SheetData)>() } else { Parts::after::<SheetHeader>() };
        let header_size = out.bytes().len();
        let frames: Vec<_> = textures
            .iter()
            .zip(&self.frame_ms)
            .map(|(name, &ms)| FrameRecord { texture: out.text(name), ms: ms.into() })
            .collect();
        let (mut animations, mut slices) = (Vec::new(), Vec::new());
        for Animation { name, frames, direction, repeat, frame_ms, .. } in &self.animations {
            let (name, steps) = (out.text(name), self.steps(frames.iter().copied(), *frame_ms, &mut out));
            animations.push(AnimationRecord {
                name,
                steps,
                repeat: (*repeat).into(),
                direction: *direction,
                reserved: 0,
            });
        }
        for Slice { name, keys, .. } in &self.slices {
            let keys: Vec<_> = keys.iter().map(|key| resized_key(key, resize)).collect();
            slices.push(SliceRecord { name: out.text(name), keys: out.items(&keys) });
        }
        let header = SheetHeader {
            header_size: (header_size as u32).into(),
            width: (resize.to[0] as u16).into(),
            height: (resize.to[1] as u16).into(),
            frames: out.items(&frames),
            timeline: self.steps(0..frames.len() as u32, None, &mut out),
            animations: out.items(&animations),
            slices: out.items(&slices),
        };
        let of_frame =
            |out: &mut Parts, at| out.texts(self.frame_data.get(&at).map_or(&[][..], Vec::as_slice));
        let data = has_data.then(|| SheetData {
            sheet: out.text(&self.data),
            frames: out.each(0..frames.len(), of_frame),
            animations: out.texts(&Vec::from_iter(of_animations())),
            slices: out.texts(&Vec::from_iter(of_slices())),
        });
        let mut payload = out.finish(&header);
        payload[size_of::<SheetHeader>()..header_size].copy_from_slice(data.as_slice().as_bytes());
        payload
    }

    fn steps(&self, frames: impl Iterator<Item = u32>, frame_ms: Option<u32>, out: &mut Parts) -> Span {
        let mut end_ms = 0;
        let step = |frame: u32| {
            end_ms += u64::from(frame_ms.unwrap_or(self.frame_ms[frame as usize]));
            Step { frame: frame.into(), end_ms: end_ms.into() }
        };
        out.items(&frames.map(step).collect::<Vec<_>>())
    }
}

/// The center and the pivot count from the bounds' corner, before and after.
fn resized_key(key: &SliceKeyRecord, resize: Resize) -> SliceKeyRecord {
    let corner = [key.bounds.x, key.bounds.y].map(|it| i64::from(it.get()));
    let offset = |axis: usize, origin: [i64; 2], by: i64| {
        resize.edge(axis, origin[axis] + by) - resize.edge(axis, origin[axis])
    };
    let area = |area: Area, origin: [i64; 2]| {
        let [(x, width), (y, height)] =
            [(0, area.x, area.width), (1, area.y, area.height)].map(|(axis, start, length)| {
                let (start, length) = (i64::from(start.get()), i64::from(length.get()));
                let (near, far) = (offset(axis, origin, start), offset(axis, origin, start + length));
                // An empty slice is a hidden one, so none may become so.
                ((near as i32).into(), ((far - near).max(length.min(1)) as u32).into())
            });
        Area { x, y, width, height }
    };
    let mut resized = SliceKeyRecord { bounds: area(key.bounds, [0, 0]), ..*key };
    if key.flags.get() & HAS_CENTER != 0 {
        resized.center = area(key.center, corner);
    }
    if key.flags.get() & HAS_PIVOT != 0 {
        resized.pivot = [0, 1].map(|axis| (offset(axis, corner, key.pivot[axis].get().into()) as i32).into());
    }
    resized
}
