//! Maps from Tiled and LDtk. Both are read into one kind of payload.

mod draft;
mod files;
mod finish;
mod hash;
mod ldtk;
mod model;
mod node;
mod planes;
mod references;
mod tiled;
mod values;
mod xml;

use files::Files;
use node::with_root;
pub use tiled::ALIGNMENTS;

use super::importer::Importer;
use super::input::Input;
use super::product::Product;
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_TEXT_FILE;
use crate::source::text::{BadBytes, TextFile};

pub struct Maps;

impl Importer for Maps {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        const PARSED_BYTES_PER_BYTE: u64 = 16;
        let source = input.source;
        let file = TextFile::decode_xml(&source.path, &input.whole(MAX_TEXT_FILE, PARSED_BYTES_PER_BYTE)?)?;
        let mut files = Files::new(input.surroundings);
        files.bad_bytes = file.bad_bytes();
        let maps = with_root(&file, &source.name, |root| match root.has("jsonVersion") {
            true => ldtk::read(root, &mut files),
            false => tiled::read(root, &mut files).map(|map| vec![map]),
        })?;
        for map in maps.iter().filter_map(|map| map.form.ready_of(pack_runtime::Kind::Map)) {
            let mut parts = map.tiles.iter().flatten().map(|tiles| tiles.bytes()).chain([&*map.payload]);
            if let Some(packed) = parts.find_map(|part| BadBytes::take_packed(&mut files.bad_bytes, part)) {
                return Err(packed.error());
            }
        }
        files.finish(input);
        Ok(maps)
    }
}
