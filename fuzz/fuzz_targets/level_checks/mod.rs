//! What must hold of any parser's result.

use levels_text::{Level, Parsed};

/// The levels, unless there was an error. Every place must be a slice of `text`.
pub fn accepted(parsed: Parsed, text: &str) -> Option<Vec<Level>> {
    for label in parsed.diagnostics.iter().flat_map(|diagnostic| &diagnostic.labels) {
        assert!(text.get(label.span.clone()).is_some(), "{label:?}");
    }
    if parsed.has_errors() {
        return None;
    }
    assert!(!parsed.levels.is_empty(), "neither a level nor an error");
    Some(parsed.levels.into_iter().map(|parsed| parsed.level).collect())
}
