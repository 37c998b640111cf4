//! `packer watch`, as a running game sees it.

use std::fs::{self, File};

use mton_tests::media::{noisy_pixels, noisy_png, pixels};
use mton_tests::{Project, Running, corridor, wait_until};
use pack_runtime::{Change, LivePack, Pack};

struct Watched {
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix tests send it a signal"))]
    packer: Running,
    live: LivePack,
    project: Project,
}

impl Watched {
    fn start() -> Self {
        let project = Project::with("a.png", noisy_png(2, 2, 1)).and("b.lvl", corridor("b", 1));
        let log = File::create(project.path("log")).unwrap();
        let packer = Running::start(
            project
                .command("watch src -o game.mton --allow-links")
                .stdout(log.try_clone().unwrap())
                .stderr(log),
        );
        wait_for_log(&project, "watching");
        Self { packer, live: LivePack::open(project.path("game.mton")).unwrap(), project }
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Pack) -> bool) {
        wait_until("the edit arrived", || self.live.poll().map(|_| is_so(self.live.pack())).unwrap());
    }

    #[track_caller]
    fn until_level_is(&mut self, width: u32) {
        self.until(|pack| {
            pack.find_level_by_id("b").is_some_and(|id| pack.level(id).unwrap().width() == width)
        });
    }
}

#[track_caller]
fn wait_for_log(project: &Project, words: &str) {
    wait_until(words, || String::from_utf8_lossy(&project.read("log")).contains(words));
}

#[test]
fn an_edit_arrives_in_an_overlay_and_old_views_stay_valid() {
    let mut watched = Watched::start();
    let (base, held) = (watched.project.read("game.mton"), watched.live.pack().clone());
    assert_eq!(watched.live.poll().unwrap(), None);
    watched.project.put("../saved", noisy_png(2, 2, 2));
    fs::rename(watched.project.path("saved"), watched.project.source("a.png")).unwrap();
    let mut changes = None;
    wait_until("a change", || {
        watched.live.poll().map(|polled| changes = polled).is_ok() && changes.is_some()
    });
    let changes = changes.unwrap();
    assert_eq!(
        changes.assets().iter().map(|it| (&*it.name, it.change)).collect::<Vec<_>>(),
        [("a.png", Change::Changed)]
    );
    assert!(!changes.indexes_moved());
    assert_eq!(pixels(watched.live.pack(), "a.png"), noisy_pixels(2, 2, 2));
    assert_eq!(pixels(&held, "a.png"), noisy_pixels(2, 2, 1));
    assert_eq!(watched.project.read("game.mton"), base);
}

#[test]
fn bursts_folders_and_settings_are_followed() {
    let mut watched = Watched::start();
    (1..=200).for_each(|length| watched.project.put("b.lvl", corridor("b", length)));
    watched.until_level_is(202);
    watched.project.put("new/deep/c.png", noisy_png(1, 1, 3));
    watched.until(|pack| pack.find_texture("new/deep/c.png").is_some());
    watched.project.put("new/deep/c.png", noisy_png(1, 1, 4));
    watched.until(|pack| pixels(pack, "new/deep/c.png") == noisy_pixels(1, 1, 4));
    fs::remove_dir_all(watched.project.source("new")).unwrap();
    watched.until(|pack| pack.textures().len() == 1);
    watched.project.put("pack.toml", "rule = [{ match = 'a.png', bleed = true }]");
    watched.until(|pack| pack.texture(0).unwrap().is_bled());
}

#[cfg(unix)]
#[test]
fn a_replaced_source_folder_and_a_linked_file_are_followed() {
    let mut watched = Watched::start();
    fs::rename(watched.project.path("src"), watched.project.path("old")).unwrap();
    fs::create_dir(watched.project.path("src")).unwrap();
    std::os::unix::fs::symlink("../old/b.lvl", watched.project.source("linked.lvl")).unwrap();
    watched.until(|pack| pack.find_level("linked.lvl#b").is_some());
    watched.project.put("../old/b.lvl", corridor("b", 7));
    watched.until_level_is(9);
}

#[test]
fn a_broken_edit_is_shown_and_its_fix_picked_up() {
    let mut watched = Watched::start();
    watched.project.put("b.lvl", "[level b]\ngrid:\n1?G\n");
    wait_for_log(&watched.project, "b.lvl:3:2");
    assert_eq!(watched.live.poll().unwrap(), None);
    watched.project.put("b.lvl", corridor("b", 4));
    watched.until_level_is(6);
}

#[cfg(unix)]
#[test]
fn stopping_leaves_a_plain_pack_and_the_game_learns_that_indexes_moved() {
    let mut watched = Watched::start();
    watched.project.put("0.png", noisy_png(1, 1, 5));
    watched.until(|pack| pack.textures().len() == 2);
    assert_eq!(watched.packer.end_with("INT"), Some(0));
    assert_eq!(watched.project.listing(), ["game.mton", "game.mton.state", "log", "src"]);
    assert_eq!(watched.project.read("game.mton"), watched.project.clean_bytes());
    let changes = watched.live.poll().unwrap().unwrap();
    assert!(changes.indexes_moved() && changes.assets().is_empty());
}

#[cfg(unix)]
#[test]
fn stopping_while_broken_keeps_the_last_good_state() {
    let mut watched = Watched::start();
    watched.project.put("a.png", noisy_png(2, 2, 6));
    watched.until(|pack| pixels(pack, "a.png") == noisy_pixels(2, 2, 6));
    watched.project.put("a.png", "not a picture");
    assert_eq!(watched.packer.end_with("TERM"), Some(1));
    assert_eq!(
        pixels(&Pack::open(watched.project.path("game.mton")).unwrap(), "a.png"),
        noisy_pixels(2, 2, 6)
    );
}

#[test]
fn a_pack_that_is_still_being_copied_fails_once_and_arrives_when_whole() {
    let project = Project::with("a.png", noisy_png(9, 9, 1));
    project.summary();
    let mut live = LivePack::open(project.path("game.mton")).unwrap();
    project.put("a.png", noisy_png(9, 9, 2));
    let new = project.clean_bytes();
    fs::rename(project.path("game.mton"), project.path("old.mton")).unwrap();
    fs::write(project.path("game.mton"), &new[..100]).unwrap();
    assert!(live.poll().is_err() && live.poll().unwrap().is_none());
    fs::write(project.path("game.mton"), &new).unwrap();
    assert_eq!(live.poll().unwrap().unwrap().assets().len(), 1);
}

#[test]
fn a_new_asset_gets_its_constant_at_once() {
    let project = Project::with("a.png", noisy_png(1, 1, 1));
    let _packer = Running::start(&mut project.command("watch src -o game.mton --emit-rust ids.rs -q"));
    let has = |constant| fs::read_to_string(project.path("ids.rs")).is_ok_and(|text| text.contains(constant));
    wait_until("the first ids", || has("const A:"));
    project.put("new.png", noisy_png(1, 1, 1));
    wait_until("the new id", || has("const NEW:"));
    fs::remove_file(project.path("ids.rs")).unwrap();
    wait_until("the ids came back", || has("const NEW:"));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_that_is_removed_and_made_again_is_followed() {
    let mut watched = Watched::start();
    watched.project.put("../art/c.png", noisy_png(1, 1, 1));
    std::os::unix::fs::symlink("../art", watched.project.source("art")).unwrap();
    watched.until(|pack| pack.textures().len() == 2);
    fs::remove_dir_all(watched.project.path("art")).unwrap();
    wait_for_log(&watched.project, "dangling");
    for name in ["d", "e"] {
        watched.project.put(&format!("../art/{name}.png"), noisy_png(1, 1, 1));
        watched.until(|pack| pack.find_texture(&format!("art/{name}.png")).is_some());
    }
}

#[test]
fn a_build_clears_the_overlay_of_a_killed_watch() {
    let mut watched = Watched::start();
    watched.project.put("b.lvl", corridor("b", 4));
    watched.until_level_is(6);
    let Watched { packer, mut live, project } = watched;
    drop(packer);
    project.put("b.lvl", corridor("b", 1));
    project.build().ok();
    assert_eq!(live.poll().unwrap().unwrap().assets().len(), 1);
    assert_eq!(live.pack().level(0).unwrap().width(), 3);
}

#[test]
fn a_pack_or_overlay_that_is_removed_or_replaced_comes_back() {
    let mut watched = Watched::start();
    let stale = watched.project.read("game.mton");
    watched.project.put("b.lvl", corridor("b", 4));
    watched.until_level_is(6);
    let Watched { project, .. } = &watched;
    let is_whole = || {
        LivePack::open(project.path("game.mton")).is_ok_and(|live| live.pack().level(0).unwrap().width() == 6)
    };
    fs::remove_file(project.path("game.mton.live")).unwrap();
    wait_until("the overlay came back", is_whole);
    fs::remove_file(project.path("game.mton")).unwrap();
    wait_until("the pack came back", is_whole);
    // As a build does that began before the edit.
    project.put("../stale", stale);
    if cfg!(windows) {
        fs::rename(project.path("game.mton"), project.path("mapped")).unwrap();
    }
    fs::rename(project.path("stale"), project.path("game.mton")).unwrap();
    wait_until("the edit came back", is_whole);
}

#[test]
fn a_write_that_failed_is_tried_again_and_a_removal_is_called_one() {
    let mut watched = Watched::start();
    fs::create_dir(watched.project.path("game.mton.live.partial")).unwrap();
    watched.project.remove("a.png");
    wait_for_log(&watched.project, "cannot write there");
    fs::remove_dir(watched.project.path("game.mton.live.partial")).unwrap();
    watched.until(|pack| pack.textures().len() == 0);
    wait_for_log(&watched.project, "removed a.png;");
}

#[cfg(unix)]
#[test]
fn edits_that_raise_no_event_arrive_all_the_same() {
    use std::os::unix::fs::symlink;
    let mut watched = Watched::start();
    let path = |name: &str| watched.project.path(name);
    let (hard, near, far) = (path("hard"), path("links/near"), path("links/far"));
    fs::hard_link(watched.project.source("b.lvl"), &hard).unwrap();
    fs::write(hard, corridor("b", 2)).unwrap();
    watched.until_level_is(4);

    watched.project.put("../one/b.lvl", corridor("b", 3));
    watched.project.put("../two/b.lvl", corridor("b", 5));
    fs::create_dir(watched.project.path("links")).unwrap();
    symlink("../one", &near).unwrap();
    watched.project.remove("b.lvl");
    symlink("../links/near", watched.project.source("levels")).unwrap();
    watched.until_level_is(5);
    symlink("../two", &far).unwrap();
    fs::rename(far, near).unwrap();
    watched.until_level_is(7);
    watched.project.put("../two/b.lvl", corridor("b", 6));
    watched.until_level_is(8);
}

#[cfg(unix)]
#[test]
fn linked_folders_need_no_open_files() {
    let project = Project::default();
    for number in 0..300 {
        project.put(&format!("../art/{number}/a.lvl"), corridor(&number.to_string(), 1));
        std::os::unix::fs::symlink(format!("../art/{number}"), project.source(&number.to_string())).unwrap();
    }
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "ulimit -n 64; exec \"$0\" watch src -o game.mton -q -j 2 --allow-links"])
        .arg(mton_tests::binary("packer"));
    let packer = Running::start(shell.current_dir(project.path("")));
    wait_until("the first build", || project.path("game.mton").exists());
    let mut watched = Watched { packer, live: LivePack::open(project.path("game.mton")).unwrap(), project };
    watched.project.put("../art/299/a.lvl", corridor("b", 3));
    watched.until_level_is(5);
}

#[test]
fn a_sheets_new_frame_and_animation_arrive() {
    let mut watched = Watched::start();
    for (frames, last) in [(2, 1), (3, 2)] {
        watched.project.put("s.png", noisy_png(1, frames, 1));
        watched.project.put(
            "pack.toml",
            format!(
                "rule = [{{ match = 's.png', kind = 'sheet', grid = [1, 1], animations.end = [{last}] }}]"
            ),
        );
        watched.until(|pack| {
            let frame = pack
                .sheet(0)
                .and_then(|sheet| sheet.animation("end")?.frame_at(Default::default()).texture());
            frame.is_ok_and(|texture| texture.name() == format!("s.png#{last}"))
        });
    }
}

#[test]
fn an_edit_that_outdates_its_solution_goes_through_and_is_solved_but_never_built() {
    let level = |row| format!("[level b]\npar: 1\nsolution: r\ngrid:\n{row}\n");
    let mut watched = Watched::start();
    watched.project.put("b.lvl", level("1#.#G"));
    watched.until_level_is(5);
    wait_for_log(&watched.project, "warning: the solution does not win");
    wait_for_log(&watched.project, "b.lvl#b: now 3 moves (par 1)");
    watched.project.put("b.lvl", level("1R.D.G"));
    watched.until_level_is(6);
    wait_for_log(&watched.project, "b.lvl#b: now unsolvable: the door at 3,0 never opens");
    #[cfg(unix)]
    assert_eq!(watched.packer.end_with("INT"), Some(0));
    watched.project.build().fails(&["error: the solution does not win"]);
}

#[test]
fn a_level_that_is_edited_during_its_search_gets_the_new_answer() {
    let mut watched = Watched::start();
    watched.project.put("c.xsb", "14#|#@11-#|#-10$-#|#12-#|#-10$-#|#12-#|#12-#|#-10.-#|#-10.-#|14#");
    watched.until(|pack| pack.levels().len() == 2);
    watched.project.put("c.xsb", "6#|#@-$.#|6#");
    wait_for_log(&watched.project, "c.xsb#1: now 2 moves");
}

#[test]
fn broken_json_never_reaches_the_game() {
    let mut watched = Watched::start();
    let save = |text| {
        watched.project.put("../saved", text);
        fs::rename(watched.project.path("saved"), watched.project.source("a.json")).unwrap();
    };
    save("[1]");
    wait_for_log(&watched.project, "updated a.json");
    save("[1,");
    wait_for_log(&watched.project, "a.json:1");
    watched.until(|pack| pack.blob("a.json").unwrap().bytes().unwrap() == b"[1]");
}

#[test]
fn the_edits_of_a_killed_watch_are_not_shown_and_verify_tells_of_them() {
    let mut watched = Watched::start();
    watched.project.put("b.lvl", corridor("b", 5));
    watched.until_level_is(7);
    watched.packer.0.kill().unwrap();
    watched.packer.0.wait().unwrap();
    watched.until_level_is(3);
    let project = &watched.project;
    assert_eq!(LivePack::open(project.path("game.mton")).unwrap().pack().level(0).unwrap().width(), 3);
    project.packer("verify game.mton").ok().says(&["lacks the edits", "game.mton.live"]);

    project.build().ok();
    assert_eq!(project.packer("verify game.mton").ok().stderr, "");
    assert!(!project.path("game.mton.watch").exists());
    watched.until_level_is(7);
}
