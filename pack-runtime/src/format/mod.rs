//! The bytes on disk, as docs/format.md describes them. The reader and the packer both use these types, and so can
//! any other tool. A later release may append fields to a struct, or items to a list, as the format grows.

/// Declares structs that are read from and written to a file as they are, at any alignment.
macro_rules! on_disk {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::KnownLayout)]
        #[derive(zerocopy::Immutable, zerocopy::Unaligned)]
        #[repr(C)]
        #[allow(missing_docs, reason = "a field has a comment where its name doesn't say it all")]
        $item
    )*};
}

mod chain;
mod entry;
pub mod filter;
pub mod font;
mod header;
pub mod level;
pub mod map;
pub mod name_index;
pub mod notes;
mod order;
pub mod sheet;
mod span;
pub mod stream;
pub mod strings;
#[cfg(feature = "write")]
pub mod write;

pub use crate::kind::{KINDS, NAMED_KINDS, record_size, required_feature};
pub use crate::play::Play;
pub use chain::Chain;
pub use entry::*;
pub use header::*;
pub(crate) use order::by_value;
pub use order::natural_key;
pub(crate) use span::Payload;
pub use span::Span;
pub use zerocopy::little_endian::{F32, I16, I32, U16, U32, U64, U128};

/// Payloads start at multiples of this.
pub const ALIGNMENT: u64 = 16;

/// The most pixels that a picture may have.
pub const MAX_TEXTURE_PIXELS: u64 = 16_384 * 16_384;

/// The most bytes in a pack's name.
pub const MAX_PACK_NAME: usize = 128;

/// Whether a pack may have this name, which becomes part of keys in saves.
pub fn is_pack_name(name: &str) -> bool {
    (1..=MAX_PACK_NAME).contains(&name.len()) && !name.contains(|c: char| c == '@' || c.is_control())
}

/// What `packer watch` adds to a pack's file name to name its overlay.
pub const LIVE_SUFFIX: &str = ".live";

/// Names the file that `packer watch` keeps locked while it runs. It holds the name of that system.
pub const WATCH_SUFFIX: &str = ".watch";

/// Whether a `packer watch` of this pack was killed, so that its overlay will never be made part of the pack.
pub fn is_abandoned(pack: &std::path::Path) -> bool {
    let path = beside(pack, WATCH_SUFFIX);
    let is_unlocked = || std::fs::File::open(&path).is_ok_and(|file| file.try_lock_shared().is_ok());
    // Locks don't reach from one system to another, as from WSL to Windows.
    path.is_file()
        && is_unlocked()
        && std::fs::read(&path).is_ok_and(|system| system == std::env::consts::OS.as_bytes())
}

/// Gives a pack's bytes the alignment that `include_bytes!` lacks.
#[repr(C, align(16))]
#[derive(Debug)]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

/// The part of `bytes` that a file's own numbers point at, if it exists.
#[inline]
pub fn slice(bytes: &[u8], offset: u64, size: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?)
}

/// `path` with `suffix` added to its file name.
pub fn beside(path: &std::path::Path, suffix: &str) -> std::path::PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
