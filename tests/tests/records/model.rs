//! Random play over random installs, beside a plain model in which each stage knows who it is.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use pack_runtime::Stack;

use crate::support::{Built, Profile, build, level, map};

const VERSIONS: u32 = 3;
const PACKS: usize = 4;

/// A pack's number, with 0 for the game, and a stage's first id. Every pack has a level `one` and a map `town`, which in
/// a mod replace the game's. Each mod has a level `two` and a map `cave` too.
type Who = (usize, &'static str);

struct Release {
    built: Built,
    /// What tells the versions of its levels apart.
    length: usize,
    chests: u32,
    /// How many of its town's chests are the game's.
    inherited: u32,
}

fn release(
    pack: usize,
    version: u32,
    game: Option<(&Built, u32)>,
    renamed_in: u32,
    length: usize,
) -> Release {
    let inherited = game.map_or(0, |(_, chests)| chests);
    let x = |id| if id <= inherited { id } else { id + 10 * pack as u32 };
    let chests: Vec<_> = (1..=inherited + version).map(|id| (id, x(id))).collect();
    let renamed = |id: &str, may_rename| {
        if may_rename && version >= renamed_in {
            (format!("new-{id}"), Some(id.to_owned()))
        } else {
            (id.to_owned(), None)
        }
    };
    let a_level = |id, may_rename, extra| {
        let (id, was) = renamed(id, may_rename);
        level(&id, was.as_deref(), length * 2 + extra)
    };
    let a_map = |id, may_rename| {
        let (id, was) = renamed(id, may_rename);
        map(&chests, &[("mton_id", &id), ("mton_was", &was.unwrap_or_default())])
    };
    let mut sources = vec![
        ("pack.toml", format!("name = 'pack {pack}'")),
        ("one.lvl", a_level("one", pack == 0, 0)),
        ("town.tmx", a_map("town", pack == 0)),
    ];
    if pack > 0 {
        sources.extend([("two.lvl", a_level("two", true, 1)), ("cave.tmx", a_map("cave", true))]);
    }
    let sources: Vec<_> = sources.iter().map(|(name, text)| (*name, text.as_str())).collect();
    let built = build(&format!("file-{length}-{version}"), &sources, game.map(|(built, _)| built));
    Release { built, length, chests: chests.len() as u32, inherited }
}

fn releases(random: &mut Rng) -> Vec<Vec<Release>> {
    let mut all: Vec<Vec<Release>> = Vec::new();
    for pack in 0..PACKS {
        let game = all.first().map(|game| &game[random.usize(..game.len())]).map(|it| (&it.built, it.chests));
        let (renamed_in, mut length) = (random.u32(2..=VERSIONS + 1), pack * 10);
        let versions = (1..=VERSIONS).map(|version| {
            length += random.usize(..2);
            release(pack, version, game, renamed_in, length)
        });
        let versions = versions.collect();
        all.push(versions);
    }
    all
}

fn install<'a>(all: &'a [Vec<Release>], random: &mut Rng) -> (Stack, Vec<(usize, &'a Release)>) {
    let mut mods: Vec<usize> = (1..PACKS).filter(|_| random.bool()).collect();
    random.shuffle(&mut mods);
    let packs: Vec<_> =
        [0].into_iter().chain(mods).map(|it| (it, &all[it][random.usize(..VERSIONS as usize)])).collect();
    let mut stack = Stack::from(packs[0].1.built.pack());
    for (_, Release { built, .. }) in &packs[1..] {
        let mounted = if random.bool() {
            stack.mount(&built.path)
        } else {
            stack.mount_bytes(std::fs::read(&built.path).unwrap())
        };
        mounted.unwrap();
    }
    (stack, packs)
}

fn who(pack: usize, id: &str) -> Who {
    (pack, ["one", "two", "town", "cave"].into_iter().find(|first| id.ends_with(first)).unwrap())
}

#[derive(Clone, Default)]
struct Model {
    /// The best of each version that has been won.
    bests: HashMap<Who, BTreeMap<usize, u32>>,
    chests: HashMap<Who, BTreeMap<u32, u32>>,
}

fn play(seed: u64, all: &[Vec<Release>]) {
    let random = &mut Rng::with_seed(seed);
    let mut devices = [(); 2].map(|()| (Profile::default(), Model::default()));
    for step in 0..60 {
        let at = format!("seed {seed}, step {step}");
        let device = random.usize(..2);
        if random.u8(..8) == 0 {
            let (other, others_model) = devices[1 - device].clone();
            devices[device].0.progress.merge(other.progress);
            for (who, (length, moves)) in
                others_model.bests.iter().flat_map(|(who, all)| all.iter().map(move |it| (who, it)))
            {
                let best = devices[device].1.bests.entry(*who).or_default().entry(*length).or_insert(*moves);
                *best = (*best).min(*moves);
            }
        }
        let ((profile, model), (stack, packs)) = (&mut devices[device], install(all, random));
        for level in stack.levels() {
            let (pack, release) = packs[level.asset().unwrap().origin()];
            let (done, bests) = (profile.progress.get(&level), model.bests.get(&who(pack, level.id())));
            let best = bests.and_then(|bests| bests.get(&release.length)).copied();
            assert_eq!(
                (done.completed, done.outdated),
                (bests.is_some(), bests.is_some() && best.is_none()),
                "{at}"
            );
            assert_eq!(done.best_moves.filter(|_| !done.outdated), best, "{at}");
            if random.u8(..4) == 0 {
                let moves = random.u32(1..50);
                assert_eq!(
                    profile.progress.record_win(&level, moves, ""),
                    best.is_none_or(|best| moves < best),
                    "{at}"
                );
                let bests = model.bests.entry(who(pack, level.id())).or_default();
                bests.insert(release.length, moves.min(best.unwrap_or(moves)));
            }
        }
        for map in stack.maps() {
            let (pack, release) = packs[map.asset().unwrap().origin()];
            let who = who(pack, map.id());
            let mut chests = model.chests.get(&who).cloned().unwrap_or_else(|| {
                let mut games = model.chests.get(&(0, who.1)).cloned().unwrap_or_default();
                games.retain(|&id, _| id <= release.inherited);
                games
            });
            let expected: Vec<u32> =
                (1..=release.chests).map(|id| chests.get(&id).copied().unwrap_or(0)).collect();
            assert_eq!(profile.opened(&map), expected, "{at}, {who:?}");
            if random.u8(..4) == 0 {
                let id = random.u32(1..=release.chests);
                profile.open(&map, &[(id as usize - 1, step + 1)]);
                chests.insert(id, step + 1);
                model.chests.insert(who, chests);
            }
        }
        profile.reload();
    }
}

#[test]
fn records_follow_the_model_over_mods_orders_renames_updates_downgrades_and_merges() {
    for world in 0..4 {
        let all = releases(&mut Rng::with_seed(world));
        (0..8).for_each(|seed| play(world * 100 + seed, &all));
    }
}
