//! Translations, from gettext's PO files and from spreadsheets.

mod catalog;
mod language;
mod plural;
pub mod po;
mod table;

use super::importer::Importer;
use super::input::Input;
use super::product::Product;
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_STRINGS_FILE;
use crate::source::text::TextFile;

pub struct Po;
pub struct Csv;

impl Importer for Po {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let file = po::decode(&input.source.path, &input.whole(MAX_STRINGS_FILE, 16)?)?;
        let mut catalog = po::catalog(&file, &input.source.name, &mut input.diagnostics)?;
        catalog.is_source = input.source.settings.text().is_source.unwrap_or(false);
        catalog.check(&file, "correct the header's `Plural-Forms`", &mut input.diagnostics);
        Ok(vec![catalog.product(&file)])
    }
}

impl Importer for Csv {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let file = TextFile::decode(&input.source.path, &input.whole(MAX_STRINGS_FILE, 16)?)?;
        let (mut catalogs, mut products) = (table::catalogs(&file)?, Vec::new());
        let (text, first) = (input.source.settings.text(), &mut catalogs[0]);
        let suits_game = text.games_sources.as_ref().is_none_or(|sources| sources.contains(&first.language));
        first.is_source = text.is_source.unwrap_or(suits_game);
        for catalog in &catalogs {
            catalog.check(&file, "correct the row `?pluralrule`", &mut input.diagnostics);
            products
                .push(catalog.product(&file).named(format!("{}#{}", input.source.name, catalog.language)));
        }
        Ok(products)
    }
}
