use std::fmt;
use std::path::Path;

use zerocopy::FromBytes;

use crate::format::name_index::Hashed;
use crate::format::{Entry, encoding};
use crate::kept::Unpacked;
use crate::layer::Layer;
use crate::{Error, ErrorKind, Kind, Pack, Result};

/// How an asset's bytes are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Ready for use, and borrowed as it is.
    Raw,
    /// Compressed with zstd.
    Compressed,
    /// A rectangle on an atlas page, with no bytes of its own.
    Atlas,
    /// Vorbis packets, decoded while they play.
    Streamed,
    /// A form that came after this reader.
    Unknown,
}

/// What every kind of asset has: a name, an index and stored bytes.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// for asset in pack.assets() {
///     println!("{} {}: {} bytes", asset.kind(), asset.name(), asset.stored_size());
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Asset<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) layer: &'a Layer,
    pub(crate) entry: &'a Entry,
    pub(crate) info: &'a [u8],
    pub(crate) kind: Kind,
    pub(crate) record: u32,
    pub(crate) index: u32,
    /// Its pack's place in the stack.
    pub(crate) origin: u16,
}

impl<'a> Asset<'a> {
    #[inline]
    pub(crate) fn new(pack: &'a Pack, layer: &'a Layer, kind: Kind, record: u32, index: u32) -> Option<Self> {
        let (entry, info) = layer.record(kind, record)?;
        Some(Self { pack, layer, entry, info, kind, record, index, origin: 0 })
    }

    /// The path below the source folder; for a level, see [`Level::name`](crate::Level::name).
    pub fn name(&self) -> &'a str {
        self.layer.name(self.entry).unwrap_or_default()
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its index among the assets of its kind.
    pub fn index(&self) -> u32 {
        self.index
    }

    /// The place among [`Stack::packs`](crate::Stack::packs) of the pack that it came from, or 0 outside a stack.
    pub fn origin(&self) -> usize {
        self.origin.into()
    }

    /// The pack of a stack that it came from.
    pub(crate) fn home(&self) -> &'a Pack {
        self.pack.member(self.origin)
    }

    /// The pack or the overlay that holds it, unless that was given as bytes.
    pub fn pack_path(&self) -> Option<&'a Path> {
        self.layer.path.as_deref()
    }

    /// How it is stored.
    pub fn encoding(&self) -> Encoding {
        match (self.entry.encoding, self.kind) {
            (encoding::RAW, _) => Encoding::Raw,
            (encoding::ZSTD, Kind::Texture | Kind::Page | Kind::Blob) => Encoding::Compressed,
            (encoding::FILTERED, Kind::Texture | Kind::Page | Kind::Sound) => Encoding::Compressed,
            (encoding::ATLAS | encoding::TRIMMED, Kind::Texture) => Encoding::Atlas,
            (encoding::VORBIS, Kind::Sound) => Encoding::Streamed,
            _ => Encoding::Unknown,
        }
    }

    /// Where the stored bytes start in the file that holds them.
    pub fn offset(&self) -> u64 {
        self.entry.offset.get()
    }

    /// How many bytes are stored. Duplicates share theirs, and an atlas sprite has none.
    pub fn stored_size(&self) -> u64 {
        self.entry.size.get()
    }

    /// The CRC-32 of the stored bytes.
    pub fn crc32(&self) -> u32 {
        self.entry.crc.get()
    }

    /// The stored bytes, in their [`encoding`](Self::encoding). Fails if they are damaged.
    #[inline]
    pub fn stored_bytes(&self) -> Result<&'a [u8]> {
        self.layer.sound_payload(self.kind, self.record, self.entry)
    }

    /// For working out a size, which shouldn't read the whole payload.
    pub(crate) fn unchecked_bytes(&self) -> Result<&'a [u8]> {
        self.layer.payload(self.entry)
    }

    /// A hash of the source and the settings that the asset was made from.
    pub fn source_key(&self) -> Option<u128> {
        self.layer.source_key(self.kind, self.record)
    }

    /// The asset that this one refers to, whichever pack has it. A miss is this one's fault.
    pub(crate) fn referent(&self, kind: Kind, name: &str) -> Result<Self> {
        let found = self.pack.asset_named(kind, Hashed::new(name)).or_else(|| self.pack.stand_in(kind, name));
        found.ok_or_else(|| self.pack.miss(self.layer, kind, name))
    }

    /// The start of its record.
    pub fn entry(&self) -> &'a Entry {
        self.entry
    }

    /// The stored bytes, if their CRC matches now.
    pub fn checked_bytes(&self) -> Result<&'a [u8]> {
        self.layer.checked_payload(self.entry)
    }

    /// What it has been unpacked to so far.
    pub(crate) fn kept(&self) -> &'a Unpacked {
        self.layer.kept(self.kind, self.record)
    }

    /// The rest of its record, as it is stored.
    pub fn info_bytes(&self) -> &'a [u8] {
        self.info
    }

    /// The rest of its record, as the struct in [`format`](crate::format) for its kind.
    pub fn info<T: FromBytes + Default>(&self) -> T {
        T::read_from_prefix(self.info).map(|(info, _)| info).unwrap_or_default()
    }

    /// What follows a `Before` in the record, or zeros if the record ends there.
    pub(crate) fn info_after<Before, T: FromBytes + Default>(&self) -> T {
        let rest = self.info.get(size_of::<Before>()..).unwrap_or_default();
        T::read_from_prefix(rest).map(|(info, _)| info).unwrap_or_default()
    }

    pub(crate) fn error(&self, kind: ErrorKind) -> Error {
        self.layer.error(kind)
    }

    pub(crate) fn damaged(&self, problem: &'static str) -> Error {
        self.layer.damaged(self.entry, problem)
    }

    pub(crate) fn unsupported(&self, what: &str, number: u8) -> Error {
        self.error(ErrorKind::Unsupported { feature: format!("{what} {number} of asset {:?}", self.name()) })
    }

    pub(crate) fn unknown_encoding(&self) -> Error {
        self.unsupported("encoding", self.entry.encoding)
    }
}

impl fmt::Debug for Asset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {:?}", self.kind, self.index, self.name())
    }
}
