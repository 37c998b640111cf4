//! Loop points from Vorbis comments.

use std::ops::Range;

use crate::diagnostic::Diagnostic;

const NAMES: [&str; 3] = ["LOOPSTART", "LOOPLENGTH", "LOOPEND"];

/// Every value given for each of [`NAMES`].
#[derive(Default)]
pub struct Tags([Vec<String>; 3]);

impl Tags {
    /// Comments needn't be UTF-8 or well formed, since only these few are read.
    pub fn read(mut rest: &[u8]) -> Self {
        fn counted<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
            let len = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
            rest.split_off(..len as usize)
        }
        let mut tags = Self::default();
        let count = counted(&mut rest).and_then(|_vendor| rest.split_off(..4)?.first_chunk().copied());
        for comment in (0..count.map_or(0, u32::from_le_bytes)).map_while(|_| counted(&mut rest)) {
            let Some(equals) = comment.iter().position(|&byte| byte == b'=') else { continue };
            let name = String::from_utf8_lossy(&comment[..equals]).replace('_', "");
            if let Some(tag) = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) {
                let value = String::from_utf8_lossy(&comment[equals + 1..]);
                tags.0[tag].push(value.trim_matches(|c: char| c.is_whitespace() || c == '\0').to_owned());
            }
        }
        tags
    }

    pub fn range(&self, frames: u64) -> Result<Option<Range<u64>>, Diagnostic> {
        let (start, length, end) = (self.number(0)?, self.number(1)?, self.number(2)?);
        let Some(start) = start else {
            return if length.or(end).is_some() {
                Err(nonsense("there is a loop length or end, but no LOOPSTART"))
            } else {
                Ok(None)
            };
        };
        let end = match (length.map(|length| start.saturating_add(length)), end) {
            (Some(by_length), Some(end)) if by_length != end => {
                return Err(nonsense(&format!(
                    "LOOPLENGTH ends the loop at {by_length}, but LOOPEND at {end}"
                )));
            }
            (by_length, end) => by_length.or(end).unwrap_or(frames),
        };
        checked(start..end, frames).map(Some)
    }

    fn number(&self, tag: usize) -> Result<Option<u64>, Diagnostic> {
        let (name, mut found) = (NAMES[tag], None);
        for value in &self.0[tag] {
            let number = value
                .parse()
                .map_err(|_| nonsense(&format!("{name} is {value:?}, not a number of frames")))?;
            if found.replace(number).is_some_and(|earlier| earlier != number) {
                return Err(nonsense(&format!("{name} is given twice, with different values")));
            }
        }
        Ok(found)
    }
}

/// Editors that count the last frame twice end a loop one past the sound, which is forgiven.
pub fn checked(range: Range<u64>, frames: u64) -> Result<Range<u64>, Diagnostic> {
    let clamped = range.start..range.end.min(frames);
    if clamped.is_empty() || range.end > frames + 1 {
        return Err(nonsense(&format!(
            "it would loop from frame {} to {}, in a sound of {frames}",
            range.start, range.end
        )));
    }
    Ok(clamped)
}

fn nonsense(how: &str) -> Diagnostic {
    Diagnostic::error(format!("its loop points make no sense: {how}")).with_help(
        "set LOOPSTART, and LOOPLENGTH or LOOPEND, in whole frames within the sound, or remove them",
    )
}
