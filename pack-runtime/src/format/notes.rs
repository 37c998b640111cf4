//! The `NOTE` section: what a pack says of its levels and maps beside their payloads.

use super::{Span, U64};

/// Each doubles the hashes that a stage answers to, so this many leave one chance in 2³² of a false match.
pub const MOST_OPTIONAL_TERMS: usize = 32;

/// A reader ignores any more, so that a stranger's pack can't make it slow.
pub const MOST_SAME_HASHES: usize = 512;

/// Values of [`NoteRecord::base`].
#[allow(missing_docs, reason = "the names say it")]
pub mod base {
    /// The pack was built with nothing mounted.
    pub const UNKNOWN: u8 = 0;
    pub const RECORDED: u8 = 1;
    pub const NONE: u8 = 2;
}

on_disk! {
    /// The start of the section.
    pub struct NotesHeader {
        /// In order of id.
        pub records: Span,
    }

    /// The note on one level or map.
    pub struct NoteRecord {
        pub id: Span,
        pub play_hash: U64,
        /// Other hashes that stand for the same play.
        pub same_hashes: Span,
        /// What each field that has only its default adds to the play hash.
        pub optional_terms: Span,
        /// The lines of a level's own legend.
        pub legend: Span,
        /// Whether it replaces a mounted pack's level or map.
        pub base: u8,
        /// That pack's name, or nothing for the first.
        pub base_pack: Span,
        /// The objects that it has from that map, in ascending order.
        pub base_uids: Span,
    }
}
