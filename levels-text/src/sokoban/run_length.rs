//! Run-length coding: `3#` is `###`, and `2(#-)` is `#-#-`.

use super::line::cell;
use crate::Diagnostic;
use crate::limits::MAX_SIDE;
use crate::text::is_invisible;

/// The most that one line may expand to: a whole grid of the largest size, with a `|` after each row.
const MAX_LINE: usize = MAX_SIDE * (MAX_SIDE + 1);

/// Gives cells, and a `|` between rows. The line must have no intruder.
pub(super) fn expand(line: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut cells = Vec::with_capacity(line.len());
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    let unbalanced =
        || Diagnostic::error("the brackets in this row do not match").help("close each `(` with a `)`");
    for c in line.chars().filter(|&c| !is_invisible(c)) {
        let (start, times) = match c {
            '0'..='9' => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(c as usize - '0' as usize));
                continue;
            }
            '(' if groups.len() == MAX_SIDE => {
                let message = format!("brackets are nested deeper than the limit of {MAX_SIDE}");
                return Err(Diagnostic::error(message).help("write the row with fewer"));
            }
            '(' => {
                groups.push((cells.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' => groups.pop().filter(|_| count.is_none()).ok_or_else(unbalanced)?,
            _ => {
                cells.push(cell(c).unwrap_or(b'|'));
                (cells.len() - 1, count.take().unwrap_or(1))
            }
        };
        let run = start..cells.len();
        if times == 0 || run.is_empty() {
            return Err(Diagnostic::error("this row has a run of no length").help("remove it"));
        }
        if run.len().saturating_mul(times).saturating_add(start) > MAX_LINE {
            return Err(too_large());
        }
        (1..times).for_each(|_| cells.extend_from_within(run.clone()));
    }
    if groups.is_empty() { Ok(cells) } else { Err(unbalanced()) }
}

pub(super) fn too_large() -> Diagnostic {
    Diagnostic::error(format!("this grid is larger than the limit of {MAX_SIDE} cells a side"))
        .help("check its run lengths, or split it")
}
