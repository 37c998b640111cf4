//! Shares the budget out. Whatever is small goes in whole, and the rest get equal parts of what is left.

use pack_runtime::{Asset, View};
use rayon::prelude::*;

use super::item::Item;
use super::{picture, sound};
use crate::diagnostic::Result;

pub fn embed(
    artist: &crate::inspect::drawing::level::Artist,
    assets: &[Asset],
    items: &mut [Item],
    budget: u64,
) -> Result<()> {
    // A file takes a third more as Base64.
    let budget = budget / 4 * 3;
    // One run for each thread, since each unpacks atlas pages for itself.
    let run = assets.len() / rayon::current_num_threads().min(4) / 4 + 1;
    let surely_fits = budget / 3 * 2 / assets.len().max(1) as u64;

    let each = assets.par_iter().zip(&mut *items).with_min_len(run);
    let needs = each.map_init(Default::default, |pages, (asset, item)| {
        Ok(match asset.view()? {
            _ if item.twin.is_some() => (0, 0),
            View::Sound(it) => (0, sound::whole_size(it)?),
            view => {
                let whole = picture::of(view, artist, pages, u64::MAX)?;
                let size = whole.as_ref().map_or(0, picture::Picture::size);
                item.picture = whole.filter(|_| size <= surely_fits);
                (size, 0)
            }
        })
    });
    let (pictures, sounds): (Vec<u64>, Vec<u64>) = needs.collect::<Result<_>>()?;

    let for_sounds = budget.saturating_sub(pictures.iter().sum()).max(budget / 3).min(sounds.iter().sum());
    let [most_for_picture, most_for_sound] =
        [ceiling(&pictures, budget - for_sounds), ceiling(&sounds, for_sounds)];
    let each = assets.par_iter().zip(items).zip(pictures).filter(|((_, item), _)| item.twin.is_none());
    each.try_for_each_init(Default::default, |pages, ((asset, item), need)| {
        match asset.view()? {
            View::Sound(it) => item.clip = sound::clip(it, most_for_sound)?,
            view if need > surely_fits => item.picture = picture::of(view, artist, pages, most_for_picture)?,
            _ => {}
        }
        Ok(())
    })
}

/// The most that each may have for all of them to fit.
fn ceiling(needs: &[u64], mut room: u64) -> u64 {
    let mut needs = needs.to_vec();
    needs.sort_unstable();
    for (at, &need) in needs.iter().enumerate() {
        let equal_part = room / (needs.len() - at) as u64;
        if need > equal_part {
            return equal_part;
        }
        room -= need;
    }
    u64::MAX
}

#[test]
fn small_needs_are_met_and_large_ones_split_the_rest() {
    assert_eq!([100, 30, 2].map(|room| ceiling(&[50, 0, 4, 40], room)), [u64::MAX, 13, 0]);
}
