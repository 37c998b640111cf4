//! Copies payloads from the old pack inside the system, which shares the blocks where the file system can.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use pack_runtime::format::ALIGNMENT;

use super::sink::BUFFER;
use super::writeback::Writeback;
use crate::workers::stopped;

/// Only whole blocks can be shared. This is a multiple of each usual size.
const BLOCK: u64 = 64 << 10;
/// Between pieces, the disk is set to work and Ctrl-C is heeded.
const PIECE: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub from: u64,
    pub to: u64,
    pub size: u64,
}

/// Nothing else may use either file meanwhile.
pub fn copy(
    runs: Vec<Run>,
    [mut old, mut new]: [&File; 2],
    writeback: &Writeback,
    should_stop: &dyn Fn() -> bool,
) -> io::Result<()> {
    for Run { from, to, size } in joined(runs).into_iter().flat_map(pieces) {
        if should_stop() {
            return Err(stopped());
        }
        old.seek(SeekFrom::Start(from))?;
        new.seek(SeekFrom::Start(to))?;
        if io::copy(&mut BufReader::with_capacity(BUFFER, old.take(size)), &mut new)? < size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        writeback.note(size);
    }
    Ok(())
}

/// Payloads that are neighbours in both packs go as one, with the padding between them.
fn joined(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_unstable_by_key(|run| run.to);
    runs.dedup_by(|next, run| {
        let padded = run.size.next_multiple_of(ALIGNMENT);
        let follows = (next.from, next.to) == (run.from + padded, run.to + padded);
        if follows {
            run.size = padded + next.size;
        }
        follows
    });
    runs
}

/// Between the first and the last, each is whole blocks of the new pack.
fn pieces(mut rest: Run) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let size = match rest.to % BLOCK {
            0 if rest.size >= BLOCK => (rest.size - rest.size % BLOCK).min(PIECE),
            begun => rest.size.min(BLOCK - begun),
        };
        let piece = Run { size, ..rest };
        rest = Run { from: rest.from + size, to: rest.to + size, size: rest.size - size };
        (size > 0).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(from: u64, to: u64, size: u64) -> Run {
        Run { from, to, size }
    }

    #[test]
    fn only_neighbours_in_both_packs_are_joined() {
        let [a, b, c] = [1, 2, 3].map(|n| n * ALIGNMENT);
        assert_eq!(joined(vec![run(b, a, 3), run(a, 0, 5), run(c, c, 1)]), [run(a, 0, a + 3), run(c, c, 1)]);
    }

    #[test]
    fn a_long_run_is_cut_at_blocks() {
        let sizes: Vec<u64> = pieces(run(16, BLOCK - 16, 16 + PIECE + BLOCK + 7)).map(|it| it.size).collect();
        assert_eq!(sizes, [16, PIECE, BLOCK, 7]);
    }
}
