use crate::diagnostic::Diagnostic;
use crate::source::SourceReader;

/// Moves past an ID3v2 tag, whose contents could be taken for anything. False if there is none.
pub fn skip(reader: &mut SourceReader) -> Result<bool, Diagnostic> {
    const HAS_FOOTER: u8 = 0x10;
    let &[b'I', b'D', b'3', 2..=4, _, flags, a, b, c, d] = reader.peek(10)? else { return Ok(false) };
    let size = [a, b, c, d].iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
    reader.skip(10 + size + if flags & HAS_FOOTER == 0 { 0 } else { 10 })?;
    Ok(true)
}
