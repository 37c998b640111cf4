//! Packs laid over each other.

use std::collections::BTreeMap;
use std::fs;

use mton_packer::Build;
use mton_tests::media::{noisy_pixels, noisy_png, pixels, plain_png};
use mton_tests::pack_bytes::{read_everything, reseal};
use mton_tests::{Project, assert_mentions, corridor};
use pack_runtime::{Change, Contested, ErrorKind, Kind, LiveStack, MountLimits, Pack, Stack};

use crate::everything;
use crate::round_trip::contents;

const FOLDERS: [&str; 6] = ["", "a/", "a/2/", "a/10/", "a b/", "ab/"];

/// Writes or removes one of few files, so that packs often share names.
fn edit(project: &Project, random: &mut fastrand::Rng) {
    let (folder, number) = (random.choice(FOLDERS).unwrap(), random.u8(..3));
    let name = format!("{folder}{number}.{}", random.choice(["png", "bin", "lvl"]).unwrap());
    if project.source(&name).exists() && random.bool() {
        return project.remove(&name);
    }
    match name.ends_with("lvl") {
        true => project.put(
            &name,
            corridor(&format!("in{}-{number}", folder.replace([' ', '/'], "_")), random.usize(1..9)),
        ),
        false => project.put(&name, noisy_png(random.u32(1..4), 2, random.u64(..))),
    }
}

/// A pack, often with a patch, and what a clean build of its last sources holds.
fn random_pack(random: &mut fastrand::Rng) -> (Pack, Pack) {
    let kinds = ["{ match = '**/1.png', kind = 'blob' }", "{ match = '**/*.png', atlas = 'all' }", ""];
    let rules =
        format!("rule = [{{ match = '**/*.bin', kind = 'blob' }}, {}]", random.choice(kinds).unwrap());
    let project = Project::with("pack.toml", rules);
    (0..random.usize(1..25)).for_each(|_| edit(&project, random));
    let mut pack = project.pack();
    if random.bool() {
        (0..8).for_each(|_| edit(&project, random));
        let patch = project.path("patch.mton");
        Build::new(project.path("src")).base(project.path("game.mton")).write(&patch).unwrap();
        pack = pack.read_overlay(patch).unwrap();
    }
    (pack, mton_tests::pack_bytes::open(&project.clean_bytes()).unwrap())
}

#[test]
fn a_stack_is_its_packs_written_into_one_map_in_order() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut packs: Vec<_> = (0..5).map(|_| random_pack(&mut random)).collect();
        for _ in 0..12 {
            random.shuffle(&mut packs);
            let chosen = &packs[..random.usize(..=packs.len())];
            let mut stack: Stack = packs.iter().map(|(pack, _)| pack.clone()).collect();
            while stack.unmount(chosen.len()).is_some() {}
            hold_to_model(&stack, &Vec::from_iter(chosen.iter().map(|(_, clean)| clean)));
        }
    }
}

fn hold_to_model(stack: &Stack, packs: &[&Pack]) {
    let (mut bytes, mut owners, mut order) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (place, pack) in packs.iter().enumerate() {
        bytes.extend(contents(pack));
        pack.assets().for_each(|asset| owners.entry(asset.name()).or_default().push(place));
        let new: Vec<_> = pack.levels().map(|it| it.name()).filter(|name| !order.contains(name)).collect();
        order.extend(new);
    }
    assert!(contents(stack) == bytes);
    assert_eq!(stack.assets().count(), bytes.len());
    assert_eq!(stack.textures().len() + stack.blobs().len() + stack.levels().len(), bytes.len());
    assert_eq!(Vec::from_iter(stack.levels_in_play_order().map(|level| level.name())), order);
    assert!(stack.levels().all(|level| stack.find_level_by_id(level.id()) == Some(level.index())));
    for asset in stack.assets() {
        let last = *owners[asset.name()].last().unwrap();
        assert_eq!(
            (asset.origin(), asset.kind()),
            (last, packs[last].find_asset(asset.name()).unwrap().kind())
        );
        assert_eq!(stack.texture(asset.name()).is_ok(), asset.kind() == Kind::Texture);
    }
    for folder in FOLDERS {
        let mut listed: Vec<_> = stack.folder(folder).into_iter().map(|asset| asset.name()).collect();
        listed.sort_unstable();
        assert_eq!(listed, Vec::from_iter(owners.keys().copied().filter(|name| name.starts_with(folder))));
    }
    let contested = owners.into_iter().filter(|(_, places)| places.len() > 1);
    let conflicts = stack.conflicts().into_iter().map(|conflict| (conflict.over, conflict.packs));
    assert_eq!(
        Vec::from_iter(conflicts),
        Vec::from_iter(contested.map(|(name, it)| (Contested::Name(name), it)))
    );
    stack.verify().unwrap();
}

#[test]
fn a_sheet_shows_the_frame_that_a_mod_replaced() {
    let rule = "rule = [{ match = 'hero.png', kind = 'sheet', grid = [1, 1], atlas = 'all' }]";
    let base = Project::with("pack.toml", rule).and("hero.png", noisy_png(2, 1, 1)).pack();
    let one_frame = Project::with("pack.toml", "rule = [{ match = 'hero*', kind = 'texture' }]");
    let stack = Stack::from(base).with(one_frame.and("hero.png#1", noisy_png(1, 1, 2)).pack());
    let frames = stack.sheet("hero.png").unwrap().frames().map(|it| it.texture().unwrap().unpack().unwrap());
    assert_eq!(Vec::from_iter(frames), [noisy_pixels(2, 1, 1)[..4].to_vec(), noisy_pixels(1, 1, 2)]);
}

#[test]
fn levels_of_one_id_in_two_files_are_both_listed() {
    let [first, second] = ["a.lvl", "b.lvl"].map(|file| Project::with(file, corridor("same", 1)).pack());
    let stack = Stack::from(first).with(second);
    assert_eq!(stack.level(stack.find_level_by_id("same").unwrap()).unwrap().name(), "b.lvl#same");
    assert_eq!((stack.levels().len(), stack.conflicts()[0].over), (2, Contested::Id("same")));
}

#[test]
fn any_damage_to_a_mod_names_it_and_leaves_the_stack_as_it_was() {
    let game = Project::with("wall.png", noisy_png(1, 1, 9));
    let (stack, path) = (Stack::from(game.pack()), game.path("strange.mton"));
    let rule = "rule = [{ match = 'a*', atlas = 'all' }, { match = 's*', kind = 'sheet', grid = [1, 1] }]";
    let strange = Project::with("pack.toml", rule).and("w.lvl", everything::DOOR);
    let whole = strange.and("a.png", noisy_png(1, 1, 1)).and("s.png", noisy_png(2, 1, 1)).clean_bytes();
    for at in 0..whole.len() {
        let (mut bytes, mut stack) = (whole.clone(), stack.clone());
        bytes[at] ^= 1 << (at % 8);
        fs::write(&path, &bytes).unwrap();
        assert_mentions(&stack.mount(&path).unwrap_err().to_string(), &["strange.mton"]);
        assert_eq!((stack.packs().len(), pixels(&stack, "wall.png")), (1, noisy_pixels(1, 1, 9)));
        reseal(&mut bytes, |_| {});
        fs::write(&path, &bytes).unwrap();
        if stack.mount(&path).is_ok() {
            read_everything(&stack);
        }
    }
}

#[test]
fn a_huge_mod_is_refused_by_its_table() {
    let project = Project::with("pack.toml", "rule = [{ match = '*', compress = true }]");
    let project = project.and("a.png", plain_png(256, 256, 1)).and("b.png", plain_png(1, 1, 2));
    project.summary();
    let limits = MountLimits::default();
    for (limits, words) in [
        (limits.with_bytes(100), "100 bytes"),
        (limits.with_bytes(10_000), "unpacked"),
        (limits.with_assets(1), "assets"),
    ] {
        let error = Stack::new().with_limits(limits).mount(project.path("game.mton")).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::OverLimit { .. }));
        assert_mentions(&error.to_string(), &["game.mton", words]);
    }
}

#[test]
fn a_patch_in_a_folder_finds_its_pack_and_a_second_is_refused() {
    let project = Project::with("a.png", noisy_png(1, 1, 1));
    project.packer("build src -o mods/z.mton").ok();
    for (seed, name) in [(2, "a"), (3, "b")] {
        project.put("a.png", noisy_png(1, 1, seed));
        project.packer(&format!("build src --base mods/z.mton -o mods/{name}.mton")).ok();
    }
    fs::write(project.path("mods/._z.mton"), "macOS").unwrap();
    let mut stack = Stack::new();
    let errors = stack.mount_folder(project.path("mods"));
    assert!(
        matches!(errors[..], [ref error] if matches!(error.kind(), ErrorKind::AlreadyPatched)),
        "{errors:?}"
    );
    assert_eq!(pixels(&stack, "a.png"), noisy_pixels(1, 1, 2));
    assert!(stack.mount_folder(project.path("none")).is_empty());
}

#[cfg(unix)]
#[test]
fn a_live_stack_tells_only_of_changes_that_show() {
    let base = Project::with("a.png", noisy_png(1, 1, 1)).and("b.png", noisy_png(1, 1, 2));
    let top = Project::with("a.png", noisy_png(1, 1, 3));
    let mut stack = Stack::new();
    for project in [&base, &top] {
        project.summary();
        stack.mount(project.path("game.mton")).unwrap();
    }
    let mut live = LiveStack::new(stack);
    let changed = |live: &mut LiveStack| {
        Vec::from_iter(live.poll().unwrap().unwrap().assets().iter().map(|it| (it.name.clone(), it.change)))
    };
    assert_eq!(live.poll().unwrap(), None);
    ["a.png", "b.png"].into_iter().for_each(|name| base.put(name, noisy_png(2, 2, 4)));
    base.summary();
    assert_eq!(changed(&mut live), [("b.png".to_owned(), Change::Changed)]);

    fs::write(top.path("bad"), [&top.read("game.mton")[..], b"!"].concat()).unwrap();
    top.remove("a.png");
    top.put("c.png", noisy_png(1, 1, 5));
    top.summary();
    assert_eq!(
        changed(&mut live),
        [("a.png".to_owned(), Change::Changed), ("c.png".to_owned(), Change::Added)]
    );

    fs::rename(top.path("bad"), top.path("game.mton")).unwrap();
    assert_mentions(&live.poll().unwrap_err().to_string(), &["game.mton"]);
    assert_eq!(pixels(live.stack(), "c.png"), noisy_pixels(1, 1, 5));
}
