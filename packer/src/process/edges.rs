//! Two ways to keep filtering from drawing a dark fringe round a sprite.

pub fn premultiply(rgba: &mut [u8]) {
    for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        *colour = colour.map(|value| ((u16::from(value) * u16::from(*alpha) + 127) / 255) as u8);
    }
}

/// Gives colours that [`premultiply`] turns back into exactly these.
pub fn unpremultiply(rgba: &mut [u8]) {
    for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        let alpha = u16::from(*alpha).max(1);
        *colour = colour.map(|value| ((u16::from(value) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    Missing,
    Queued,
    Known,
}

/// Gives each fully transparent pixel the mean colour of its neighbours nearer to the visible ones, ring
/// by ring until the whole picture is covered, so that every mip level is clean too.
pub fn bleed(rgba: &mut [u8], width: usize) {
    let pixels = rgba.as_chunks_mut::<4>().0;
    let height = pixels.len() / width;
    let around = |at: usize| {
        let span = |middle: usize, len: usize| middle.saturating_sub(1)..(middle + 2).min(len);
        span(at / width, height).flat_map(move |y| span(at % width, width).map(move |x| y * width + x))
    };
    let mut states: Vec<_> =
        pixels.iter().map(|pixel| if pixel[3] == 0 { Colour::Missing } else { Colour::Known }).collect();
    let borders_known =
        |&at: &usize| states[at] == Colour::Missing && around(at).any(|near| states[near] == Colour::Known);
    let mut ring: Vec<u32> = (0..pixels.len()).filter(borders_known).map(|at| at as u32).collect();
    ring.iter().for_each(|&at| states[at as usize] = Colour::Queued);
    while !ring.is_empty() {
        let mut next_ring = Vec::new();
        for at in ring.iter().map(|&at| at as usize) {
            let (mut sums, mut count) = ([0_u32; 3], 0);
            for near in around(at) {
                if states[near] == Colour::Known {
                    sums = std::array::from_fn(|channel| sums[channel] + u32::from(pixels[near][channel]));
                    count += 1;
                } else if states[near] == Colour::Missing {
                    states[near] = Colour::Queued;
                    next_ring.push(near as u32);
                }
            }
            pixels[at][..3].copy_from_slice(&sums.map(|sum| ((sum + count / 2) / count) as u8));
        }
        ring.iter().for_each(|&at| states[at as usize] = Colour::Known);
        ring = next_ring;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn premultiplying_rounds_to_nearest() {
        let mut rgba = [255, 100, 1, 128, 9, 9, 9, 0, 1, 2, 3, 255];
        premultiply(&mut rgba);
        assert_eq!(rgba, [128, 50, 1, 128, 0, 0, 0, 0, 1, 2, 3, 255]);
    }

    #[test]
    fn premultiplying_undoes_unpremultiplying_for_every_colour() {
        let all: Vec<u8> =
            (0..=255).flat_map(|alpha| (0..=alpha).flat_map(move |it| [it, it, it, alpha])).collect();
        let mut rgba = all.clone();
        unpremultiply(&mut rgba);
        premultiply(&mut rgba);
        assert_eq!(rgba, all);
    }

    #[test]
    fn bleeding_reaches_every_transparent_pixel_and_no_other() {
        let (red, blue, clear) = ([200, 0, 0, 255], [0, 0, 100, 1], [7, 7, 7, 0]);
        let mut row = [clear, clear, red, clear, blue].concat();
        bleed(&mut row, 5);
        assert_eq!(row, [[200, 0, 0, 0], [200, 0, 0, 0], red, [100, 0, 50, 0], blue].concat());
    }

    #[test]
    fn a_wholly_transparent_picture_is_left_alone() {
        let mut rgba = [1, 2, 3, 0, 4, 5, 6, 0];
        bleed(&mut rgba, 1);
        assert_eq!(rgba, [1, 2, 3, 0, 4, 5, 6, 0]);
    }
}
