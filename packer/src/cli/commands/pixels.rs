//! A pack's pixels for the tools that go through every texture.

use std::io::{self, Write};

use pack_runtime::{Pack, PageId, Texture};

/// Atlas pages that have been checked and unpacked, the latest last, so that each sprite doesn't cost a page.
#[derive(Default)]
pub struct PageCache(Vec<(PageId, Vec<u8>)>);

impl PageCache {
    const MOST_BYTES: usize = 256 << 20;

    /// Fails if the texture is damaged.
    pub fn pixels(&mut self, pack: &Pack, texture: Texture) -> pack_runtime::Result<Vec<u8>> {
        let Some(region) = texture.region() else {
            return texture.asset().verify().and_then(|()| texture.unpack());
        };
        let page = pack.page(region.page)?;
        let pixels = match self.0.iter().position(|(known, _)| *known == region.page) {
            Some(at) => self.0.remove(at).1,
            None => page.asset().verify().and_then(|()| page.unpack())?,
        };
        let sprite = region.rows(&pixels, page.width()).collect::<Vec<_>>().concat();
        while self.0.iter().map(|(_, pixels)| pixels.len()).sum::<usize>() > Self::MOST_BYTES {
            self.0.remove(0);
        }
        self.0.push((region.page, pixels));
        Ok(sprite)
    }
}

pub fn write_png(rgba: &[u8], width: u32, height: u32, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
