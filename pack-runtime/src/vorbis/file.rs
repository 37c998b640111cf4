//! Puts a streamed sound's packets back into an Ogg file.

use std::ops::Range;

use ogg::PacketWriteEndInfo::{EndPage, EndStream, NormalPacket};
use ogg::PacketWriter;

use super::Headers;
use super::cursor::{packet, parts};
use crate::format::stream::Link;

/// What encoders usually put on a page. Players seek by pages.
const PAGE_BYTES: usize = 4096;

/// `None` means damage.
pub(crate) fn to_ogg(payload: &[u8], mut looped: Option<Range<u64>>) -> Option<Vec<u8>> {
    let (packets, _, links) = parts(payload)?;
    let (mut writer, mut start_frame, mut offset) = (PacketWriter::new(Vec::new()), 0, 0);
    for (serial, link) in (1..).zip(links) {
        // Links follow each other, which keeps the file no larger than a few times the payload.
        let own = crate::format::slice(packets, offset, link.size.get()).filter(|_| link.offset == offset)?;
        let frames = link.end_frame.get().checked_sub(start_frame)?;
        write_link(&mut writer, serial, link, own, frames, comments(looped.take()))?;
        (start_frame, offset) = (link.end_frame.get(), offset + link.size.get());
    }
    Some(writer.into_inner())
}

fn write_link<'a>(
    writer: &mut PacketWriter<'a, Vec<u8>>,
    serial: u32,
    link: &Link,
    packets: &'a [u8],
    frames: u64,
    comments: Vec<u8>,
) -> Option<()> {
    let (mut offset, end) = (0, packets.len() as u64);
    let (identification, setup) = (packet(packets, &mut offset)?, packet(packets, &mut offset)?);
    let headers = Headers::parse(identification, setup)?;
    writer.write_packet(identification, serial, EndPage, 0).ok()?;
    writer.write_packet(comments, serial, NormalPacket, 0).ok()?;
    writer.write_packet(setup, serial, if offset == end { EndStream } else { EndPage }, 0).ok()?;

    // Frames are cut from the start by a first page whose position is less than its packets give.
    let cut = link.cut_end.get().checked_sub(link.cut_start.get())?;
    let (mut previous, mut decoded, mut on_page, mut is_cut_due) = (None, 0_u64, 0, cut > 0);
    while offset < end {
        let audio = packet(packets, &mut offset)?;
        let block = headers.block(audio)?;
        decoded += block.frames_after(previous.replace(block));
        on_page += audio.len();
        let is_page_full = if is_cut_due { decoded >= link.cut_end.get() } else { on_page >= PAGE_BYTES };
        let (ending, position) = match (offset == end, is_page_full) {
            (true, _) => (EndStream, frames),
            (false, true) => (EndPage, decoded.saturating_sub(cut)),
            (false, false) => (NormalPacket, decoded.saturating_sub(cut)),
        };
        writer.write_packet(audio, serial, ending, position).ok()?;
        if is_page_full {
            (on_page, is_cut_due) = (0, false);
        }
    }
    Some(())
}

fn comments(looped: Option<Range<u64>>) -> Vec<u8> {
    let counted = |text: &str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let tags = looped.map_or_else(Vec::new, |range| {
        vec![
            counted(&format!("LOOPSTART={}", range.start)),
            counted(&format!("LOOPLENGTH={}", range.end - range.start)),
        ]
    });
    [&b"\x03vorbis"[..], &counted("mton"), &(tags.len() as u32).to_le_bytes(), &tags.concat(), &[1]].concat()
}
