use std::fmt::Write;
use std::path::Path;

use bytesize::ByteSize;
use pack_runtime::format::{KINDS, NAMED_KINDS, tag};
use pack_runtime::{Asset, Conflict, Contested, Encoding, Kind, Pack, PixelFormat, Stack, View};
use serde_json::{Map, Value, json};

use super::json::float_json;
use crate::diagnostic::{Result, counted, printable};

pub fn list(pack: &Stack, as_json: bool) -> Result<String> {
    if as_json { json_listing(pack) } else { table(pack) }
}

/// An overlay by itself shows the index that each record has once it is mounted.
pub(super) fn mounted_index(pack: &Pack, kind: Kind, index: u32) -> u32 {
    pack.section_numbers(tag::targets(kind)).get(index as usize).map_or(index, |target| target.get())
}

pub(super) fn encoding_name(asset: &Asset) -> &'static str {
    match asset.encoding() {
        Encoding::Raw => "raw",
        Encoding::Compressed => "compressed",
        Encoding::Atlas => "atlas",
        Encoding::Streamed => "streamed",
        _ => "unknown",
    }
}

fn format_name(format: pack_runtime::Result<PixelFormat>) -> &'static str {
    format.map_or("unknown", PixelFormat::as_str)
}

/// Nothing for one level of RGBA8.
fn storage(format: pack_runtime::Result<PixelFormat>, levels: u32) -> String {
    let format = if matches!(format, Ok(PixelFormat::Rgba8)) {
        String::new()
    } else {
        format!(", {}", format_name(format))
    };
    if levels > 1 { format!("{format}, {levels} mips") } else { format }
}

/// One row to a line, each made and dropped in turn, so that a million of them need little memory.
fn json_listing(pack: &Stack) -> Result<String> {
    let mut text = format!("{{\"format_version\": {}", pack.format_version());
    for (key, kinds) in [("assets", &NAMED_KINDS[..]), ("pages", &[Kind::Page])] {
        let _ = write!(text, ", \"{key}\": [");
        for (at, asset) in kinds.iter().flat_map(|&kind| pack.entries(kind)).enumerate() {
            let _ = write!(text, "{}\n  {}", if at == 0 { "" } else { "," }, row(pack, asset)?);
        }
        text.push(']');
    }
    if pack.header().is_overlay() {
        let removed: Map<_, _> =
            NAMED_KINDS.iter().map(|&kind| (kind.to_string(), json!(removed(pack, kind)))).collect();
        let _ = write!(text, ", \"removed\": {}", Value::Object(removed));
    }
    if pack.packs().len() > 1 {
        let conflict = |it: &Conflict| {
            let (what, text, packs) = contested(pack, it);
            json!({what: text, "packs": packs})
        };
        let _ = write!(text, ", \"conflicts\": {}", pack.conflicts().iter().map(conflict).collect::<Value>());
    }
    Ok(text + "}\n")
}

/// Whether it is over a name or an id, which one, and the packs' files.
fn contested<'a>(stack: &Stack, conflict: &Conflict<'a>) -> (&'static str, &'a str, Vec<String>) {
    let files = conflict.packs.iter().map(|&at| shown(stack.packs()[at].path())).collect();
    match conflict.over {
        Contested::Name(name) => ("name", name, files),
        Contested::Id(id) => ("id", id, files),
        _ => ("other", "", files),
    }
}

fn shown(path: Option<&Path>) -> String {
    path.map(|path| path.display().to_string()).unwrap_or_default()
}

pub(super) fn removed(pack: &Pack, kind: Kind) -> Vec<u32> {
    pack.section_numbers(tag::removed(kind)).iter().map(|index| index.get()).collect()
}

fn row(pack: &Stack, asset: Asset) -> Result<Value> {
    let (kind, index) = (asset.kind(), asset.index());
    let mut row = json!({
        "name": asset.name(), "kind": kind.as_str(), "index": mounted_index(pack, kind, index),
        "offset": asset.offset(), "size": asset.stored_size(), "crc32": asset.crc32(), "encoding": encoding_name(&asset),
    });
    if pack.packs().len() > 1 {
        row["pack"] = shown(asset.pack_path()).into();
    }
    let particulars = match asset.view()? {
        View::Texture(texture) => {
            let region = texture.region().map(|at| {
                let mut region = json!({"page": mounted_index(pack, Kind::Page, at.page.get()), "x": at.x, "y": at.y, "uv": at.uv});
                if texture.is_trimmed() {
                    (region["width"], region["height"]) = (at.width.into(), at.height.into());
                    (region["offset_x"], region["offset_y"]) = (at.offset_x.into(), at.offset_y.into());
                }
                region
            });
            json!({
                "width": texture.width(), "height": texture.height(),
                "premultiplied": texture.is_premultiplied(), "bled": texture.is_bled(), "region": region,
                "pivot": texture.pivot().map(|pivot| pivot.map(float_json)), "nine_slice": texture.nine_slice(),
                "format": format_name(texture.format()), "mips": texture.mip_count(), "pixel_art": texture.is_pixel_art(),
            })
        }
        View::Page(page) => json!({
            "width": page.width(), "height": page.height(),
            "format": format_name(page.format()), "mips": page.mip_count(), "last_clean_mip": page.last_clean_mip(),
        }),
        View::Sound(sound) => {
            let (loop_start, loop_end) = sound.loop_range().map(|range| (range.start, range.end)).unzip();
            json!({
                "channels": sound.channels(), "sample_rate": sound.sample_rate(), "frames": sound.frames(),
                "loop_start": loop_start, "loop_end": loop_end,
            })
        }
        View::Level(level) => {
            asset.verify()?;
            json!({"id": level.id(), "title": level.title(), "width": level.width(), "height": level.height()})
        }
        View::Sheet(sheet) => {
            asset.verify()?;
            let animations: Value = sheet.animations().map(|animation| animation.name()).collect();
            json!({"width": sheet.width(), "height": sheet.height(), "frames": sheet.frames().len(), "animations": animations})
        }
        View::Map(map) => {
            asset.verify()?;
            let layers: Value = map.layers().map(|layer| layer.name()).collect();
            json!({"id": map.id(), "width": map.cells().width, "height": map.cells().height, "layers": layers})
        }
        View::Blob(blob) => json!({"unpacked_size": blob.unpacked_len().ok()}),
    };
    if let (Value::Object(row), Value::Object(mut particulars)) = (&mut row, particulars) {
        row.append(&mut particulars);
    }
    Ok(row)
}

fn table(pack: &Stack) -> Result<String> {
    let mut text =
        format!("{:<8}{:>6} {:>10}  {:<10}  {:<28}  name\n", "kind", "index", "size", "stored", "details");
    for asset in KINDS.into_iter().flat_map(|kind| pack.entries(kind)) {
        let (index, size) =
            (mounted_index(pack, asset.kind(), asset.index()), ByteSize(asset.stored_size()).to_string());
        let (stored, details, name) =
            (encoding_name(&asset), printable(&details(pack, asset)?), printable(asset.name()));
        let from = if asset.origin() > 0 {
            format!("  ({})", printable(&shown(asset.pack_path())))
        } else {
            String::new()
        };
        let _ = writeln!(
            text,
            "{:<8}{index:>6} {size:>10}  {stored:<10}  {details:<28}  {name}{from}",
            asset.kind()
        );
    }
    for conflict in pack.conflicts() {
        let (what, which, files) = contested(pack, &conflict);
        let _ = writeln!(
            text,
            "{}",
            printable(&format!("conflict: the {what} `{which}` is in {}", files.join(" and ")))
        );
    }
    for kind in NAMED_KINDS {
        text.extend(
            removed(pack, kind).iter().map(|index| format!("{kind:<8}{index:>6} {:>10}  removed\n", "")),
        );
    }
    Ok(text)
}

/// A few words on what the asset is.
pub(super) fn details(pack: &Pack, asset: Asset) -> Result<String> {
    Ok(match asset.view()? {
        View::Texture(texture) => {
            let page = texture
                .region()
                .map(|at| format!(", page {}", mounted_index(pack, Kind::Page, at.page.get())));
            format!(
                "{}×{}{}",
                texture.width(),
                texture.height(),
                page.unwrap_or_else(|| storage(texture.format(), texture.mip_count()))
            )
        }
        View::Page(page) => {
            format!("{}×{}{}", page.width(), page.height(), storage(page.format(), page.mip_count()))
        }
        View::Sound(sound) => {
            let seconds = sound.frames() as f64 / f64::from(sound.sample_rate());
            let looped = if sound.loop_range().is_some() { ", loop" } else { "" };
            format!("{seconds:.2} s, {} ch, {} Hz{looped}", sound.channels(), sound.sample_rate())
        }
        View::Level(level) => {
            asset.verify()?;
            format!("{}×{}, {}", level.width(), level.height(), level.title())
        }
        View::Sheet(sheet) => {
            format!("{}×{}, {}", sheet.width(), sheet.height(), counted(sheet.frames().len(), "frame"))
        }
        View::Map(map) => {
            format!("{}×{}, {}", map.cells().width, map.cells().height, counted(map.layers().len(), "layer"))
        }
        View::Blob(_) => String::new(),
    })
}
