//! Walks a Vorbis setup header. The codecs keep its modes to themselves, and trust its numbers.

use super::bits::{Bits, require, width};
use super::codebook::{self, Codebook};

/// Many times what any encoder writes, and 16 MiB once a codec has expanded them.
const MAX_CODEBOOK_VALUES: u64 = 1 << 22;
const MAX_FLOOR_POINTS: usize = 65;

/// Whether each mode uses long blocks, or `None` if the header is not valid.
pub(super) fn long_modes(packet: &[u8], channels: u8) -> Option<Vec<bool>> {
    let bits = &mut Bits::new(packet.strip_prefix(b"\x05vorbis")?);
    let mut budget = MAX_CODEBOOK_VALUES;
    let books = list(bits, 8, |bits| codebook::read(bits, &mut budget))?;
    list(bits, 6, |bits| require(bits.read(16)? == 0))?;
    let floors = list(bits, 6, |bits| match bits.read(16)? {
        0 => floor_zero(bits, &books),
        1 => floor_one(bits, &books),
        _ => None,
    })?;
    let residues = list(bits, 6, |bits| residue(bits, &books))?;
    let mappings = list(bits, 6, |bits| mapping(bits, channels, floors.len(), residues.len()))?;
    let modes = list(bits, 6, |bits| {
        let is_long = bits.flag()?;
        require(bits.read(32)? == 0)?;
        bits.index(8, mappings.len()).map(|_| is_long)
    })?;
    bits.flag()?.then_some(modes)
}

/// A count less one, then that many items.
fn list<T>(bits: &mut Bits, count_bits: u32, mut item: impl FnMut(&mut Bits) -> Option<T>) -> Option<Vec<T>> {
    (0..=bits.read(count_bits)?).map(|_| item(bits)).collect()
}

fn book<'a>(bits: &mut Bits, books: &'a [Codebook]) -> Option<&'a Codebook> {
    books.get(bits.read(8)? as usize)
}

fn floor_zero(bits: &mut Bits, books: &[Codebook]) -> Option<()> {
    let (order, rate, bark_map_size, amplitude_bits) =
        (bits.read(8)?, bits.read(16)?, bits.read(16)?, bits.read(6)?);
    require(order >= 2 && rate > 0 && bark_map_size > 0 && (1..32).contains(&amplitude_bits))?;
    bits.skip(8)?;
    list(bits, 4, |bits| require(book(bits, books)?.has_vectors)).map(drop)
}

fn floor_one(bits: &mut Bits, books: &[Codebook]) -> Option<()> {
    let partitions = (0..bits.read(5)?).map(|_| bits.read(4)).collect::<Option<Vec<_>>>()?;
    let mut class_dimensions = Vec::new();
    for _ in 0..partitions.iter().max().map_or(0, |last| last + 1) {
        class_dimensions.push(bits.read(3)? + 1);
        let subclass_bits = bits.read(2)?;
        if subclass_bits > 0 {
            book(bits, books)?;
        }
        for _ in 0..1 << subclass_bits {
            bits.index(8, books.len() + 1)?;
        }
    }
    bits.skip(2)?;
    let range_bits = bits.read(4)?;
    let mut points = vec![0, 1 << range_bits];
    for class in partitions {
        for _ in 0..*class_dimensions.get(class as usize)? {
            let x = bits.read(range_bits)?;
            require(!points.contains(&x))?;
            points.push(x);
        }
    }
    require(points.len() <= MAX_FLOOR_POINTS)
}

fn residue(bits: &mut Bits, books: &[Codebook]) -> Option<()> {
    let (kind, begin, end) = (bits.read(16)?, bits.read(24)?, bits.read(24)?);
    bits.skip(24)?;
    let classes = bits.read(6)? + 1;
    let class_book = book(bits, books)?;
    require(kind <= 2 && begin <= end && classes.checked_pow(class_book.dimensions)? <= class_book.entries)?;
    let mut passes = 0;
    for _ in 0..classes {
        passes += bits.read(3)?.count_ones();
        if bits.flag()? {
            passes += bits.read(5)?.count_ones();
        }
    }
    (0..passes).try_for_each(|_| require(book(bits, books)?.has_vectors))
}

fn mapping(bits: &mut Bits, channels: u8, floors: usize, residues: usize) -> Option<()> {
    require(bits.read(16)? == 0)?;
    let submaps = if bits.flag()? { bits.read(4)? as usize + 1 } else { 1 };
    if bits.flag()? {
        let channel = |bits: &mut Bits| bits.index(width(u32::from(channels) - 1), channels.into());
        list(bits, 8, |bits| require(channel(bits)? != channel(bits)?))?;
    }
    require(bits.read(2)? == 0)?;
    if submaps > 1 {
        (0..channels).try_for_each(|_| bits.index(4, submaps).map(drop))?;
    }
    (0..submaps).try_for_each(|_| {
        bits.skip(8)?;
        bits.index(8, floors)?;
        bits.index(8, residues).map(drop)
    })
}
