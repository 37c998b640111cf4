//! WAV and FLAC put surround channels in another order than Vorbis, whose order packs use.

use crate::diagnostic::Diagnostic;

/// The speaker mask that goes with a number of channels, and for each channel in Vorbis's order, its
/// place in a WAV frame.
pub fn layout(channels: u16) -> Option<(u32, &'static [usize])> {
    match channels {
        3 => Some((0x007, &[0, 2, 1])),
        4 => Some((0x033, &[0, 1, 2, 3])),
        5 => Some((0x037, &[0, 2, 1, 3, 4])),
        6 => Some((0x03f, &[0, 2, 1, 4, 5, 3])),
        7 => Some((0x70f, &[0, 2, 1, 5, 6, 4, 3])),
        8 => Some((0x63f, &[0, 2, 1, 6, 7, 4, 5, 3])),
        _ => None,
    }
}

/// Whether these are surround channels that can be put in Vorbis's order. Warns of any others.
pub fn are_usual(mask: u32, channels: u16, warnings: &mut Vec<Diagnostic>) -> bool {
    let Some((usual, _)) = layout(channels) else { return false };
    if !is_usual(mask, usual) {
        let warning = Diagnostic::warning(
            "its speakers are not a layout that Vorbis has, so its channels keep the file's order",
        );
        warnings.push(warning.with_help("export it as mono, stereo, quad, 5.1 or 7.1"));
    }
    is_usual(mask, usual)
}

/// Whether a file's mask means the usual speakers. Zero means unstated, and side speakers may stand for
/// rear ones.
fn is_usual(mask: u32, usual: u32) -> bool {
    const REAR: u32 = 0x030;
    const SIDE: u32 = 0x600;
    mask == 0 || mask == usual || usual & SIDE == 0 && usual & REAR == REAR && mask == usual & !REAR | SIDE
}

/// Takes whole frames in the usual layout for their number of channels.
pub fn to_vorbis_order(samples: &mut [i16], channels: u16) {
    let Some((_, order)) = layout(channels) else { return };
    let mut before = vec![0; order.len()];
    for frame in samples.chunks_exact_mut(order.len()) {
        before.copy_from_slice(frame);
        frame.iter_mut().zip(order).for_each(|(sample, &from)| *sample = before[from]);
    }
}
