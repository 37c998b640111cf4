//! A text file, and diagnostics that point into it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};
use levels_text::Span;
use quick_xml::events::Event;

use super::{Diagnostic, Excerpt, read_named};

/// The most bytes in a text file.
pub const MAX_TEXT_FILE: u64 = 256 << 20;

const LONGEST_SHOWN_LINE: usize = 8192;

/// Lines are counted once for each run of this many bytes, which takes far less room than their places.
const BLOCK: usize = 1024;

/// A file's text, and its name.
pub struct TextFile {
    path: PathBuf,
    /// Decoded, with a replacement character for any bad bytes.
    pub text: String,
    has_bad_bytes: bool,
    lines_before_block: OnceLock<Vec<usize>>,
}

/// A place where a file isn't in its encoding. That matters only if the text there is packed.
#[derive(Clone)]
pub struct BadBytes {
    /// The word that they are in, with a replacement character for them.
    word: String,
    may_be_comment: bool,
    excerpt: Excerpt,
}

impl BadBytes {
    /// Whether a payload has a replacement character.
    pub fn are_in(payload: &[u8]) -> bool {
        payload.windows(3).any(|window| window == "\u{fffd}".as_bytes())
    }

    /// If the payload has a replacement character, takes out the place that it most likely came from.
    pub fn take_packed(places: &mut Vec<Self>, payload: &[u8]) -> Option<Self> {
        let holds = |text: &str| payload.windows(text.len()).any(|window| window == text.as_bytes());
        if places.is_empty() || !Self::are_in(payload) {
            return None;
        }
        let likeliest =
            (0..places.len()).min_by_key(|&at| (!holds(&places[at].word), places[at].may_be_comment))?;
        Some(places.remove(likeliest))
    }

    /// The error for text that would be packed.
    pub fn error(self) -> Diagnostic {
        let error =
            Diagnostic::error("this text is not valid UTF-8, so some of its characters would be lost");
        error.with_help("save the file as UTF-8").with_excerpt(self.excerpt)
    }
}

impl TextFile {
    /// As UTF-8, unless it has a byte order mark.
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

    /// In the encoding that the file declares, unless it has a byte order mark.
    pub fn decode_as(encoding: &'static Encoding, path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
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
        Ok(Self {
            path: path.to_owned(),
            text: text.into_owned(),
            has_bad_bytes,
            lines_before_block: OnceLock::new(),
        })
    }

    /// Reads and decodes it.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::decode(path, &read_named(path, MAX_TEXT_FILE)?)
    }

    /// As it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The first few places, with those that may be in comments last.
    pub fn bad_bytes(&self) -> Vec<BadBytes> {
        const MOST: usize = 100;
        let text = if self.has_bad_bytes { &*self.text } else { "" };
        let is_letter = |c: &char| c.is_alphanumeric() || *c == char::REPLACEMENT_CHARACTER;
        let comment_marks = if self.path.extension().is_some_and(|it| it == "toml") { "#" } else { ";!" };
        let place = |(at, mark): (usize, &str)| {
            let before = text[..at].chars().rev().take(MOST);
            let start = at - before.clone().take_while(is_letter).map(char::len_utf8).sum::<usize>();
            BadBytes {
                word: text[start..].chars().take(2 * MOST).take_while(is_letter).collect(),
                may_be_comment: before.take_while(|&c| c != '\n').any(|c| comment_marks.contains(c)),
                excerpt: self.excerpt(at..at + mark.len(), ""),
            }
        };
        let mut places: Vec<_> =
            text.match_indices(char::REPLACEMENT_CHARACTER).take(MOST * MOST).map(place).collect();
        places.sort_by_key(|place| place.may_be_comment);
        places.truncate(MOST);
        places
    }

    /// Where in this part of the text the first bad bytes are.
    pub fn bad_bytes_in(&self, span: Span) -> Option<BadBytes> {
        let part = self.text.get(span.clone()).filter(|_| self.has_bad_bytes)?;
        let at = span.start + part.find(char::REPLACEMENT_CHARACTER)?;
        let excerpt = self.excerpt(at..at + char::REPLACEMENT_CHARACTER.len_utf8(), "");
        Some(BadBytes { word: String::new(), may_be_comment: false, excerpt })
    }

    /// What serde says is wrong with `json`, which is a part of the text, and where.
    pub fn json_mistake(&self, json: &str, error: &serde_json::Error) -> (String, Span) {
        let earlier_lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
        let start = json.as_ptr().addr() - self.text.as_ptr().addr();
        let at = start + earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = format!(" at line {} column {}", error.line(), error.column());
        (error.to_string().trim_end_matches(&place).to_owned(), at..at + 1)
    }

    /// Adds a place to a diagnostic. Bad bytes there are the real cause of an error.
    pub fn point(&self, diagnostic: Diagnostic, span: Span, label: &str) -> Diagnostic {
        match self.bad_bytes_in(span.clone()) {
            Some(bad) if diagnostic.is_error() && diagnostic.position().is_none() => bad.error(),
            _ => diagnostic.with_excerpt(self.excerpt(span, label)),
        }
    }

    /// The line of a place.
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

    /// The line that a byte is on, from 1.
    pub fn line_at(&self, at: usize) -> usize {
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

/// A parser's diagnostic, with no file or line.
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
