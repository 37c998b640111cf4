//! Zstandard: its own C code, which is faster, or a decoder in Rust where there may be no C compiler.

use crate::{Asset, Result};

#[cfg(feature = "compress")]
pub fn stated_size(asset: &Asset) -> Result<Option<u64>> {
    Ok(codec::stated_size(asset.unchecked_bytes()?))
}

#[cfg(feature = "compress")]
pub fn decompress(asset: &Asset, frame: &[u8], buffer: &mut [u8]) -> Result<()> {
    match codec::decompress(frame, buffer) {
        Some(written) if written == buffer.len() => Ok(()),
        _ => Err(asset.damaged("it does not decompress")),
    }
}

#[cfg(not(feature = "compress"))]
pub fn stated_size(asset: &Asset) -> Result<Option<u64>> {
    Err(asset.error(crate::ErrorKind::FeatureOff { asset: asset.name().to_owned(), feature: "compress" }))
}

#[cfg(not(feature = "compress"))]
pub fn decompress(asset: &Asset, _: &[u8], _: &mut [u8]) -> Result<()> {
    stated_size(asset).map(drop)
}

#[cfg(all(feature = "compress", not(target_family = "wasm")))]
mod codec {
    use std::cell::RefCell;

    use zstd::zstd_safe::{self, DCtx};

    pub fn stated_size(frame: &[u8]) -> Option<u64> {
        zstd_safe::get_frame_content_size(frame).ok().flatten()
    }

    pub fn decompress(frame: &[u8], buffer: &mut [u8]) -> Option<usize> {
        // Making one takes as long as unpacking a small sprite.
        thread_local!(static CONTEXT: RefCell<Option<DCtx<'static>>> = RefCell::new(DCtx::try_create()));
        let reused =
            CONTEXT.try_with(|context| Some(context.borrow_mut().as_mut()?.decompress(buffer, frame)));
        reused.ok().flatten().unwrap_or_else(|| zstd_safe::decompress(buffer, frame)).ok()
    }
}

#[cfg(all(feature = "compress", target_family = "wasm"))]
mod codec {
    use ruzstd::decoding::FrameDecoder;

    pub fn stated_size(frame: &[u8]) -> Option<u64> {
        let mut decoder = FrameDecoder::new();
        decoder.init(frame).ok().map(|()| decoder.content_size())
    }

    pub fn decompress(frame: &[u8], buffer: &mut [u8]) -> Option<usize> {
        FrameDecoder::new().decode_all(frame, buffer).ok()
    }
}
