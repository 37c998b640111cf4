use crate::diagnostic::{Diagnostic, Excerpt};

/// Where a rule is written, for errors that name it.
#[derive(Debug, Default, serde::Serialize)]
pub struct RulePlace {
    #[serde(skip)]
    pub glob: String,
    #[serde(skip)]
    pub excerpt: Excerpt,
}

impl RulePlace {
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        error.with_excerpt(self.excerpt.clone())
    }
}
