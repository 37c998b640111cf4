//! Rectangles onto as few pages as can be found, each cropped to its contents.

use binpack2d::maxrects::Heuristic;
use rayon::prelude::*;

use super::bin::{Bin, Method, tallest_first};
use super::pool::Size;

/// No one search wins on every set of sprites, so each is tried.
const SEARCHES: [Method; 4] = [
    Method::Search(tallest_first, Heuristic::BottomLeftRule),
    Method::Search(|(width, height)| (width, height), Heuristic::BottomLeftRule),
    Method::Search(|(width, height)| (width.max(height), width.min(height)), Heuristic::BestShortSideFit),
    Method::Search(|(width, height)| (width * height, height), Heuristic::BestAreaFit),
];

/// Rows stand if they fill the pages this well, or if there are too many rectangles to search for better.
const GOOD_PERCENT: u64 = 98;
const MOST_SEARCHED: usize = 4096;

/// Every size must fit `side`.
pub fn pack(sizes: &[Size], side: u32) -> Vec<Bin> {
    let rows = tighten_last(fill_pages(sizes, side, Method::Rows), sizes, side, Method::Rows);
    if sizes.len() > MOST_SEARCHED || area(sizes.iter().copied()) * 100 >= cost(&rows).1 * GOOD_PERCENT {
        return rows;
    }
    let attempts: Vec<Vec<Bin>> =
        SEARCHES.par_iter().map(|&method| fill_pages(sizes, side, method)).collect();
    let best = attempts.into_iter().min_by_key(|bins| cost(bins)).unwrap_or_default();
    std::cmp::min_by_key(tighten_last(best, sizes, side, SEARCHES[0]), rows, |bins| cost(bins))
}

fn cost(bins: &[Bin]) -> (usize, u64) {
    (bins.len(), bins.iter().map(Bin::area).sum())
}

fn area(sizes: impl Iterator<Item = Size>) -> u64 {
    sizes.map(|(width, height)| u64::from(width) * u64::from(height)).sum()
}

fn fill_pages(sizes: &[Size], side: u32, method: Method) -> Vec<Bin> {
    let (mut pool, mut bins) = (method.pool(sizes, (0..sizes.len()).collect()), Vec::new());
    while !pool.is_empty() {
        let mut page = method.begin((side, side));
        page.fill(&mut pool);
        assert!(!page.bin.places.is_empty(), "sprites were checked to fit a page");
        bins.push(page.bin);
    }
    bins
}

/// The last page is seldom full. Packing it at other widths often crops it smaller, and squarer.
fn tighten_last(mut bins: Vec<Bin>, sizes: &[Size], side: u32, method: Method) -> Vec<Bin> {
    let Some(last) = bins.pop() else { return bins };
    let members: Vec<usize> = last.places.iter().map(|&(at, ..)| at).collect();
    let square = area(members.iter().map(|&at| sizes[at])).isqrt() as u32;
    let widest = members.iter().map(|&at| sizes[at].0).max().unwrap_or(1);
    let at_width = |percent: u32| {
        let mut pool = method.pool(sizes, members.clone());
        let mut page = method.begin(((square.max(widest) * percent / 100).min(side), side));
        page.fill(&mut pool);
        pool.is_empty().then_some(page.bin)
    };
    let attempts: Vec<Bin> = [100, 105, 115, 130].into_par_iter().filter_map(at_width).collect();
    bins.extend(attempts.into_iter().chain([last]).min_by_key(Bin::area));
    bins
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_that_tile_a_page_exactly_take_one() {
        let bins = pack(&[(32, 32), (64, 32), (16, 32), (16, 16), (16, 16)], 64);
        assert_eq!(bins.iter().map(|bin| (bin.width, bin.height)).collect::<Vec<_>>(), [(64, 64)]);
    }

    #[test]
    fn one_wide_rectangle_does_not_leave_a_page_half_empty() {
        let bins = pack(&[vec![(240, 70)], vec![(16, 16); 30]].concat(), 2048);
        assert_eq!((bins[0].width, bins[0].height), (240, 102));
    }

    #[test]
    fn what_does_not_fit_goes_on_a_cropped_page() {
        let bins = pack(&[(64, 64), (10, 20)], 64);
        assert_eq!(bins.iter().map(|bin| (bin.width, bin.height)).collect::<Vec<_>>(), [(64, 64), (10, 20)]);
    }

    #[test]
    fn very_many_small_rectangles_fill_their_pages_and_never_overlap() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, side) in [(5000, 8192), (20_000, 1024)] {
            let sizes: Vec<Size> = (0..count).map(|_| (random.u32(6..=34), random.u32(6..=34))).collect();
            let bins = pack(&sizes, side);
            assert!(area(sizes.iter().copied()) * 100 >= cost(&bins).1 * 97);
            assert_eq!(bins.iter().map(|bin| bin.places.len()).sum::<usize>(), count);
            for bin in bins {
                let mut is_taken = vec![false; bin.area() as usize];
                for (at, x, y) in bin.places {
                    for row in y..y + sizes[at].1 {
                        let run = &mut is_taken[(row * bin.width + x) as usize..][..sizes[at].0 as usize];
                        assert!(!run.contains(&true) && x + sizes[at].0 <= side && row < side);
                        run.fill(true);
                    }
                }
            }
        }
    }
}
