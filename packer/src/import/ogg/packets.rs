//! An Ogg file's Vorbis packets, link by link. Both codecs and streaming get theirs from here.

use std::collections::HashSet;

use ogg::reading::BasePacketReader;
use pack_runtime::vorbis::{Block, Headers};

use super::pages::{Page, find_page, read_page};
use crate::diagnostic::{Diagnostic, RESTORE, damaged, truncated};
use crate::limits;
use crate::source::SourceReader;

pub enum Event<'a> {
    LinkStart { headers: &'a Headers, comments: &'a [u8] },
    Audio(Audio<'a>),
    LinkEnd,
}

pub struct Audio<'a> {
    pub packet: &'a [u8],
    /// The frames that it completes.
    pub frames: u64,
    /// Its page's granule position, if it is the last packet to end there.
    pub granule: Option<i64>,
    pub ends_stream: bool,
}

/// The streams that begin together, of which the first in Vorbis is the one that counts.
#[derive(Default)]
struct Link {
    vorbis: Option<Stream>,
    others: HashSet<u32>,
    other_codecs: Vec<&'static str>,
    is_past_first_pages: bool,
}

struct Stream {
    serial: u32,
    next_sequence: u32,
    packets: BasePacketReader,
    /// The bytes of pages since a packet last ended.
    open_bytes: usize,
    ends_open: bool,
    has_ended: bool,
    header_packets: Vec<Vec<u8>>,
    headers: Option<Headers>,
    /// The latest audio packet waits, because its window depends on the next.
    waiting: Option<(ogg::Packet, Block)>,
    before_waiting: Option<Block>,
}

type Listener<'a, E> = &'a mut dyn FnMut(Event) -> Result<(), E>;

pub fn read<E: From<Diagnostic>>(
    reader: &mut SourceReader,
    check_crc: bool,
    warnings: &mut Vec<Diagnostic>,
    listener: Listener<E>,
) -> Result<(), E> {
    let (mut link, mut is_chained) = (Link::default(), false);
    loop {
        let gap = find_page(reader)?;
        let at = reader.position();
        let mut page = if gap.found_page { Some(read_page(reader, check_crc)?) } else { None };
        if page
            .as_ref()
            .is_none_or(|page| page.is_first && page.contents.is_some() && link.is_past_first_pages)
        {
            is_chained |= page.is_some();
            std::mem::take(&mut link).finish(is_chained, gap.had_junk, warnings, listener)?;
        }
        match page.take() {
            None => return Ok(()),
            Some(page) if page.contents.is_none() && link.others.contains(&page.serial) => {}
            Some(page) if page.contents.is_none() => {
                return Err(damaged(format!("the CRC of the page at byte {at} does not match")).into());
            }
            Some(page) if page.is_first => link.begin_stream(page, warnings)?,
            Some(page) => {
                link.is_past_first_pages = true;
                match &mut link.vorbis {
                    Some(stream) if stream.serial == page.serial => {
                        stream.check_sequence(&page, at, gap.is_empty, warnings)?;
                        stream.add_page(page, at, listener)?;
                    }
                    _ if link.others.contains(&page.serial) => {}
                    _ => {
                        return Err(damaged(format!(
                            "the page at byte {at} belongs to a stream whose start is missing"
                        ))
                        .into());
                    }
                }
            }
        }
    }
}

impl Link {
    fn begin_stream(&mut self, page: Page, warnings: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let mut packets = BasePacketReader::new();
        page.contents
            .map_or(Ok(()), |contents| packets.push_page(contents))
            .map_err(|_| damaged("its first page is not valid"))?;
        let header_packets: Vec<_> =
            std::iter::from_fn(|| packets.read_packet()).map(|packet| packet.data).collect();
        let codec = header_packets.first().and_then(|packet| codec_name(packet));
        if codec == Some("Vorbis") && self.vorbis.is_none() {
            self.vorbis = Some(Stream {
                serial: page.serial,
                next_sequence: page.sequence.wrapping_add(1),
                packets,
                open_bytes: 0,
                ends_open: page.ends_open == Some(true),
                has_ended: false,
                header_packets,
                headers: None,
                waiting: None,
                before_waiting: None,
            });
            return Ok(());
        }
        if codec == Some("Vorbis") && !self.other_codecs.contains(&"Vorbis") {
            let warning =
                Diagnostic::warning("it has more than one audio track, and only the first is packed");
            warnings.push(warning.with_help("export each track to a file of its own"));
        }
        self.others.insert(page.serial);
        self.other_codecs.extend(codec.filter(|codec| !self.other_codecs.contains(codec)));
        Ok(())
    }

    fn finish<E: From<Diagnostic>>(
        self,
        is_chained: bool,
        had_junk: bool,
        warnings: &mut Vec<Diagnostic>,
        listener: Listener<E>,
    ) -> Result<(), E> {
        let Some(mut stream) = self.vorbis else {
            let holder = if is_chained { "one link of this Ogg chain" } else { "this Ogg file" };
            let message = match &*self.other_codecs {
                [] => format!("{holder} holds no Vorbis audio"),
                ["Theora"] => format!("{holder} holds only Theora video, and no audio"),
                codecs => format!("{holder} holds {}, not Vorbis", codecs.join(" and ")),
            };
            return Err(Diagnostic::error(message).with_help("export the sound as Ogg Vorbis or WAV").into());
        };
        if stream.headers.is_none() {
            return Err(truncated("its Vorbis headers").into());
        } else if !stream.has_ended && stream.ends_open {
            return Err(truncated("an audio packet").into());
        } else if !stream.has_ended && had_junk {
            return Err(damaged("its last page is truncated or unreadable").into());
        }
        let warning =
            Diagnostic::warning("its last page has no end-of-stream flag, so the sound may be cut short");
        let warning = warning.with_help(format!("if it sounds cut, {RESTORE}"));
        if !stream.has_ended && !warnings.contains(&warning) {
            warnings.push(warning);
        }
        stream.release(None, listener)?;
        listener(Event::LinkEnd)
    }
}

impl Stream {
    fn check_sequence(
        &mut self,
        page: &Page,
        at: u64,
        follows_directly: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if std::mem::replace(&mut self.next_sequence, page.sequence.wrapping_add(1)) == page.sequence {
            return Ok(());
        }
        // A recording of a broadcast has the headers, and then audio from wherever it began.
        if self.headers.is_none() || self.waiting.is_some() || !follows_directly {
            return Err(damaged(format!("a page is missing, unreadable or out of order before byte {at}")));
        }
        self.packets.update_after_seek();
        let warning =
            Diagnostic::warning("its first audio pages are missing, as in a recording of a broadcast");
        let warning = warning.with_help(format!("if its start sounds cut, {RESTORE}"));
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
        Ok(())
    }

    fn add_page<E: From<Diagnostic>>(&mut self, page: Page, at: u64, listener: Listener<E>) -> Result<(), E> {
        self.has_ended = page.is_last;
        let (Some(ends_open), Some(contents)) = (page.ends_open, page.contents) else { return Ok(()) };
        self.ends_open = ends_open;
        self.open_bytes += page.body_len;
        if self.open_bytes > limits::MAX_OGG_PACKET {
            let error = Diagnostic::error(format!(
                "it has a packet over the limit of {} MiB",
                limits::MAX_OGG_PACKET >> 20
            ));
            return Err(error.with_help("remove its cover art, or export it again").into());
        }
        self.packets
            .push_page(contents)
            .map_err(|_| damaged(format!("the page at byte {at} does not continue the last")))?;
        while let Some(packet) = self.packets.read_packet() {
            self.open_bytes = 0;
            self.add_packet(packet, listener)?;
        }
        Ok(())
    }

    fn add_packet<E: From<Diagnostic>>(
        &mut self,
        packet: ogg::Packet,
        listener: Listener<E>,
    ) -> Result<(), E> {
        let Some(headers) = &self.headers else {
            self.header_packets.push(packet.data);
            let [identification, comments, setup, ..] = &*self.header_packets else { return Ok(()) };
            let headers = Headers::parse(identification, setup)
                .ok_or_else(|| damaged("its Vorbis headers are not valid"))?;
            return listener(Event::LinkStart { headers: self.headers.insert(headers), comments });
        };
        // Empty packets and repeated headers carry no sound, and every player passes over them.
        if packet.data.first().is_none_or(|first| first & 1 == 1) {
            return Ok(());
        }
        let block = headers.block(&packet.data).ok_or_else(|| damaged("an audio packet is not valid"))?;
        self.release(Some(block), listener)?;
        self.waiting = Some((packet, block));
        Ok(())
    }

    fn release<E>(&mut self, next: Option<Block>, listener: Listener<E>) -> Result<(), E> {
        let (Some((mut packet, block)), Some(headers)) = (self.waiting.take(), &self.headers) else {
            return Ok(());
        };
        let previous = self.before_waiting.replace(block);
        if block.is_long {
            headers.set_neighbours(&mut packet.data, previous, next);
        }
        let granule =
            Some(packet.absgp_page().cast_signed()).filter(|&granule| granule != -1 && packet.last_in_page());
        let ends_stream = packet.last_in_stream() && next.is_none();
        listener(Event::Audio(Audio {
            packet: &packet.data,
            frames: block.frames_after(previous),
            granule,
            ends_stream,
        }))
    }
}

fn codec_name(first_packet: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], _); 6] = [
        (b"\x01vorbis", "Vorbis"),
        (b"OpusHead", "Opus"),
        (b"\x7fFLAC", "FLAC"),
        (b"fLaC", "FLAC"),
        (b"Speex", "Speex"),
        (b"\x80theora", "Theora"),
    ];
    signatures.into_iter().find(|(signature, _)| first_packet.starts_with(signature)).map(|(_, name)| name)
}
