//! Textures and sheets as their artist had them, and the rules that made them what they are.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;
use std::io::Write;

use pack_runtime::{Frame, Pack, PageId, PixelFormat, Sheet, Texture};

use super::{aseprite, rules};
use crate::config::AtlasSettings;
use crate::diagnostic::{Diagnostic, Failure};
use crate::import::picture::{BYTES_PER_PIXEL, Picture, with_capacity};
use crate::inspect::json::direction_name;
use crate::inspect::pixels::{PageCache, write_png};
use crate::limits::{MAX_PADDING, MAX_TEXTURE_SIDE};
use crate::process::edges;
use crate::source::names;

#[derive(Default)]
pub struct Pictures<'a> {
    pages: PageCache,
    atlases: HashSet<&'a str>,
}

pub struct SheetPlan<'a> {
    pub extension: &'static str,
    pub keys: String,
    sheet: Sheet<'a>,
    frames: Vec<Texture<'a>>,
    /// If it is written as a grid.
    columns: Option<u32>,
}

impl<'a> Pictures<'a> {
    /// The keys for a texture, or for the frames of one sheet.
    pub fn keys(&mut self, textures: &[Texture<'a>]) -> String {
        let sprite = textures.iter().find_map(|texture| Some((*texture, texture.page()?)));
        let (texture, mut keys) = (sprite.map_or(textures[0], |(texture, _)| texture), String::new());
        if let Some((_, page)) = sprite {
            self.atlases.insert(page.name());
            let _ = writeln!(
                keys,
                "atlas = {}",
                toml::Value::from(crate::config::escape_atlas_name(page.name()))
            );
        }
        let flags = [
            (texture.is_trimmed(), "trim = true\n"),
            (sprite.is_some() && textures.iter().any(|it| it.page().is_none()), "oversize = \"loose\"\n"),
            (texture.is_premultiplied(), "premultiply = true\n"),
            (texture.is_bled(), "bleed = true\n"),
            (texture.is_pixel_art(), "filter = \"nearest\"\n"),
            (textures.iter().any(|it| it.mip_count() > 1), "mips = true\n"),
        ];
        keys.extend(flags.iter().filter(|(is_on, _)| *is_on).map(|(_, line)| *line));
        let format = texture.format().ok().filter(|&format| format != PixelFormat::Rgba8);
        keys.extend(format.map(|format| format!("format = \"{format}\"\n")));
        keys.extend(texture.pivot().map(|pivot| format!("pivot = {pivot:?}\n")));
        keys.extend(texture.nine_slice().map(|borders| format!("nine_slice = {borders:?}\n")));
        keys + rules::compression(sprite.map_or(texture.asset(), |(_, page)| page.asset()))
    }

    pub fn write_png(&mut self, texture: Texture, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(write_png(&self.pixels(texture)?, [texture.width(), texture.height()], None, out)?)
    }

    /// A picture with a grid where that can say it all, and otherwise an Aseprite file.
    pub fn plan_sheet(&mut self, sheet: Sheet<'a>) -> Result<SheetPlan<'a>, Diagnostic> {
        sheet.asset().verify()?;
        let frames = sheet.frames().map(|frame| frame.texture()).collect::<Result<Vec<_>, _>>()?;
        if let Some(odd) =
            frames.iter().find(|it| (it.width(), it.height()) != (sheet.width(), sheet.height()))
        {
            let error = Diagnostic::error(format!("the frame `{}` is not the size of its sheet", odd.name()));
            return Err(error.with_help("extract the pack that replaces that frame by itself"));
        }
        let mut keys = format!("kind = \"sheet\"\n{}", self.keys(&frames));
        let named = ["aseprite", "ase"].into_iter().find(|it| *it == names::extension(sheet.name()));
        let columns = grid_columns(sheet).filter(|_| named.is_none());
        if columns.is_some() {
            keys += &grid_keys(sheet);
        }
        let extension = if columns.is_some() { "png" } else { named.unwrap_or("aseprite") };
        Ok(SheetPlan { extension, keys, sheet, frames, columns })
    }

    pub fn write_sheet(
        &mut self,
        SheetPlan { sheet, frames, columns, .. }: &SheetPlan,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let Some(columns) = *columns else {
            return aseprite::write(*sheet, frames.iter().map(|it| self.pixels(*it)), out);
        };
        let whole =
            Picture::new(columns * sheet.width(), frames.len() as u32 / columns * sheet.height(), true)?;
        let (mut pixels, row_size) = (with_capacity(whole.size())?, sheet.width() as usize * BYTES_PER_PIXEL);
        for row in frames.chunks(columns as usize) {
            let cells = row.iter().map(|frame| self.pixels(*frame)).collect::<Result<Vec<_>, _>>()?;
            for y in 0..sheet.height() as usize {
                cells.iter().for_each(|cell| pixels.extend(&cell[y * row_size..][..row_size]));
            }
        }
        Ok(write_png(&pixels, [whole.width, whole.height], None, out)?)
    }

    /// A pack doesn't record these, so they are worked out from where the sprites lie.
    pub fn atlas_tables(&self, pack: &Pack) -> String {
        #[derive(Default)]
        struct Seen {
            pages: HashSet<PageId>,
            side: u32,
            margins: Option<(u32, u32)>,
            clean_mips: Option<u32>,
        }
        let mut atlases: BTreeMap<&str, Seen> = BTreeMap::new();
        let sprites = pack.textures().filter_map(|texture| texture.page().zip(texture.region()));
        for (page, at) in sprites.filter(|(page, _)| self.atlases.contains(page.name())) {
            let seen = atlases.entry(page.name()).or_default();
            seen.pages.insert(at.page);
            seen.side = seen.side.max(page.width()).max(page.height());
            if page.mip_count() > 1 {
                seen.clean_mips = seen.clean_mips.max(Some(page.last_clean_mip()));
            }
            // Blocks and mips widen the gutters, and hide the padding.
            if page.mip_count() > 1 || !matches!(page.format(), Ok(PixelFormat::Rgba8)) {
                continue;
            }
            let (before, after) =
                (at.x.min(at.y), (page.width() - at.x - at.width).min(page.height() - at.y - at.height));
            seen.margins =
                Some(seen.margins.map_or((before, after), |least| (least.0.min(before), least.1.min(after))));
        }
        let table = |(name, Seen { pages, side, margins, clean_mips }): (&str, Seen)| {
            let usual = AtlasSettings::new(name);
            let padding = margins.map_or(usual.padding, |(before, after)| {
                (before + after.clamp(before, before + 1)).min(MAX_PADDING)
            });
            let page_size = side.next_power_of_two().max(if pages.len() > 2 { 1 } else { usual.page_size });
            let clean_mips = clean_mips.filter(|&it| it != usual.clean_mips);
            let clean_mips = clean_mips.map_or_else(String::new, |it| format!("clean_mips = {it}\n"));
            ((page_size, padding, &*clean_mips) != (usual.page_size, usual.padding, "")).then(|| {
                format!(
                    "\n[atlas.{}]\npage_size = {page_size}\npadding = {padding}\n{clean_mips}",
                    rules::key(name)
                )
            })
        };
        atlases.into_iter().filter_map(table).collect()
    }

    fn pixels(&mut self, texture: Texture) -> pack_runtime::Result<Vec<u8>> {
        let mut pixels = self.pages.pixels(texture)?;
        if texture.is_premultiplied() {
            edges::unpremultiply(&mut pixels);
        }
        Ok(pixels)
    }
}

/// A grid has no spare cells, since each would be a frame.
fn grid_columns(sheet: Sheet) -> Option<u32> {
    let (count, time, mut names) = (sheet.frames().len() as u32, sheet.frame(0)?.duration(), HashSet::new());
    let is_plain = sheet.slices().len() == 0
        && sheet.user_text().is_empty()
        && sheet
            .frames()
            .all(|frame| frame.duration() == time && !time.is_zero() && frame.user_texts().len() == 0)
        && sheet.animations().all(|it| it.user_text().is_empty() && names.insert(it.name()));
    let longer_side = |columns: &u32| {
        u64::max(
            u64::from(*columns) * u64::from(sheet.width()),
            u64::from(count / columns) * u64::from(sheet.height()),
        )
    };
    let squarest = (1..=count).rev().filter(|columns| count.is_multiple_of(*columns)).min_by_key(longer_side);
    squarest.filter(|columns| is_plain && longer_side(columns) <= MAX_TEXTURE_SIDE.into())
}

fn grid_keys(sheet: Sheet) -> String {
    let ms = sheet.frame(0).map_or(0, |frame| frame.duration().as_millis());
    format!("grid = [{}, {}]\nframe_ms = {ms}\n{}", sheet.width(), sheet.height(), animation_keys(sheet))
}

pub fn is_sequence(sheet: Sheet) -> bool {
    sheet.frame(0).is_some_and(|frame| frame.texture_name() != format!("{}#0", sheet.name()))
}

/// A sequence takes its animations from its first frame's rule.
pub fn sequence_keys(sheet: Sheet, frame: Frame) -> String {
    let animations = if frame.number() == 0 { animation_keys(sheet) } else { String::new() };
    format!("sequence = true\nframe_ms = {}\n{animations}", frame.duration().as_millis())
}

fn animation_keys(sheet: Sheet) -> String {
    let mut keys = String::new();
    for animation in sheet.animations() {
        let frames: Vec<u32> = animation.frames().map(|frame| frame.number()).collect();
        let is_retimed =
            |it: &Frame| sheet.frame(it.number()).is_some_and(|own| own.duration() != it.duration());
        let (direction, repeat) = (direction_name(animation.direction()), animation.repeat());
        let own = [
            animation
                .frames()
                .find(is_retimed)
                .map(|it| format!(", frame_ms = {}", it.duration().as_millis())),
            (repeat > 0).then(|| format!(", repeat = {repeat}")),
            (direction != "forward").then(|| format!(", direction = \"{direction}\"")),
        ];
        let value = match String::from_iter(own.into_iter().flatten()) {
            own if own.is_empty() => format!("{frames:?}"),
            own => format!("{{ frames = {frames:?}{own} }}"),
        };
        let _ = writeln!(keys, "animations.{} = {value}", rules::key(animation.name()));
    }
    keys
}
