//! One font of a TTF, an OTF or a collection.

use std::sync::Arc;

use skrifa::raw::{FileRef, TableProvider};
use skrifa::{FontRef, MetadataProvider};

use crate::diagnostic::{Diagnostic, damaged, truncated};
use crate::source::sniff;

pub struct Face {
    bytes: Arc<Vec<u8>>,
    index: u32,
}

impl Face {
    pub fn new(bytes: Vec<u8>, index: u32) -> Result<Self, Diagnostic> {
        let count = match FileRef::new(&bytes) {
            Ok(FileRef::Font(_)) => 1,
            Ok(FileRef::Collection(all)) => all.len(),
            Err(_) => {
                let found = if bytes.starts_with(b"wOF") {
                    Some("WOFF".to_owned())
                } else {
                    sniff::foreign_format(&bytes)
                };
                let message = found
                    .map_or("this is not a TTF or OTF font, or its start is damaged".to_owned(), |found| {
                        format!("this file is {found}, not a TTF or OTF font")
                    });
                return Err(Diagnostic::error(message).with_help("get the font again, as TTF or OTF"));
            }
        };
        if index >= count {
            let error = Diagnostic::error(format!("it has no face {index}, since it has only {count}"));
            return Err(error.with_help("count its faces from 0"));
        }
        let font = FontRef::from_index(&bytes, index).map_err(|_| truncated("its list of tables"))?;
        let records = font.table_directory().table_records();
        if let Some(cut) =
            records.iter().find(|it| u64::from(it.offset()) + u64::from(it.length()) > bytes.len() as u64)
        {
            return Err(truncated(&format!("its table `{}`", cut.tag())));
        }
        let has_metrics = font.head().is_ok_and(|head| head.units_per_em() > 0)
            && font.maxp().is_ok()
            && font.hmtx().is_ok();
        if !has_metrics || !font.charmap().has_map() {
            return Err(damaged("its metrics or its map of letters can't be read"));
        }
        Ok(Self { bytes: Arc::new(bytes), index })
    }

    pub fn font(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, self.index).expect("`new` has read it")
    }

    pub fn for_shaping(&self) -> Option<harfrust::Font> {
        harfrust::Font::new(Arc::clone(&self.bytes) as Arc<dyn AsRef<[u8]> + Send + Sync>, self.index)
    }
}
