//! The table of kinds. A row makes a kind's variant, id, key and view, and gives its place in the format.

use std::fmt;

use crate::format::strings::StringsInfo;
use crate::format::{BlobInfo, Entry, SoundInfo, TextureInfo};
use crate::id::typed_id;
use crate::key::typed_key;
use crate::{Asset, Blob, Font, Level, Map, Page, Result, Sheet, Sound, Strings, Texture};

/// `letter` ends the tags of the kind's sections. `feature` is the bit that makes older readers refuse a pack that holds
/// the kind. An `info` follows the entry in a record, and a `parsed` view reads tables in the payload.
/// Only kinds with a `key` are found by name.
macro_rules! kinds {
    ($(
        $(#[$doc:meta])*
        $kind:ident {
            name: $name:literal, letter: $letter:literal, feature: $feature:expr, id: $id:ident
            $(, key: $key:ident)? $(, info: $info:ty)? $(, parsed: $parsed:ident)?
        }
    )*) => {
        /// The kinds of entry in a pack. Each has its own indexes, counted from 0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        /// An asset as its own kind. Unlike [`Kind`], this may gain variants without notice, so a `match` on it
        /// needs no `_` arm, and the compiler finds each place in the packer that a new kind needs.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug)]
        pub enum View<'a> {
            $($kind($kind<'a>),)*
        }

        /// Every kind, in the order of the source keys and of `kind as usize`.
        pub const KINDS: [Kind; [$($name),*].len()] = [$(Kind::$kind),*];

        $(typed_id!($id, $name);)*
        $($(typed_key!($key, $id, $kind, $name);)?)*

        impl Kind {
            /// The kind's name in lower case, as `packer list` prints it.
            pub const fn as_str(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Whether the packer parses it into tables, as it does a level, so that it is always stored ready for use.
            pub const fn is_parsed(self) -> bool {
                matches!(self, $($(| Self::$parsed)?)*)
            }

            pub(crate) const fn letter(self) -> u8 {
                [$($letter),*][self as usize]
            }
        }

        /// The bit of `required_features` that a pack with this kind sets, or 0.
        pub const fn required_feature(kind: Kind) -> u64 {
            [$($feature),*][kind as usize]
        }

        /// The least size of a kind's records.
        pub const fn record_size(kind: Kind) -> usize {
            [$(size_of::<Entry>() $(+ size_of::<$info>())?),*][kind as usize]
        }

        impl<'a> Asset<'a> {
            /// Fails as fetching the asset by its index would.
            #[doc(hidden)]
            pub fn view(&self) -> Result<View<'a>> {
                let asset = self.in_bounds()?;
                Ok(match self.kind {
                    $(Kind::$kind => View::$kind($kind::new(asset)),)*
                })
            }

            /// Fails unless a parsed asset's parts lie within it.
            pub(crate) fn in_bounds(self) -> Result<Self> {
                let is_in_bounds = match self.kind {
                    $($(Kind::$parsed => $parsed::new(self).is_in_bounds(),)?)*
                    _ => return Ok(self),
                };
                if self.encoding() != crate::Encoding::Raw {
                    return Err(self.unknown_encoding());
                }
                self.stored_bytes()?;
                is_in_bounds.then_some(self).ok_or_else(|| self.damaged("its parts lie outside it"))
            }

            /// Whether a parsed asset's parts agree with each other.
            pub(crate) fn is_consistent(self) -> bool {
                match self.kind {
                    $($(Kind::$parsed => $parsed::new(self).is_consistent(),)?)*
                    _ => true,
                }
            }
        }
    };
}

kinds! {
    /// A [`Texture`].
    Texture { name: "texture", letter: b't', feature: 0, id: TextureId, key: TextureKey, info: TextureInfo }
    /// A [`Sound`].
    Sound { name: "sound", letter: b's', feature: 0, id: SoundId, key: SoundKey, info: SoundInfo }
    /// A [`Level`].
    Level { name: "level", letter: b'l', feature: 0, id: LevelId, key: LevelKey, parsed: Level }
    /// A [`Blob`].
    Blob { name: "blob", letter: b'b', feature: 0, id: BlobId, key: BlobKey, info: BlobInfo }
    /// An atlas [`Page`]. Pages are made by the packer and aren't found by name.
    Page { name: "page", letter: b'p', feature: 0, id: PageId, info: TextureInfo }
    /// A [`Sheet`].
    Sheet { name: "sheet", letter: b'h', feature: 1 << 1, id: SheetId, key: SheetKey, parsed: Sheet }
    /// A [`Map`].
    Map { name: "map", letter: b'm', feature: 1 << 2, id: MapId, key: MapKey, parsed: Map }
    /// One file's [`Strings`] in one language.
    Strings {
        name: "strings", letter: b'r', feature: 1 << 4, id: StringsId, key: StringsKey, info: StringsInfo, parsed: Strings
    }
    /// A [`Font`].
    Font { name: "font", letter: b'f', feature: 1 << 5, id: FontId, key: FontKey, parsed: Font }
}

/// The kinds that come from sources and have names of their own: all but pages.
pub const NAMED_KINDS: [Kind; KINDS.len() - 1] = {
    let (mut named, mut at) = ([Kind::Texture; KINDS.len() - 1], 0);
    while at < named.len() {
        named[at] = KINDS[if at < Kind::Page as usize { at } else { at + 1 }];
        at += 1;
    }
    named
};

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
