//! The little-endian numbers in a chunk. Each is `None` if the chunk is too short.

pub fn u16_at(chunk: &[u8], at: usize) -> Option<u16> {
    chunk.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

pub fn i16_at(chunk: &[u8], at: usize) -> Option<i16> {
    u16_at(chunk, at).map(u16::cast_signed)
}

pub fn u32_at(chunk: &[u8], at: usize) -> Option<u32> {
    chunk.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

pub fn u64_at(chunk: &[u8], at: usize) -> Option<u64> {
    chunk.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
}
