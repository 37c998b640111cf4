//! Copying or decompressing an asset of a stated size into a buffer.

use std::io;

use crate::{Asset, Encoding, ErrorKind, Result, zstd};

/// Zstandard's densest form is a 4-byte block that repeats one byte 128 Ki times.
const MAX_RATIO: u64 = 128 * 1024 / 4;

/// `stated` as a length that is safe to allocate, because the stored bytes bear it out.
pub(crate) fn checked_len(asset: &Asset, stated: u64) -> Result<usize> {
    asset.unchecked_bytes()?;
    let agrees = match asset.encoding() {
        Encoding::Raw => stated == asset.stored_size(),
        Encoding::Compressed => {
            stated / MAX_RATIO <= asset.stored_size() && zstd::stated_size(asset)? == Some(stated)
        }
        _ => return Err(asset.unknown_encoding()),
    };
    if !agrees {
        return Err(asset.damaged("its stated size does not match its data"));
    }
    usize::try_from(stated).map_err(|_| out_of_memory(asset))
}

pub(crate) fn into(asset: &Asset, stated: u64, buffer: &mut [u8]) -> Result<()> {
    check_buffer(asset, checked_len(asset, stated)?, buffer)?;
    if asset.encoding() == Encoding::Compressed {
        return zstd::decompress(asset, buffer);
    }
    buffer.copy_from_slice(asset.stored_bytes()?);
    Ok(())
}

pub(crate) fn check_buffer(asset: &Asset, needed: usize, buffer: &[u8]) -> Result<()> {
    if buffer.len() != needed {
        return Err(asset.error(ErrorKind::BufferLength { needed, given: buffer.len() }));
    }
    Ok(())
}

pub(crate) fn to_vec(
    asset: &Asset,
    len: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| out_of_memory(asset))?;
    buffer.resize(len, 0);
    fill(&mut buffer)?;
    Ok(buffer)
}

fn out_of_memory(asset: &Asset) -> crate::Error {
    asset.error(ErrorKind::Io(io::ErrorKind::OutOfMemory.into()))
}
