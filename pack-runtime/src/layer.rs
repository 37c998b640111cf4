//! One file, a base or an overlay, with its header and table checked.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use zerocopy::FromBytes;

use crate::first_use::Passed;
use crate::format::map::SharedTilesRecord;
use crate::format::name_index::Hashed;
use crate::format::{self, Entry, Header, KINDS, Section, U32, U128, name_index, tag};
use crate::kept::{Kept, Unpacked};
use crate::storage::{self, Storage};
use crate::{Error, ErrorKind, Kind, Result};

pub(crate) struct Layer {
    pub storage: Storage,
    pub path: Option<PathBuf>,
    /// For errors, if it is only a part of a file and so has no `path`.
    container: Option<PathBuf>,
    pub header: Header,
    tables: [Table; KINDS.len()],
    names: Range<usize>,
    source_keys: Range<usize>,
    shared_tiles: Range<usize>,
    /// Which of those have been found to agree with themselves.
    pub consistent_tiles: Passed,
    /// Each record's payload, by its [place](Self::place), and then the names and hash tables together.
    passed: Passed,
    kept: Kept,
    record_count: usize,
    are_names_damaged: AtomicBool,
    pub skips_checks: AtomicBool,
    /// The bytes that streamed sounds may still take when they are decoded whole. Only a mod's are limited.
    pub room: AtomicU64,
}

#[derive(Default)]
struct Table {
    /// How many records of other kinds come before these.
    first_place: usize,
    start: usize,
    stride: usize,
    count: u32,
    name_index: Range<usize>,
    id_index: Range<usize>,
}

impl Layer {
    pub fn load(path: &Path, how: fn(&Path) -> io::Result<Storage>) -> Result<Self> {
        let storage = how(path).map_err(|error| Error::new(Some(path), ErrorKind::Io(error)))?;
        Self::new(storage, Some(path))
    }

    pub fn load_range(path: &Path, range: Range<u64>) -> Result<Self> {
        let storage =
            storage::part(path, range).map_err(|error| Error::new(Some(path), ErrorKind::Io(error)))?;
        let length = (*storage).as_ref().len() as u64;
        if let Ok((header, _)) = Header::read_from_prefix((*storage).as_ref())
            && header.magic == format::MAGIC
            && header.file_size != length
        {
            let problem =
                format!("it has {} bytes, but the range has {length}; check the length", header.file_size);
            return Err(Error::new(
                Some(path),
                ErrorKind::Io(io::Error::new(io::ErrorKind::InvalidInput, problem)),
            ));
        }
        let layer = Self::new(storage, Some(path))?;
        Ok(Self { path: None, container: Some(path.to_owned()), ..layer })
    }

    pub fn new(storage: Storage, path: Option<&Path>) -> Result<Self> {
        let header = checked_header((*storage).as_ref()).map_err(|kind| Error::new(path, kind))?;
        let mut layer = Self { storage, path: path.map(Path::to_owned), header, ..Self::empty() };
        layer.find_sections().map_err(|kind| layer.error(kind))?;
        Ok(layer)
    }

    /// One that holds nothing.
    pub fn empty() -> Self {
        Self {
            storage: Arc::new([]),
            path: None,
            container: None,
            kept: Kept::default(),
            header: Header { version: format::VERSION.into(), ..Header::default() },
            tables: Default::default(),
            names: 0..0,
            source_keys: 0..0,
            shared_tiles: 0..0,
            consistent_tiles: Passed::default(),
            passed: Passed::default(),
            record_count: 0,
            are_names_damaged: AtomicBool::new(false),
            skips_checks: AtomicBool::new(false),
            room: AtomicU64::new(u64::MAX),
        }
    }

    fn find_sections(&mut self) -> Result<(), ErrorKind> {
        let inside = |section: &Section| {
            format::slice(self.bytes(), section.offset.get(), section.size.get()).is_some()
        };
        if self.sections().len() != self.header.section_count.get() as usize
            || !self.sections().iter().all(inside)
        {
            return Err(ErrorKind::damaged("a section lies outside the file"));
        }
        self.check_required_features()?;
        for kind in KINDS {
            let Some(section) = self.section(tag::entries(kind)) else { continue };
            let (range, stride) = (self.range(section.tag), section.stride.get() as usize);
            if stride < format::record_size(kind) || range.len() % stride != 0 {
                return Err(ErrorKind::damaged("a table's records have the wrong size"));
            }
            if range.len() / stride > name_index::MAX_ENTRIES {
                return Err(ErrorKind::damaged("a table has too many records"));
            }
            let (count, name_index) = ((range.len() / stride) as u32, self.range(tag::name_index(kind)));
            let id_index = tag::id_index(kind).map_or(0..0, |tag| self.range(tag));
            let first_place = self.record_count;
            self.tables[kind as usize] =
                Table { first_place, start: range.start, stride, count, name_index, id_index };
            self.record_count += count as usize;
        }
        self.passed = Passed::none_of(self.record_count + 1);
        self.names = self.range(tag::NAMES);
        self.source_keys = self.range(tag::SOURCE_KEYS);
        self.shared_tiles = self.range(tag::SHARED_TILES);
        self.consistent_tiles = Passed::none_of(self.shared_tiles.len() / size_of::<SharedTilesRecord>());
        Ok(())
    }

    /// The file names its own features, since this reader can't know what later ones are called.
    fn check_required_features(&self) -> Result<(), ErrorKind> {
        let unknown = self.header.required_features.get() & u64::MAX << format::FEATURES.len();
        if unknown == 0 {
            return Ok(());
        }
        let bit = unknown.trailing_zeros();
        let name = self.get(&self.range(tag::FEATURE_NAMES)).split(|&byte| byte == b'\n').nth(bit as usize);
        let feature = match name.and_then(|name| str::from_utf8(name).ok()) {
            Some(name) if !name.is_empty() => format!("the feature {name:?}"),
            _ => format!("feature bit {bit}"),
        };
        Err(ErrorKind::Unsupported { feature })
    }

    pub fn error(&self, kind: ErrorKind) -> Error {
        Error::new(self.path.as_deref().or(self.container.as_deref()), kind)
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        (*self.storage).as_ref()
    }

    pub fn sections(&self) -> &[Section] {
        let table = format::slice(self.bytes(), size_of::<Header>() as u64, self.header.table_size.get());
        let count = self.header.section_count.get() as usize;
        <[Section]>::ref_from_prefix_with_elems(table.unwrap_or_default(), count)
            .map_or(&[], |(list, _)| list)
    }

    fn section(&self, tag: [u8; 4]) -> Option<&Section> {
        self.sections().iter().find(|section| section.tag == tag)
    }

    pub fn range(&self, tag: [u8; 4]) -> Range<usize> {
        self.section(tag).map_or(0..0, |section| {
            let start = section.offset.get() as usize;
            start..start.saturating_add(section.size.get() as usize)
        })
    }

    pub fn get(&self, range: &Range<usize>) -> &[u8] {
        self.bytes().get(range.clone()).unwrap_or_default()
    }

    pub fn numbers(&self, range: &Range<usize>) -> &[U32] {
        <[U32]>::ref_from_bytes(self.get(range)).unwrap_or_default()
    }

    pub fn id_index(&self, kind: Kind) -> &[U32] {
        if self.has_sound_names() { self.numbers(&self.tables[kind as usize].id_index) } else { &[] }
    }

    #[inline]
    pub fn shared_tiles(&self) -> &[u8] {
        if self.has_sound_names() { self.get(&self.shared_tiles) } else { &[] }
    }

    /// The sections after the table, which its CRC doesn't cover.
    pub fn outer_sections(&self) -> impl Iterator<Item = &Section> {
        self.sections().iter().filter(|section| section.offset.get() + section.size.get() > self.table_end())
    }

    pub fn table_end(&self) -> u64 {
        size_of::<Header>() as u64 + self.header.table_size.get()
    }

    pub fn check_sections(&self, is_wanted: impl Fn(&Section) -> bool) -> Result<()> {
        let mut unread = self.bytes().len();
        for section in self.outer_sections().filter(|section| is_wanted(section)) {
            let bytes =
                format::slice(self.bytes(), section.offset.get(), section.size.get()).unwrap_or_default();
            unread = unread
                .checked_sub(bytes.len())
                .ok_or_else(|| self.error(ErrorKind::damaged("sections overlap")))?;
            if crc32fast::hash(bytes) != section.crc.get() {
                return Err(self.error(ErrorKind::damaged("a section's CRC does not match")));
            }
        }
        Ok(())
    }

    /// Large names and hash tables lie outside the table, and are checked on first use.
    #[inline]
    pub fn has_sound_names(&self) -> bool {
        self.passed.has(self.record_count) || self.check_names()
    }

    #[cold]
    fn check_names(&self) -> bool {
        if self.are_names_damaged.load(Relaxed)
            || self.check_sections(|it| it.tag != tag::SOURCE_KEYS).is_err()
        {
            self.are_names_damaged.store(true, Relaxed);
            return false;
        }
        self.passed.add(self.record_count);
        true
    }

    pub fn note_passed(&self, kind: Kind, record: u32) {
        self.passed.add(self.place(kind, record));
    }

    pub fn skip_checks(&self) {
        self.skips_checks.store(true, Relaxed);
        self.passed.add_all();
    }

    pub fn take_room(&self, bytes: u64) -> Result<()> {
        let taken = self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(bytes));
        taken
            .map(drop)
            .map_err(|limit| self.error(ErrorKind::OverLimit { what: "more bytes of decoded sound", limit }))
    }

    pub fn kept(&self, kind: Kind, record: u32) -> &Unpacked {
        self.kept.at(self.place(kind, record), self.record_count)
    }

    /// A record's number among those of every kind.
    #[inline]
    fn place(&self, kind: Kind, record: u32) -> usize {
        self.tables[kind as usize].first_place + record as usize
    }

    pub fn count(&self, kind: Kind) -> u32 {
        self.tables[kind as usize].count
    }

    /// A record's common part, and the bytes particular to its kind.
    #[inline]
    pub fn record(&self, kind: Kind, index: u32) -> Option<(&Entry, &[u8])> {
        self.tables[kind as usize].record(self.bytes(), index)
    }

    /// The records of kinds that came after this reader. They start as every record does.
    pub fn later_records(&self) -> Result<Vec<&Entry>> {
        let is_later = |section: &&Section| {
            tag::is_entries(section.tag) && !KINDS.map(tag::entries).contains(&section.tag)
        };
        let (mut records, mut seen) = (Vec::new(), [false; 256]);
        for section in self.sections().iter().filter(is_later) {
            let (bytes, stride) = (self.get(&self.range(section.tag)), section.stride.get() as usize);
            let is_repeated = std::mem::replace(&mut seen[usize::from(section.tag[3])], true);
            if is_repeated || stride < size_of::<Entry>() || bytes.len() % stride != 0 {
                return Err(self.error(ErrorKind::damaged("a table's records have the wrong size")));
            }
            // Sections that overlap could otherwise make far more records than the file has bytes for.
            if (records.len() + bytes.len() / stride) * size_of::<Entry>() > self.bytes().len() {
                return Err(self.error(ErrorKind::damaged("sections overlap")));
            }
            records
                .extend(bytes.chunks_exact(stride).flat_map(Entry::ref_from_prefix).map(|(entry, _)| entry));
        }
        Ok(records)
    }

    pub fn name(&self, entry: &Entry) -> Option<&str> {
        str::from_utf8(name_bytes(self.get(&self.names), entry).filter(|_| self.has_sound_names())?).ok()
    }

    #[inline]
    pub fn payload(&self, entry: &Entry) -> Result<&[u8]> {
        format::slice(self.bytes(), entry.offset.get(), entry.size.get())
            .ok_or_else(|| self.damaged(entry, "it lies outside the file"))
    }

    pub fn checked_payload(&self, entry: &Entry) -> Result<&[u8]> {
        let bytes = self.payload(entry)?;
        if crc32fast::hash(bytes) != entry.crc.get() {
            return Err(self.damaged(entry, "its CRC does not match"));
        }
        Ok(bytes)
    }

    /// As `checked_payload`, but a record that has passed once isn't checked again.
    #[inline]
    pub fn sound_payload(&self, kind: Kind, record: u32, entry: &Entry) -> Result<&[u8]> {
        let place = self.place(kind, record);
        if self.passed.has(place) {
            return self.payload(entry);
        }
        self.checked_payload(entry).inspect(|_| self.passed.add(place))
    }

    pub fn damaged(&self, entry: &Entry, problem: &'static str) -> Error {
        let asset = Some(self.name(entry).unwrap_or_default().to_owned());
        self.error(ErrorKind::Damaged { asset, problem })
    }

    #[inline]
    pub fn find(&self, kind: Kind, name: Hashed) -> Option<u32> {
        let (bytes, table) = (self.bytes(), &self.tables[kind as usize]);
        let names = bytes.get(self.names.clone()).filter(|_| self.has_sound_names())?;
        let slots = <[U32]>::ref_from_bytes(bytes.get(table.name_index.clone())?).ok()?;
        name_index::find(slots, name, |index| {
            table.record(bytes, index).and_then(|(entry, _)| name_bytes(names, entry))
                == Some(name.text.as_bytes())
        })
    }

    pub fn source_key(&self, kind: Kind, index: u32) -> Option<u128> {
        let keys = <[U128]>::ref_from_bytes(self.get(&self.source_keys)).ok()?;
        Some(keys.get(self.place(kind, index))?.get())
    }
}

impl Table {
    #[inline]
    fn record<'a>(&self, bytes: &'a [u8], index: u32) -> Option<(&'a Entry, &'a [u8])> {
        if index >= self.count {
            return None;
        }
        let start = self.start + index as usize * self.stride;
        Entry::ref_from_prefix(bytes.get(start..start + self.stride)?).ok()
    }
}

#[inline]
fn name_bytes<'a>(names: &'a [u8], entry: &Entry) -> Option<&'a [u8]> {
    format::slice(names, entry.name_offset.get().into(), entry.name_len.get().into())
}

fn checked_header(bytes: &[u8]) -> Result<Header, ErrorKind> {
    let found = bytes.len() as u64;
    if bytes.is_empty() || !bytes.iter().zip(format::MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(ErrorKind::NotAPack);
    }
    let Ok((header, _)) = Header::read_from_prefix(bytes) else {
        return Err(ErrorKind::Truncated { expected: size_of::<Header>() as u64, found });
    };
    // Every version keeps the magic, the version and the header's CRC where they are.
    match (header.version.get(), header.computed_crc() == header.header_crc.get()) {
        (1..=format::VERSION, true) => {}
        (0..=format::VERSION, _) => return Err(ErrorKind::damaged("the header's CRC does not match")),
        (version, true) => return Err(ErrorKind::NewerVersion { version }),
        (_, false) => {
            return Err(ErrorKind::damaged("it claims a newer version, but the header's CRC does not match"));
        }
    }
    if found < header.file_size.get() {
        return Err(ErrorKind::Truncated { expected: header.file_size.get(), found });
    }
    if found > header.file_size.get() {
        return Err(ErrorKind::damaged("there are extra bytes after its end"));
    }
    if !(bytes.as_ptr() as usize).is_multiple_of(format::ALIGNMENT as usize) {
        return Err(ErrorKind::Misaligned);
    }
    match format::slice(bytes, size_of::<Header>() as u64, header.table_size.get()) {
        Some(table) if crc32fast::hash(table) == header.table_crc.get() => Ok(header),
        _ => Err(ErrorKind::damaged("the table's CRC does not match")),
    }
}
