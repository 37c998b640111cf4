//! What the importers of sheets share: the limits, the payload, and a product for each frame.

use pack_runtime::format::Span;
use pack_runtime::format::sheet::{
    AnimationRecord, FrameRecord, SheetHeader, SliceKeyRecord, SliceRecord, Step,
};

use super::parts::Parts;
use super::picture::Picture;
use super::product::{Form, Product};
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_ANIMATION_STEPS, MAX_FRAMES, MAX_SHEET_PIXELS};

#[derive(Default)]
pub struct Sheet {
    /// Each frame's time.
    pub frame_ms: Vec<u32>,
    pub animations: Vec<Animation>,
    pub slices: Vec<(String, Vec<SliceKeyRecord>)>,
}

pub struct Animation {
    pub name: String,
    pub frames: Vec<u32>,
    pub direction: u8,
    pub repeat: u16,
}

/// Call these before anything is set aside for what they count.
pub fn check_frames(count: u64, frame: Picture) -> Result<(), Diagnostic> {
    let Picture { width, height, .. } = frame;
    if count > MAX_FRAMES as u64 || count * u64::from(width) * u64::from(height) > MAX_SHEET_PIXELS {
        let limit = format!("{MAX_FRAMES} frames and {MAX_SHEET_PIXELS} pixels in all");
        let error = Diagnostic::error(format!(
            "it has {count} frames of {width}×{height}, over the limit of {limit}"
        ));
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
    /// Each frame, with its number as its notes, and then the sheet. Every animation's frames must exist.
    pub fn products(&self, name: &str, frame: Picture) -> Vec<Product> {
        let names: Vec<String> = (0..self.frame_ms.len()).map(|number| format!("{name}#{number}")).collect();
        let sheet = Product::new(Form::Sheet(self.encode(&names, frame)));
        let frames = (0_u32..)
            .zip(names)
            .map(|(number, name)| Product::new(Form::Picture(frame)).named(name).with_notes(&number));
        frames.chain([sheet]).collect()
    }

    fn encode(&self, textures: &[String], frame: Picture) -> Vec<u8> {
        let mut out = Parts::after::<SheetHeader>();
        let frames: Vec<_> = textures
            .iter()
            .zip(&self.frame_ms)
            .map(|(name, &ms)| FrameRecord { texture: out.text(name), ms: ms.into() })
            .collect();
        let (mut animations, mut slices) = (Vec::new(), Vec::new());
        for Animation { name, frames, direction, repeat } in &self.animations {
            let (name, steps) = (out.text(name), self.steps(frames.iter().copied(), &mut out));
            animations.push(AnimationRecord {
                name,
                steps,
                repeat: (*repeat).into(),
                direction: *direction,
                reserved: 0,
            });
        }
        for (name, keys) in &self.slices {
            slices.push(SliceRecord { name: out.text(name), keys: out.items(keys) });
        }
        let header = SheetHeader {
            header_size: (size_of::<SheetHeader>() as u32).into(),
            width: (frame.width as u16).into(),
            height: (frame.height as u16).into(),
            frames: out.items(&frames),
            timeline: self.steps(0..frames.len() as u32, &mut out),
            animations: out.items(&animations),
            slices: out.items(&slices),
        };
        out.finish(&header)
    }

    fn steps(&self, frames: impl Iterator<Item = u32>, out: &mut Parts) -> Span {
        let mut end_ms = 0;
        let step = |frame: u32| {
            end_ms += u64::from(self.frame_ms[frame as usize]);
            Step { frame: frame.into(), end_ms: end_ms.into() }
        };
        out.items(&frames.map(step).collect::<Vec<_>>())
    }
}
