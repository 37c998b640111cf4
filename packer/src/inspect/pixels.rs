//! A pack's pixels for the tools that go through every texture.

use std::collections::HashSet;
use std::io::{self, Write};

use pack_runtime::{PageId, Texture, Unpacker};

/// Checks and unpacks each atlas page once, so that each sprite doesn't cost a page.
#[derive(Default)]
pub struct PageCache {
    checked: HashSet<PageId>,
    unpacker: Unpacker,
}

impl PageCache {
    /// Fails if the texture is damaged.
    pub fn pixels(&mut self, texture: Texture) -> pack_runtime::Result<Vec<u8>> {
        let page = texture.region().map(|region| region.page);
        if page.is_none_or(|page| !self.checked.contains(&page)) {
            texture.asset().verify()?;
            self.checked.extend(page);
        }
        self.unpacker.unpack(&texture)
    }
}

/// `text` is a keyword and its value.
pub fn write_png(
    rgba: &[u8],
    [width, height]: [u32; 2],
    text: Option<(&str, &str)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    if let Some((keyword, value)) = text {
        encoder.add_text_chunk(keyword.to_owned(), value.to_owned())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
