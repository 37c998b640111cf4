use std::fmt::Write;
use std::path::Path;

use bytesize::ByteSize;
use pack_runtime::format::{KINDS, NAMED_KINDS, tag};
use pack_runtime::{Asset, Conflict, Contested, Encoding, Kind, Pack, Stack};
use serde_json::{Map, Value, json};

use super::kinds;
use super::lookup::mounted_index;
use crate::diagnostic::{Result, printable};

pub fn list(pack: &Stack, as_json: bool) -> Result<String> {
    if as_json { json_listing(pack) } else { table(pack) }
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
    let particulars = kinds::of(asset)?.listing(pack);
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
            (encoding_name(&asset), printable(&kinds::of(asset)?.summary(pack)), printable(asset.name()));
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
