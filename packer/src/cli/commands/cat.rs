use std::io::Write;
use std::path::Path;

use pack_runtime::{Blob, Encoding, Pack, Sound, View};
use zerocopy::IntoBytes;

use super::json::{level_json, sheet_json};
use super::lookup;
use super::map_json::write_map;
use crate::diagnostic::{Diagnostic, Failure, Result};

/// Writes what the game would get, however it is stored, unless it is wanted as stored.
pub fn cat(pack: &Pack, path: &Path, name: &str, is_as_stored: bool, out: &mut dyn Write) -> Result<()> {
    let asset = lookup::find(pack, path, name)?;
    asset.verify()?;
    let mut write = || {
        match asset.view()? {
            View::Level(level) => writeln!(out, "{}", level_json(level))?,
            View::Sheet(sheet) => writeln!(out, "{}", sheet_json(sheet))?,
            View::Map(map) => write_map(map, out)?,
            View::Sound(sound) if is_as_stored && asset.encoding() == Encoding::Streamed => {
                out.write_all(sound.to_ogg()?.as_slice())?;
            }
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
