use std::fmt;

use sealed::{Points, Target};

/// The kinds of entry in a pack. Each has its own indexes, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// A [`Texture`](crate::Texture).
    Texture,
    /// A [`Sound`](crate::Sound).
    Sound,
    /// A [`Level`](crate::Level).
    Level,
    /// A [`Blob`](crate::Blob).
    Blob,
    /// An atlas [`Page`](crate::Page). Pages are made by the packer and aren't found by name.
    Page,
    /// A [`Sheet`](crate::Sheet).
    Sheet,
    /// A [`Map`](crate::Map).
    Map,
}

impl Kind {
    /// The kind's name in lower case, as `packer list` prints it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Texture => "texture",
            Self::Sound => "sound",
            Self::Level => "level",
            Self::Blob => "blob",
            Self::Page => "page",
            Self::Sheet => "sheet",
            Self::Map => "map",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What [`Pack::texture`](crate::Pack::texture) and its like take: a key, a name, the typed id `Id`, or a
/// plain number.
pub trait AssetIndex<Id>: sealed::Points {}

pub(crate) mod sealed {
    use crate::format::name_index::Hashed;

    pub enum Target<'a> {
        /// Wide enough that no index, even a negative one, wraps round to a valid one.
        Index(i128),
        /// With the id to go by if no asset has the name.
        Name(Hashed<'a>, Option<&'a str>),
    }

    pub trait Points {
        fn target(&self) -> Target<'_>;
    }
}

macro_rules! plain_indexes {
    ($($number:ty),*) => {$(
        impl<Id> AssetIndex<Id> for $number {}

        impl Points for $number {
            #[inline]
            fn target(&self) -> Target<'_> {
                Target::Index(*self as i128)
            }
        }
    )*};
}

// `i32` is here because it is the type of a bare literal.
plain_indexes!(u32, usize, i32);

macro_rules! typed_ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            /// Wraps a plain index.
            pub const fn new(index: u32) -> Self {
                Self(index)
            }

            /// The plain index.
            pub const fn get(self) -> u32 {
                self.0
            }
        }

        impl AssetIndex<$name> for $name {}

        impl Points for $name {
            #[inline]
            fn target(&self) -> Target<'_> {
                Target::Index(self.0.into())
            }
        }
    )*};
}

typed_ids!(
    /// The index of a texture.
    TextureId,
    /// The index of a sound.
    SoundId,
    /// The index of a level. Unlike [`Level::id`](crate::Level::id), it changes when levels are inserted.
    LevelId,
    /// The index of a blob.
    BlobId,
    /// The index of an atlas page.
    PageId,
    /// The index of a sheet.
    SheetId,
    /// The index of a map.
    MapId
);

/// One animation of one sheet, for [`Pack::animation`](crate::Pack::animation).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnimationId<Sheet = SheetId> {
    sheet: Sheet,
    name: &'static str,
}

impl<Sheet: Copy> AnimationId<Sheet> {
    /// Takes the sheet, and the animation's name in it.
    pub const fn new(sheet: Sheet, name: &'static str) -> Self {
        Self { sheet, name }
    }

    /// Its sheet.
    pub const fn sheet(self) -> Sheet {
        self.sheet
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }
}
