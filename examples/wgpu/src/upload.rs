//! A page to the GPU. This is the part that a game needs.

use pack_runtime::{Page, PixelFormat};
use wgpu::{AstcBlock, AstcChannel, Extent3d, TextureFormat};

use crate::Result;

pub fn upload(device: &wgpu::Device, queue: &wgpu::Queue, page: Page) -> Result<wgpu::Texture> {
    let format = match page.format()? {
        PixelFormat::Rgba8 => TextureFormat::Rgba8UnormSrgb,
        PixelFormat::Bc1 => TextureFormat::Bc1RgbaUnormSrgb,
        PixelFormat::Bc7 => TextureFormat::Bc7RgbaUnormSrgb,
        PixelFormat::Astc => TextureFormat::Astc { block: AstcBlock::B4x4, channel: AstcChannel::UnormSrgb },
        other => return Err(format!("this example doesn't know {other}").into()),
    };
    if !device.features().contains(format.required_features()) {
        return Err(format!("this GPU doesn't take {format:?}; build the pack with another `format`").into());
    }
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some(page.name()),
        size: Extent3d { width: page.width(), height: page.height(), depth_or_array_layers: 1 },
        mip_level_count: page.mip_count(),
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    for mip in page.mips()? {
        let size = Extent3d { width: mip.width(), height: mip.height(), depth_or_array_layers: 1 };
        queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level: mip.level(), ..texture.as_image_copy() },
            mip.bytes(),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(mip.row_pitch()),
                rows_per_image: None,
            },
            // wgpu copies whole blocks.
            size.physical_size(format),
        );
    }
    Ok(texture)
}
