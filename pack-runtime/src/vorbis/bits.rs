/// Reads a Vorbis packet's fields, least significant bit first.
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// Up to 32 bits.
    pub fn read(&mut self, count: u32) -> Option<u32> {
        let start = self.position;
        self.skip(count.into())?;
        let bytes = self.bytes.get((start / 8) as usize..self.position.div_ceil(8) as usize)?;
        let word = bytes.iter().rev().fold(0_u64, |word, &byte| word << 8 | u64::from(byte));
        Some(((word >> (start % 8)) & ((1 << count) - 1)) as u32)
    }

    /// A field that indexes a list of `len` items.
    pub fn index(&mut self, count: u32, len: usize) -> Option<usize> {
        self.read(count).map(|index| index as usize).filter(|&index| index < len)
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.read(1).map(|bit| bit == 1)
    }

    pub fn skip(&mut self, count: u64) -> Option<()> {
        self.position += count;
        require(self.position <= self.bytes.len() as u64 * 8)
    }
}

/// The number of bits that `value` needs.
pub(super) fn width(value: u32) -> u32 {
    u32::BITS - value.leading_zeros()
}

pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
