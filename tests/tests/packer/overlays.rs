use mton_packer::Build;
use mton_tests::media::{noisy_pixels, noisy_png, pixels};
use mton_tests::pack_bytes::{Aligned, read_everything, reseal};
use mton_tests::{Project, corridor};
use pack_runtime::{ErrorKind, Pack};

use crate::round_trip::contents;
use crate::{everything, incremental};

fn patched(project: &Project, base: &Pack) -> Pack {
    Build::new(project.path("src"))
        .base(project.path("game.mton"))
        .write(project.path("patch.mton"))
        .unwrap();
    let pack = base.read_overlay(project.path("patch.mton")).unwrap();
    pack.verify().unwrap();
    pack
}

/// The project, its base, and the base under an overlay that adds, changes and removes.
fn edited() -> (Project, Pack, Pack) {
    let project = everything::project();
    let base = project.pack();
    project.put("a-new.png", noisy_png(1, 1, 7));
    project.put("sprites/a.png", noisy_png(5, 5, 8));
    project.put("a.lvl", corridor("first", 3));
    project.remove("bled.png");
    let pack = patched(&project, &base);
    (project, base, pack)
}

#[test]
fn after_any_edits_a_mounted_overlay_reads_as_a_clean_build() {
    for seed in 0..20 {
        let (project, mut random) = (Project::default(), fastrand::Rng::with_seed(seed));
        (0..25).for_each(|_| incremental::edit(&project, &mut random));
        let base = project.pack();
        for _ in 0..3 {
            (0..4).for_each(|_| incremental::edit(&project, &mut random));
            let (pack, clean) =
                (patched(&project, &base), mton_tests::pack_bytes::open(&project.clean_bytes()).unwrap());
            assert!(contents(&pack) == contents(&clean), "seed {seed}");
            assert!(pack.levels_in_play_order().map(|it| it.id()).eq(clean.levels().map(|it| it.id())));
            assert!(pack.levels().all(|level| pack.find_level_by_id(level.id()) == Some(level.index())));
            for before in base.assets() {
                let now = pack.find_asset(before.name()).filter(|now| now.kind() == before.kind());
                assert!(now.is_none_or(|now| now.index() == before.index()));
            }
        }
    }
}

#[test]
fn additions_follow_the_base_and_removals_leave_a_hole() {
    let (project, base, pack) = edited();
    assert_eq!(pack.find_texture("a-new.png").unwrap().get() as usize, base.textures().len());
    let removed = base.find_texture("bled.png").unwrap();
    assert!(matches!(pack.texture(removed).unwrap_err().kind(), ErrorKind::Removed { .. }));
    assert_eq!((pack.find_texture("bled.png"), pack.textures().len()), (None, 8));

    let sprite = pack.texture(pack.find_texture("sprites/a.png").unwrap()).unwrap();
    assert_eq!(sprite.region().unwrap().page.get() as usize, base.pages().len());
    assert_eq!(pixels(&pack, "sprites/a.png"), noisy_pixels(5, 5, 8));

    let listing = project.packer("list patch.mton --json").ok().json();
    let names: Vec<_> = listing["assets"].as_array().unwrap().iter().map(|row| &row["name"]).collect();
    assert_eq!(names, ["sprites/a.png", "a-new.png", "a.lvl#first"]);
    assert_eq!(project.packer("cat patch.mton --base game.mton wall.png").ok().stdout, noisy_pixels(3, 2, 1));
}

#[test]
fn a_level_keeps_its_index_when_a_patch_moves_or_renames_it() {
    let project = Project::with("a.lvl", corridor("moved", 1) + &corridor("old", 2));
    let base = project.pack();
    project.put("a.lvl", corridor("new", 2).replace("grid:", "was: old\ngrid:"));
    project.put("b.lvl", corridor("moved", 1));
    let pack = patched(&project, &base);
    assert_eq!([0, 1].map(|index| pack.level(index).unwrap().name()), ["b.lvl#moved", "a.lvl#new"]);
    assert_eq!((pack.find_level("a.lvl#moved"), pack.find_level("a.lvl#old")), (None, None));
    assert_eq!(pack.levels_in_play_order().map(|level| level.id()).collect::<Vec<_>>(), ["new", "moved"]);
}

#[test]
fn only_the_right_base_takes_an_overlay() {
    let (project, base, _) = edited();
    let patch = project.path("patch.mton");
    assert!(matches!(Pack::open(&patch).unwrap_err().kind(), ErrorKind::IsOverlay));
    assert!(matches!(
        base.with_overlay(project.path("game.mton")).unwrap_err().kind(),
        ErrorKind::NotAnOverlay
    ));
    project.packer("build src -o again.mton --base patch.mton").fails(&["patch.mton", "overlay"]);
    project.packer("build src -o game.mton --base game.mton").fails(&["also the base"]);
    assert!(matches!(project.pack().with_overlay(&patch).unwrap_err().kind(), ErrorKind::WrongBase));
}

#[test]
fn a_damaged_overlay_is_caught_and_a_forged_one_never_panics() {
    let (project, base, _) = edited();
    let whole = project.read("patch.mton");
    for at in 0..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 3);
        assert!(
            base.with_overlay_bytes(Aligned::new(&bytes)).and_then(|pack| pack.verify()).is_err(),
            "byte {at}"
        );
        reseal(&mut bytes, |_| {});
        base.with_overlay_bytes(Aligned::new(&bytes)).iter().for_each(read_everything);
    }
}

#[test]
fn what_comes_out_the_same_under_another_key_stays_out_of_a_patch() {
    for keys in [
        "",
        "atlas = 'a'\ntrim = true",
        "atlas = 'a'\nformat = 'bc7'\nmips = true\ncompress = true",
        "format = 'bc1'\ncompress = true",
    ] {
        let rule = format!("[[rule]]\nmatch = '*.png'\n{keys}\n");
        let picture = |seed| noisy_png(12, 8, seed);
        let project = Project::with("pack.toml", &rule).and("a.png", picture(1)).and("b.png", picture(2));
        project.packer("build src -o base.mton").ok();
        project.put("pack.toml", rule + "max_size = 100");
        project.put("b.png", picture(3));
        project.packer("build src -o patch.mton --base base.mton").ok();
        let patch = Pack::open_single_file(&project.path("patch.mton")).unwrap();
        assert_eq!(Vec::from_iter(patch.assets().map(|asset| asset.name())), ["b.png"], "{keys}");
    }
}
