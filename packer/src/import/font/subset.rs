//! A font file cut down to the letters that a game uses, with the tables that shape them.

use std::io::Write;

use serde_bytes::ByteBuf;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, KERN, Plan, SubsetFlags};
use skrifa::MetadataProvider;
use skrifa::raw::TableProvider;
use skrifa::raw::collections::IntSet;

use super::face::Face;
use super::letters::{check_characters, wanted};
use crate::diagnostic::{Diagnostic, Failure, damaged};
use crate::import::contain;
use crate::import::importer::Importer;
use crate::import::input::Input;
use crate::import::product::{Form, Product};
use crate::limits::MAX_FONT_FILE;

/// Its product's notes are the letters that it lacks, and then its bytes.
pub struct Subset;

impl Importer for Subset {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let text = input.source.settings.text();
        let face = Face::new(input.whole(MAX_FONT_FILE, 4)?, text.face)?;
        let (font, mut letters) = (face.font(), wanted(text));
        let map = font.charmap();
        check_characters(text, |letter| map.map(letter).is_some())?;
        let lacking = String::from_iter(letters.iter().filter(|&&letter| map.map(letter).is_none()));
        // A shaper uses joiners, and draws a dotted circle under a stray mark.
        letters.extend(text.letters.iter().chain(&['\u{25cc}']));
        // An old `kern` table can't be cut, so it is kept whole, and glyphs keep their numbers.
        let keeps_kern = font.gpos().is_err() && font.table_data(KERN).is_some();
        let mut flags = SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE;
        if keeps_kern {
            flags |=
                SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS | SubsetFlags::SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED;
        }
        let cut = contain::panics(|| {
            let plan = Plan::new(
                &IntSet::empty(),
                &letters.into_iter().map(u32::from).collect(),
                &font,
                flags,
                &DEFAULT_DROP_TABLES.iter().copied().filter(|&table| table != KERN || !keeps_kern).collect(),
                &IntSet::all(),
                &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
                // Its names hold its licence.
                &IntSet::all(),
                &IntSet::all(),
            );
            skera::subset_font(&font, &plan)
        });
        let bytes = cut?.map_err(|error| damaged(format!("it can't be cut down: {error}")))?;
        Ok(vec![
            Product::new(Form::Blob { size: bytes.len() as u64 })
                .with_notes(&(lacking, ByteBuf::from(bytes))),
        ])
    }

    fn write(&self, _: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(&product.notes::<(String, ByteBuf)>()?.1)?)
    }
}
