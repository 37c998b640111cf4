//! The stored hash tables: linear probing over 32-bit slots.

use xxhash_rust::xxh3::xxh3_64;

use super::U32;

const INDEX_BITS: u32 = 24;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// A slot holds an index plus one, so that zero can mean empty.
pub const MAX_ENTRIES: usize = INDEX_MASK as usize;

/// A name, with the hash that the tables go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hashed<'a> {
    /// The name.
    pub text: &'a str,
    /// Its XXH3.
    pub hash: u64,
}

impl<'a> Hashed<'a> {
    /// Hashes a name.
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text, hash: xxh3_64(text.as_bytes()) }
    }

    /// The same as `new`, for the compiler to work out.
    pub const fn constant(text: &'a str) -> Self {
        Self { text, hash: xxhash_rust::const_xxh3::xxh3_64(text.as_bytes()) }
    }
}

/// The first slot to try, and the top byte that a matching slot has.
#[inline]
fn home(Hashed { hash, .. }: Hashed, slot_count: usize) -> (usize, u32) {
    let slot = ((hash >> 32) * u64::from(slot_count as u32)) >> 32;
    (slot as usize, hash as u32 & !INDEX_MASK)
}

/// Builds the table for keys and the entry that each leads to.
pub fn build<'a>(keys: impl Iterator<Item = (&'a str, u32)> + Clone) -> Vec<U32> {
    let mut slots = vec![U32::ZERO; keys.clone().count() * 2];
    for (key, index) in keys {
        let (mut at, mark) = home(Hashed::new(key), slots.len());
        while slots[at] != U32::ZERO {
            at = (at + 1) % slots.len();
        }
        slots[at] = U32::new(mark | (index + 1));
    }
    slots
}

/// The first entry on the key's probe path that `is_match` accepts.
#[inline]
pub fn find(slots: &[U32], key: Hashed, mut is_match: impl FnMut(u32) -> bool) -> Option<u32> {
    let (mut at, mark) = home(key, slots.len());
    for _ in 0..slots.len() {
        let slot = slots.get(at)?.get();
        let index = (slot & INDEX_MASK).checked_sub(1)?;
        if slot & !INDEX_MASK == mark && is_match(index) {
            return Some(index);
        }
        at = if at + 1 == slots.len() { 0 } else { at + 1 };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_every_key_and_no_other() {
        let names: Vec<String> = (0..5000).map(|n| format!("sprites/{n}.png")).collect();
        let slots = build(names.iter().map(String::as_str).zip(0..));
        let look_up = |key: &str| find(&slots, Hashed::new(key), |index| names[index as usize] == key);
        assert!(names.iter().zip(0..).all(|(name, index)| look_up(name) == Some(index)));
        assert_eq!(look_up("sprites/5000.png"), None);
    }

    #[test]
    fn the_compiler_hashes_names_of_any_length_as_the_tables_do() {
        let text = "sprites/é/".repeat(200);
        for (end, _) in text.char_indices() {
            assert_eq!(Hashed::constant(&text[..end]), Hashed::new(&text[..end]));
        }
    }

    #[test]
    fn a_table_with_no_empty_slot_still_ends_the_search() {
        assert_eq!(find(&[U32::new(1); 8], Hashed::new("absent"), |_| false), None);
        assert_eq!(find(&[], Hashed::new("absent"), |_| true), None);
    }
}
