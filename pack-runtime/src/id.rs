use sealed::{Points, Target};

use crate::SheetId;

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

macro_rules! typed_id {
    ($name:ident, $kind:literal) => {
        #[doc = concat!("The index of a ", $kind, ". It changes when others are inserted before it.")]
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

        impl crate::AssetIndex<$name> for $name {}

        impl crate::id::sealed::Points for $name {
            #[inline]
            fn target(&self) -> crate::id::sealed::Target<'_> {
                crate::id::sealed::Target::Index(self.0.into())
            }
        }
    };
}
pub(crate) use typed_id;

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
