use std::io::Write;
use std::path::Path;

use pack_runtime::{Blob, Encoding, Pack, PixelFormat, Sound, Texture, View};
use zerocopy::IntoBytes;

use super::json::{level_json, sheet_json};
use super::lookup;
use super::map_json::write_map;
use crate::diagnostic::{Diagnostic, Failure, Result};

/// Writes what the game would get, however it is stored, unless it is wanted as stored.
pub fn cat(pack: &Pack, path: &Path, name: &str, is_as_stored: bool, out: &mut dyn Write) -> Result<()> {
    let asset = lookup::find_or_page(pack, path, name)?;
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
            View::Texture(texture) if is_as_stored => out.write_all(&stored_levels(pack, path, texture)?)?,
            View::Page(page) if is_as_stored => out.write_all(&page.unpack_mips()?)?,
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

fn stored_levels(pack: &Pack, path: &Path, texture: Texture) -> Result<Vec<u8>, Diagnostic> {
    let Some(page) = texture.page() else { return Ok(texture.unpack_mips()?) };
    if (page.format()?, page.mip_count()) == (PixelFormat::Rgba8, 1) {
        return Ok(texture.unpack()?);
    }
    let number = pack
        .pages()
        .take_while(|it| it.index() != page.index())
        .filter(|it| it.name() == page.name())
        .count();
    let error = Diagnostic::error(format!(
        "`{}` is on an atlas page, and has no levels or blocks of its own",
        texture.name()
    ));
    Err(error
        .with_help(format!("name its page, `{}#{number}`, or leave out `--stored`", page.name()))
        .in_file(path))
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
