//! Entities' identities.

use std::fmt;

use crate::{Error, ErrorKind, Result, Save};

const NUMBER_BITS: u32 = 62;
const MAX_NUMBER: u64 = (1 << NUMBER_BITS) - 1;

/// Who made an entity, which decides how it comes back on loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UidRange {
    /// Made by code, such as the hero. The top bits are `01`.
    Global = 0b01,
    /// Placed by the level's author, and unique only within that level. The top bits are `10`.
    Static = 0b10,
    /// Spawned in play, and never reused. The top bits are `11`.
    Dynamic = 0b11,
}

/// An entity's identity: the way entities refer to each other, in play and in saves.
///
/// It prints as 16 hexadecimal digits. The default is [`Uid::INVALID`].
///
/// ```
/// use lbp_save::{Uid, UidRange};
///
/// const HERO: Uid = Uid::new_global(1);
/// assert_eq!(HERO.range(), Some(UidRange::Global));
/// assert_eq!(HERO.to_string(), "4000000000000001");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Uid(u64);

impl Uid {
    /// Zero, which never resolves to an entity.
    pub const INVALID: Self = Self(0);

    /// The uid of an entity that code makes. Only the low 62 bits of `number` count.
    pub const fn new_global(number: u64) -> Self {
        Self::new(UidRange::Global, number)
    }

    /// The uid of an entity that a level places. Only the low 62 bits of `number` count.
    pub const fn new_static(number: u64) -> Self {
        Self::new(UidRange::Static, number)
    }

    /// A uid from its 64 bits, range included.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Its 64 bits, range included.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// Its range, or `None` if it is invalid.
    pub const fn range(self) -> Option<UidRange> {
        match self.0 >> NUMBER_BITS {
            0b01 => Some(UidRange::Global),
            0b10 => Some(UidRange::Static),
            0b11 => Some(UidRange::Dynamic),
            _ => None,
        }
    }

    pub(super) fn dynamic_number(self) -> Option<u64> {
        (self.range() == Some(UidRange::Dynamic)).then_some(self.0 & MAX_NUMBER)
    }

    const fn new(range: UidRange, number: u64) -> Self {
        Self((range as u64) << NUMBER_BITS | number & MAX_NUMBER)
    }
}

impl fmt::Display for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Uid({self})")
    }
}

/// Hands out dynamic uids. Keep one in the profile and pass it to every
/// [`World::spawn`](crate::World::spawn), so that a uid is unique across all levels, for ever.
#[derive(Save, Clone, Debug, Default, PartialEq, Eq)]
pub struct UidCounter {
    #[save]
    last: u64,
}

impl UidCounter {
    /// `floor` is the highest number that the world has seen, in case the counter was not saved.
    pub(super) fn next(&mut self, floor: u64) -> Result<Uid> {
        let last = self.last.max(floor);
        if last >= MAX_NUMBER {
            let message = "all 2^62 dynamic uids are used up; start a new save";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.last = last + 1;
        Ok(Uid::new(UidRange::Dynamic, self.last))
    }
}
