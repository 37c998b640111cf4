//! `pack.toml` as TOML, with help for the slips that people make in it.

use toml::de::DeTable;

use super::Diagnostic;
use crate::source::text::TextFile;

/// Its top table, with the place of everything in it.
pub fn parse(file: &TextFile) -> Result<DeTable<'_>, Diagnostic> {
    DeTable::parse(&file.text).map(toml::Spanned::into_inner).map_err(|error| explain(file, &error))
}

fn explain(file: &TextFile, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    if let Some(found) = look_alike(file, &span) {
        return found;
    }
    let help = if error.message().starts_with("duplicate key") {
        "an earlier line sets it already; change that one, and remove this"
    } else {
        "mend the line shown; in TOML, text has straight \"quotes\", and numbers, `true` and `false` have none"
    };
    file.locate(
        levels_text::Diagnostic::error(error.message().trim().replace('\n', "; ")).help(help).at(span),
    )
}

/// Text that was pasted from a web page or a word processor looks right, and isn't.
fn look_alike(file: &TextFile, error: &levels_text::Span) -> Option<Diagnostic> {
    // The parser points at the word that holds it, or just past that word.
    let ends_word = |c: char| " \t\r\n\"'#".contains(c);
    let before = file.text.get(..error.start)?.trim_end_matches([' ', '\t']);
    let start = before.rfind(ends_word).map_or(0, |at| at + 1);
    let rest = file.text.get(error.end..)?;
    let end = error.end + rest.find(ends_word).unwrap_or(rest.len());
    file.text[start..end].char_indices().find_map(|(at, c)| {
        let (what, help) = match c {
            '\u{a0}' | '\u{202f}' => ("a non-breaking space", "type an ordinary space in its place"),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
                ("an invisible character", "delete it")
            }
            '‘' | '’' | '“' | '”' | '„' => ("a curly quote", "type a straight one: \""),
            _ if c.is_whitespace() && !ends_word(c) => {
                ("an unusual space", "type an ordinary space in its place")
            }
            _ => return None,
        };
        let error =
            Diagnostic::error(format!("there is {what} (U+{:04X}) here", u32::from(c))).with_help(help);
        Some(file.point(error, start + at..start + at + c.len_utf8(), ""))
    })
}
