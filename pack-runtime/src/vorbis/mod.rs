//! What the packer and the streaming reader share of Vorbis.

#![allow(missing_docs, reason = "internal to this workspace")]

mod bits;
mod codebook;
mod cursor;
mod decoder;
mod file;
mod headers;
mod setup;

pub(crate) use cursor::PacketCursor;
pub use decoder::{Decoder, append_interleaved, contained};
pub(crate) use file::to_ogg;
pub use headers::{Block, Headers};
