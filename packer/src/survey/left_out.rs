//! The assets that a profile leaves out. Generated keys still name them, so that one program suits every profile.

use std::collections::BTreeSet;

use pack_runtime::Kind;

use super::{select, sequences};
use crate::config::SourceKind;
use crate::diagnostic::Diagnostic;
use crate::import::{self, Form, Imported, Origin, Scratch, Source, Surroundings};
use crate::source::walk;

#[derive(Clone)]
pub struct LeftOut {
    pub file: String,
    pub name: String,
    pub kind: Kind,
    /// Only of a file that had to be read.
    pub form: Option<Form>,
}

impl LeftOut {
    pub fn of(Origin { source, product, .. }: Origin) -> Self {
        let (file, form) = (source.name.clone(), product.form.clone());
        Self {
            name: product.name.clone().unwrap_or_else(|| file.clone()),
            file,
            kind: form.kind(),
            form: Some(form),
        }
    }
}

/// Removes the sources that are left out, and gives their assets.
pub fn take(sources: &mut Vec<Source>, around: &Surroundings) -> Vec<LeftOut> {
    let (mut assets, mut sheets) = (Vec::new(), BTreeSet::new());
    for source in sources.extract_if(.., |source| source.settings.is_left_out) {
        sheets.extend(sequence_of(&source).map(str::to_owned));
        assets.append(&mut assets_of(source, around));
    }
    for kept in sources.iter().filter_map(sequence_of) {
        sheets.remove(kept);
    }
    let sheet = |name: String| LeftOut { file: name.clone(), name, kind: Kind::Sheet, form: None };
    assets.into_iter().chain(sheets.into_iter().map(sheet)).collect()
}

/// As [`take`], and an export that is left out takes its picture with it.
pub fn take_with_their_pictures(sources: &mut Vec<Source>, around: &Surroundings) -> Vec<LeftOut> {
    let exports = sources
        .iter()
        .filter(|it| it.settings.is_left_out && it.settings.is_export() && it.settings.converter.is_none());
    let read: Vec<_> =
        exports.filter_map(|it| Some((it.clone(), inspect(it.clone(), around).ok()?))).collect();
    select::drop_exported_pictures(sources, read.iter().map(|(source, it)| (source, it)), around.root);
    take(sources, around)
}

fn inspect(mut source: Source, around: &Surroundings) -> Result<Imported, Diagnostic> {
    source.stamp = walk::stamp(around.root, &source.path)?;
    import::inspect(&source, &mut Scratch::default(), around)
}

fn sequence_of(source: &Source) -> Option<&str> {
    source.settings.grid.is_sequence.then(|| Some(sequences::place(&source.name)?.0))?
}

/// A file's faults are for the builds that pack it to report.
fn assets_of(source: Source, around: &Surroundings) -> Vec<LeftOut> {
    let file = source.name.clone();
    let one = |kind| vec![LeftOut { file: file.clone(), name: file.clone(), kind, form: None }];
    match source.settings.kind {
        SourceKind::Texture if source.settings.converter.is_some() => return one(Kind::Texture),
        SourceKind::Sound => return one(Kind::Sound),
        SourceKind::Blob | SourceKind::Subset => return one(Kind::Blob),
        SourceKind::Font if source.settings.has_outlines() => {
            let at_size = |size| LeftOut { name: format!("{file}#{size}"), ..one(Kind::Font).remove(0) };
            return source.settings.text().sizes.iter().map(at_size).collect();
        }
        SourceKind::Font => return one(Kind::Font),
        SourceKind::Ignore => return Vec::new(),
        // No program is started for what isn't packed.
        _ if source.settings.converter.is_some() => return Vec::new(),
        // A picture may be animated.
        SourceKind::Texture
        | SourceKind::Sheet
        | SourceKind::Sprites
        | SourceKind::Map
        | SourceKind::Strings
        | SourceKind::Levels(_) => {}
    }
    let (kind, imported) = (source.settings.kind, inspect(source, around));
    if imported.is_err() && kind == SourceKind::Texture {
        return one(Kind::Texture);
    }
    let products = imported.into_iter().flat_map(|imported| imported.products);
    products
        .map(|product| LeftOut {
            file: file.clone(),
            name: product.name.unwrap_or_else(|| file.clone()),
            kind: product.form.kind(),
            form: Some(product.form),
        })
        .collect()
}
