//! Rectangles onto as few pages as can be found, each cropped to its contents.

use binpack2d::maxrects::Heuristic;
use rayon::prelude::*;

use super::bin::{Bin, Method, tallest_first};
use super::pages::{area, fill_pages};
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

pub struct Layout {
    pub bins: Vec<Bin>,
    /// Each rectangle's page and corner. One that several groups share may be on several pages.
    places: Vec<Vec<(usize, u32, u32)>>,
}

/// Keeps each group of rectangles on one page if it fits there. Every size must fit `side`.
pub fn pack(sizes: &[Size], groups: &[Vec<usize>], side: u32) -> Layout {
    let attempt = |method, tighten_with| {
        let mut bins = fill_pages(sizes, &[], side, method);
        if bins.len() > 1 && groups.iter().any(|group| group.len() > 1) {
            bins = fill_pages(sizes, groups, side, method);
        }
        Layout::new(tighten_last(bins, sizes, side, tighten_with), sizes.len())
    };
    let cost = |layout: &Layout| {
        let parted = groups.iter().filter(|group| layout.home(group).is_none()).count();
        (parted, layout.bins.len(), layout.bins.iter().map(Bin::area).sum::<u64>())
    };
    let rows = attempt(Method::Rows, Method::Rows);
    let (parted, _, taken) = cost(&rows);
    if sizes.len() > MOST_SEARCHED || parted == 0 && area(sizes.iter().copied()) * 100 >= taken * GOOD_PERCENT
    {
        return rows;
    }
    let attempts: Vec<Layout> = SEARCHES.par_iter().map(|&method| attempt(method, SEARCHES[0])).collect();
    attempts.into_iter().fold(rows, |best, next| std::cmp::min_by_key(best, next, cost))
}

impl Layout {
    fn new(bins: Vec<Bin>, count: usize) -> Self {
        let mut places = vec![Vec::new(); count];
        for (page, bin) in bins.iter().enumerate() {
            bin.places.iter().for_each(|&(at, x, y)| places[at].push((page, x, y)));
        }
        Self { bins, places }
    }

    /// The page and corner of each of a group's rectangles.
    pub fn places_of(&self, group: &[usize]) -> impl Iterator<Item = (usize, u32, u32)> {
        let home = self.home(group);
        group
            .iter()
            .map(move |&at| home.and_then(|page| self.place_on(page, at)).unwrap_or(self.places[at][0]))
    }

    /// A page that has the whole group.
    fn home(&self, group: &[usize]) -> Option<usize> {
        let rarest = group.iter().map(|&at| &self.places[at]).min_by_key(|places| places.len())?;
        rarest
            .iter()
            .map(|place| place.0)
            .find(|&page| group.iter().all(|&at| self.place_on(page, at).is_some()))
    }

    fn place_on(&self, page: usize, at: usize) -> Option<(usize, u32, u32)> {
        let places = &self.places[at];
        places.binary_search_by_key(&page, |place| place.0).ok().map(|found| places[found])
    }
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
        let bins = pack(&[(32, 32), (64, 32), (16, 32), (16, 16), (16, 16)], &[], 64).bins;
        assert_eq!(bins.iter().map(|bin| (bin.width, bin.height)).collect::<Vec<_>>(), [(64, 64)]);
    }

    #[test]
    fn one_wide_rectangle_does_not_leave_a_page_half_empty() {
        let bins = pack(&[vec![(240, 70)], vec![(16, 16); 30]].concat(), &[], 2048).bins;
        assert_eq!((bins[0].width, bins[0].height), (240, 102));
    }

    #[test]
    fn what_does_not_fit_goes_on_a_cropped_page() {
        let bins = pack(&[(64, 64), (10, 20)], &[], 64).bins;
        assert_eq!(bins.iter().map(|bin| (bin.width, bin.height)).collect::<Vec<_>>(), [(64, 64), (10, 20)]);
    }

    #[test]
    fn very_many_small_rectangles_fill_their_pages_and_never_overlap() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, side) in [(5000, 8192), (20_000, 1024)] {
            let sizes: Vec<Size> = (0..count).map(|_| (random.u32(6..=34), random.u32(6..=34))).collect();
            let bins = pack(&sizes, &[], side).bins;
            assert!(area(sizes.iter().copied()) * 100 >= bins.iter().map(Bin::area).sum::<u64>() * 97);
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
