//! Reads bits and Huffman codes from one restart interval. Every read is `None` once the data runs out.

/// For each length from 1 to 16 bits, how many codes there are, and then their symbols in order.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub counts: &'a [u8; 16],
    pub symbols: &'a [u8],
}

pub struct Bits<'a> {
    rest: &'a [u8],
    /// Its lowest `count` bits are unread.
    held: u64,
    count: usize,
}

impl<'a> Bits<'a> {
    pub fn new(coded: &'a [u8]) -> Self {
        Self { rest: coded, held: 0, count: 0 }
    }

    fn load_byte(&mut self) -> Option<()> {
        let byte = *self.rest.split_off_first()?;
        // A data byte of 0xff is followed by a zero. Without one, it pads the marker that comes next.
        if byte == 0xff {
            while *self.rest.split_off_first()? == 0xff {}
        }
        self.held = self.held << 8 | u64::from(byte);
        self.count += 8;
        Some(())
    }

    /// Up to 16 bits.
    pub fn take(&mut self, count: usize) -> Option<usize> {
        while self.count < count {
            self.load_byte()?;
        }
        self.count -= count;
        Some((self.held >> self.count) as usize & ((1 << count) - 1))
    }

    pub fn skip(&mut self, count: usize) -> Option<()> {
        (0..count).step_by(16).try_for_each(|done| self.take((count - done).min(16)).map(drop))
    }

    pub fn symbol(&mut self, table: Table) -> Option<u8> {
        // Codes count upward, so `rank` is the place of the bits so far among the codes of their length.
        let (mut rank, mut shorter) = (0, 0);
        for count in table.counts.map(usize::from) {
            rank = rank << 1 | self.take(1)?;
            if rank < count {
                return table.symbols.get(shorter + rank).copied();
            }
            rank -= count;
            shorter += count;
        }
        None
    }

    pub fn unread_bytes(&self) -> &'a [u8] {
        self.rest
    }

    /// Encoders fill out the last byte with ones. A run of zeros, as a crash leaves, decodes but ends otherwise.
    pub fn ends_as_encoded(&self) -> bool {
        let is_filled_with_ones = self.held.trailing_ones() as usize >= self.count;
        let is_amid_zeros = self.held as u8 == 0 && self.rest.first() == Some(&0);
        is_filled_with_ones && !is_amid_zeros
    }
}
