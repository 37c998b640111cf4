//! ID3v2 tags, which taggers put before any sound.

use crate::diagnostic::Diagnostic;
use crate::source::SourceReader;

/// A larger tag is mostly pictures, and isn't searched.
const LARGEST_READ: u64 = 16 << 20;

#[derive(Clone, Copy, Default)]
pub struct Tag {
    /// What iTunes notes in `iTunSMPB`: the frames of silence before the sound, those after it, and its own.
    pub padding: Option<[u64; 3]>,
}

/// Moves past a tag, whose contents could be taken for anything. `None` if there is none.
pub fn skip(reader: &mut SourceReader) -> Result<Option<Tag>, Diagnostic> {
    const HAS_FOOTER: u8 = 0x10;
    let &[b'I', b'D', b'3', 2..=4, _, flags, a, b, c, d] = reader.peek(10)? else { return Ok(None) };
    let size = [a, b, c, d].iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
    let size = 10 + size + if flags & HAS_FOOTER == 0 { 0 } else { 10 };
    if size > LARGEST_READ {
        return reader.skip(size).map(|_| Some(Tag::default()));
    }
    Ok(Some(Tag { padding: padding_in(reader.consume(size as usize)?) }))
}

fn padding_in(tag: &[u8]) -> Option<[u64; 3]> {
    // That leaves the same text of Latin-1 and of UTF-16.
    let text: String =
        tag.iter().filter(|byte| (b' '..=b'~').contains(byte)).map(|&it| char::from(it)).collect();
    let mut numbers = text.split_once("iTunSMPB")?.1.split_whitespace().skip(1);
    let mut next = || u64::from_str_radix(numbers.next()?, 16).ok();
    Some([next()?, next()?, next()?])
}
