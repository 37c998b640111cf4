use crate::diagnostic::{Diagnostic, Excerpt};

/// Where a rule is written, for errors that name it.
#[derive(Debug, Default)]
pub struct RulePlace {
    pub glob: String,
    pub excerpt: Excerpt,
}

impl RulePlace {
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        error.with_excerpt(self.excerpt.clone())
    }
}
