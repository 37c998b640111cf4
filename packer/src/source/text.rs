//! A text file, and diagnostics that point into it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};
use levels_text::Span;
use quick_xml::events::Event;
use unicode_normalization::UnicodeNormalization;

use super::reader::read_named;
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::limits;

const LONGEST_SHOWN_LINE: usize = 8192;

/// Lines are counted once for each run of this many bytes, which takes far less room than their places.
const BLOCK: usize = 1024;

pub struct TextFile {
    path: PathBuf,
    pub text: String,
    has_bad_bytes: bool,
    lines_before_block: OnceLock<Vec<usize>>,
}

impl TextFile {
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::decode_as(UTF_8, path, bytes)
    }

    /// An XML file may name its encoding in its first line.
    pub fn decode_xml(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
            Ok(Event::Decl(declaration)) => {
                declaration.encoding().and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
            }
            _ => None,
        };
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Self::decode_as(declared.map_or(UTF_8, Encoding::output_encoding), path, bytes)
    }

    fn decode_as(encoding: &'static Encoding, path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, has_bad_bytes) = encoding.decode(bytes);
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
        Ok(Self { path: path.to_owned(), text, has_bad_bytes, lines_before_block: OnceLock::new() })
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
        let start = self.text.floor_char_boundary(span.start);
        let line_start = (0..start).rfind(|&at| self.ends_line(at)).map_or(0, |at| at + 1);
        let rest = &self.text[line_start..];
        let (text, line) = (&rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())], self.line_at(start));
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

    fn line_at(&self, at: usize) -> usize {
        let count = |bytes: Span| bytes.filter(|&at| self.ends_line(at)).count();
        let lines_before_block = self.lines_before_block.get_or_init(|| {
            let mut counts = vec![0];
            for block in 0..self.text.len() / BLOCK {
                counts.push(counts[block] + count(block * BLOCK..(block + 1) * BLOCK));
            }
            counts
        });
        1 + lines_before_block[at / BLOCK] + count(at - at % BLOCK..at)
    }

    fn ends_line(&self, at: usize) -> bool {
        match self.text.as_bytes()[at..] {
            [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => false,
            [b'\r' | b'\n', ..] => true,
            _ => false,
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
    match &found.help {
        Some(help) => diagnostic.with_help(help),
        None => diagnostic,
    }
}
