//! The keys of a rule that say how pictures are prepared and cut. `None` leaves a setting as it is.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pack_runtime::PixelFormat;
use pack_runtime::format::sheet::{PING_PONG, REVERSE};

use super::fits::{Fits, GRIDS, PICTURES, PIXELS, SPRITES, Subject, TEXTURES, TIMED};
use super::place::RulePlace;
use super::settings::{Filter, GridAnimation, GridSettings, PictureSettings};
use crate::limits::{MAX_FRAMES, MAX_TEXTURE_SIDE};
use level_tools::source::table::{Table, Value};

const LONGEST_FRAME_MS: u32 = 3_600_000;
const SCALES: RangeInclusive<f64> = 0.0001..=64.0;

pub struct PictureKeys {
    bleed: Option<bool>,
    premultiply: Option<bool>,
    trim: Option<bool>,
    is_loose_if_oversize: Option<bool>,
    pivot: Option<Option<[f32; 2]>>,
    nine_slice: Option<Option<[u32; 4]>>,
    scale: Option<Option<f64>>,
    max_size: Option<Option<u32>>,
    filter: Option<Filter>,
    mips: Option<bool>,
    format: Option<PixelFormat>,
}

pub struct GridKeys {
    cell: Option<[u32; 2]>,
    margin: Option<u32>,
    spacing: Option<u32>,
    pub is_sequence: Option<bool>,
    frame_ms: Option<Option<u32>>,
    animations: Option<Arc<Vec<GridAnimation>>>,
}

impl PictureKeys {
    pub fn read(table: &mut Table) -> Self {
        Self {
            bleed: table.get("bleed").and_then(|it| it.flag()),
            premultiply: table.get("premultiply").and_then(|it| it.flag()),
            trim: table.get("trim").and_then(|it| it.flag()),
            is_loose_if_oversize: table
                .get("oversize")
                .and_then(|it| it.choice(&[("error", false), ("loose", true)])),
            pivot: table
                .get("pivot")
                .and_then(|it| it.unless_false(|it| it.items("[8, 16]", Value::coordinate))),
            nine_slice: table
                .get("nine_slice")
                .and_then(|it| it.unless_false(|it| it.items("[4, 4, 4, 4]", pixels))),
            scale: table
                .get("scale")
                .and_then(|it| it.unless_false(|it| it.real(SCALES)))
                .map(|scale| scale.filter(|&it| it != 1.0)),
            max_size: table
                .get("max_size")
                .and_then(|it| it.unless_false(|it| it.number(1..=MAX_TEXTURE_SIDE))),
            filter: table
                .get("filter")
                .and_then(|it| it.choice(&[("smooth", Filter::Smooth), ("nearest", Filter::Nearest)])),
            mips: table.get("mips").and_then(|it| it.flag()),
            format: table
                .get("format")
                .and_then(|it| it.choice(&PixelFormat::ALL.map(|it| (it.as_str(), it)))),
        }
    }

    pub fn apply(
        &self,
        settings: &mut PictureSettings,
        file: Subject,
        fits: &mut Fits,
        place: &Arc<RulePlace>,
    ) {
        fits.set("bleed", PIXELS, file, &self.bleed, &mut settings.bleed);
        fits.set("premultiply", PIXELS, file, &self.premultiply, &mut settings.premultiply);
        fits.set("trim", SPRITES, file, &self.trim, &mut settings.trim);
        fits.set("oversize", SPRITES, file, &self.is_loose_if_oversize, &mut settings.is_loose_if_oversize);
        fits.set("pivot", PICTURES, file, &self.pivot, &mut settings.pivot);
        fits.set("nine_slice", PICTURES, file, &self.nine_slice, &mut settings.nine_slice);
        fits.set("scale", PICTURES, file, &self.scale, &mut settings.sizing.scale);
        fits.set("max_size", PICTURES, file, &self.max_size, &mut settings.sizing.max_size);
        fits.set("filter", PIXELS, file, &self.filter, &mut settings.filter);
        fits.set("mips", PIXELS, file, &self.mips, &mut settings.mips);
        fits.set("format", PIXELS, file, &self.format, &mut settings.format);
        if self.format.is_some() {
            settings.format_rule = Arc::clone(place);
        }
    }
}

impl GridKeys {
    pub fn read(table: &mut Table) -> Self {
        Self {
            cell: table
                .get("grid")
                .and_then(|it| it.items("[16, 16]", |side| side.number(1..=MAX_TEXTURE_SIDE))),
            margin: table.get("margin").and_then(|it| pixels(&it)),
            spacing: table.get("spacing").and_then(|it| pixels(&it)),
            is_sequence: table.get("sequence").and_then(|it| it.flag()),
            frame_ms: table.get("frame_ms").and_then(|it| it.number(1..=LONGEST_FRAME_MS)).map(Some),
            animations: table.get("animations").and_then(|it| it.table()).map(|it| Arc::new(animations(it))),
        }
    }

    pub fn apply(&self, settings: &mut GridSettings, file: Subject, fits: &mut Fits, place: &Arc<RulePlace>) {
        if let Some(cell) = self.cell.filter(|_| fits.note("grid", GRIDS, true, file)) {
            settings.cell = Some((cell, Arc::clone(place)));
        }
        fits.set("margin", GRIDS, file, &self.margin, &mut settings.margin);
        fits.set("spacing", GRIDS, file, &self.spacing, &mut settings.spacing);
        fits.set("sequence", TEXTURES, file, &self.is_sequence, &mut settings.is_sequence);
        fits.set("frame_ms", TIMED, file, &self.frame_ms, &mut settings.frame_ms);
        fits.set("animations", TIMED, file, &self.animations, &mut settings.animations);
    }
}

fn pixels(value: &Value) -> Option<u32> {
    value.number(0..=MAX_TEXTURE_SIDE)
}

/// In the order that they are written.
fn animations(table: Table) -> Vec<GridAnimation> {
    let mut entries = table.entries();
    entries.sort_by_key(|entry| entry.key_span.start);
    entries.iter().filter_map(animation).collect()
}

fn animation(entry: &Value) -> Option<GridAnimation> {
    const HELP: &str =
        "give its frames, counted from 0, as in `walk = [0, 1, 2]` or `walk = { from = 0, to = 2 }`";
    const DIRECTIONS: [(&str, u8); 4] = [
        ("forward", 0),
        ("reverse", REVERSE),
        ("ping_pong", PING_PONG),
        ("ping_pong_reverse", PING_PONG | REVERSE),
    ];
    let listed = |list: &Value| {
        list.list(HELP)?.iter().map(|it| Some([it.number(0..=u32::MAX)?; 2])).collect::<Option<_>>()
    };
    let (name, excerpt) = (
        crate::source::names::composed(entry.key),
        entry.report.file.excerpt(entry.span(), "in this animation"),
    );
    let mut animation =
        GridAnimation { name, runs: Vec::new(), frame_ms: None, repeat: 0, direction: 0, excerpt };
    if entry.raw().is_table() {
        let mut table = entry.table()?;
        let [frames, from, to] = ["frames", "from", "to"].map(|key| table.get(key));
        animation.frame_ms = table.get("frame_ms").and_then(|it| it.number(1..=LONGEST_FRAME_MS));
        animation.repeat =
            table.get("repeat").and_then(|it| it.number(0..=u16::MAX.into())).unwrap_or(0) as u16;
        animation.direction = table.get("direction").and_then(|it| it.choice(&DIRECTIONS)).unwrap_or(0);
        table.finish();
        let end = |value: Value| value.number(0..=MAX_FRAMES as u32 - 1);
        animation.runs = match (frames, from, to) {
            (Some(frames), None, None) => listed(&frames)?,
            (None, Some(from), Some(to)) => vec![[end(from)?, end(to)?]],
            _ => {
                return entry.fail(
                    format!("the animation `{}` needs either `frames`, or `from` and `to`", entry.key),
                    HELP,
                );
            }
        };
    } else {
        animation.runs = listed(entry)?;
    }
    if animation.runs.is_empty() {
        return entry.fail(format!("the animation `{}` has no frames", entry.key), HELP);
    }
    Some(animation)
}
