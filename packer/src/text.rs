//! A text file, and diagnostics that point into it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use levels_text::Span;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Excerpt;
use crate::source_reader::read_named;
use crate::{Diagnostic, limits};

const LONGEST_SHOWN_LINE: usize = 8192;

pub struct TextFile {
    path: PathBuf,
    pub text: String,
    has_bad_bytes: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl TextFile {
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\0') {
            let error = Diagnostic::error("this is not text: it holds zero bytes").in_file(path);
            return Err(error.with_help("save it as UTF-8, or as UTF-16 with a byte order mark"));
        }
        if text.starts_with(r"{\rtf") {
            let error = Diagnostic::error("this is rich text, not plain text").in_file(path);
            return Err(
                error.with_help("save it as plain text; in TextEdit, choose Format > Make Plain Text")
            );
        }
        // Names are in NFC, so what refers to them must be too.
        let text =
            if unicode_normalization::is_nfc(&text) { text.into_owned() } else { text.nfc().collect() };
        Ok(Self { path: path.to_owned(), text, has_bad_bytes, line_starts: OnceLock::new() })
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::decode(path, &read_named(path, limits::MAX_TEXT_FILE)?)
    }

    pub fn encoding_warning(&self) -> Option<Diagnostic> {
        let at = self.text.find(char::REPLACEMENT_CHARACTER).filter(|_| self.has_bad_bytes)?;
        let warning = Diagnostic::warning("this file is not valid UTF-8, so some characters were replaced");
        Some(self.point(
            warning.with_help("save it as UTF-8"),
            at..at + char::REPLACEMENT_CHARACTER.len_utf8(),
            "",
        ))
    }

    /// Adds a place to a diagnostic.
    pub fn point(&self, diagnostic: Diagnostic, span: Span, label: &str) -> Diagnostic {
        diagnostic.with_excerpt(self.excerpt(span, label))
    }

    pub fn excerpt(&self, span: Span, label: &str) -> Excerpt {
        let starts = self.line_starts.get_or_init(|| {
            let ends_line = |&(at, ending): &(usize, &str)| {
                ending == "\n" || !self.text[at..].trim_start_matches('\r').starts_with('\n')
            };
            [0].into_iter()
                .chain(self.text.match_indices(['\n', '\r']).filter(ends_line).map(|(at, _)| at + 1))
                .collect()
        });
        let start = self.text.floor_char_boundary(span.start);
        let line = starts.partition_point(|&line_start| line_start <= start);
        let (line_start, next_start) =
            (starts[line - 1], starts.get(line).copied().unwrap_or(self.text.len()));
        let text = self.text[line_start..next_start].trim_end_matches(['\n', '\r']);
        let within = |at: usize| text.floor_char_boundary(at.max(start) - line_start);
        Excerpt {
            path: self.path.display().to_string(),
            line,
            column: text[..within(start)].chars().count() + 1,
            text: (text.len() <= LONGEST_SHOWN_LINE)
                .then(|| (text.to_owned(), within(start)..within(span.end))),
            label: label.to_owned(),
        }
    }

    /// Gives a parser's diagnostic this file's name and lines.
    pub fn locate(&self, found: levels_text::Diagnostic) -> Diagnostic {
        let point =
            |diagnostic, label: &levels_text::Label| self.point(diagnostic, label.span.clone(), &label.text);
        found.labels.iter().fold(without_place(&found), point).in_file(&self.path)
    }
}

pub fn without_place(found: &levels_text::Diagnostic) -> Diagnostic {
    let diagnostic = if found.is_error() {
        Diagnostic::error(&found.message)
    } else {
        Diagnostic::warning(&found.message)
    };
    found.help.iter().fold(diagnostic, Diagnostic::with_help)
}
