//! Constants that find an asset by its name, in whichever pack has it.

use std::fmt;

use crate::format::name_index::Hashed;
use crate::id::sealed::{Points, Target};
use crate::{AnimationId, AssetIndex, ErrorKind, Kind, LevelKey, MapKey, Pack, Result, SheetKey, Slice};

/// A key of any kind, for [`Pack::check_keys`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnyKey {
    name: Hashed<'static>,
    kind: Kind,
    id: Option<&'static str>,
    part: Option<SheetPart>,
}

impl AnyKey {
    pub(crate) const fn new(name: Hashed<'static>, kind: Kind, id: Option<&'static str>) -> Self {
        Self { name, kind, id, part: None }
    }
}

macro_rules! typed_key {
    ($key:ident, $id:ident, $kind:ident, $name:literal) => {
        #[doc = concat!("Finds a ", $name, " by name. `packer build --emit-keys` writes one for each.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $key {
            name: crate::format::name_index::Hashed<'static>,
            pub(crate) id: Option<&'static str>,
        }

        impl $key {
            /// Takes the asset's name. In a constant, its hash is worked out at compile time.
            pub const fn new(name: &'static str) -> Self {
                Self { name: crate::format::name_index::Hashed::constant(name), id: None }
            }

            /// The asset's name.
            pub const fn name(self) -> &'static str {
                self.name.text
            }

            /// The same key, without its type.
            pub const fn any(self) -> crate::AnyKey {
                crate::AnyKey::new(self.name, Kind::$kind, self.id)
            }
        }

        impl crate::AssetIndex<$id> for $key {}
        impl crate::AssetIndex<$id> for &str {}
        impl crate::AssetIndex<$id> for &String {}

        impl crate::id::sealed::Points for $key {
            #[inline]
            fn target(&self) -> crate::id::sealed::Target<'_> {
                crate::id::sealed::Target::Name(self.name, self.id)
            }
        }
    };
}
pub(crate) use typed_key;

/// Finds an animation by its sheet's name and its own.
pub type AnimationKey = AnimationId<SheetKey>;

impl AnimationKey {
    /// The same key, without its type.
    pub const fn any(self) -> AnyKey {
        AnyKey { part: Some(SheetPart::Animation(self.name())), ..self.sheet().any() }
    }
}

/// Finds a slice by its sheet's name and its own. See [`Pack::slice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedSlice {
    sheet: SheetKey,
    name: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum SheetPart {
    Animation(&'static str),
    Slice(&'static str),
}

impl NamedSlice {
    /// The slice of this name in this sheet.
    pub const fn new(sheet: SheetKey, name: &'static str) -> Self {
        Self { sheet, name }
    }

    /// Its name, which finds it in any sheet that has one so called.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The same key, without its type.
    pub const fn any(self) -> AnyKey {
        AnyKey { part: Some(SheetPart::Slice(self.name)), ..self.sheet.any() }
    }
}

impl LevelKey {
    /// Where no level has the name, finds the one that has or had this id. The key then holds after the level
    /// has moved to another file.
    #[must_use]
    pub const fn or_id(mut self, id: &'static str) -> Self {
        self.id = Some(id);
        self
    }
}

impl MapKey {
    /// Where no map has the name, finds the one that has or had this id. The key then holds after a rename.
    #[must_use]
    pub const fn or_id(mut self, id: &'static str) -> Self {
        self.id = Some(id);
        self
    }
}

/// A key that is put together at run time, as for another language's generated keys. It finds any kind of asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HashedName<'a>(Hashed<'a>);

impl<'a> HashedName<'a> {
    /// Takes a name and its 64-bit XXH3 hash. With another hash, it never finds an asset of another name.
    #[inline]
    pub const fn new(name: &'a str, hash: u64) -> Self {
        Self(Hashed { text: name, hash })
    }
}

impl<Id> AssetIndex<Id> for HashedName<'_> {}

impl Points for HashedName<'_> {
    #[inline]
    fn target(&self) -> Target<'_> {
        Target::Name(self.0, None)
    }
}

impl<T: AsRef<str> + ?Sized> Points for &T {
    #[inline]
    fn target(&self) -> Target<'_> {
        Target::Name(Hashed::new(self.as_ref()), None)
    }
}

impl Pack {
    /// A slice, by its generated key. Also fails if its sheet no longer has it.
    pub fn slice(&self, key: NamedSlice) -> Result<Slice<'_>> {
        self.sheet(key.sheet)?.slice(key.name)
    }

    /// Fails unless each key finds its asset. The error lists all that don't, and names the mounted pack that hides
    /// one of them, if any does. Also fails if the pack needs the cargo feature `compress` or `stream`, and that is off.
    pub fn check_keys(&self, keys: &[AnyKey]) -> Result<()> {
        let holds = |key: &AnyKey| match key.part {
            Some(SheetPart::Slice(name)) => {
                self.sheet(key.name.text).is_ok_and(|sheet| sheet.slice(name).is_ok())
            }
            Some(SheetPart::Animation(name)) => {
                self.sheet(key.name.text).is_ok_and(|sheet| sheet.animation(name).is_ok())
            }
            None => self.fetch_named(key.kind, key.name, key.id).is_ok(),
        };
        let missing: Vec<AnyKey> = keys.iter().copied().filter(|key| !holds(key)).collect();
        let culprit = missing.iter().find_map(|key| self.usurper(key.name.text)).unwrap_or(&self.base);
        if missing.is_empty() {
            self.check_features()
        } else {
            Err(culprit.error(ErrorKind::MissingKeys { missing }))
        }
    }
}

impl AnyKey {
    /// The asset's kind. For an animation or a slice it is a sheet.
    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// The asset's name.
    pub const fn name(self) -> &'static str {
        self.name.text
    }
}

impl fmt::Display for AnyKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part {
            Some(SheetPart::Animation(name)) => write!(f, "animation {name:?} of ")?,
            Some(SheetPart::Slice(name)) => write!(f, "slice {name:?} of ")?,
            None => {}
        }
        write!(f, "{} {:?}", self.kind, self.name.text)
    }
}
