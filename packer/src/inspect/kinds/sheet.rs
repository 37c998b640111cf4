use std::io::Write;

use pack_runtime::{Animation, Area, Pack, Sheet, Slice, SliceKey};
use serde_json::{Value, json};

use crate::diagnostic::{Failure, Result, counted};
use crate::inspect::drawing::{Drawing, pictures};
use crate::inspect::json::direction_name;
use crate::inspect::pixels::PageCache;
use crate::inspect::subject::Inspect;

impl Inspect for Sheet<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!("{}×{}, {}", self.width(), self.height(), counted(self.frames().len(), "frame"))
    }

    fn listing(&self, _: &Pack) -> Value {
        let animations: Value = self.animations().map(|animation| animation.name()).collect();
        json!({"width": self.width(), "height": self.height(), "frames": self.frames().len(), "animations": animations})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{}", sheet_json(*self))?)
    }

    fn draw(&self, _: &Pack, scale: f32) -> Option<Result<Drawing>> {
        Some(pictures::sheet(*self, scale))
    }

    fn export(&self, _: &mut PageCache, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{:#}", sheet_json(*self))?)
    }
}

pub fn sheet_json(sheet: Sheet) -> Value {
    let frames = sheet
        .frames()
        .map(|frame| json!({"texture": frame.texture_name(), "ms": frame.duration().as_millis() as u64, "data": frame.user_texts().collect::<Value>()}));
    json!({
        "width": sheet.width(), "height": sheet.height(), "frames": frames.collect::<Value>(), "data": sheet.user_text(),
        "animations": sheet.animations().map(animation_json).collect::<Value>(),
        "slices": sheet.slices().map(slice_json).collect::<Value>(),
    })
}

fn animation_json(animation: Animation) -> Value {
    let ms: Value = animation.frames().map(|frame| frame.duration().as_millis() as u64).collect();
    let frames: Value = animation.frames().map(|frame| frame.number()).collect();
    json!({
        "name": animation.name(), "frames": frames, "ms": ms, "direction": direction_name(animation.direction()),
        "repeat": animation.repeat(), "data": animation.user_text(),
    })
}

fn slice_json(slice: Slice) -> Value {
    let key = |SliceKey { frame, bounds: Area { x, y, width, height }, center, pivot, .. }| {
        let center = center.map(|it| json!([it.x, it.y, it.width, it.height]));
        json!({"frame": frame, "x": x, "y": y, "width": width, "height": height, "center": center, "pivot": pivot})
    };
    json!({"name": slice.name(), "keys": slice.keys().map(key).collect::<Value>(), "data": slice.user_text()})
}
