//! Loop points, and FLAC's speakers, from Vorbis comments.

use std::ops::Range;

use crate::config::SoundSettings;
use crate::diagnostic::Diagnostic;

const NAMES: [&str; 4] = ["LOOPSTART", "LOOPLENGTH", "LOOPEND", "WAVEFORMATEXTENSIBLECHANNELMASK"];

/// Every value given for each of [`NAMES`].
#[derive(Default)]
pub struct Tags([Vec<String>; NAMES.len()]);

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

    /// Zero if it isn't stated.
    #[cfg(feature = "flac")]
    pub fn speaker_mask(&self) -> u32 {
        let digits = self.0[3].first().and_then(|text| text.get(2..));
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(0)
    }

    /// Tags that a rule overrides needn't make sense.
    pub fn range(
        &self,
        frames: u64,
        sample_rate: u32,
        settings: &SoundSettings,
    ) -> Result<Option<Range<u64>>, Diagnostic> {
        if settings.looping.is_some() {
            return Ok(None);
        }
        let [start, length, end] = [0, 1, 2].map(|tag| self.frame(tag, sample_rate));
        let (start, length, end) = (start?, length?, end?);
        let start = match (start, length, end) {
            (Some(start), ..) => start,
            (None, _, Some(_)) => 0,
            (None, Some(_), None) => return Err(nonsense("there is a loop length, but no LOOPSTART")),
            (None, None, None) => return Ok(None),
        };
        // Times are usually rounded to the millisecond.
        let has_times = self.0.iter().flatten().any(|value| value.contains(':'));
        let rounding = if has_times { u64::from(sample_rate.div_ceil(1000)) } else { 0 };
        let end = match (length.map(|length| start.saturating_add(length)), end) {
            (Some(by_length), Some(end)) if by_length.abs_diff(end) > rounding => {
                return Err(nonsense(&format!(
                    "LOOPLENGTH ends the loop at {by_length}, but LOOPEND at {end}"
                )));
            }
            (by_length, end) => end.or(by_length).unwrap_or(frames),
        };
        let outside =
            || nonsense(&format!("it would loop from frame {start} to {end}, in a sound of {frames}"));
        fitted(&(start..end), frames, rounding.max(1)).map(Some).ok_or_else(outside)
    }

    fn frame(&self, tag: usize, sample_rate: u32) -> Result<Option<u64>, Diagnostic> {
        let (name, mut found) = (NAMES[tag], None);
        for value in &self.0[tag] {
            let frame = if value.contains(':') { frame_at(value, sample_rate) } else { value.parse().ok() };
            let frame = frame
                .ok_or_else(|| nonsense(&format!("{name} is {value:?}, not a number of frames or a time")))?;
            if found.replace(frame).is_some_and(|earlier| earlier != frame) {
                return Err(nonsense(&format!("{name} is given twice, with different values")));
            }
        }
        Ok(found)
    }
}

/// Reads `[hours:]minutes:seconds[.fraction]`, where an empty part is zero, and rounds down as players do.
fn frame_at(time: &str, sample_rate: u32) -> Option<u64> {
    let (whole, fraction) = time.split_once('.').unwrap_or((time, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if whole.split(':').count() > 3 || !whole.split(':').chain([fraction]).all(is_digits) {
        return None;
    }
    let mut seconds = 0_u64;
    for part in whole.split(':') {
        seconds =
            seconds.checked_mul(60)?.checked_add(if part.is_empty() { 0 } else { part.parse().ok()? })?;
    }
    // Long multiplication is exact, where a float could land a frame short.
    let rate = u64::from(sample_rate);
    let rest = fraction.bytes().rev().fold(0, |carry, digit| (u64::from(digit - b'0') * rate + carry) / 10);
    seconds.checked_mul(rate)?.checked_add(rest)
}

/// `None` unless the loop lies within the sound. Its end may be `forgiven` frames late, since some editors
/// count the last frame twice.
pub fn fitted(range: &Range<u64>, frames: u64, forgiven: u64) -> Option<Range<u64>> {
    let clamped = range.start..range.end.min(frames);
    (!clamped.is_empty() && range.end - clamped.end <= forgiven).then_some(clamped)
}

fn nonsense(how: &str) -> Diagnostic {
    Diagnostic::error(format!("its loop points make no sense: {how}")).with_help(
        "set LOOPSTART, and LOOPLENGTH or LOOPEND, within the sound, as whole frames or as times like 1:02.5, \
         or remove them",
    )
}
