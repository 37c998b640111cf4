//! A streamed sound's payload: each link's packets, then seek points, links and a footer.
//!
//! A packet is a 16-bit length and its bytes. A link's first two are the Vorbis identification and
//! setup headers.

use super::{U32, U64};

/// The packer puts a seek point at every this-many-th audio packet, starting with the first.
pub const PACKETS_PER_SEEK_POINT: u64 = 16;

on_disk! {
    /// One Vorbis stream of a chain.
    pub struct Link {
        pub offset: U64,
        pub size: U64,
        /// Where in the sound the link ends.
        pub end_frame: U64,
        /// The decoded frames from `cut_start` to `cut_end` are no part of the sound.
        pub cut_start: U64,
        pub cut_end: U64,
        pub first_seek_point: U32,
        pub seek_point_count: U32,
    }

    /// A decoder that starts at the packet at `offset` first gives the link's decoded frame `frame`.
    pub struct SeekPoint {
        pub frame: U64,
        pub offset: U64,
    }

    /// The end of the payload.
    pub struct Footer {
        pub seek_point_count: U32,
        pub link_count: U32,
    }
}
