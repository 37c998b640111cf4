//! The palette chunks, old and new. `None` if one is cut short.

pub type Palette = [[u8; 4]; 256];

/// A palette may have more colours than an index can reach. They are passed over.
pub fn apply_new(mut chunk: &[u8], palette: &mut Palette) -> Option<()> {
    const HAS_NAME: u8 = 1;
    let mut number = || Some(u32::from_le_bytes(*chunk.split_off(..4)?.first_chunk()?) as usize);
    let [size, first, last, ..] = [number()?, number()?, number()?, number()?, number()?];
    palette.iter_mut().skip(size).for_each(|colour| *colour = [0; 4]);
    for index in first..=last.min(palette.len() - 1) {
        let &[flags, _, red, green, blue, alpha] = chunk.split_off(..6)? else { return None };
        palette[index] = [red, green, blue, alpha];
        if flags & HAS_NAME != 0 {
            let length = u16::from_le_bytes(*chunk.split_off(..2)?.first_chunk()?);
            chunk.split_off(..length.into())?;
        }
    }
    Some(())
}

/// The oldest files have six bits to a channel.
pub fn apply_old(mut chunk: &[u8], palette: &mut Palette, has_six_bits: bool) -> Option<()> {
    let widen = |value: u8| if has_six_bits { value << 2 | value >> 4 } else { value };
    let mut index = 0;
    for _ in 0..u16::from_le_bytes(*chunk.split_off(..2)?.first_chunk()?) {
        let &[skipped, count] = chunk.split_off(..2)? else { return None };
        index += usize::from(skipped);
        let count = if count == 0 { 256 } else { usize::from(count) };
        let colours = chunk.split_off(..count * 3)?.as_chunks().0;
        for (entry, &[red, green, blue]) in palette.iter_mut().skip(index).zip(colours) {
            *entry = [widen(red), widen(green), widen(blue), 255];
        }
        index += count;
    }
    Some(())
}
