//! How many bytes of samples there are, given that some programs misstate it.

use std::ops::RangeInclusive;

use super::format::SampleFormat;
use super::samples::Coding;
use crate::diagnostic::{Diagnostic, truncated};

/// A program that writes to a pipe can't go back to fill in the size. It puts zero, or about the most that a
/// signed or unsigned field holds, less a header or rounded to whole frames.
const PLACEHOLDERS: [RangeInclusive<u64>; 3] =
    [0x7fff_0000..=0x8000_0000, 0xffff_0000..=0xffff_ffff, i64::MAX as u64..=u64::MAX];

/// What comes before the samples.
#[derive(Clone, Copy)]
pub struct Header {
    pub len: u64,
    pub riff_size: u64,
    pub data_size: u64,
}

pub struct Extent {
    /// The bytes of samples that the file really has.
    pub len: u64,
    header: Header,
    is_piped: bool,
}

impl Extent {
    pub fn new(header: Header, file_len: u64) -> Self {
        let Header { riff_size, data_size, .. } = header;
        let available = file_len.saturating_sub(header.len);
        let is_placeholder = PLACEHOLDERS.iter().any(|sizes| sizes.contains(&data_size));
        let is_true = data_size <= available && riff_size.saturating_add(8) == file_len;
        let is_blank = data_size == 0 && (riff_size <= header.len || riff_size == u64::from(u32::MAX));
        let is_piped = is_blank || is_placeholder && !is_true;
        Self { len: if is_piped { available } else { data_size.min(available) }, header, is_piped }
    }
}

/// Fewer bytes than stated mean a cut, unless the difference is just what a known mistake gives.
pub fn check(
    extent: &Extent,
    format: &SampleFormat,
    coding: &Coding,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let (stated, found, header_len) = (extent.header.data_size, extent.len, extent.header.len);
    if extent.is_piped || stated == found {
        return Ok(());
    }
    let (missing, block) = (stated - found, coding.block_len(format.channels) as u64);
    let is_like_sfxr = (format.channels, format.sample_rate, header_len) == (1, 22_050, 44) && block <= 2;
    let mistake = if !coding.is_adpcm() && stated / block == found / block {
        "it ends in the middle of a frame"
    } else if found % block == 0 && [header_len, header_len - 8].contains(&missing) {
        "it counts the header too"
    } else if found % block == 0 && found > 0 && is_like_sfxr && missing.abs_diff(found) <= block {
        "sfxr doubles it at 22,050 Hz"
    } else {
        return Err(truncated(&format!("its samples, after {found} of {stated} bytes")));
    };
    let message = format!(
        "its header states {stated} bytes of samples and there are {found}, a known mistake: {mistake}"
    );
    warnings.push(Diagnostic::warning(message).with_help("listen to its end, and export it again"));
    Ok(())
}
