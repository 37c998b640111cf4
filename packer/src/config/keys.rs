//! The keys of a rule that say how pictures are prepared and cut. `None` leaves a setting as it is.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pack_runtime::PixelFormat;

use super::fits::{Fits, GRIDS, PICTURES, SPRITES, Subject};
use super::place::RulePlace;
use super::settings::{Filter, GridAnimation, GridSettings, PictureSettings};
use crate::limits::MAX_TEXTURE_SIDE;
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
        fits.set("bleed", PICTURES, file, &self.bleed, &mut settings.bleed);
        fits.set("premultiply", PICTURES, file, &self.premultiply, &mut settings.premultiply);
        fits.set("trim", SPRITES, file, &self.trim, &mut settings.trim);
        fits.set("oversize", SPRITES, file, &self.is_loose_if_oversize, &mut settings.is_loose_if_oversize);
        fits.set("pivot", PICTURES, file, &self.pivot, &mut settings.pivot);
        fits.set("nine_slice", PICTURES, file, &self.nine_slice, &mut settings.nine_slice);
        fits.set("scale", PICTURES, file, &self.scale, &mut settings.sizing.scale);
        fits.set("max_size", PICTURES, file, &self.max_size, &mut settings.sizing.max_size);
        fits.set("filter", PICTURES, file, &self.filter, &mut settings.filter);
        fits.set("mips", PICTURES, file, &self.mips, &mut settings.mips);
        fits.set("format", PICTURES, file, &self.format, &mut settings.format);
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
        fits.set("frame_ms", GRIDS, file, &self.frame_ms, &mut settings.frame_ms);
        fits.set("animations", GRIDS, file, &self.animations, &mut settings.animations);
    }
}

fn pixels(value: &Value) -> Option<u32> {
    value.number(0..=MAX_TEXTURE_SIDE)
}

/// In the order that they are written.
fn animations(table: Table) -> Vec<GridAnimation> {
    const HELP: &str = "list its frames, counted from 0, as in `walk = [0, 1, 2]`";
    let mut entries = table.entries();
    entries.sort_by_key(|entry| entry.key_span.start);
    let read = |entry: &Value| {
        let frames: Vec<u32> =
            entry.list(HELP)?.iter().map(|frame| frame.number(0..=u32::MAX)).collect::<Option<_>>()?;
        if frames.is_empty() {
            return entry.fail(format!("the animation `{}` has no frames", entry.key), HELP);
        }
        let excerpt = entry.report.file.excerpt(entry.span(), "in this animation");
        Some(GridAnimation { name: crate::source::names::composed(entry.key), frames, excerpt })
    };
    entries.iter().filter_map(read).collect()
}
