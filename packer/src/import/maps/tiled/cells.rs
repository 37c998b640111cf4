//! A tile layer's numbers, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use pack_runtime::format::U32;
use zerocopy::{FromZeros, IntoBytes};

use crate::import::maps::node::{Node, Result, shortened};

#[derive(Clone, Copy)]
pub enum Encoding {
    List,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Encoding {
    pub fn of(node: &Node) -> Result<Self> {
        if node.choice("encoding", &["csv", "base64"])? != Some(1) {
            return Ok(Self::List);
        }
        let compression = node.choice("compression", &["zlib", "gzip", "zstd"])?;
        Ok(compression.map_or(Self::Base64, |at| [Self::Zlib, Self::Gzip, Self::Zstd][at]))
    }

    /// Exactly `count` cells, whatever the text would unpack to. The error completes "its tiles …".
    pub fn decode(self, text: &str, count: usize) -> std::result::Result<Vec<U32>, String> {
        if let Self::List = self {
            return listed(text, count);
        }
        let letters: Vec<u8> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
        let bytes = BASE64_STANDARD.decode(letters).map_err(|_| "are not valid base64")?;
        let damaged = |error: std::io::Error| {
            format!("can't be unpacked into the {count} cells that its size gives ({error})")
        };
        let mut reader: Box<dyn Read> = match self {
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(&*bytes)),
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(&*bytes)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(&*bytes).map_err(damaged)?),
            Self::List | Self::Base64 => Box::new(&*bytes),
        };
        let mut cells = U32::new_vec_zeroed(count).map_err(|_| "don't fit in memory")?;
        reader.read_exact(cells.as_mut_bytes()).map_err(damaged)?;
        match reader.read(&mut [0]).map_err(damaged)? {
            0 => Ok(cells),
            _ => Err(too_many(count)),
        }
    }
}

/// CSV, or a JSON array.
fn listed(text: &str, count: usize) -> std::result::Result<Vec<U32>, String> {
    let text = text.trim().trim_start_matches('[').trim_end_matches(']').trim();
    let mut cells = Vec::with_capacity(count.min(text.len()));
    for word in text.split_terminator(',').map(str::trim_ascii) {
        if cells.len() == count {
            return Err(too_many(count));
        }
        cells.push(U32::new(
            word.parse().map_err(|_| format!("hold `{}`, which is not a tile's number", shortened(word)))?,
        ));
    }
    if cells.len() < count {
        Err(format!("are {}, but its size gives {count}", cells.len()))
    } else {
        Ok(cells)
    }
}

fn too_many(count: usize) -> String {
    format!("are more than the {count} that its size gives")
}
