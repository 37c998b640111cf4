//! RGBA8 to a GPU's block formats, on every thread that is free.

use std::io;
use std::sync::OnceLock;

use pack_runtime::PixelFormat;
use pack_runtime::format::Chain;

use crate::diagnostic::{Diagnostic, Failure};
use crate::import::picture::{BYTES_PER_PIXEL, zeroed};
use crate::workers::Meter;

/// All that decides the blocks, but for the pixels.
pub const VERSION: &str = "dds 0.2.0 normal, ctt-astcenc 0.6.1 medium";

/// About how many pixels one thread takes at a time.
const STRIP_PIXELS: u32 = 32 * 1024;

/// Roughly the nanoseconds that a pixel takes.
pub fn cost(format: PixelFormat) -> u64 {
    match format {
        PixelFormat::Rgba8 => 0,
        PixelFormat::Bc1 => 100,
        _ => 400,
    }
}

/// Encodes a chain's first level. Each block depends on its own pixels alone, so the threads can't change it.
pub fn encode(rgba: &[u8], chain: Chain, meter: &Meter) -> Result<Vec<u8>, Failure> {
    let (mut blocks, failure) = (zeroed(chain.first_bytes())?, OnceLock::new());
    let (width, block_height) = (chain.size[0], chain.format.block_size()[1]);
    let (rows, line) =
        (STRIP_PIXELS.div_ceil(width * block_height) as usize, width as usize * BYTES_PER_PIXEL);
    let strips = rgba
        .chunks(rows * block_height as usize * line)
        .zip(blocks.chunks_mut(rows * chain.row_pitch() as usize));
    let encode = |pixels: &[u8], out: &mut [u8]| {
        meter.go_on()?;
        encode_strip(pixels, [width, (pixels.len() / line) as u32], chain.format, out).map_err(|error| {
            Diagnostic::error(format!("cannot encode it as {}: {error}", chain.format))
                .with_help("give it another `format`")
        })?;
        meter.advance((pixels.len() / BYTES_PER_PIXEL) as u64 * cost(chain.format));
        Ok::<_, Failure>(())
    };
    // Not a parallel iterator: a thread that waited within one could take on a job that waits for this one's memory.
    rayon::in_place_scope(|scope| {
        for (pixels, out) in strips {
            let (encode, failure) = (&encode, &failure);
            scope.spawn(move |_| drop(encode(pixels, out).map_err(|error| failure.set(error))));
        }
    });
    failure.into_inner().map_or(Ok(blocks), Err)
}

fn encode_strip(
    rgba: &[u8],
    [width, height]: [u32; 2],
    format: PixelFormat,
    out: &mut [u8],
) -> io::Result<()> {
    match format {
        #[cfg(feature = "blocks")]
        PixelFormat::Bc1 => encode_bc(rgba, [width, height], dds::Format::BC1_UNORM, out),
        #[cfg(feature = "blocks")]
        PixelFormat::Bc7 => encode_bc(rgba, [width, height], dds::Format::BC7_UNORM, out),
        #[cfg(feature = "astc")]
        PixelFormat::Astc => encode_astc(rgba, [width, height], out).map_err(io::Error::other),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

#[cfg(feature = "blocks")]
fn encode_bc(
    rgba: &[u8],
    [width, height]: [u32; 2],
    format: dds::Format,
    mut out: &mut [u8],
) -> io::Result<()> {
    let image = dds::ImageView::new(rgba, dds::Size::new(width, height), dds::ColorFormat::RGBA_U8);
    let image = image.ok_or(io::ErrorKind::InvalidInput)?;
    dds::encode(&mut out, image, format, None, &dds::EncodeOptions::default()).map_err(io::Error::other)
}

#[cfg(feature = "astc")]
fn encode_astc(rgba: &[u8], [dim_x, dim_y]: [u32; 2], out: &mut [u8]) -> Result<(), ctt_astcenc::Error> {
    use ctt_astcenc::{Context, Flags, Preset, Profile, Swizzle, bindings, config_init};
    thread_local! {
        /// Its tables take longer to make than a small picture does to encode.
        static CONTEXT: std::cell::Cell<Option<Context>> = const { std::cell::Cell::new(None) };
    }
    let mut context = match CONTEXT.take() {
        Some(context) => context,
        None => Context::new(&config_init(Profile::Ldr, 4, 4, 1, Preset::Medium, Flags::USE_DECODE_UNORM8)?)?,
    };
    // The encoder only reads through this.
    let mut planes = [rgba.as_ptr().cast_mut().cast()];
    let (data_type, data) = (bindings::astcenc_type_ASTCENC_TYPE_U8, planes.as_mut_ptr());
    let mut image = bindings::astcenc_image { dim_x, dim_y, dim_z: 1, data_type, data };
    context.compress(&mut image, Swizzle::IDENTITY, out)?;
    context.compress_reset()?;
    CONTEXT.set(Some(context));
    Ok(())
}
