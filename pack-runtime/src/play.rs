//! Whether a level or a map still plays as it did when a save was made.

use zerocopy::FromBytes;

use crate::format::notes::{MOST_OPTIONAL_TERMS, MOST_SAME_HASHES, NoteRecord, NotesHeader};
use crate::format::{Payload, U64, tag};
use crate::identity::Identity;
use crate::{Level, Map};

/// The hashes that one level or map answers to.
#[derive(Clone, Debug)]
pub struct Play {
    anchors: Vec<u64>,
    /// Spans the optional terms. No two have the same highest bit.
    basis: Vec<u64>,
}

impl Play {
    /// A saved hash matches if it is one of `anchors`, with any of `optional_terms` taken out by exclusive or.
    pub fn new(anchors: Vec<u64>, optional_terms: impl Iterator<Item = u64>) -> Self {
        let mut play = Self { anchors, basis: Vec::new() };
        for term in optional_terms.take(MOST_OPTIONAL_TERMS) {
            play.basis.push(play.reduced(term));
        }
        play
    }

    /// Whether a save that holds this hash was made for the same play.
    pub fn matches(&self, saved: u64) -> bool {
        self.anchors.iter().any(|anchor| self.reduced(anchor ^ saved) == 0)
    }

    fn reduced(&self, hash: u64) -> u64 {
        self.basis.iter().fold(hash, |hash, term| hash.min(hash ^ term))
    }
}

impl<'a> Identity<'a> {
    pub(crate) fn note(&self) -> Option<(&'a NoteRecord, Payload<'a>)> {
        let section = Payload(self.asset?.home().own_section(tag::NOTES));
        let records: &[NoteRecord] = section.items(NotesHeader::ref_from_prefix(section.0).ok()?.0.records);
        let at = records.binary_search_by_key(&self.id(), |record| section.text(record.id)).ok()?;
        Some((&records[at], section))
    }

    pub(crate) fn play_hash(&self) -> u64 {
        self.note().map_or(self.gameplay_hash, |(note, _)| note.play_hash.get())
    }

    /// Its own two, and the others that stand for the same play.
    pub(crate) fn hashes(&self) -> Vec<u64> {
        let same: &[U64] = self.note().map_or(&[], |(note, section)| section.items(note.same_hashes));
        [self.gameplay_hash, self.play_hash()]
            .into_iter()
            .chain(same.iter().take(MOST_SAME_HASHES).map(|it| it.get()))
            .collect()
    }

    pub(crate) fn play(&self) -> Play {
        let terms: &[U64] = self.note().map_or(&[], |(note, section)| section.items(note.optional_terms));
        Play::new(self.hashes(), terms.iter().map(|it| it.get()))
    }

    pub(crate) fn plays_like(&self, saved: u64) -> bool {
        saved == self.gameplay_hash || saved == self.play_hash() || self.play().matches(saved)
    }
}

macro_rules! play {
    ($($stage:ident),*) => {$(
        impl $stage<'_> {
            /// What a save keeps of it, to ask [`plays_like`](Self::plays_like) later. It covers all that
            /// [`gameplay_hash`](Self::gameplay_hash) does, but for strings.
            pub fn play_hash(&self) -> u64 {
                self.identity().play_hash()
            }

            /// Whether it plays as it did when it had this play hash or gameplay hash. It does after a new field that
            /// has its default, and where `[same_play]` in `pack.toml` says so.
            pub fn plays_like(&self, hash: u64) -> bool {
                self.identity().plays_like(hash)
            }
        }
    )*};
}

play!(Level, Map);

impl<'a> Level<'a> {
    /// The lines of its own legend, for writing it as its author did.
    #[doc(hidden)]
    pub fn legend(&self) -> &'a str {
        self.identity().note().map_or("", |(note, section)| section.text(note.legend))
    }
}
