//! What the packer and the streaming reader share of Vorbis.

#![allow(missing_docs, reason = "internal to this workspace")]

mod bits;
mod codebook;
mod cursor;
mod decoder;
mod headers;
mod setup;

pub(crate) use cursor::PacketCursor;
pub use decoder::{Decoder, append_interleaved, contained};
pub use headers::{Block, Headers};
