//! Each pack's records are its own.

use pack_runtime::save::Progress;
use pack_runtime::{ErrorKind, Stack};

use crate::support::{Built, Profile, build, level, map, stack};

fn game() -> Built {
    build("game", &[("a.lvl", &level("first", None, 1)), ("town.tmx", &map(&[(1, 8)], &[]))], None)
}

fn is_won(progress: &Progress, stack: &Stack, name: &str) -> bool {
    progress.get(&stack.level(name).unwrap()).completed
}

#[test]
fn unrelated_mods_with_the_same_ids_share_nothing() {
    let (game, mut profile) = (game(), Profile::default());
    let a_mod = |file, id| {
        build(file, &[("level1.tmx", &map(&[(id, 0)], &[])), ("b.lvl", &level("one", None, 2))], None)
    };
    let (zoo, ants, bees) = (a_mod("zoo", 1), a_mod("ants", 1), a_mod("bees", 7));
    let first = stack(&[&game, &zoo]);
    profile.open(&first.map("level1.tmx").unwrap(), &[(0, 5)]);
    profile.progress.record_win(&first.level("b.lvl#one").unwrap(), 3, "");
    for other in [&ants, &bees] {
        let other = stack(&[&game, &zoo, other]);
        assert_eq!(profile.opened(&other.map("level1.tmx").unwrap()), [0]);
        assert!(!is_won(&profile.progress, &other, "b.lvl#one"));
        profile.open(&other.map("level1.tmx").unwrap(), &[(0, 9)]);
    }
    let again = stack(&[&game, &ants, &zoo]);
    assert_eq!(profile.opened(&again.map("level1.tmx").unwrap()), [5]);
    assert!(is_won(&profile.progress, &again, "b.lvl#one"));
}

#[test]
fn two_packs_of_one_name_are_an_error_that_names_both() {
    let named = |file, length| {
        build(file, &[("pack.toml", "name = 'caves'"), ("b.lvl", &level("b", None, length))], None)
    };
    let (old, new, unnamed) =
        (named("caves-1", 1), named("caves-2", 2), build("caves", &[("c.txt", "")], None));
    let mut stack = stack(&[&game(), &old]);
    for other in [new, unnamed] {
        let error = stack.mount(&other.path).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::SameName { .. }));
        mton_tests::assert_mentions(&error.to_string(), &["caves-1.mton", other.path.to_str().unwrap()]);
    }
    assert_eq!(stack.packs().iter().map(|pack| pack.name()).collect::<Vec<_>>(), ["game", "caves"]);
}

#[test]
fn a_mod_inherits_only_the_objects_that_its_base_had() {
    let (game, update) = (game(), build("game", &[("town.tmx", &map(&[(1, 8), (2, 16)], &[]))], None));
    let mut profile = Profile::default();
    profile.open(&update.pack().map(0).unwrap(), &[(0, 1), (1, 2)]);
    for (chests, over) in [([(1, 9), (2, 16)], Some(&game)), ([(1, 8), (2, 24)], None)] {
        let remix = build("remix", &[("town.tmx", &map(&chests, &[]))], over);
        assert_eq!(profile.opened(&stack(&[&update, &remix]).map("town.tmx").unwrap()), [1, 0]);
    }
}

#[test]
fn an_extracted_map_that_is_rebuilt_over_an_update_inherits_no_more() {
    let (game, update) = (game(), build("game", &[("town.tmx", &map(&[(1, 8), (2, 16)], &[]))], None));
    game.project.packer("extract game.mton --as-sources -o remix").ok();
    std::fs::write(game.project.path("remix/town.tmx"), map(&[(1, 9), (2, 24)], &[])).unwrap();
    game.project.packer(&format!("build remix -o remix.mton --mount {}", update.path.display())).ok();
    let (mut stack, mut profile) = (stack(&[&update]), Profile::default());
    profile.open(&stack.map("town.tmx").unwrap(), &[(0, 1), (1, 2)]);
    stack.mount(game.project.path("remix.mton")).unwrap();
    assert_eq!(profile.opened(&stack.map("town.tmx").unwrap()), [1, 0]);
    profile.worlds.reset(&stack.map("town.tmx").unwrap());
    assert_eq!(profile.opened(&stack.map("town.tmx").unwrap()), [0, 0]);
}

#[test]
fn a_mod_of_a_dlc_inherits_from_the_dlc() {
    let (game, dlc) = (game(), build("dlc", &[("cave.tmx", &map(&[(1, 8)], &[]))], None));
    let remix = mton_tests::Project::with("cave.tmx", map(&[(1, 8), (2, 9)], &[]));
    let path = remix.path("remix.mton");
    mton_packer::Build::new(remix.path("src")).mount(&game.path).mount(&dlc.path).write(&path).unwrap();
    let (mut stack, mut profile) = (stack(&[&game, &dlc]), Profile::default());
    profile.open(&stack.map("cave.tmx").unwrap(), &[(0, 4)]);
    stack.mount(path).unwrap();
    assert_eq!(profile.opened(&stack.map("cave.tmx").unwrap()), [4, 0]);
}

#[test]
fn a_level_that_joins_the_game_keeps_its_record() {
    let (game, dlc) = (game(), build("dlc", &[("b.lvl", &level("pit", None, 4))], None));
    let (before, mut progress) = (stack(&[&game, &dlc]), Progress::new());
    progress.record_win(&before.level("b.lvl#pit").unwrap(), 7, "");
    for (was, length, is_kept) in [(None, 4, true), (Some("pit@dlc"), 5, true), (None, 5, false)] {
        let (after, mut progress) =
            (build("game", &[("b.lvl", &level("pit", was, length))], None).pack(), progress.clone());
        assert_eq!(progress.get(&after.level(0).unwrap()).best_moves, is_kept.then_some(7));
        progress.mark_completed(&after.level(0).unwrap());
        assert_eq!(progress.get(&before.level("b.lvl#pit").unwrap()).best_moves, Some(7));
        progress.forget(&after.level(0).unwrap());
        assert!(!progress.get(&after.level(0).unwrap()).completed);
    }
}

#[test]
fn a_level_in_two_packs_has_the_better_best_but_a_mod_takes_nothing_from_another() {
    let (game, dlc) = (game(), build("dlc", &[("b.lvl", &level("pit", None, 4))], None));
    let (before, mut progress, mut other) = (stack(&[&game, &dlc]), Progress::new(), Progress::new());
    progress.record_win(&before.level("b.lvl#pit").unwrap(), 3, "");
    other.record_win(&dlc.pack().level(0).unwrap(), 9, "");
    other.merge(progress.clone());
    assert_eq!(other.get(&dlc.pack().level(0).unwrap()).best_moves, Some(3));

    let both = stack(&[&game, &dlc, &build("thief", &[("c.lvl", &level("mine", Some("pit@dlc"), 6))], None)]);
    assert!(!is_won(&progress, &both, "c.lvl#mine"));
    progress.record_win(&both.level("c.lvl#mine").unwrap(), 1, "");
    assert_eq!(progress.get(&both.level("b.lvl#pit").unwrap()).best_moves, Some(3));
}

#[test]
fn a_former_id_that_another_level_takes_starts_afresh() {
    let renamed = build("game", &[("a.lvl", &level("new", Some("old"), 1))], None).pack();
    let reused = build("game", &[("a.lvl", &(level("new", None, 1) + &level("old", None, 2)))], None).pack();
    let mut progress = Progress::new();
    progress.record_win(&renamed.level(0).unwrap(), 2, "");
    assert_eq!(progress.levels(&reused).map(|(_, done)| done.completed).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn many_patched_mods_show_what_their_patches_hold() {
    let (game, mods) = (game(), mton_tests::Project::default());
    for number in 0..12 {
        let (name, base) = (format!("{number}.txt"), mods.path(&format!("mods/{number}.mton")));
        let sources = mton_tests::Project::with(&name, "old").and("all.txt", &name);
        std::fs::create_dir_all(mods.path("mods")).unwrap();
        mton_packer::Build::new(sources.path("src")).write(&base).unwrap();
        sources.put(&name, "new");
        mton_packer::Build::new(sources.path("src"))
            .base(base)
            .write(mods.path(&format!("mods/{number}-patch.mton")))
            .unwrap();
    }
    let mut stack = stack(&[&game]);
    assert!(stack.mount_folder(mods.path("mods")).is_empty());
    let texts: Vec<_> = stack.blobs().map(|blob| blob.bytes().unwrap()).collect();
    assert_eq!((texts.len(), texts.iter().filter(|text| **text == b"new").count()), (13, 12));
    assert_eq!(stack.blob("all.txt").unwrap().bytes().unwrap(), b"11.txt");
}
