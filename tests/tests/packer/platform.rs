//! What differs most between systems: odd paths, and files that are in use.

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path};

use mton_tests::media::{noisy_pixels, noisy_png, pixels};
use mton_tests::{Project, Ran, Running, wait_until};
use pack_runtime::save::{Game, Slots};
use pack_runtime::{LivePack, Pack};

/// More than Windows's 260 characters, in the system's own spelling.
fn long_folder() -> String {
    ["Größe des Cafés", "日本語", &"long ".repeat(20), &"é".repeat(90), &"x".repeat(100)]
        .map(str::trim)
        .join(MAIN_SEPARATOR_STR)
}

fn packer(project: &Project, arguments: &[&str]) -> Ran {
    Ran::of(project.command("").args(arguments)).ok()
}

#[test]
fn long_accented_paths_serve_as_sources_names_packs_and_extractions() {
    let (project, long) = (Project::default(), long_folder());
    let within = |name: &str| format!("{long}{MAIN_SEPARATOR_STR}{name}");
    let name = within("à.png").replace('\\', "/");
    project.put(&format!("../{}/{name}", within("in")), noisy_png(2, 2, 1));
    packer(&project, &["build", &within("in"), "-o", &within("pâck.mton"), "--emit-keys", &within("k.rs")]);
    assert_eq!(
        pixels(&Pack::open(project.path(&within("pâck.mton"))).unwrap(), &name),
        noisy_pixels(2, 2, 1)
    );

    packer(&project, &["extract", &within("pâck.mton"), "-o", &within("out")]);
    packer(&project, &["build", &within("out"), "-o", "again.mton"]);
    assert_eq!(pixels(&Pack::open(project.path("again.mton")).unwrap(), &name), noisy_pixels(2, 2, 1));
}

#[test]
fn watch_follows_sources_at_a_long_path() {
    let (project, long) = (Project::default(), long_folder());
    let (source, pack) = (format!("{long}/a.png"), project.path(&long).join("game.mton"));
    project.put(&source, noisy_png(2, 2, 1));
    let _watching =
        Running::start(project.command("watch -q -o").arg(&pack).arg(Path::new("src").join(&long)));
    wait_until("the first build", || pack.exists());
    let mut live = LivePack::open(&pack).unwrap();
    project.put(&source, noisy_png(3, 2, 2));
    wait_until("the edit", || live.poll().is_ok() && pixels(live.pack(), "a.png") == noisy_pixels(3, 2, 2));
}

#[test]
fn slots_work_at_a_long_path() {
    let project = Project::default();
    let slots = Slots::new(Game::new("test", 1), project.path(&long_folder()));
    let mut slot = slots.create().unwrap();
    (1..4_u32).for_each(|mut value| slot.save(&mut value).unwrap());
    assert_eq!(slots.open(1).load().unwrap().into_value(), Some(3_u32));
}

#[test]
fn a_pack_is_replaced_under_games_that_have_it_mapped() {
    let project = Project::default();
    let build = |seed| {
        project.put("a.png", noisy_png(40, 40, seed));
        project.build().ok();
        Pack::open(project.path("game.mton")).unwrap()
    };
    let mapped = [1, 2, 3].map(|seed| (seed, build(seed)));
    for (seed, pack) in mapped {
        assert_eq!(pixels(&pack, "a.png"), noisy_pixels(40, 40, seed));
    }
    build(4);
    assert_eq!(project.listing(), ["game.mton", "game.mton.state", "src"]);
}

#[test]
fn builds_of_one_pack_take_turns() {
    let project = Project::with("a.png", noisy_png(300, 300, 1));
    let builds = [(); 3].map(|()| Running::start(&mut project.command("build src -o game.mton --force -q")));
    for mut build in builds {
        assert!(build.0.wait().unwrap().success());
    }
    assert_eq!(project.read("game.mton"), project.clean_bytes());
}

#[test]
fn a_read_only_source_builds() {
    let project = Project::with("a.png", noisy_png(2, 2, 1));
    let mut permissions = project.source("a.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.source("a.png"), permissions).unwrap();
    assert_eq!(pixels(&project.pack(), "a.png"), noisy_pixels(2, 2, 1));
}
