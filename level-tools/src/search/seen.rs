//! The states that a search has met, in order, with a hash table of their places.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use foldhash::fast::FixedState;

/// The table uses linear probing. A slot's low bits are a place plus one, and its spare bits are from the hash, so
/// that most misses read no state.
pub struct Seen<State> {
    pub states: Vec<State>,
    slots: Vec<u32>,
}

pub fn hash_of(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<State: Eq + Hash> Seen<State> {
    pub fn new(start: State) -> Self {
        let mut seen = Self { states: Vec::new(), slots: vec![0; 64] };
        seen.insert(hash_of(&start), start);
        seen
    }

    /// Without what the states own on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.states) + size_of_val(&*self.slots)
    }

    /// Call it before inserting states of these hashes.
    pub fn prepare(&mut self, hashes: impl ExactSizeIterator<Item = u64>) {
        while (self.states.len() + hashes.len()) * 4 > self.slots.len() * 3 {
            self.grow();
        }
        touch(&self.slots, hashes);
    }

    /// Gives the state's place, which is the last if it is new.
    #[inline]
    pub fn insert(&mut self, hash: u64, state: State) -> usize {
        let mask = self.slots.len() - 1;
        let (mut at, mark) = home(hash, mask);
        while self.slots[at] != 0 {
            let place = (self.slots[at] as usize & mask) - 1;
            if self.slots[at] & !(mask as u32) == mark && self.states[place] == state {
                return place;
            }
            at = (at + 1) & mask;
        }
        self.states.push(state);
        self.slots[at] = mark | self.states.len() as u32;
        self.states.len() - 1
    }

    /// The states are hashed again, so the old table can go before the new one comes.
    fn grow(&mut self) {
        let mask = std::mem::take(&mut self.slots).len() * 2 - 1;
        self.slots = vec![0; mask + 1];
        let (mut hashes, mut count) = (Vec::new(), 0);
        for states in self.states.chunks(256) {
            hashes.extend(states.iter().map(hash_of));
            touch(&self.slots, hashes.iter().copied());
            for hash in hashes.drain(..) {
                let (mut at, mark) = home(hash, mask);
                while self.slots[at] != 0 {
                    at = (at + 1) & mask;
                }
                count += 1;
                self.slots[at] = mark | count;
            }
        }
    }
}

/// The first slot to try, and the spare bits of a slot that matches.
#[inline]
fn home(hash: u64, mask: usize) -> (usize, u32) {
    ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
}

/// A prefetch in safe code: reads that don't wait for each other miss the cache together.
fn touch(slots: &[u32], hashes: impl Iterator<Item = u64>) {
    black_box(hashes.fold(0, |all, hash| all ^ slots[home(hash, slots.len() - 1).0]));
}
