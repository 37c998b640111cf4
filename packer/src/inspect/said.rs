use crate::diagnostic::Diagnostic;

/// What a command has to say. Any error among the diagnostics makes it a failure.
#[derive(Default)]
pub struct Said {
    pub results: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl From<String> for Said {
    fn from(results: String) -> Self {
        Self { results, diagnostics: Vec::new() }
    }
}

/// `{:#}` of a JSON value is its indented form.
pub fn json_text(value: &serde_json::Value) -> String {
    format!("{value:#}\n")
}
