//! Textures and pages as Bevy's images.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::asset::io::{AssetSourceId, Reader};
use bevy::asset::{AssetLoader, AssetMetaCheck, LoadContext};
use bevy::image::{CompressedImageFormats, ImageArrayLayout, ImageLoader, ImageLoaderSettings, ImageSampler};
use bevy::prelude::*;
use pack_runtime::{Encoding, Kind, Mips, Page, PixelFormat, Texture, Unpacker};
use wgpu_types::{AstcBlock, AstcChannel, Extent3d, TextureDimension, TextureFormat, TextureUsages};

use crate::files::{SharedFiles, name_of};
use crate::meta;

const KEEP_PAGES_FOR: Duration = Duration::from_secs(2);

#[derive(TypePath)]
pub struct PackImageLoader {
    pub files: SharedFiles,
    pub maker: ImageMaker,
    pub meta_check: AssetMetaCheck,
}

#[derive(Clone)]
pub struct ImageMaker {
    gpu_formats: CompressedImageFormats,
    cutter: Arc<Mutex<Cutter>>,
}

/// Holds the pages that sprites are being cut from.
#[derive(Default)]
struct Cutter {
    unpacker: Unpacker,
    idle_since: Option<Duration>,
}

/// What a picture is before Bevy's settings apply.
struct Levels {
    size: [u32; 2],
    format: TextureFormat,
    count: u32,
    bytes: Vec<u8>,
}

impl AssetLoader for PackImageLoader {
    type Asset = Image;
    type Settings = ImageLoaderSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &ImageLoaderSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Image> {
        let (files, path) = (self.files.get(), context.path());
        let asset = files.find(&name_of(path.path())).filter(|_| *path.source() == AssetSourceId::Default);
        match asset.map(|asset| (asset.kind(), asset.index())) {
            Some((Kind::Texture, index)) => {
                let settings = meta::image_settings(&files.pack, path, &self.meta_check, settings)?;
                self.maker.texture(files.pack.texture(index)?, &settings)
            }
            Some((Kind::Sheet, index)) => {
                self.maker.texture(files.pack.texture(files.pack.sheet(index)?.name())?, settings)
            }
            Some((Kind::Page, index)) => self.maker.page(files.pack.page(index)?, settings),
            _ => Ok(ImageLoader::new(self.maker.gpu_formats).load(reader, settings, context).await?),
        }
    }
}

impl ImageMaker {
    pub fn new(gpu_formats: CompressedImageFormats) -> Self {
        Self { gpu_formats, cutter: default() }
    }

    pub fn texture(&self, texture: Texture, settings: &ImageLoaderSettings) -> Result<Image> {
        let size = [texture.width(), texture.height()];
        let levels = if texture.page().is_some() {
            let mut cutter = self.cutter.lock().unwrap_or_else(PoisonError::into_inner);
            cutter.idle_since = None;
            Levels::plain(size, cutter.unpacker.unpack(&texture)?)
        } else if settings.array_layout.is_some() || settings.texture_format.is_some() {
            Levels::plain(size, texture.unpack()?)
        } else {
            let bytes = match texture.asset().encoding() {
                // Copying straight from the map saves clearing the vector first.
                Encoding::Raw => texture.mips()?.as_bytes().to_vec(),
                _ => texture.unpack_mips()?,
            };
            let stored =
                Levels { size, format: format(texture.format()?)?, count: texture.mip_count(), bytes };
            self.for_gpu(stored, |buffer| decode(texture.unpack_mips_into(buffer)?))?
        };
        levels.into_image(texture.is_pixel_art(), settings)
    }

    fn page(&self, page: Page, settings: &ImageLoaderSettings) -> Result<Image> {
        let (size, bytes) = ([page.width(), page.height()], page.unpack_mips()?);
        let stored = Levels { size, format: format(page.format()?)?, count: page.mip_count(), bytes };
        let levels = self.for_gpu(stored, |buffer| decode(page.unpack_mips_into(buffer)?))?;
        levels.into_image(page.is_pixel_art(), settings)
    }

    /// wgpu takes a block format only if the GPU has it, and the largest level is whole blocks.
    fn for_gpu(
        &self,
        mut stored: Levels,
        decode: impl FnOnce(&mut [u8]) -> Result<Vec<u8>>,
    ) -> Result<Levels> {
        let (across, down) = stored.format.block_dimensions();
        let is_whole_blocks = stored.size[0].is_multiple_of(across) && stored.size[1].is_multiple_of(down);
        if is_whole_blocks && self.gpu_formats.supports(stored.format) {
            return Ok(stored);
        }
        Ok(Levels { format: TextureFormat::Rgba8Unorm, bytes: decode(&mut stored.bytes)?, ..stored })
    }

    pub fn forget_idle_pages(&self, now: Duration) {
        if let Ok(mut cutter) = self.cutter.try_lock()
            && now.saturating_sub(*cutter.idle_since.get_or_insert(now)) > KEEP_PAGES_FOR
        {
            cutter.unpacker = Unpacker::new();
        }
    }
}

impl Levels {
    fn plain(size: [u32; 2], bytes: Vec<u8>) -> Self {
        Self { size, format: TextureFormat::Rgba8Unorm, count: 1, bytes }
    }

    fn into_image(self, is_pixel_art: bool, settings: &ImageLoaderSettings) -> Result<Image> {
        let [width, height] = self.size;
        let format = if settings.is_srgb { self.format.add_srgb_suffix() } else { self.format };
        let mut image = Image::new_uninit(
            Extent3d { width, height, depth_or_array_layers: 1 },
            TextureDimension::D2,
            settings.texture_format.unwrap_or(format),
            settings.asset_usage,
        );
        image.data = Some(self.bytes);
        image.texture_descriptor.mip_level_count = self.count;
        if self.count > 1 {
            // Otherwise Bevy reloads into the old texture, and writes only its largest level.
            image.texture_descriptor.usage.remove(TextureUsages::COPY_DST);
        }
        image.sampler = match &settings.sampler {
            ImageSampler::Default if is_pixel_art => ImageSampler::nearest(),
            sampler => sampler.clone(),
        };
        match settings.array_layout {
            None => {}
            Some(ImageArrayLayout::RowCount { rows }) => image.reinterpret_stacked_2d_as_array(rows)?,
            Some(ImageArrayLayout::RowHeight { pixels }) => {
                image.reinterpret_stacked_2d_as_array(height / pixels.max(1))?;
            }
            Some(ImageArrayLayout::GridCount { columns, rows }) => {
                image = image.create_stacked_array_from_2d_grid(rows, columns)?;
            }
            Some(ImageArrayLayout::GridSize { tile_width_pixels: across, tile_height_pixels: down }) => {
                image =
                    image.create_stacked_array_from_2d_grid(height / down.max(1), width / across.max(1))?;
            }
        }
        Ok(image)
    }
}

fn format(format: PixelFormat) -> Result<TextureFormat> {
    Ok(match format {
        PixelFormat::Rgba8 => TextureFormat::Rgba8Unorm,
        PixelFormat::Bc1 => TextureFormat::Bc1RgbaUnorm,
        PixelFormat::Bc7 => TextureFormat::Bc7RgbaUnorm,
        PixelFormat::Astc => TextureFormat::Astc { block: AstcBlock::B4x4, channel: AstcChannel::Unorm },
        other => return Err(format!("the format {other} needs a newer bevy-mton").into()),
    })
}

fn decode(mips: Mips) -> Result<Vec<u8>> {
    Ok(mips.map(|mip| mip.decode()).collect::<Result<Vec<_>, _>>()?.concat())
}
