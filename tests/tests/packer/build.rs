//! What every build promises.

use std::collections::BTreeMap;
use std::fs;
use std::sync::mpsc;

use mton_tests::media::{noisy_png, pixels};
use mton_tests::{Project, case, corridor, repository};
use pack_runtime::Pack;

use crate::everything;

fn large_project() -> Project {
    let project = everything::project();
    for n in 0..40 {
        project.put(&format!("many/{n}.png"), noisy_png(5 + n, 9, n.into()));
        project.put(&format!("sprites/{n}.png"), noisy_png(3 + n % 7, 2 + n % 5, n.into()));
    }
    for name in ["plain", "joined", "surround", "loud", "trimmed_start", "single_page"] {
        project.put(&format!("{name}.ogg"), case(&format!("media/{name}.ogg")));
    }
    project
}

#[test]
fn threads_and_the_folders_place_do_not_change_the_bytes() {
    let (here, there) = (large_project(), large_project());
    fs::rename(there.path("src"), there.path("elsewhere")).unwrap();
    here.packer("build src -o one.mton -j 1").ok();
    here.packer("build src -o eight.mton -j 8").ok();
    there.packer("build elsewhere -o moved.mton -j 3").ok();
    assert!(here.read("one.mton") == here.read("eight.mton"));
    assert!(here.read("one.mton") == there.read("moved.mton"));
}

#[test]
fn duplicates_are_stored_once() {
    let pack = everything::project().pack();
    let offset = |name| pack.find_asset(name).unwrap().offset();
    assert_eq!(offset("wall.png"), offset("twin.png"));
    assert_eq!(pixels(&pack, "wall.png"), pixels(&pack, "twin.png"));
}

#[test]
fn indexes_follow_natural_order_and_a_files_own_order() {
    let project =
        Project::with("10.lvl", corridor("c", 1)).and("2.lvl", corridor("b", 1) + &corridor("a", 2));
    let pack = project.pack();
    assert_eq!(
        pack.levels().map(|level| level.name()).collect::<Vec<_>>(),
        ["2.lvl#b", "2.lvl#a", "10.lvl#c"]
    );
}

#[test]
fn the_summary_gives_counts_and_quiet_gives_nothing() {
    let project = everything::project();
    let built = project.build().ok();
    assert!(built.text().contains("8 textures, 3 sounds, 3 levels, 3 blobs"), "{}", built.text());
    assert_eq!(built.stderr, "");
    assert_eq!(project.packer("build src -o game.mton --force --quiet").ok().text(), "");
}

#[test]
fn each_stages_progress_ends_at_its_total() {
    let (project, (sender, reports)) = (large_project(), mpsc::channel());
    mton_packer::Build::new(project.path("src"))
        .on_progress(move |stage, done, total| sender.send((stage, done, total)).unwrap())
        .write(project.path("game.mton"))
        .unwrap();
    // Threads report in any order.
    let mut furthest = BTreeMap::new();
    for (stage, done, total) in reports.try_iter() {
        let most = furthest.entry((stage, total)).or_insert(done);
        *most = done.max(*most);
    }
    assert!(!furthest.is_empty());
    furthest.into_iter().for_each(|((stage, total), done)| assert_eq!(done, total, "{stage}"));
}

#[test]
fn every_failing_source_is_reported_and_the_old_pack_stays() {
    let project = everything::project();
    project.build().ok();
    let (pack, listing) = (project.read("game.mton"), project.listing());
    project.put("empty.png", "");
    project.put("cut.ogg", case("media/cut_sound.ogg"));
    project.put("crc.png", case("media/damaged_pixels.png"));
    project.put("ragged.lvl", "1.G\n..\n");
    let named = ["src/empty.png", "src/cut.ogg", "src/crc.png", "src/ragged.lvl", "4 errors"];
    let (built, checked) = (project.build().fails(&named), project.packer("check src").fails(&named));
    assert_eq!(built.stderr, checked.stderr);
    assert!(project.read("game.mton") == pack);
    assert_eq!(project.listing(), listing);
}

#[test]
fn check_writes_nothing() {
    let project = everything::project();
    project.packer("check src").ok();
    assert_eq!(project.listing(), ["src"]);
}

#[test]
fn wrong_usage_exits_with_two() {
    for arguments in ["", "build src", "build src -o a -j 0", "bake"] {
        assert_eq!(Project::default().packer(arguments).code, Some(2), "{arguments}");
    }
}

#[test]
fn init_makes_a_folder_that_builds_and_never_replaces_a_file() {
    let project = Project::default();
    project.packer("init new").ok();
    assert_eq!(project.packer("build new -o game.mton").ok().stderr, "");
    assert_eq!(project.packer("cat game.mton levels/first.lvl#first").ok().json()["rules"], "none");
    fs::write(project.path("new/pack.toml"), "# mine").unwrap();
    project.packer("init new").fails(&["pack.toml", "already exists"]);
    assert_eq!(project.read("new/pack.toml"), b"# mine");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Project::default().packer(&format!("completions {shell}")).ok().text().contains("emit-rust"));
    }
}

#[test]
fn the_games_own_assets_build_with_no_warning() {
    let project = Project::default();
    let summary = mton_packer::Build::new(repository("assets-src")).write(project.path("game.mton")).unwrap();
    assert_eq!(summary.warnings(), []);
    Pack::open(project.path("game.mton")).unwrap().verify().unwrap();
}
