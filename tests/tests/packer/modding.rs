//! From a pack back to sources, and the commands that mount.

use std::fs;

use mton_tests::media::{noisy_pixels, noisy_png, png_chunk};
use mton_tests::{Project, case};
use pack_runtime::Pack;

use crate::everything;
use crate::round_trip::contents;

/// Everything that a game can tell of each asset.
fn described(project: &Project, pack: &str) -> Vec<serde_json::Value> {
    let mut rows =
        project.packer(&format!("list {pack} --json")).ok().json()["assets"].as_array().unwrap().clone();
    for row in &mut rows {
        row.as_object_mut().unwrap().retain(|key, _| !["offset", "crc32", "size"].contains(&key.as_str()));
    }
    rows
}

#[track_caller]
fn assert_round_trip(project: &Project) {
    let before = project.pack();
    project.packer("extract game.mton --as-sources -o again").ok();
    assert_eq!(project.packer("build again -o again.mton").ok().stderr, "");
    let after = Pack::read(project.path("again.mton")).unwrap();
    let (before, after) = (contents(&before), contents(&after));
    assert_eq!(Vec::from_iter(before.keys()), Vec::from_iter(after.keys()));
    before.iter().for_each(|(name, bytes)| assert!(after[name] == *bytes, "{name}"));
    assert_eq!(described(project, "game.mton"), described(project, "again.mton"));
}

#[test]
fn extracted_sources_build_into_the_same_assets() {
    assert_round_trip(&everything::project());
}

#[test]
fn sheets_shapes_and_odd_names_come_back() {
    let rules = r#"edition = 2
        others = "blob"
        rule = [
            { match = 'grid.png', kind = 'sheet', grid = [2, 2], frame_ms = 40, animations = { 'a "b"' = [1, 0] } },
            { match = 'ui/*.png', atlas = 'ui', trim = true, pivot = [1.5, 2], nine_slice = [1, 1, 1, 1] },
            { match = 'raw.png', kind = 'blob' },
        ]"#;
    let project = Project::with("pack.toml", rules).and("picture.gif", case("formats/picture.gif"));
    for (seed, name) in
        ["grid.png", "ui/a.png", "ui/[b].png", "raw.png", "!{x}.dat", "LICENSE"].iter().enumerate()
    {
        project.put(name, noisy_png(4, 4, seed as u64));
    }
    project.put("hero.aseprite", case("sheets/tags.ase"));
    project.put("slices.aseprite", case("sheets/slices.aseprite"));
    assert_round_trip(&project);
}

#[test]
fn the_shipped_game_comes_back() {
    let project = Project::default();
    project.command("build -o first.mton").arg(mton_tests::repository("assets-src")).output().unwrap();
    project.packer("extract first.mton --as-sources -o src").ok();
    assert!(contents(&project.pack()) == contents(&Pack::read(project.path("first.mton")).unwrap()));
}

#[test]
fn a_mod_is_one_extracted_file_edited_built_and_mounted() {
    let project = everything::project();
    project.summary();
    project.packer("extract game.mton --as-sources -o mod sprites/a.png").ok();
    fs::write(project.path("mod/sprites/a.png"), noisy_png(4, 3, 77)).unwrap();
    project.packer("build mod -o mod.mton --mount game.mton").ok();
    assert_eq!(
        project.packer("cat game.mton --mount mod.mton sprites/a.png").ok().stdout,
        noisy_pixels(4, 3, 77)
    );
    let listing = project.packer("list game.mton --mount mod.mton --json").ok().json();
    let from_mod = listing["assets"].as_array().unwrap().iter().filter(|row| row["pack"] == "mod.mton");
    assert_eq!(Vec::from_iter(from_mod.map(|row| &row["name"])), ["sprites/a.png"]);
    assert_eq!(listing["conflicts"].as_array().unwrap().len(), 1);
    project.packer("report game.mton --mount mod.mton -o report.html").ok();
    project.packer("report game.mton --mount mod.mton -o mod.mton").fails(&["mod.mton"]);
    project.packer("list game.mton --mount src/wall.png").fails(&["wall.png"]);
}

#[test]
fn an_overlay_of_another_folder_warns_and_points_to_stacks() {
    let project = everything::project();
    project.summary();
    project.put("../dlc/new.png", noisy_png(1, 1, 1));
    project.packer("build dlc --base game.mton -o dlc.mton").ok().says(&["warning", "removes", "--mount"]);
}

#[test]
fn a_picture_exported_again_is_no_change() {
    let project = everything::project();
    project.summary();
    for name in ["wall.png", "small.png", "sprites/a.png", "bled.png"] {
        let mut file = fs::read(project.source(name)).unwrap();
        file.splice(33..33, png_chunk(b"tEXt", b"Software\0another"));
        project.put(name, file);
    }
    project.put("sprites/b.png", noisy_png(2, 5, 99));
    project.packer("build src --base game.mton -o patch.mton").ok();
    let patch = Pack::read_single_file(&project.path("patch.mton")).unwrap();
    assert_eq!(Vec::from_iter(patch.assets().map(|asset| asset.name())), ["sprites/b.png"]);
}
