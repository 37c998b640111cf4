//! What the packer needs of a source format.

use std::io::Write;

use super::input::Input;
use super::product::Product;
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure};
use crate::source::SourceReader;

pub struct Format {
    /// As messages call it.
    pub name: &'static str,
    pub kind: SourceKind,
    /// In lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// A file starts with one of these, where `?` is any byte. Empty if the format has no signature.
    pub signatures: &'static [&'static [u8]],
    pub importer: &'static dyn Importer,
}

/// A source is read twice, so that the whole pack can be laid out before anything is decoded.
pub trait Importer: Sync {
    /// Raise this whenever some file would give other products, bytes or messages, so that nothing
    /// remembered or cached from before is used.
    fn version(&self) -> u32;

    /// The first pass: finds what the file holds, and checks all that can be checked without decoding.
    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic>;

    /// The second pass: writes one product, such as a picture's RGBA8 rows or a sound's samples. It is not
    /// called for a product that holds its bytes already.
    fn write(&self, _input: &mut Input, _product: &Product, _out: &mut dyn Write) -> Result<(), Failure> {
        Ok(())
    }

    /// For a format that allows padding before its signature: moves past that, and tells whether it found one.
    fn find_start(&self, _reader: &mut SourceReader) -> Result<bool, Diagnostic> {
        Ok(false)
    }
}

impl Format {
    /// A hash of its name and its importer's version.
    pub fn identity(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(format!("{} {}", self.name, self.importer.version()).as_bytes())
    }

    pub fn recognises(&self, head: &[u8]) -> bool {
        self.signatures.iter().any(|signature| head.len() >= signature.len() && agree(signature, head))
    }

    /// Whether these are the first bytes of a signature, and no more.
    pub fn is_cut_short(&self, head: &[u8]) -> bool {
        self.signatures.iter().any(|signature| head.len() < signature.len() && agree(signature, head))
    }
}

fn agree(signature: &[u8], head: &[u8]) -> bool {
    signature.iter().zip(head).all(|(wanted, found)| wanted == found || *wanted == b'?')
}
