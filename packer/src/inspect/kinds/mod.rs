//! A file for each kind of asset.

mod blob;
pub mod font;
mod level;
mod map;
mod picture;
pub mod sheet;
mod sound;
pub mod strings;

use pack_runtime::{Asset, View};

use super::subject::Inspect;

/// Fails if what is parsed of it is damaged. Pixels, samples and bytes are left unread.
pub fn of<'a>(asset: Asset<'a>) -> pack_runtime::Result<Box<dyn Inspect + 'a>> {
    if asset.kind().is_parsed() {
        asset.verify()?;
    }
    subject(asset)
}

/// Fails if any of it is damaged.
pub fn verified<'a>(asset: Asset<'a>) -> pack_runtime::Result<Box<dyn Inspect + 'a>> {
    asset.verify()?;
    subject(asset)
}

fn subject<'a>(asset: Asset<'a>) -> pack_runtime::Result<Box<dyn Inspect + 'a>> {
    Ok(match asset.view()? {
        View::Texture(texture) => Box::new(texture),
        View::Sound(sound) => Box::new(sound),
        View::Level(level) => Box::new(level),
        View::Blob(blob) => Box::new(blob),
        View::Page(page) => Box::new(page),
        View::Sheet(sheet) => Box::new(sheet),
        View::Map(map) => Box::new(map),
        View::Strings(strings) => Box::new(strings),
        View::Font(font) => Box::new(font),
    })
}
