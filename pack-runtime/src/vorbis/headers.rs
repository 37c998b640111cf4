use super::bits::{Bits, require, width};
use super::setup;

/// A stream's identification and setup headers, checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headers {
    pub identification: Vec<u8>,
    pub setup: Vec<u8>,
    pub channels: u8,
    pub sample_rate: u32,
    short_block: u32,
    long_block: u32,
    long_modes: Vec<bool>,
}

/// The window of one audio packet.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub size: u32,
    pub is_long: bool,
}

impl Block {
    /// The frames that this block completes: those from the middle of the last to its own middle.
    pub fn frames_after(self, previous: Option<Self>) -> u64 {
        previous.map_or(0, |previous| u64::from(previous.size + self.size) / 4)
    }
}

impl Headers {
    pub const IDENTIFICATION_LEN: usize = 30;

    pub fn parse(identification: &[u8], setup: &[u8]) -> Option<Self> {
        let mut bits = Bits::new(identification.strip_prefix(b"\x01vorbis")?);
        let (version, channels, sample_rate) = (bits.read(32)?, bits.read(8)? as u8, bits.read(32)?);
        bits.skip(96)?;
        let (short_block, long_block) = (1 << bits.read(4)?, 1 << bits.read(4)?);
        require(version == 0 && channels > 0 && sample_rate > 0 && bits.flag()?)?;
        require(64 <= short_block && short_block <= long_block && long_block <= 8192)?;
        let long_modes = setup::long_modes(setup, channels)?;
        let (identification, setup) = (identification.to_vec(), setup.to_vec());
        Some(Self { identification, setup, channels, sample_rate, short_block, long_block, long_modes })
    }

    /// `None` unless this is an audio packet in one of the stream's modes.
    pub fn block(&self, packet: &[u8]) -> Option<Block> {
        let mut bits = Bits::new(packet);
        require(!bits.flag()?)?;
        let is_long = *self.long_modes.get(bits.read(self.mode_bits())? as usize)?;
        if is_long {
            bits.skip(2)?;
        }
        Some(Block { size: if is_long { self.long_block } else { self.short_block }, is_long })
    }

    /// Makes a long packet's claims about its neighbours true. libvorbis goes by the neighbours
    /// themselves and lewton by these flags, so where an encoder got them wrong the two would differ.
    pub fn set_neighbours(&self, long_packet: &mut [u8], previous: Option<Block>, next: Option<Block>) {
        for (bit, neighbour) in [(1 + self.mode_bits(), previous), (2 + self.mode_bits(), next)] {
            if let (Some(neighbour), Some(byte)) = (neighbour, long_packet.get_mut(bit as usize / 8)) {
                *byte = *byte & !(1 << (bit % 8)) | u8::from(neighbour.is_long) << (bit % 8);
            }
        }
    }

    /// The frames past a packet's middle that no later window overlaps.
    pub(super) fn frames_past_middle(&self, packet: &[u8]) -> usize {
        let mut bits = Bits::new(packet);
        let next_is_short =
            bits.skip((2 + self.mode_bits()).into()).and_then(|()| bits.flag()) == Some(false);
        let is_long = self.block(packet).is_some_and(|block| block.is_long);
        if is_long && next_is_short { (self.long_block - self.short_block) as usize / 4 } else { 0 }
    }

    fn mode_bits(&self) -> u32 {
        width(self.long_modes.len() as u32 - 1)
    }
}
