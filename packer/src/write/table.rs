//! The header, the table and the source keys.

use pack_runtime::Kind;
use pack_runtime::format::{self, Entry, Header, KINDS, Section, U32, encoding, name_index, tag};
use xxhash_rust::xxh3::xxh3_128;
use zerocopy::IntoBytes;

use super::sink::Stored;
use crate::plan::{Payload, Plan, Record};

/// Names and hash tables larger than this are checked by `verify`, as payloads are, and not on opening.
const MOST_CHECKED_ON_OPENING: usize = 512 * 1024;

/// Everything but the records, which wait for their payloads' places and CRCs.
pub struct Table {
    /// Each one's tag, stride and bytes. Those outside the table come last.
    sections: Vec<([u8; 4], usize, Vec<u8>)>,
}

impl Table {
    pub fn new(plan: &Plan) -> Self {
        let numbers = |tag, list: &[U32]| (tag, size_of::<U32>(), list.as_bytes().to_vec());
        let mut sections = Vec::new();
        for (kind, records) in KINDS.into_iter().zip(&plan.records) {
            sections.push((tag::entries(kind), stride(records), vec![0; records.len() * stride(records)]));
            if kind != Kind::Page {
                sections.push(numbers(
                    tag::name_index(kind),
                    &name_index::build(records.iter().map(|record| record.name).zip(0..)),
                ));
            }
        }
        for (kind, tag) in KINDS.into_iter().filter_map(|kind| Some((kind, tag::id_index(kind)?))) {
            sections.push(numbers(tag, &name_index::build(ids(plan, kind).into_iter())));
        }
        sections.push((
            tag::NAMES,
            1,
            plan.records.iter().flatten().flat_map(|record| record.name.bytes()).collect(),
        ));
        let named_features = (u64::BITS - required_features(plan).leading_zeros()) as usize;
        sections.push((tag::FEATURE_NAMES, 1, format::FEATURES[..named_features].join("\n").into_bytes()));
        if let Some(overlay) = &plan.overlay {
            sections.push((tag::BASE_ID, size_of::<u128>(), overlay.base_id.to_le_bytes().to_vec()));
            sections.push(numbers(tag::PLAY_ORDER, &overlay.play_order));
            for kind in KINDS {
                sections.push(numbers(tag::targets(kind), &overlay.targets[kind as usize]));
                sections.push(numbers(tag::removed(kind), &overlay.removed[kind as usize]));
            }
        }
        sections.extend(plan.sections.iter().map(|(tag, bytes)| (*tag, 1, bytes.clone())));
        let keys = plan.records.iter().flatten().flat_map(|record| record.key.to_le_bytes());
        sections.push((tag::SOURCE_KEYS, size_of::<u128>(), keys.collect()));
        sections.retain(|(.., bytes)| !bytes.is_empty());
        sections.sort_by_key(|(tag, _, bytes)| is_outside_table(*tag, bytes));
        Self { sections }
    }

    /// Where payloads may start.
    pub fn end(&self) -> u64 {
        self.sections.iter().map(|(.., bytes)| size_of::<Section>() + bytes.len()).sum::<usize>() as u64
            + size_of::<Header>() as u64
    }

    /// The file's first bytes, and its id.
    pub(super) fn finish(mut self, plan: &Plan, stored: &[Stored], file_size: u64) -> (Vec<u8>, u128) {
        self.fill_records(plan, stored);
        let mut file = Vec::with_capacity(self.end() as usize);
        file.resize(size_of::<Header>(), 0);
        let (mut offset, mut outside_len) =
            (size_of::<Header>() + self.sections.len() * size_of::<Section>(), 0);
        for (tag, stride, bytes) in &self.sections {
            let (stride, size) = ((*stride as u32).into(), (bytes.len() as u64).into());
            let mut section =
                Section { tag: *tag, stride, offset: (offset as u64).into(), size, ..Section::default() };
            if is_outside_table(*tag, bytes) {
                section.crc = crc32fast::hash(bytes).into();
                outside_len += bytes.len();
            }
            file.extend(section.as_bytes());
            offset += bytes.len();
        }
        self.sections.iter().for_each(|(.., bytes)| file.extend(bytes));

        let (start, body) = file.split_at_mut(size_of::<Header>());
        let table = &body[..body.len() - outside_len];
        let mut header = Header {
            magic: format::MAGIC,
            version: format::VERSION.into(),
            section_count: (self.sections.len() as u32).into(),
            required_features: required_features(plan).into(),
            file_size: file_size.into(),
            table_size: (table.len() as u64).into(),
            pack_id: xxh3_128(body).into(),
            table_crc: crc32fast::hash(table).into(),
            header_crc: U32::ZERO,
        };
        header.header_crc = header.computed_crc().into();
        start.copy_from_slice(header.as_bytes());
        (file, header.pack_id.get())
    }

    fn fill_records(&mut self, plan: &Plan, stored: &[Stored]) {
        let mut name_offset = 0;
        for (kind, records) in KINDS.into_iter().zip(&plan.records) {
            let Some((_, stride, bytes)) =
                self.sections.iter_mut().find(|(it, ..)| *it == tag::entries(kind))
            else {
                continue;
            };
            bytes.clear();
            for record in records {
                let stored = match record.sprite_encoding() {
                    Some(encoding) => Stored { encoding, ..Stored::default() },
                    None => stored[plan.payload_of_key[&record.key]],
                };
                let entry = Entry {
                    offset: stored.offset.into(),
                    size: stored.size.into(),
                    crc: stored.crc.into(),
                    name_offset: U32::new(name_offset),
                    name_len: (record.name.len() as u16).into(),
                    encoding: stored.encoding,
                    flags: record.flags,
                };
                name_offset += record.name.len() as u32;
                bytes.extend(entry.as_bytes());
                bytes.extend(record.info.as_bytes().into_iter().flatten());
                bytes.resize(bytes.len().next_multiple_of(*stride), 0);
            }
        }
    }
}

fn stride(records: &[Record]) -> usize {
    let info_size = |record: &Record| record.info.as_bytes().iter().map(|part| part.len()).sum::<usize>();
    size_of::<Entry>() + records.iter().map(info_size).max().unwrap_or(0)
}

fn required_features(plan: &Plan) -> u64 {
    let held = KINDS.into_iter().filter(|&kind| !plan.records[kind as usize].is_empty());
    let overlay = plan.overlay.as_ref().map_or(0, |_| format::FEATURE_OVERLAY);
    let maps = if plan.records[Kind::Map as usize].is_empty() { 0 } else { format::FEATURE_SHARED_TILES };
    let may_be_filtered =
        |it: &Payload| it.compress.is_some() && it.compressed_encoding() == encoding::FILTERED;
    let filters = if plan.payloads.iter().any(may_be_filtered) { format::FEATURE_FILTERS } else { 0 };
    held.fold(overlay | maps | filters, |bits, kind| bits | format::required_feature(kind))
}

fn is_outside_table(section: [u8; 4], bytes: &[u8]) -> bool {
    let is_for_finding = [tag::NAMES, tag::NOTES, tag::CONFIG, tag::SHARED_TILES].contains(&section)
        || KINDS.map(tag::id_index).contains(&Some(section))
        || KINDS.map(tag::name_index).contains(&section);
    section == tag::SOURCE_KEYS || is_for_finding && bytes.len() > MOST_CHECKED_ON_OPENING
}

/// Each id and former id, with its record.
fn ids<'a>(plan: &'a Plan, kind: Kind) -> Vec<(&'a str, u32)> {
    let ids_of = |record: &Record| plan.payloads[plan.payload_of_key[&record.key]].ids(kind);
    let records = plan.records[kind as usize].iter().zip(0..);
    records.flat_map(|(record, index)| ids_of(record).into_iter().map(move |id| (id, index))).collect()
}
