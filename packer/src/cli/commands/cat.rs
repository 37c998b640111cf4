use std::io::Write;
use std::path::Path;

use pack_runtime::{Blob, Encoding, Entity, Level, Pack, Sound, View};
use serde_json::{Map, Value, json};
use zerocopy::IntoBytes;

use super::lookup;
use crate::diagnostic::{Diagnostic, Failure, Result};

/// Writes what the game would get, however it is stored.
pub fn cat(pack: &Pack, path: &Path, name: &str, out: &mut dyn Write) -> Result<()> {
    let asset = lookup::spellings(name).iter().find_map(|name| pack.find_asset(name));
    let asset = asset.ok_or_else(|| lookup::no_such_asset(pack, path, name))?;
    asset.verify()?;
    let mut write = || {
        match asset.view()? {
            View::Level(level) => writeln!(out, "{}", level_json(level))?,
            View::Sound(sound) => each_block(sound, |samples| out.write_all(samples.as_bytes()))?,
            View::Texture(texture) => out.write_all(&texture.unpack()?)?,
            View::Page(page) => out.write_all(&page.unpack()?)?,
            View::Blob(blob) => write_blob(blob, out)?,
        }
        Ok(out.flush()?)
    };
    match write() {
        Err(Failure::Output(error)) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::io("write to standard output", &error).into())
        }
        Err(Failure::Source(error)) => Err(error.into()),
        _ => Ok(()),
    }
}

pub(super) fn write_blob(blob: Blob, out: &mut dyn Write) -> Result<(), Failure> {
    match blob.asset().encoding() {
        Encoding::Raw => Ok(out.write_all(blob.bytes()?)?),
        _ => Ok(out.write_all(&blob.unpack()?)?),
    }
}

pub(super) fn each_block(
    sound: Sound,
    mut each: impl FnMut(&[i16]) -> std::io::Result<()>,
) -> Result<(), Failure> {
    let (mut stream, mut block) = (sound.stream()?, vec![0; 1 << 17]);
    while let filled @ 1.. = stream.read(&mut block)? {
        each(&block[..filled])?;
    }
    Ok(())
}

fn level_json(level: Level) -> Value {
    let row = |y| (0..level.width()).map(|x| level.tile(x, y)).collect::<Vec<_>>();
    json!({
        "id": level.id(), "title": level.title(), "rules": level.rules(),
        "width": level.width(), "height": level.height(), "par": level.par(), "solution": level.solution(),
        "author": level.author(), "was": level.former_ids().collect::<Vec<_>>(),
        "gameplay_hash": format!("{:016x}", level.gameplay_hash()),
        "tiles": (0..level.height()).map(row).collect::<Vec<_>>(),
        "entities": level.entities().map(entity_json).collect::<Vec<_>>(),
        "ropes": level.ropes().map(|rope| rope.points().collect::<Vec<_>>()).collect::<Vec<_>>(),
    })
}

fn entity_json(entity: Entity) -> Value {
    let properties: Map<_, _> =
        entity.properties().map(|it| (it.name().to_owned(), value_json(it.value()))).collect();
    json!({
        "uid": format!("{:016x}", entity.uid()), "id": entity.id(), "kind": entity.kind(),
        "x": entity.x(), "y": entity.y(), "properties": properties,
    })
}

fn value_json(value: pack_runtime::Value) -> Value {
    use pack_runtime::Value as Field;
    match value {
        Field::Bool(value) => value.into(),
        Field::Unsigned(value) => value.into(),
        Field::Signed(value) => value.into(),
        // By way of text, so that 0.1 is not widened to 0.10000000149.
        Field::Float(value) => value.to_string().parse::<f64>().ok().into(),
        Field::List(list) => list.iter().map(value_json).collect(),
        other => other.as_str().into(),
    }
}
