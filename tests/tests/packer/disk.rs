//! Whatever stops a build, a whole pack is left, and the next build clears up.

use std::fs::{self, File};
use std::process::Stdio;

use mton_tests::media::{noise, noisy_pixels, noisy_png, pixels};
use mton_tests::{Project, Running, wait_until};
use pack_runtime::Pack;

const TIDY: [&str; 3] = ["game.mton", "game.mton.state", "src"];
const BUILD: &str = "build src -o game.mton --quiet";

/// A built project, and its pack's bytes.
fn built() -> (Project, Vec<u8>) {
    let project = Project::with("pack.toml", "rule = [{ match = '*.bin', kind = 'blob' }]").and("a.bin", "a");
    project.put("a.png", noisy_png(4, 4, 1));
    project.build().ok();
    let old = project.read("game.mton");
    (project, old)
}

/// Sends the signal while the new pack is being written.
fn stop_with(project: &Project, signal: &str) -> Option<i32> {
    File::create(project.source("long.bin")).unwrap().set_len(1 << 30).unwrap();
    let mut build = Running::start(project.command(BUILD).stderr(Stdio::null()));
    wait_until("writing began", || project.path("game.mton.partial").metadata().is_ok_and(|it| it.len() > 0));
    let code = build.end_with(signal);
    project.remove("long.bin");
    code
}

#[test]
fn ctrl_c_and_termination_leave_the_old_pack_and_nothing_else() {
    for signal in ["INT", "TERM"] {
        let (project, old) = built();
        assert_eq!(stop_with(&project, signal), Some(130));
        assert_eq!((project.read("game.mton"), project.listing()), (old, TIDY.map(String::from).to_vec()));
    }
}

#[test]
fn what_a_killed_build_leaves_is_cleared_even_by_one_with_nothing_to_do() {
    let (project, old) = built();
    assert_eq!(stop_with(&project, "KILL"), None);
    assert_eq!(project.read("game.mton"), old);
    assert!(project.path("game.mton.partial").exists());
    assert!(project.build().ok().text().contains("up to date"));
    assert_eq!(project.listing(), TIDY);
}

#[test]
fn a_disk_that_fills_leaves_the_old_pack() {
    for compress in [false, true] {
        let (project, old) = built();
        project.put(
            "pack.toml",
            format!("rule = [{{ match = '*.bin', kind = 'blob', compress = {compress} }}]"),
        );
        project.put("large.bin", noise(300_000, 1));
        // With the signal ignored, a write past the limit fails as one to a full disk does.
        project.packer_after("trap '' XFSZ; ulimit -f 100", BUILD).fails(&["game.mton", "free some space"]);
        assert_eq!((project.read("game.mton"), project.listing()), (old, TIDY.map(String::from).to_vec()));
    }
}

#[test]
fn an_unwritable_folder_is_reported() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;
    let (project, old) = built();
    project.put("a.bin", "changed");
    // A copy, because another user may not be able to reach the original.
    mton_tests::Ran::of(
        std::process::Command::new("cp").arg(mton_tests::binary("packer")).arg(project.path("packer")),
    )
    .ok();
    let set_mode = |mode| fs::set_permissions(project.path(""), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let mut build = std::process::Command::new(project.path("packer"));
    if File::create(project.path("only-root-can")).is_ok() {
        build.uid(NOBODY).gid(NOBODY);
    }
    let ran = mton_tests::Ran::of(build.current_dir(project.path("")).args(BUILD.split(' ')));
    set_mode(0o755);
    ran.fails(&["game.mton", "permissions"]);
    assert_eq!(project.read("game.mton"), old);
}

#[test]
fn builds_at_once_all_succeed_and_leave_one_of_their_packs() {
    let (project, _) = built();
    for n in 0..4 {
        project.put(&format!("../src{n}/a.png"), noisy_png(400, 400, n));
    }
    let start = |n| Running::start(&mut project.command(&format!("build src{n} -o game.mton -q --force")));
    for _ in 0..5 {
        let mut builds = [0, 1, 2, 3].map(start);
        assert!(builds.iter_mut().all(|build| build.0.wait().unwrap().success()));
        let pack = Pack::open(project.path("game.mton")).unwrap();
        pack.verify().unwrap();
        assert!((0..4).any(|n| pixels(&pack, "a.png") == noisy_pixels(400, 400, n)));
    }
    project.build().ok();
    assert_eq!(project.read("game.mton"), project.clean_bytes());
}

#[test]
fn a_game_keeps_the_pack_that_it_has_mapped() {
    let (project, _) = built();
    let pack = Pack::open(project.path("game.mton")).unwrap();
    project.put("a.png", noisy_png(1, 1, 2));
    project.build().ok();
    pack.verify().unwrap();
    assert_eq!(pixels(&pack, "a.png"), noisy_pixels(4, 4, 1));
}

#[test]
fn extracting_stops_at_a_full_disk_and_leaves_no_part_of_a_file() {
    let (project, _) = built();
    ["b.bin", "c.bin"].iter().for_each(|name| project.put(name, noise(300_000, 1)));
    project.build().ok();
    let failure = project.packer_after("trap '' XFSZ; ulimit -f 100", "extract game.mton -o out");
    assert!(!failure.fails(&["b.bin", "the files after it", "free some space"]).stderr.contains("c.bin"));
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 2);
}

#[test]
fn a_build_says_that_it_waits_for_another() {
    let project = Project::with("a.png", noisy_png(1, 1, 1));
    let other = File::create(project.path("game.mton.partial")).unwrap();
    other.lock().unwrap();
    let mut build = Running::start(project.command(BUILD).stderr(File::create(project.path("log")).unwrap()));
    wait_until("it said so", || project.read("log") == b"waiting for another build of game.mton to finish\n");
    other.unlock().unwrap();
    assert!(build.0.wait().unwrap().success());
}
