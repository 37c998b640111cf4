//! Fills one page after another: whole groups first, and lone rectangles in the room that they leave.

use std::collections::{BTreeMap, BTreeSet};

use super::bin::{Bin, Filling, Method};
use super::pool::Size;

/// Groups of distinct rectangles, by their area and a number that tells equal ones apart.
type Waiting = BTreeMap<(u64, usize), Vec<usize>>;

pub fn area(sizes: impl Iterator<Item = Size>) -> u64 {
    sizes.map(|(width, height)| u64::from(width) * u64::from(height)).sum()
}

pub fn fill_pages(sizes: &[Size], groups: &[Vec<usize>], side: u32, method: Method) -> Vec<Bin> {
    // Sheets with the same frames are one group.
    let groups: BTreeSet<BTreeSet<usize>> =
        groups.iter().map(|group| group.iter().copied().collect()).collect();
    let (mut waiting, mut is_grouped) = (Waiting::new(), vec![false; sizes.len()]);
    for (number, group) in groups.into_iter().filter(|group| group.len() > 1).enumerate() {
        group.iter().for_each(|&at| is_grouped[at] = true);
        waiting.insert((area(group.iter().map(|&at| sizes[at])), number), group.into_iter().collect());
    }
    let (mut lone, mut bins) =
        (method.pool(sizes, (0..sizes.len()).filter(|&at| !is_grouped[at]).collect()), Vec::new());
    let mut begun = None;
    while !waiting.is_empty() || !lone.is_empty() {
        let mut page = place_groups(&mut waiting, &mut begun, sizes, side, method);
        page.fill(&mut lone);
        assert!(!page.bin.places.is_empty(), "sprites were checked to fit a page");
        bins.push(page.bin);
    }
    bins
}

/// Begins a page with the largest group, and as many others as fit whole beside it. A group that the last page has
/// `begun` goes first, so that its sheet is decoded once.
fn place_groups(
    waiting: &mut Waiting,
    begun: &mut Option<(u64, usize)>,
    sizes: &[Size],
    side: u32,
    method: Method,
) -> Filling {
    let mut chosen = Vec::from_iter(
        begun.take().and_then(|key| waiting.remove_entry(&key)).or_else(|| waiting.pop_last()),
    );
    let mut room =
        area([(side, side)].into_iter()).saturating_sub(chosen.first().map_or(0, |((area, _), _)| *area));
    while let Some((&key, _)) = waiting.range(..=(room, usize::MAX)).next_back() {
        chosen.extend(waiting.remove_entry(&key));
        room -= key.0;
    }
    loop {
        let members: BTreeSet<usize> = chosen.iter().flat_map(|(_, group)| group).copied().collect();
        let (mut pool, mut page) =
            (method.pool(sizes, members.into_iter().collect()), method.begin((side, side)));
        page.fill(&mut pool);
        let left_over: Vec<usize> = pool.waiting().map(|(_, at)| at).collect();
        let mut excess = area(left_over.iter().map(|&at| sizes[at]));
        match &*chosen {
            _ if excess == 0 => return page,
            // It is too large for any page, so the rest of it is a group of its own.
            [((_, number), _)] => {
                waiting.insert(*begun.insert((excess, *number)), left_over);
                return page;
            }
            _ => {}
        }
        while excess > 0 && chosen.len() > 1 {
            let Some((key, smallest)) = chosen.pop() else { break };
            excess = excess.saturating_sub(key.0);
            waiting.insert(key, smallest);
        }
    }
}
