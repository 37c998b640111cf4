//! Copying or decompressing an asset of a stated size into a buffer.

use std::io;

use crate::format::encoding;
use crate::format::filter::BAND;
use crate::kept::keep;
use crate::{Asset, Encoding, ErrorKind, Kind, Result, Sound, unfilter, zstd};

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

/// From the map if it is raw, and otherwise from the pack's own unpacked copy.
#[inline]
pub(crate) fn lend<'a>(asset: &Asset<'a>, stated: u64) -> Result<&'a [u8]> {
    if asset.encoding() == Encoding::Raw {
        return asset.stored_bytes();
    }
    keep(&asset.kept().bytes, || {
        to_vec(asset, checked_len(asset, stated)?, |buffer| into(asset, stated, buffer))
    })
}

pub(crate) fn into(asset: &Asset, stated: u64, buffer: &mut [u8]) -> Result<()> {
    check_buffer(asset, checked_len(asset, stated)?, buffer)?;
    if asset.encoding() == Encoding::Compressed {
        return decompress(asset, buffer);
    }
    buffer.copy_from_slice(asset.stored_bytes()?);
    Ok(())
}

fn decompress(asset: &Asset, buffer: &mut [u8]) -> Result<()> {
    let bands = if asset.entry.encoding == encoding::FILTERED { buffer.len().div_ceil(BAND) } else { 0 };
    let stored = asset.stored_bytes()?;
    let (frame, filters) = stored.split_at(stored.len().saturating_sub(bands));
    zstd::decompress(asset, frame, buffer)?;
    let channels = if asset.kind() == Kind::Sound { Sound::new(*asset).channels() } else { 1 };
    unfilter::undo(filters, buffer, channels.into()).map_err(|filter| asset.unsupported("filter", filter))
}

pub(crate) fn check_buffer(asset: &Asset, needed: usize, buffer: &[u8]) -> Result<()> {
    if buffer.len() != needed {
        return Err(asset.error(ErrorKind::BufferLength { needed, given: buffer.len() }));
    }
    Ok(())
}

pub(crate) fn to_vec<T: Clone + Default>(
    asset: &Asset,
    len: usize,
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| out_of_memory(asset))?;
    buffer.resize(len, T::default());
    fill(&mut buffer)?;
    Ok(buffer)
}

pub(crate) fn out_of_memory(asset: &Asset) -> crate::Error {
    asset.error(ErrorKind::Io(io::ErrorKind::OutOfMemory.into()))
}
