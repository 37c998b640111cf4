//! Fetching by key, on one pack and on a stack.

use std::fs;
use std::hint::black_box;

use anyhow::{Context, Result};
use pack_runtime::{BlobKey, Pack, Stack};

use crate::measure::{duration, heading, medians, ratio, row, time};
use crate::workshop::Workshop;

const FETCHES: usize = 200_000;

pub fn run(workshop: &Workshop) -> Result<()> {
    heading(&["assets", "`find_blob`, then `blob`", "by key", "of that", "by key, 16 packs", "of the first"]);
    for count in [1_000, 20_000] {
        let name = |number: usize| format!("sprites/set{}/tile{number}.bin", number / 100);
        let mut random = fastrand::Rng::with_seed(1);
        let base = pack_of(workshop, (0..count).map(name))?;
        let mut stack = Stack::from(base.clone());
        for _ in 1..16 {
            // Half replace an asset, and half are new.
            stack = stack.with(pack_of(workshop, (0..count / 10).map(|_| name(random.usize(..count * 2))))?);
        }
        let keys: Vec<_> = (0..count).map(|number| BlobKey::new(name(number).leak())).collect();
        let wanted: Vec<_> = (0..FETCHES).map(|_| keys[random.usize(..count)]).collect();
        let by_name = |key: &BlobKey| {
            black_box(base.blob(base.find_blob(key.name()).context("a name is missing")?)?);
            Ok(())
        };
        let by_key =
            |pack: &Pack| time(|| wanted.iter().try_for_each(|&key| Ok(_ = black_box(pack.blob(key)?))));
        let [found, one, many] = medians(
            21,
            [&mut || time(|| wanted.iter().try_for_each(by_name)), &mut || by_key(&base), &mut || {
                by_key(&stack)
            }],
        )?
        .map(|seconds| seconds / FETCHES as f64);
        row(
            &count.to_string(),
            &[duration(found), duration(one), ratio(one, found), duration(many), ratio(many, found)],
        );
    }
    Ok(())
}

fn pack_of(workshop: &Workshop, names: impl Iterator<Item = String>) -> Result<Pack> {
    let sources = workshop.empty_folder("sources")?;
    for name in names {
        sources.join(&name).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(sources.join(&name), &name)?;
    }
    fs::write(sources.join("pack.toml"), "others = 'blob'")?;
    workshop.build(&sources)
}
