//! Rectangles onto as few sheets as can be found, each cropped to its contents.

use std::cmp::Reverse;

use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};
use rayon::prelude::*;

type Size = (u32, u32);
/// What to rank rectangles by, largest first, and where to put each.
type Strategy = (fn(Size) -> Size, Heuristic);

#[derive(Debug, Default)]
pub struct Sheet {
    pub width: u32,
    pub height: u32,
    /// Each rectangle's position in the input, and its top left corner.
    pub places: Vec<(usize, u32, u32)>,
}

/// No one strategy wins on every set of sprites, so each is tried.
const STRATEGIES: [Strategy; 4] = [
    (|(width, height)| (height, width), Heuristic::BottomLeftRule),
    (|(width, height)| (width, height), Heuristic::BottomLeftRule),
    (|(width, height)| (width.max(height), width.min(height)), Heuristic::BestShortSideFit),
    (|(width, height)| (width * height, height), Heuristic::BestAreaFit),
];

/// Every size must fit `side`.
pub fn pack(sizes: &[Size], side: u32) -> Vec<Sheet> {
    let attempt = |&(rank, heuristic): &Strategy| {
        let mut waiting: Vec<usize> = (0..sizes.len()).collect();
        waiting.sort_by_key(|&at| Reverse(rank(sizes[at])));
        let mut sheets = Vec::new();
        while !waiting.is_empty() {
            let sheet = fill(sizes, &mut waiting, (side, side), heuristic);
            assert!(!sheet.places.is_empty(), "sprites were checked to fit a page");
            sheets.push(sheet);
        }
        sheets
    };
    let attempts: Vec<Vec<Sheet>> = STRATEGIES.par_iter().map(attempt).collect();
    let cost = |sheets: &Vec<Sheet>| (sheets.len(), sheets.iter().map(Sheet::area).sum::<u64>());
    let mut sheets = attempts.into_iter().min_by_key(cost).unwrap_or_default();
    let last = sheets.pop().map(|last| tighten(last, sizes, side));
    sheets.into_iter().chain(last).collect()
}

/// Places what fits, and leaves the rest waiting.
fn fill(sizes: &[Size], waiting: &mut Vec<usize>, (width, height): Size, heuristic: Heuristic) -> Sheet {
    let (mut bin, mut sheet) = (MaxRectsBin::new(width as i32, height as i32), Sheet::default());
    let mut refused = None;
    waiting.retain(|&at| {
        let (width, height) = sizes[at];
        if refused.is_some_and(|(least_width, least_height)| width >= least_width && height >= least_height) {
            return true;
        }
        let Some(place) =
            bin.insert(&Dimension::with_id(at as isize, width as i32, height as i32, 0), heuristic)
        else {
            refused = Some((width, height));
            return true;
        };
        let (x, y) = (place.x() as u32, place.y() as u32);
        (sheet.width, sheet.height) = (sheet.width.max(x + width), sheet.height.max(y + height));
        sheet.places.push((at, x, y));
        false
    });
    sheet
}

/// The last sheet is seldom full. Packing it at other widths often crops it smaller, and squarer.
fn tighten(sheet: Sheet, sizes: &[Size], side: u32) -> Sheet {
    let mut members: Vec<usize> = sheet.places.iter().map(|&(at, ..)| at).collect();
    members.sort_by_key(|&at| Reverse((sizes[at].1, sizes[at].0)));
    let square = members.iter().map(|&at| sizes[at].0 * sizes[at].1).sum::<u32>().isqrt();
    let widest = members.iter().map(|&at| sizes[at].0).max().unwrap_or(1);
    let at_width = |percent: u32| {
        let (mut waiting, width) = (members.clone(), (square.max(widest) * percent / 100).min(side));
        let sheet = fill(sizes, &mut waiting, (width, side), Heuristic::BottomLeftRule);
        waiting.is_empty().then_some(sheet)
    };
    let attempts: Vec<Sheet> = [100, 105, 115, 130].into_par_iter().filter_map(at_width).collect();
    attempts.into_iter().chain([sheet]).min_by_key(Sheet::area).unwrap_or_default()
}

impl Sheet {
    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_that_tile_a_sheet_exactly_take_one() {
        let sheets = pack(&[(32, 32), (64, 32), (16, 32), (16, 16), (16, 16)], 64);
        assert_eq!(sheets.iter().map(|sheet| (sheet.width, sheet.height)).collect::<Vec<_>>(), [(64, 64)]);
    }

    #[test]
    fn one_wide_rectangle_does_not_leave_a_sheet_half_empty() {
        let sheets = pack(&[vec![(240, 70)], vec![(16, 16); 30]].concat(), 2048);
        assert_eq!((sheets[0].width, sheets[0].height), (240, 102));
    }

    #[test]
    fn what_does_not_fit_goes_on_a_cropped_sheet() {
        let sheets = pack(&[(64, 64), (10, 20)], 64);
        assert_eq!(
            sheets.iter().map(|sheet| (sheet.width, sheet.height)).collect::<Vec<_>>(),
            [(64, 64), (10, 20)]
        );
    }
}
