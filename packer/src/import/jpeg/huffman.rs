//! Counts the blocks in Huffman-coded scans, since the decoder makes up any that a progressive scan lacks.
//! Only the lengths of codes matter here, so no coefficient is worked out.

use zerocopy::FromZeros;

use super::bits::{Bits, Table};
use super::frame::{Member, Scan, halves};
use super::segments::{HUFFMAN_TABLES, Jpeg, find_marker, scan_cut_short};
use crate::diagnostic::{Diagnostic, RESTORE, damaged, truncated};

/// Indexed by the byte that names each in the file: DC tables from 0, and AC tables from 16.
type Tables<'a> = [Option<Table<'a>>; 32];

pub fn check_scans(jpeg: &Jpeg, warnings: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let mut tables: Tables = [None; 32];
    // For each block of each component, a bit for each coefficient that is no longer zero.
    let mut nonzero = vec![Vec::new(); jpeg.frame.components.len()];
    let mut has_surplus = false;
    for (index, segment) in jpeg.segments.iter().enumerate() {
        if segment.marker == HUFFMAN_TABLES {
            read_tables(segment.body, &mut tables).ok_or_else(|| damaged("a Huffman table is not valid"))?;
        }
        let Some(scan) = &segment.scan else { continue };
        let nonzero = &mut nonzero[scan.members[0].component];
        if !scan.band.contains(&0) && nonzero.is_empty() {
            *nonzero = u64::new_vec_zeroed(scan.units)
                .map_err(|_| Diagnostic::io("hold its pixels", &std::io::ErrorKind::OutOfMemory.into()))?;
        }
        let is_open_ended = !jpeg.has_end_marker && index + 1 == jpeg.segments.len();
        let mut rest = segment.coded;
        for first in (0..scan.units).step_by(scan.units_per_interval) {
            let end = scan.units.min(first + scan.units_per_interval);
            let len = find_marker(rest).unwrap_or(rest.len());
            let mut walk = Walk { bits: Bits::new(&rest[..len]), scan, tables: &tables };
            rest = rest.get(len + 2..).unwrap_or_default();
            let walked = match nonzero.get_mut(first..end) {
                Some(blocks) if !scan.band.contains(&0) => walk.ac_blocks(blocks),
                _ => (first..end).try_for_each(|_| walk.unit()),
            };
            if is_open_ended && end == scan.units {
                walked.filter(|()| walk.bits.ends_as_encoded()).ok_or_else(|| truncated("its pixel data"))?;
            } else {
                walked.ok_or_else(scan_cut_short)?;
                has_surplus |= walk.bits.unread_bytes().iter().any(|byte| !matches!(byte, 0 | 0xff));
            }
        }
    }
    if has_surplus {
        let warning =
            Diagnostic::warning("a scan holds more data than its pixels need, so it may be damaged");
        warnings.push(warning.with_help(format!("if it looks wrong, {RESTORE}")));
    }
    Ok(())
}

fn read_tables<'a>(mut body: &'a [u8], tables: &mut Tables<'a>) -> Option<()> {
    while let Some(([name, counts @ ..], rest)) = body.split_first_chunk::<17>() {
        let symbols;
        (symbols, body) = rest.split_at_checked(counts.iter().copied().map(usize::from).sum())?;
        *tables.get_mut(usize::from(*name))? = Some(Table { counts, symbols });
    }
    Some(())
}

/// Passes over one restart interval. Each step is `None` if the data runs out or makes no sense.
struct Walk<'a> {
    bits: Bits<'a>,
    scan: &'a Scan,
    tables: &'a Tables<'a>,
}

/// What an AC code means.
enum Code {
    /// Passes this many zeros and lands on a coefficient of this many bits, which may be none.
    Run { zeros: usize, size: usize },
    /// The band has nothing more that is new, in this block and this many after it.
    End { more_blocks: usize },
}

impl Walk<'_> {
    /// One unit of a sequential scan, or of a progressive scan of DC coefficients.
    fn unit(&mut self) -> Option<()> {
        let scan = self.scan;
        for member in &scan.members {
            for _ in 0..member.blocks_per_unit {
                let size =
                    if scan.is_refinement { 1 } else { self.bits.symbol(self.tables[member.dc_table]?)? };
                self.bits.skip(size.into())?;
                if self.first_pass(member, &mut 0)? > 0 {
                    return None;
                }
            }
        }
        Some(())
    }

    /// The blocks of a progressive scan of AC coefficients.
    fn ac_blocks(&mut self, blocks: &mut [u64]) -> Option<()> {
        let (scan, mut ended_blocks) = (self.scan, 0);
        for nonzero in blocks {
            if ended_blocks > 0 {
                ended_blocks -= 1;
                self.corrections(*nonzero, *scan.band.start())?;
            } else if scan.is_refinement {
                ended_blocks = self.refinement(&scan.members[0], nonzero)?;
            } else {
                ended_blocks = self.first_pass(&scan.members[0], nonzero)?;
            }
        }
        (ended_blocks == 0).then_some(())
    }

    fn code(&mut self, member: &Member) -> Option<Code> {
        Some(match halves(self.bits.symbol(self.tables[16 + member.ac_table]?)?) {
            (power @ ..15, 0) => Code::End { more_blocks: (1 << power) - 1 + self.bits.take(power)? },
            (zeros, size) => Code::Run { zeros, size },
        })
    }

    /// One block's AC coefficients. Gives the number of later blocks that have ended with it.
    fn first_pass(&mut self, member: &Member, nonzero: &mut u64) -> Option<usize> {
        let (mut at, last) = (1.max(*self.scan.band.start()), *self.scan.band.end());
        while at <= last {
            match self.code(member)? {
                Code::End { more_blocks } => return Some(more_blocks),
                Code::Run { zeros, size } => {
                    at = Some(at + zeros).filter(|&at| at <= last)?;
                    self.bits.take(size)?;
                    *nonzero |= u64::from(size > 0) << at;
                    at += 1;
                }
            }
        }
        Some(0)
    }

    /// As `first_pass`, but a run counts only the coefficients that are still zero. The others take a bit each.
    fn refinement(&mut self, member: &Member, nonzero: &mut u64) -> Option<usize> {
        let (mut at, last) = (*self.scan.band.start(), *self.scan.band.end());
        while at <= last {
            match self.code(member)? {
                Code::End { more_blocks } => return self.corrections(*nonzero, at).map(|()| more_blocks),
                Code::Run { size: 2.., .. } => return None,
                Code::Run { zeros, size } => {
                    let landing = (at..=last).filter(|at| *nonzero >> at & 1 == 0).nth(zeros)?;
                    self.bits.skip(size + landing - at - zeros)?;
                    *nonzero |= (size as u64) << landing;
                    at = landing + 1;
                }
            }
        }
        Some(0)
    }

    /// A refinement has a bit for each coefficient that is not zero, even after a block's last code.
    fn corrections(&mut self, nonzero: u64, from: usize) -> Option<()> {
        let rest_of_band = (u64::MAX << from) & (u64::MAX >> (63 - self.scan.band.end()));
        let count = if self.scan.is_refinement { (nonzero & rest_of_band).count_ones() } else { 0 };
        self.bits.skip(count as usize)
    }
}
