//! gettext's PO files. They are read by hand, since no crate says where a mistake or a translation is.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use levels_text::Span;
use pack_runtime::format::strings::CONTEXT_END;

use super::catalog::{Catalog, Entry};
use super::language;
use super::plural::PluralRule;
use crate::diagnostic::Diagnostic;
use crate::source::text::TextFile;

/// What a template has until a translator fills it in.
const UNFILLED_RULE: &str = "INTEGER";

struct Parser<'a> {
    file: &'a TextFile,
    at: usize,
    /// Those since the last entry began.
    flags: Vec<&'a str>,
}

/// In the charset that its header names.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<TextFile, Diagnostic> {
    if bytes.starts_with(b"\xde\x12\x04\x95") {
        return Err(Diagnostic::error("this is a compiled .mo file")
            .with_help("give the .po file that it was made from"));
    }
    let file = TextFile::decode(path, bytes)?;
    let content_type = file.text.split_once("\"Content-Type:").and_then(|(_, rest)| rest.lines().next());
    let label = content_type.and_then(|line| line.split_once("charset=")?.1.split(['\\', '"']).next());
    match label.and_then(|label| Encoding::for_label(label.as_bytes())).map(Encoding::output_encoding) {
        Some(declared) if declared != UTF_8 => TextFile::decode_as(declared, path, bytes),
        _ => Ok(file),
    }
}

/// `name` is the file's, below the source folder.
pub fn catalog(file: &TextFile, name: &str, warnings: &mut Vec<Diagnostic>) -> Result<Catalog, Diagnostic> {
    let mut entries = entries(file)?;
    if entries.is_empty() {
        return Err(
            Diagnostic::error("the file has no entry, nor a header").with_help("restore it, or remove it")
        );
    }
    let header = Vec::from_iter(entries.extract_if(.., |entry| entry.key.is_empty()));
    if let Some(second) = header.get(1) {
        let error =
            Diagnostic::error("this id is empty, as only the header's may be").with_help("remove the entry");
        return Err(file.point(error, second.key_span.clone(), ""));
    }
    let (header, span) = header.first().and_then(|entry| entry.forms.first()).cloned().unwrap_or_default();
    let field = |name: &str| {
        let mut fields = header.lines().filter_map(|line| line.split_once(':'));
        let value = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?.1.trim();
        let place =
            file.text[span.start..].find(&format!("{name}:")).map_or(span.start, |at| span.start + at);
        Some((value, place..place + name.len()))
    };
    let (language, doubt) = language::of_file(name, field("Language").map(|(value, _)| value))?;
    warnings.extend(doubt.zip(field("Language")).map(|(doubt, (_, place))| file.point(doubt, place, "")));
    let rule = field("Plural-Forms").filter(|(rule, _)| !rule.is_empty() && !rule.contains(UNFILLED_RULE));
    let rule = rule.map(|(rule, place)| {
        PluralRule::parse(rule).map_err(|fault| {
            let error = Diagnostic::error(format!("the plural rule {fault}"));
            file.point(error.with_help("write it like `nplurals=2; plural=n != 1;`"), place, "")
        })
    });
    Ok(Catalog { language, is_source: false, rule: rule.transpose()?, entries })
}

/// The header is one of them.
pub fn entries(file: &TextFile) -> Result<Vec<Entry>, Diagnostic> {
    let (mut parser, mut entries) = (Parser { file, at: 0, flags: Vec::new() }, Vec::new());
    parser.skip_comments();
    while !parser.rest().is_empty() {
        entries.push(parser.entry()?);
    }
    Ok(entries)
}

impl<'a> Parser<'a> {
    fn entry(&mut self) -> Result<Entry, Diagnostic> {
        let flags = std::mem::take(&mut self.flags);
        let context = self.field("msgctxt")?;
        let (id, key_span) = self.field("msgid")?.ok_or_else(|| self.expected("`msgid`"))?;
        let plural = self.field("msgid_plural")?.map(|(text, _)| text);
        let mut forms = Vec::new();
        if plural.is_some() {
            while let Some(form) = self.field(&format!("msgstr[{}]", forms.len()))? {
                forms.push(form);
            }
        } else {
            forms.extend(self.field("msgstr")?);
        }
        if forms.is_empty() || plural.is_some() && self.rest().starts_with("msgstr") {
            let wanted = plural.map_or("`msgstr`".to_owned(), |_| format!("`msgstr[{}]`", forms.len()));
            return Err(self.expected(&wanted));
        }
        let key = context.map_or(id.clone(), |(context, _)| format!("{context}{CONTEXT_END}{id}"));
        // A header counts even if it is fuzzy.
        if flags.contains(&"fuzzy") && !key.is_empty() || forms.iter().all(|(text, _)| text.is_empty()) {
            forms.clear();
        }
        let packed = forms.iter().filter(|_| !key.is_empty()).map(|(_, span)| span).chain([&key_span]);
        if let Some(bad) = packed.into_iter().find_map(|span| self.file.bad_bytes_in(span.clone())) {
            return Err(bad.error());
        }
        let formats = Vec::from_iter(flags.iter().filter(|flag| flag.ends_with("-format")));
        let is_plain = !formats.is_empty() && formats.iter().all(|flag| flag.starts_with("no-"));
        Ok(Entry { key, key_span, plural: plural.filter(|text| !text.is_empty()), forms, is_plain })
    }

    /// A keyword and the strings after it, if it comes next.
    fn field(&mut self, keyword: &str) -> Result<Option<(String, Span)>, Diagnostic> {
        let start = self.at;
        if self.rest().strip_prefix(keyword).is_none_or(|rest| rest.starts_with(['_', '['])) {
            return Ok(None);
        }
        self.at += keyword.len();
        let (mut text, mut end) = (String::new(), None);
        self.skip_spaces();
        while self.rest().starts_with('"') {
            self.string(&mut text)?;
            end = Some(self.at);
            self.skip_spaces();
        }
        let end = end.ok_or_else(|| self.expected("a text in straight \"quotes\""))?;
        self.skip_comments();
        Ok(Some((text, start..end)))
    }

    fn string(&mut self, text: &mut String) -> Result<(), Diagnostic> {
        let (opening, mut bytes) = (self.at, Vec::new());
        self.at += 1;
        loop {
            match *self.rest().as_bytes() {
                [b'"', ..] => break,
                [] | [b'\r' | b'\n', ..] | [b'\\'] => {
                    let error = Diagnostic::error("this text has no closing quote on its line");
                    let help = "end each line with `\"`, and write a quote within the text as `\\\"`";
                    return Err(self.file.point(error.with_help(help), opening..self.at, ""));
                }
                [b'\\', ..] => bytes.push(self.escape()?),
                _ => {
                    let plain = self.rest().split(['"', '\\', '\r', '\n']).next().unwrap_or_default();
                    bytes.extend(plain.as_bytes());
                    self.at += plain.len();
                }
            }
        }
        self.at += 1;
        let read = str::from_utf8(&bytes)
            .ok()
            .filter(|read| !read.contains(['\0', CONTEXT_END]))
            .ok_or_else(|| {
                let error = Diagnostic::error("the escapes in this text don't spell letters in UTF-8");
                self.file.point(error.with_help("write the letters themselves"), opening..self.at, "")
            })?;
        text.push_str(read);
        Ok(())
    }

    fn escape(&mut self) -> Result<u8, Diagnostic> {
        let rest = &self.rest()[1..];
        let number = |digits: &str, radix, most| {
            let length = digits.chars().take(most).take_while(|it| it.is_digit(radix)).count();
            Some((u8::from_str_radix(&digits[..length], radix).ok()?, rest.len() - digits.len() + length))
        };
        let named = b"ntr\"\\abfv'?"
            .iter()
            .zip(b"\n\t\r\"\\\x07\x08\x0c\x0b'?")
            .find(|(name, _)| rest.as_bytes()[0] == **name);
        let read = named.map(|(_, &byte)| (byte, 1)).or_else(|| number(rest.strip_prefix('x')?, 16, 2));
        let (byte, length) = read.or_else(|| number(rest, 8, 3)).ok_or_else(|| {
            let error = Diagnostic::error("this is no escape that gettext knows");
            self.file.point(
                error.with_help("write a backslash as `\\\\`, and any other letter as itself"),
                self.at..self.at + 2,
                "",
            )
        })?;
        self.at += 1 + length;
        Ok(byte)
    }

    fn skip_comments(&mut self) {
        self.skip_spaces();
        while self.rest().starts_with('#') {
            let line = self.rest().split(['\r', '\n']).next().unwrap_or_default();
            if line.starts_with("#~") {
                // They were an obsolete entry's.
                self.flags.clear();
            } else if let Some(flags) = line.strip_prefix("#,") {
                self.flags.extend(flags.split([',', ' ', '\t']));
            }
            self.at += line.len();
            self.skip_spaces();
        }
    }

    /// Files that were joined have a byte order mark in the middle, and DOS ended a file with Ctrl-Z.
    fn skip_spaces(&mut self) {
        let rest =
            self.rest().trim_start_matches(|it: char| it.is_whitespace() || "\u{feff}\u{1a}".contains(it));
        self.at = self.file.text.len() - rest.len();
    }

    fn rest(&self) -> &'a str {
        &self.file.text[self.at..]
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let word = self.rest().split(char::is_whitespace).next().unwrap_or_default();
        let (message, help) = match word {
            "" => {
                (format!("the file ends where {wanted} should be"), "finish the entry, or restore the file")
            }
            "<<<<<<<" | "=======" | ">>>>>>>" => {
                ("this is a marker of a merge conflict".to_owned(), "resolve the conflict")
            }
            _ => (
                format!("{wanted} should be here"),
                "write `msgid \"…\"` and then `msgstr \"…\"`, with `\\\"` for a quote within; a plural has `msgid_plural`, \
                 and then `msgstr[0]`, `msgstr[1]` and so on. If this is no PO file, narrow its rule's `match`",
            ),
        };
        let start = if word.is_empty() { self.file.text.trim_end().len() } else { self.at };
        self.file.point(Diagnostic::error(message).with_help(help), start..start + word.len(), "")
    }
}
