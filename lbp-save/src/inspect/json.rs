//! Writes a save's tokens as JSON text.

use std::io;

use serde_json::ser::{Formatter, PrettyFormatter};

use super::{Sink, Token, walk};
use crate::{Error, ErrorKind, Result};

/// Names and indentation repeat for each value, so a small file can stand for a vast text.
const MAX_TEXT_BYTES: usize = 1 << 30;

/// Turns any game's save into indented JSON, after the same checks as [`verify`](crate::verify).
///
/// Structs are objects. A variant is its name, or an object of its name and its fields. Maps are
/// objects if their keys are strings, and otherwise lists of pairs. Uids and hashes are strings
/// of hexadecimal digits, and floats that are not finite are `"NaN"`, `"inf"` and `"-inf"`.
///
/// ```
/// let bytes = lbp_save::Game::new("demo", 1).to_bytes(&mut String::from("hello"))?;
/// assert!(lbp_save::dump(&bytes)?.contains(r#""value": "hello""#));
/// # Ok::<(), lbp_save::Error>(())
/// ```
///
/// # Errors
///
/// As [`verify`](crate::verify), or [`Limit`](ErrorKind::Limit) past 1 GiB of text.
pub fn dump(bytes: &[u8]) -> Result<String> {
    let mut json = Json { text: Vec::new(), format: PrettyFormatter::new(), open: Vec::new() };
    walk::save(bytes, &mut json)?;
    String::from_utf8(json.text).map_err(Error::corrupt)
}

struct Json {
    text: Vec<u8>,
    format: PrettyFormatter<'static>,
    open: Vec<Container>,
}

struct Container {
    is_list: bool,
    is_empty: bool,
}

impl Sink for Json {
    fn put(&mut self, token: Token<'_>) -> Result<()> {
        if self.write(token).is_err() || self.text.len() > MAX_TEXT_BYTES {
            let message = "the JSON would be over the limit of 1 GiB; the save can still be verified";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    }
}

impl Json {
    fn write(&mut self, token: Token<'_>) -> io::Result<()> {
        let Self { text, format, open } = self;
        if matches!(token, Token::Choice(_) | Token::Table(..)) {
            return Ok(());
        }
        if let Some(container) = open.last_mut()
            && !matches!(token, Token::EndList | Token::EndObject)
        {
            let first = std::mem::take(&mut container.is_empty);
            match token {
                Token::Key(_) => format.begin_object_key(text, first)?,
                _ if container.is_list => format.begin_array_value(text, first)?,
                _ => format.begin_object_value(text)?,
            }
        }
        match token {
            Token::Null | Token::Choice(_) | Token::Table(..) => format.write_null(text)?,
            Token::Bool(value) => format.write_bool(text, value)?,
            Token::Unsigned(value) => format.write_u128(text, value)?,
            Token::Signed(value) => format.write_i128(text, value)?,
            Token::F32(value) if value.is_finite() => format.write_f32(text, value)?,
            Token::F64(value) if value.is_finite() => format.write_f64(text, value)?,
            Token::F32(value) => write_text(text, &value.to_string())?,
            Token::F64(value) => write_text(text, &value.to_string())?,
            Token::Hex(value) => write_text(text, &format!("{value:016x}"))?,
            Token::Text(value) | Token::Key(value) => write_text(text, value)?,
            Token::BeginList => {
                open.push(Container { is_list: true, is_empty: true });
                return format.begin_array(text);
            }
            Token::BeginObject => {
                open.push(Container { is_list: false, is_empty: true });
                return format.begin_object(text);
            }
            Token::EndList | Token::EndObject => match open.pop() {
                Some(Container { is_list: true, .. }) => format.end_array(text)?,
                _ => format.end_object(text)?,
            },
        }
        // The formatter only notes that the container is not empty, which is true of both kinds.
        format.end_array_value(text)
    }
}

fn write_text(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}
