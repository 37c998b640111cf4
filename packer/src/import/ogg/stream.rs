//! Writes a sound as clean Vorbis packets with an index, for the runtime to decode as it plays.

use std::io::Write;

use pack_runtime::format::stream::{Footer, Link, PACKETS_PER_SEEK_POINT, SeekPoint};
use pack_runtime::vorbis::Decoder;
use zerocopy::IntoBytes;

use super::packets::{self, Event};
use super::trim::Trim;
use crate::diagnostic::{Diagnostic, Failure, changed_during_build, damaged};
use crate::source::SourceReader;

/// Adds up the payload's size, so that its place in the pack can be planned.
#[derive(Default)]
pub struct Measure {
    size: u64,
    link_packets: u64,
}

impl Measure {
    pub fn add(&mut self, event: &Event) -> Result<(), Diagnostic> {
        for packet in packets(event) {
            self.size += size_of::<u16>() as u64 + u64::from(length(packet)?);
        }
        match event {
            Event::LinkStart { .. } => self.link_packets = 0,
            Event::Audio(_) => self.link_packets += 1,
            Event::LinkEnd => {
                let points = self.link_packets.div_ceil(PACKETS_PER_SEEK_POINT);
                self.size += size_of::<Link>() as u64 + points * size_of::<SeekPoint>() as u64;
            }
        }
        Ok(())
    }

    pub fn size(self) -> u64 {
        self.size + size_of::<Footer>() as u64
    }
}

pub fn write(reader: &mut SourceReader, trims: &[Trim], out: &mut dyn Write) -> Result<(), Failure> {
    let (mut links, mut points) = (Vec::<Link>::new(), Vec::new());
    let (mut link, mut offset, mut decoded, mut link_packets) = (Link::default(), 0_u64, 0, 0_u64);
    packets::read(reader, false, &mut Vec::new(), &mut |event| {
        match &event {
            Event::LinkStart { headers, .. } => {
                // Better refused now than in the game.
                Decoder::new((*headers).clone())
                    .ok_or_else(|| damaged("its Vorbis headers are not valid"))?;
                (link.offset, link.first_seek_point) = (offset.into(), (points.len() as u32).into());
                (decoded, link_packets) = (0, 0);
            }
            Event::Audio(audio) => {
                decoded += audio.frames;
                if link_packets.is_multiple_of(PACKETS_PER_SEEK_POINT) {
                    points.push(SeekPoint { frame: decoded.into(), offset: offset.into() });
                }
                link_packets += 1;
            }
            Event::LinkEnd => {
                let trim = trims.get(links.len()).ok_or_else(changed_during_build)?;
                link.size = (offset - link.offset.get()).into();
                link.end_frame += trim.frames();
                (link.cut_start, link.cut_end) = (trim.cut.start.into(), trim.cut.end.into());
                link.seek_point_count = (points.len() as u32 - link.first_seek_point.get()).into();
                links.push(link);
            }
        }
        for packet in packets(&event) {
            out.write_all(&length(packet)?.to_le_bytes())?;
            out.write_all(packet)?;
            offset += (size_of::<u16>() + packet.len()) as u64;
        }
        Ok::<_, Failure>(())
    })?;
    let footer =
        Footer { seek_point_count: (points.len() as u32).into(), link_count: (links.len() as u32).into() };
    Ok([points.as_bytes(), links.as_bytes(), footer.as_bytes()]
        .iter()
        .try_for_each(|part| out.write_all(part))?)
}

/// The packets that an event adds to the payload.
fn packets<'a>(event: &Event<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let packets = match event {
        Event::LinkStart { headers, .. } => [Some(&*headers.identification), Some(&*headers.setup)],
        Event::Audio(audio) => [Some(audio.packet), None],
        Event::LinkEnd => [None, None],
    };
    packets.into_iter().flatten()
}

fn length(packet: &[u8]) -> Result<u16, Diagnostic> {
    packet.len().try_into().map_err(|_| {
        Diagnostic::error("it has a packet over the limit of 65,535 bytes for `stream`")
            .with_help("export it with fewer channels, or add a later rule with `stream = false`")
    })
}
