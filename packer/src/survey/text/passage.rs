//! One text, and where it is written.

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::import::{Origin, StringNotes};

#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    /// `None` in a mounted pack.
    pub origin: Option<Origin<'a>>,
    /// Its place among its file's strings.
    pub entry: Option<usize>,
}

impl Passage<'_> {
    pub fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        let Some(Origin { source, product, .. }) = self.origin else { return diagnostic };
        let line = self.entry.and_then(|at| Some(product.notes::<StringNotes>().ok()?.entries.get(at)?.0));
        let path = &source.path;
        let excerpt = line.map(|line| Excerpt {
            path: path.display().to_string(),
            line,
            column: 1,
            ..Excerpt::default()
        });
        excerpt.into_iter().fold(diagnostic, Diagnostic::with_excerpt).in_file(path)
    }
}
