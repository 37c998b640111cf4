//! Looks for a cut in arithmetic-coded scans.
//!
//! Encoders drop a scan's last bytes if they are zeros, and decoders supply them, so running out of data is no
//! fault. But a whole scan needs few such bytes, and one that is cut goes on using them.

use xxhash_rust::xxh3::xxh3_128;

use super::frame::Scan;
use super::pixels::{self, Samples};
use super::segments::{Jpeg, scan_cut_short};
use crate::diagnostic::Diagnostic;

/// Decodes twice: a whole picture is the same whatever comes after the zeros that it may need.
pub fn decode(jpeg: &Jpeg) -> Result<Samples, Diagnostic> {
    let zeros_then_noise = |scan: &Scan| [vec![0; most_dropped_bytes(scan)], vec![0xa5; 16]].concat();
    let with_noise = xxh3_128(&pixels::decode(jpeg, &zeros_then_noise)?.bytes);
    let samples = pixels::decode(jpeg, &|_| Vec::new())?;
    if xxh3_128(&samples.bytes) == with_noise { Ok(samples) } else { Err(scan_cut_short()) }
}

/// Zeros come of a plain ending. That costs a little while the coder's odds settle, and next to nothing after.
fn most_dropped_bytes(scan: &Scan) -> usize {
    let blocks = scan.units * scan.members.iter().map(|member| member.blocks_per_unit).sum::<usize>();
    match (scan.is_refinement, scan.band.contains(&0)) {
        (false, _) => 32 + blocks / 1024,
        // These bits are coded at even odds.
        (true, true) => 32 + blocks / 7,
        // Every coefficient has odds of its own to settle.
        (true, false) => 512 + blocks / 256,
    }
}
