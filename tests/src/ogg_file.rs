//! Takes an Ogg file apart into pages of packets, to put it together in other ways.

use std::io::Cursor;

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub serial: u32,
    pub granule: i64,
    pub is_last: bool,
    pub packets: Vec<Vec<u8>>,
}

pub fn pages(file: &[u8]) -> Vec<Page> {
    let (mut reader, mut pages, mut packets) =
        (ogg::PacketReader::new(Cursor::new(file)), Vec::new(), Vec::new());
    while let Some(packet) = reader.read_packet().unwrap() {
        packets.push(packet.data.clone());
        if packet.last_in_page() {
            let (serial, granule) = (packet.stream_serial(), packet.absgp_page().cast_signed());
            pages.push(Page {
                serial,
                granule,
                is_last: packet.last_in_stream(),
                packets: std::mem::take(&mut packets),
            });
        }
    }
    pages
}

/// The bytes of each page of one stream.
pub fn page_bytes(pages: &[Page]) -> Vec<Vec<u8>> {
    let bytes = |(sequence, page): (u32, &Page)| {
        let lacing =
            |packet: &Vec<u8>| [vec![255; packet.len() / 255], vec![(packet.len() % 255) as u8]].concat();
        let lacing: Vec<u8> = page.packets.iter().flat_map(lacing).collect();
        let flags = u8::from(sequence == 0) << 1 | u8::from(page.is_last) << 2;
        let numbers = [page.serial, sequence, 0].map(u32::to_le_bytes);
        let count = u8::try_from(lacing.len()).unwrap();
        let header =
            [&b"OggS\0"[..], &[flags], &page.granule.to_le_bytes(), numbers.as_flattened(), &[count]]
                .concat();
        let mut bytes = [header, lacing, page.packets.concat()].concat();
        let shift = |crc: u32, _| crc << 1 ^ if crc >> 31 == 1 { 0x04c1_1db7 } else { 0 };
        let crc = bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << 24, shift));
        bytes[22..26].copy_from_slice(&crc.to_le_bytes());
        bytes
    };
    (0..).zip(pages).map(bytes).collect()
}

pub fn file(pages: &[Page]) -> Vec<u8> {
    page_bytes(pages).concat()
}

/// The same Vorbis file with other comments.
pub fn with_comments(original: &[u8], comments: &[&str]) -> Vec<u8> {
    let mut pages = pages(original);
    let counted = |text: &&str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let list: Vec<u8> = comments.iter().flat_map(counted).collect();
    pages[1].packets[0] =
        [&b"\x03vorbis\0\0\0\0"[..], &(comments.len() as u32).to_le_bytes(), &list, &[1]].concat();
    file(&pages)
}
