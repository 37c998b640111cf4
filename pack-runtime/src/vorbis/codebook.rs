//! Checks a codebook before a codec allocates by its numbers.

use super::bits::{Bits, require, width};

const SYNC: u32 = 0x56_4342;
const MAX_CODE_LENGTH: u32 = 32;

pub(super) struct Codebook {
    pub dimensions: u32,
    pub entries: u32,
    pub has_vectors: bool,
}

/// `budget` is the number of table values that the remaining codebooks may have between them.
pub(super) fn read(bits: &mut Bits, budget: &mut u64) -> Option<Codebook> {
    require(bits.read(24)? == SYNC)?;
    let (dimensions, entries) = (bits.read(16)?, bits.read(24)?);
    require(dimensions > 0 && entries > 0)?;
    let values = u64::from(dimensions) * u64::from(entries);
    *budget = budget.checked_sub(values)?;
    check_code_lengths(bits, entries)?;

    let stored_values = match bits.read(4)? {
        0 => return Some(Codebook { dimensions, entries, has_vectors: false }),
        1 => lattice_side(entries, dimensions).into(),
        2 => values,
        _ => return None,
    };
    bits.skip(64)?;
    let value_bits = bits.read(4)? + 1;
    bits.skip(1 + stored_values * u64::from(value_bits))?;
    Some(Codebook { dimensions, entries, has_vectors: true })
}

/// The lengths must make a full Huffman tree, unless there is at most one code.
fn check_code_lengths(bits: &mut Bits, entries: u32) -> Option<()> {
    let (mut used, mut tree) = (0, 0_u64);
    let mut add = |count: u32, length: u32| {
        used += count;
        tree += u64::from(count) << MAX_CODE_LENGTH.checked_sub(length)?;
        Some(())
    };
    if bits.flag()? {
        let (mut length, mut left) = (bits.read(5)? + 1, entries);
        while left > 0 {
            let count = bits.read(width(left))?;
            left = left.checked_sub(count)?;
            add(count, length)?;
            length += 1;
        }
    } else {
        let sparse = bits.flag()?;
        for _ in 0..entries {
            if !sparse || bits.flag()? {
                add(1, bits.read(5)? + 1)?;
            }
        }
    }
    require(used <= 1 || tree == 1 << MAX_CODE_LENGTH)
}

/// The greatest number whose `dimensions`-th power is at most `entries`.
fn lattice_side(entries: u32, dimensions: u32) -> u32 {
    (1_u32..).take_while(|side| side.checked_pow(dimensions).is_some_and(|power| power <= entries)).count()
        as u32
}
