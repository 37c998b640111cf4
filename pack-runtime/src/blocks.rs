//! Block formats to RGBA8.

use crate::PixelFormat;
use crate::format::Chain;

const SIDE: usize = 4;

type Block = [[u8; 4]; SIDE * SIDE];

/// Decodes a chain's first level. Both slices must have that level's size.
pub(crate) fn decode(chain: Chain, blocks: &[u8], rgba: &mut [u8]) {
    let (width, pixels) = (chain.size[0] as usize, rgba.as_chunks_mut::<4>().0);
    let bands = pixels.chunks_mut((width * SIDE).max(1));
    for (band, row) in bands.zip(blocks.chunks((chain.row_pitch() as usize).max(1))) {
        for (x, stored) in (0..).step_by(SIDE).zip(row.chunks_exact(chain.format.block_bytes() as usize)) {
            let (block, visible) = (decode_block(chain.format, stored), SIDE.min(width - x));
            for (line, decoded) in band.chunks_mut(width).zip(block.chunks(SIDE)) {
                line[x..x + visible].copy_from_slice(&decoded[..visible]);
            }
        }
    }
}

fn decode_block(format: PixelFormat, stored: &[u8]) -> Block {
    let mut block = Block::default();
    match (format, stored.first_chunk()) {
        (PixelFormat::Bc1, _) => bcdec_rs::bc1(stored, block.as_flattened_mut(), SIDE * 4),
        (PixelFormat::Bc7, _) => bcdec_rs::bc7(stored, block.as_flattened_mut(), SIDE * 4),
        (PixelFormat::Astc, Some(stored)) => {
            // A block that isn't valid comes out magenta, as on a GPU.
            let footprint = astc_decode::Footprint::new(SIDE as u32, SIDE as u32);
            astc_decode::astc_decode_block(stored, footprint, |x, y, pixel| {
                block[y as usize * SIDE + x as usize] = pixel;
            });
        }
        (PixelFormat::Astc | PixelFormat::Rgba8, _) => {}
    }
    block
}
