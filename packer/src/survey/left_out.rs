//! The assets that a profile leaves out. Generated keys still name them, so that one program suits every profile.

use pack_runtime::Kind;

use crate::config::SourceKind;
use crate::import::{self, Form, Origin, Scratch, Source, Surroundings};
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
    sources
        .extract_if(.., |source| source.settings.is_left_out)
        .flat_map(|source| assets_of(source, around))
        .collect()
}

/// A file's faults are for the builds that pack it to report.
fn assets_of(mut source: Source, around: &Surroundings) -> Vec<LeftOut> {
    let file = source.name.clone();
    let one = |kind| vec![LeftOut { file: file.clone(), name: file.clone(), kind, form: None }];
    match source.settings.kind {
        SourceKind::Texture if source.settings.converter.is_some() => return one(Kind::Texture),
        SourceKind::Sound => return one(Kind::Sound),
        SourceKind::Blob => return one(Kind::Blob),
        SourceKind::Ignore => return Vec::new(),
        // No program is started for what isn't packed.
        _ if source.settings.converter.is_some() => return Vec::new(),
        // A picture may be animated.
        SourceKind::Texture | SourceKind::Sheet | SourceKind::Map | SourceKind::Levels(_) => {}
    }
    let imported = walk::stamp(around.root, &source.path).and_then(|stamp| {
        source.stamp = stamp;
        import::inspect(&source, &mut Scratch::default(), around)
    });
    if imported.is_err() && source.settings.kind == SourceKind::Texture {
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
