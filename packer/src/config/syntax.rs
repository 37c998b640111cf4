//! Gets `pack.toml`'s text ready for the parser, which holds every token in memory.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::diagnostic::Diagnostic;
use crate::limits::MAX_CONFIG_TOKENS;
use crate::source::text::TextFile;

/// The text with its comments and empty lines turned to spaces, so that places in it stay the same.
pub fn condense(file: &TextFile) -> Result<String, Diagnostic> {
    let mut condensed = String::with_capacity(file.text.len());
    let (mut tokens, mut is_line_empty) = (0, true);
    for token in Source::new(&file.text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        let text = &file.text[start..end];
        let is_blank = match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => true,
            TokenKind::Newline => std::mem::replace(&mut is_line_empty, true),
            kind => {
                is_line_empty = false;
                if kind == TokenKind::Atom {
                    refuse_look_alikes(file, text, start)?;
                }
                false
            }
        };
        let kept = if is_blank { "" } else { text };
        condensed.extend(std::iter::repeat_n(' ', end - kept.len() - condensed.len()));
        condensed.push_str(kept);
        tokens += usize::from(!is_blank);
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
