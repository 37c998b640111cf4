//! What a pack says of a level or a map beside its payload. Saves hold the play hash, so it must never change.

use std::collections::BTreeMap;

use pack_runtime::format::Play;
use pack_runtime::format::notes::MOST_OPTIONAL_TERMS;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;
use zerocopy::IntoBytes;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub play_hash: u64,
    pub same_hashes: Vec<u64>,
    pub optional_terms: Vec<u64>,
    pub legend: String,
}

/// One field of one entity or object.
pub struct FieldValue<'a> {
    pub kind: &'a str,
    pub name: &'a str,
    pub uid: u64,
    pub digest: u64,
    /// Text for people to read.
    pub is_prose: bool,
    pub is_default: bool,
}

/// A field of one kind, over the whole stage.
struct Term {
    sum: u64,
    is_prose: bool,
    is_default: bool,
}

/// Up to this many fields, saves are recognised from before any choice of them was declared.
const MOST_COMBINED: usize = 6;

impl Note {
    /// `gameplay_hash` leaves out each field for whose kind and name its argument is false.
    pub fn new<'a>(
        values: impl Iterator<Item = FieldValue<'a>>,
        gameplay_hash: impl Fn(&dyn Fn(&str, &str) -> bool) -> u64,
    ) -> Option<Self> {
        let mut terms = BTreeMap::new();
        for FieldValue { kind, name, uid, digest, is_prose, is_default } in values {
            let term = terms.entry((kind, name)).or_insert(Term { sum: 0, is_prose: true, is_default: true });
            if !is_prose {
                term.sum = term.sum.wrapping_add(xxh3_64_with_seed([uid, digest].as_bytes(), 0));
            }
            term.is_prose &= is_prose;
            term.is_default &= is_default;
        }
        if terms.is_empty() {
            return None;
        }
        let mut note = Self { play_hash: gameplay_hash(&|_, _| false), ..Self::default() };
        for ((kind, name), term) in terms.iter().filter(|(_, term)| !term.is_prose) {
            let hash = xxh3_64_with_seed(format!("{kind}\0{name}").as_bytes(), term.sum);
            note.play_hash ^= hash;
            note.optional_terms.extend(term.is_default.then_some(hash));
        }
        note.optional_terms.truncate(MOST_OPTIONAL_TERMS);

        // Saves from before play hashes hold gameplay hashes, which have no terms to take out.
        let optional: Vec<_> =
            terms.iter().filter(|(_, it)| it.is_default).take(MOST_OPTIONAL_TERMS).collect();
        let choices: Vec<u64> = match optional.len() {
            count @ ..=MOST_COMBINED => (1..1 << count).collect(),
            count => (0..count).map(|at| 1 << at).collect(),
        };
        for choice in choices {
            let dropped: Vec<_> = (0..).zip(&optional).filter(|(at, _)| choice >> at & 1 == 1).collect();
            let is_kept =
                |kind: &str, name: &str| dropped.iter().all(|(_, (field, _))| **field != (kind, name));
            note.same_hashes.push(gameplay_hash(&is_kept));
        }
        Some(note)
    }

    /// That of a stage that has no fields.
    pub fn plain(gameplay_hash: u64) -> Self {
        Self { play_hash: gameplay_hash, ..Self::default() }
    }

    pub fn play(&self, gameplay_hash: u64) -> Play {
        let anchors = [self.play_hash, gameplay_hash].into_iter().chain(self.same_hashes.iter().copied());
        Play::new(anchors.collect(), self.optional_terms.iter().copied())
    }

    /// Adds what `[same_play]` says. Gives the old hashes whose lines were used.
    pub fn vouch(&mut self, gameplay_hash: u64, same_play: &[(u64, u64)]) -> Vec<u64> {
        let mut added = Vec::new();
        loop {
            let (play, count) = (self.play(gameplay_hash), added.len());
            for &(old, new) in same_play {
                if play.matches(new) && !added.contains(&old) {
                    added.push(old);
                    self.same_hashes.push(old);
                }
            }
            if added.len() == count {
                return added;
            }
        }
    }
}
