//! Gets `pack.toml`'s text ready for the parser, which holds every token in memory.

use levels_text::Span;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::diagnostic::Diagnostic;
use crate::limits::MAX_CONFIG_TOKENS;
use crate::source::text::TextFile;

/// The text with each run of comments, spaces and empty lines cut down to one space.
pub struct Condensed {
    pub text: String,
    /// Where each piece that was kept starts, here and in the file.
    starts: Vec<(usize, usize)>,
}

impl Condensed {
    /// The place in the file.
    pub fn original(&self, span: Span) -> Span {
        let place =
            |at: usize| match self.starts[..self.starts.partition_point(|&(start, _)| start <= at)].last() {
                Some((start, in_file)) => in_file + at - start,
                None => at,
            };
        place(span.start)..if span.is_empty() { place(span.start) } else { place(span.end - 1) + 1 }
    }
}

pub fn condense(file: &TextFile) -> Result<Condensed, Diagnostic> {
    let (mut condensed, mut kept_until) = (Condensed { text: String::new(), starts: Vec::new() }, 0);
    let (mut tokens, mut is_line_empty) = (0, true);
    for token in Source::new(&file.text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        let text = &file.text[start..end];
        let is_blank = match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => true,
            TokenKind::Newline => std::mem::replace(&mut is_line_empty, true),
            kind => {
                is_line_empty = false;
                if let Some(bad) = file.bad_bytes_in(start..end) {
                    return Err(bad.error());
                }
                if kind == TokenKind::Atom {
                    refuse_look_alikes(file, text, start)?;
                }
                false
            }
        };
        if is_blank {
            continue;
        }
        if std::mem::replace(&mut kept_until, end) < start {
            condensed.text.push(' ');
            condensed.starts.push((condensed.text.len(), start));
        }
        condensed.text.push_str(text);
        tokens += 1;
        if tokens > MAX_CONFIG_TOKENS {
            let message = format!("this file has more than the limit of {MAX_CONFIG_TOKENS} words and signs");
            let error = Diagnostic::error(message).with_help("let one glob stand for many files");
            return Err(file.point(error, start..end, ""));
        }
    }
    Ok(condensed)
}

/// Text that was pasted from a web page or a word processor looks right, and isn't.
fn refuse_look_alikes(file: &TextFile, word: &str, start: usize) -> Result<(), Diagnostic> {
    for (at, c) in word.char_indices() {
        let (what, help) = match c {
            '\u{a0}' | '\u{202f}' => ("a non-breaking space", "type an ordinary space in its place"),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
                ("an invisible character", "delete it")
            }
            '‘' | '’' | '“' | '”' | '„' => ("a curly quote", "type a straight one: \""),
            _ if c.is_whitespace() => ("an unusual space", "type an ordinary space in its place"),
            _ => continue,
        };
        let error =
            Diagnostic::error(format!("there is {what} (U+{:04X}) here", u32::from(c))).with_help(help);
        return Err(file.point(error, start + at..start + at + c.len_utf8(), ""));
    }
    Ok(())
}
