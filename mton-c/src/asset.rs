//! Keys, listing, and blobs.

use pack_runtime::format::name_index::Hashed;
use pack_runtime::{Asset, Encoding, Kind};

use crate::boundary::*;
use crate::pack::stack;

/// As `packer --emit-keys` writes it. The header defines it by hand, to share that file's guard.
#[repr(C)]
pub struct mton_key {
    name: Text,
    hash: u64,
}

/// What `mton_index` adds to an index, so that a zeroed key or a null name is never index 0.
const INDEX_MARK: u64 = 1 << 32;

pub enum Wanted<'a> {
    Index(u32),
    Name(&'a str),
    Hashed(&'a str, u64),
}

impl mton_key {
    #[inline(always)]
    pub fn wanted(&self) -> Result<Wanted<'_>> {
        if self.name.is_null() && self.hash >> 32 == INDEX_MARK >> 32 {
            return Ok(Wanted::Index(self.hash as u32));
        }
        let name = self.name.get("key.name")?;
        Ok(if self.hash == 0 { Wanted::Name(name) } else { Wanted::Hashed(name, self.hash) })
    }

    /// A level's or a map's generated key has the hash of its id. Where no such asset has its name, that finds the one
    /// that has or had the id.
    pub fn followed(self, pack: Option<&mton_pack>, kind: Kind) -> Result<Self> {
        let (pack, Wanted::Hashed(name, hash)) = (stack(pack)?, self.wanted()?) else { return Ok(self) };
        let renamed = || {
            let of_levels = pack.levels().flat_map(|level| level.former_ids().chain([level.id()]));
            let of_maps = pack.maps().flat_map(|map| map.former_ids().chain([map.id()]));
            pack.asset_with_id(kind, of_levels.chain(of_maps).find(|id| Hashed::new(id).hash == hash)?)
        };
        let found = pack.find_asset(name).filter(|asset| asset.kind() == kind).or_else(renamed);
        let name = Text::NULL;
        Ok(found.map_or(self, |asset| Self { name, hash: INDEX_MARK | u64::from(asset.index()) }))
    }
}

/// Calls one of `Pack`'s fetching methods with a C key. A `$body` is put after each call, so that the view can stay in
/// registers.
macro_rules! fetch {
    ($pack:expr, $method:ident, $key:expr) => {
        fetch!($pack, $method, $key, |view| view)
    };
    ($pack:expr, $method:ident, $key:expr, |$view:ident| $body:expr) => {{
        use crate::asset::Wanted;
        let pack = crate::pack::stack($pack)?;
        match $key.wanted()? {
            Wanted::Index(index) => match pack.$method(index)? {
                $view => $body,
            },
            Wanted::Name(name) => match pack.$method(name)? {
                $view => $body,
            },
            Wanted::Hashed(name, hash) => match pack.$method(pack_runtime::HashedName::new(name, hash))? {
                $view => $body,
            },
        }
    }};
}
pub(crate) use fetch;

/// Each kind has its own indexes.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_kind {
    MTON_KIND_OTHER,
    MTON_KIND_TEXTURE,
    MTON_KIND_SOUND,
    MTON_KIND_LEVEL,
    MTON_KIND_BLOB,
    MTON_KIND_PAGE,
    MTON_KIND_SHEET,
    MTON_KIND_MAP,
    MTON_KIND_STRINGS,
    MTON_KIND_FONT,
}

impl From<Kind> for mton_kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Texture => Self::MTON_KIND_TEXTURE,
            Kind::Sound => Self::MTON_KIND_SOUND,
            Kind::Level => Self::MTON_KIND_LEVEL,
            Kind::Blob => Self::MTON_KIND_BLOB,
            Kind::Page => Self::MTON_KIND_PAGE,
            Kind::Sheet => Self::MTON_KIND_SHEET,
            Kind::Map => Self::MTON_KIND_MAP,
            Kind::Strings => Self::MTON_KIND_STRINGS,
            Kind::Font => Self::MTON_KIND_FONT,
            _ => Self::MTON_KIND_OTHER,
        }
    }
}

/// How an asset is stored. Only a raw one is lent straight from the file.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_encoding {
    MTON_ENCODING_OTHER,
    MTON_ENCODING_RAW,
    MTON_ENCODING_COMPRESSED,
    MTON_ENCODING_ATLAS,
    MTON_ENCODING_STREAMED,
}

#[repr(C)]
pub struct mton_asset {
    name: mton_str,
    kind: mton_kind,
    index: u32,
    encoding: mton_encoding,
    /// Its pack's place in the stack.
    origin: usize,
    stored_size: u64,
}

impl From<Asset<'_>> for mton_asset {
    fn from(asset: Asset<'_>) -> Self {
        let encoding = match asset.encoding() {
            Encoding::Raw => mton_encoding::MTON_ENCODING_RAW,
            Encoding::Compressed => mton_encoding::MTON_ENCODING_COMPRESSED,
            Encoding::Atlas => mton_encoding::MTON_ENCODING_ATLAS,
            Encoding::Streamed => mton_encoding::MTON_ENCODING_STREAMED,
            _ => mton_encoding::MTON_ENCODING_OTHER,
        };
        Self {
            name: asset.name().into(),
            kind: asset.kind().into(),
            index: asset.index(),
            encoding,
            origin: asset.origin(),
            stored_size: asset.stored_size(),
        }
    }
}

fn find<'a>(pack: Option<&'a mton_pack>, name: Text) -> Result<Asset<'a>> {
    let (pack, name) = (stack(pack)?, name.get("name")?);
    let file = pack.path().unwrap_or("the pack".as_ref()).display();
    let missing = || {
        Failure::not_found(format_args!("{file}: no asset is named {name:?}; `packer list` shows the names"))
    };
    pack.find_asset(name).ok_or_else(missing)
}

/// Finds an asset of any kind.
#[unsafe(no_mangle)]
pub extern "C" fn mton_asset_find(
    pack: Option<&mton_pack>,
    name: Text,
    out: Out<mton_asset>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, find(pack, name)?.into()))
}

/// The asset that `path` leads to, when it is written in the asset `name`.
#[unsafe(no_mangle)]
pub extern "C" fn mton_asset_relative(
    pack: Option<&mton_pack>,
    name: Text,
    path: Text,
    out: Out<mton_asset>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, find(pack, name)?.relative(path.get("path")?)?.into()))
}

/// Checks one asset's bytes.
#[unsafe(no_mangle)]
pub extern "C" fn mton_asset_verify(pack: Option<&mton_pack>, name: Text) -> mton_status {
    guard(|| Ok(find(pack, name)?.verify()?))
}

/// Every asset of one mton_kind. Levels come in play order. After a patch, some indexes may be unused.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_assets(
    pack: Option<&mton_pack>,
    kind: u32,
    items: Out<mton_asset>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let pack = stack(pack)?;
        if !(1..=mton_kind::MTON_KIND_FONT as u32).contains(&kind) {
            return Err(Failure::argument(format_args!(
                "{kind} is no kind of asset; pass an MTON_KIND_ constant"
            )));
        }
        if kind == mton_kind::MTON_KIND_LEVEL as u32 {
            items.fill(
                item_size,
                capacity,
                count,
                pack.levels_in_play_order().filter_map(|level| level.asset()).map(Into::into),
            )
        } else if kind == mton_kind::MTON_KIND_PAGE as u32 {
            items.fill(item_size, capacity, count, pack.pages().map(|page| page.asset().into()))
        } else {
            items.fill(
                item_size,
                capacity,
                count,
                pack.assets().map(mton_asset::from).filter(|asset| asset.kind as u32 == kind),
            )
        }
    })
}

/// Every asset in a folder or below it. "" is the whole pack.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_folder(
    pack: Option<&mton_pack>,
    path: Text,
    items: Out<mton_asset>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            stack(pack)?.folder(path.get("path")?).into_iter().map(Into::into),
        )
    })
}

/// Starts to read, check and unpack an asset, or all of a folder, on another thread. A map, a sheet or a font brings its
/// pictures. Closing the handle stops that thread.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_read_ahead(pack: Option<&mton_pack>, path: Text) -> mton_status {
    guard(|| {
        let (stack, name) = (stack(pack)?, path.get("path")?);
        let folder = Vec::from_iter(stack.folder(name));
        let begun = stack.read_ahead(if folder.is_empty() { vec![find(pack, path)?] } else { folder });
        need(pack, "pack")?.reading.add(begun);
        Ok(())
    })
}

/// A file that was packed as it is.
#[repr(C)]
pub struct mton_blob {
    index: u32,

    bytes: *const u8,
    length: usize,
}

/// A compressed blob is unpacked by the first call, and the pack keeps the result.
#[unsafe(no_mangle)]
pub extern "C" fn mton_blob_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_blob>,
    size: usize,
) -> mton_status {
    guard(|| {
        let blob = fetch!(pack, blob, key);
        let bytes = blob.bytes()?;
        out.put(size, mton_blob { index: blob.index().get(), bytes: bytes.as_ptr(), length: bytes.len() })
    })
}

/// As mton_blob_get(), but `bytes` is null, and nothing is unpacked.
#[unsafe(no_mangle)]
pub extern "C" fn mton_blob_describe(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_blob>,
    size: usize,
) -> mton_status {
    guard(|| {
        let blob = fetch!(pack, blob, key);
        out.put(
            size,
            mton_blob { index: blob.index().get(), bytes: std::ptr::null(), length: blob.unpacked_len()? },
        )
    })
}

/// Copies any blob into a buffer of exactly its length.
#[unsafe(no_mangle)]
pub extern "C" fn mton_blob_unpack(
    pack: Option<&mton_pack>,
    key: mton_key,
    mut buffer: Out<u8>,
    length: usize,
) -> mton_status {
    guard(|| Ok(fetch!(pack, blob, key).unpack_into(buffer.buffer(length)?)?))
}
