//! A payload in the encoding [`FILTERED`](super::encoding::FILTERED): one Zstandard frame, and then a byte for each band
//! that names its filter. A filter makes a band easier to compress, and keeps its length.

/// The bytes in each band but the last. A plane of a band of pixels fills one Zstandard block.
pub const BAND: usize = 512 * 1024;

/// The bytes as they are.
pub const PLAIN: u8 = 0;
/// A byte for each pixel, then the colours that those are indexes of, and then zeros.
pub const PALETTE: u8 = 1;
/// Each pixel less the one before it, and then red and blue less green, as a plane for each channel.
pub const PIXEL_DELTAS: u8 = 2;
/// Each sample less the line through its channel's last two, zigzag coded, as a plane of low bytes and one of high.
pub const SAMPLE_DELTAS: u8 = 3;
