//! The JSON that TexturePacker began, and that Aseprite adds times, tags and slices to.

use std::fmt;

use pack_runtime::format::sheet::{Area, HAS_CENTER, HAS_PIVOT, PING_PONG, REVERSE, SliceKeyRecord};
use serde::Deserialize;
use serde::de::{MapAccess, SeqAccess, Visitor};

use crate::diagnostic::Diagnostic;
use crate::import::sheet::{self, Animation, Sheet, Slice};
use crate::source::names::composed;
use crate::source::text::TextFile;

#[derive(Deserialize)]
pub struct Export {
    pub frames: Frames,
    #[serde(default)]
    pub meta: Meta,
}

/// By name, in the file's order, from either a hash or an array. Never empty.
pub struct Frames(pub Vec<(String, Frame)>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(default)]
    filename: String,
    /// Its size is that before it was turned.
    pub frame: Rectangle<u32>,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Point<u32>>,
    source_size: Option<Size>,
    duration: Option<u32>,
    /// As fractions of its size.
    #[serde(alias = "anchor")]
    pivot: Option<Point<f32>>,
    #[serde(rename = "scale9Borders")]
    middle: Option<Rectangle<u32>>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Rectangle<Start> {
    pub x: Start,
    pub y: Start,
    pub w: u32,
    pub h: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point<T> {
    pub x: T,
    pub y: T,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Size {
    pub w: u32,
    pub h: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta {
    pub image: Option<String>,
    pub size: Option<Size>,
    frame_tags: Vec<Tag>,
    slices: Vec<SliceJson>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes it as a string.
    repeat: Option<serde_json::Value>,
    #[serde(default)]
    data: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
struct SliceJson {
    name: String,
    #[serde(default)]
    data: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: u32,
    bounds: Rectangle<i32>,
    center: Option<Rectangle<i32>>,
    pivot: Option<Point<i32>>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(default)]
    cels: Vec<Cel>,
}

#[derive(Deserialize)]
struct Cel {
    frame: usize,
    #[serde(default)]
    data: String,
}

impl Export {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let help = "export it as \"JSON (Hash)\" or \"JSON (Array)\"; if it is other data, give it `kind = \"blob\"`";
        let export: Self = serde_json::from_str(&file.text).map_err(|error| {
            let (words, span) = file.json_mistake(&file.text, &error);
            let words: String = words.chars().take(200).collect();
            file.point(
                Diagnostic::error(format!("this is not an exported sheet: {words}")).with_help(help),
                span,
                "",
            )
        })?;
        if export.frames.0.is_empty() {
            return Err(Diagnostic::error("it has no frames").with_help("export it again"));
        }
        Ok(export)
    }

    /// `time` gives a frame's time from any that the file states.
    pub fn sheet(&self, time: impl Fn(Option<u32>) -> u32) -> Result<Sheet, Diagnostic> {
        let frame_ms: Vec<u32> = self.frames.0.iter().map(|(_, frame)| time(frame.duration).max(1)).collect();
        let (count, tags) = (frame_ms.len(), &self.meta.frame_tags);
        let mut sheet = Sheet { frame_ms, ..Sheet::default() };
        sheet::check_steps(tags.iter().map(|tag| tag.to.abs_diff(tag.from) as usize % count + 1).sum())?;
        for tag in tags {
            sheet.animations.push(tag.animation(count)?);
        }
        sheet.slices = self.meta.slices.iter().map(SliceJson::slice).collect();
        let cels = self.meta.layers.iter().flat_map(|layer| &layer.cels);
        for cel in cels.filter(|cel| cel.frame < count && !cel.data.is_empty()) {
            sheet.frame_data.entry(cel.frame).or_default().push(cel.data.clone());
        }
        Ok(sheet)
    }
}

impl Frame {
    /// Before it was trimmed.
    pub fn size(&self) -> [u32; 2] {
        self.source_size.map_or([self.frame.w, self.frame.h], |size| [size.w, size.h])
    }

    /// In pixels.
    pub fn pivot(&self) -> Option<[f32; 2]> {
        let [width, height] = self.size().map(|side| side as f32);
        self.pivot.map(|it| [it.x * width, it.y * height]).filter(|it| it.iter().all(|at| at.is_finite()))
    }

    /// Left, top, right and bottom.
    pub fn borders(&self) -> Option<[u32; 4]> {
        let (Rectangle { x, y, w, h }, [width, height]) = (self.middle?, self.size());
        Some([x, y, width.checked_sub(x)?.checked_sub(w)?, height.checked_sub(y)?.checked_sub(h)?])
    }
}

impl Tag {
    fn animation(&self, frame_count: usize) -> Result<Animation, Diagnostic> {
        let Self { name, from, to, .. } = self;
        if let Some(&frame) = [from, to].into_iter().find(|&&frame| frame as usize >= frame_count) {
            let help = "export it again with all its frames, and no empty ones ignored";
            return Err(sheet::missing_frame(name, frame, frame_count).with_help(help));
        }
        let repeat = self.repeat.as_ref().map_or(Ok(0), |it| it.to_string().trim_matches('"').parse());
        let (Ok(repeat), true) = (repeat, from <= to) else {
            let error = Diagnostic::error(format!(
                "the tag `{name}` ends before it starts, or has no valid `repeat`"
            ));
            return Err(error.with_help("export it again"));
        };
        let direction = [0, REVERSE, PING_PONG, PING_PONG | REVERSE][self.direction as usize];
        let (name, frames, data) = (composed(name), (*from..=*to).collect(), self.data.clone());
        Ok(Animation { name, frames, direction, repeat, frame_ms: None, data })
    }
}

impl SliceJson {
    fn slice(&self) -> Slice {
        let area = |it: Rectangle<i32>| Area {
            x: it.x.into(),
            y: it.y.into(),
            width: it.w.into(),
            height: it.h.into(),
        };
        let record = |key: &Key| SliceKeyRecord {
            frame: key.frame.into(),
            flags: (key.center.map_or(0, |_| HAS_CENTER) | key.pivot.map_or(0, |_| HAS_PIVOT)).into(),
            bounds: area(key.bounds),
            center: key.center.map(area).unwrap_or_default(),
            pivot: key.pivot.map(|it| [it.x.into(), it.y.into()]).unwrap_or_default(),
        };
        Slice {
            data: self.data.clone(),
            ..Slice::new(composed(&self.name), self.keys.iter().map(record).collect())
        }
    }
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("frames by name, or a list of them")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(frame) = list.next_element::<Frame>()? {
            let name =
                if frame.filename.is_empty() { self.0.len().to_string() } else { frame.filename.clone() };
            self.0.push((name, frame));
        }
        Ok(self)
    }
}
