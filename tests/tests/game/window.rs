//! Real keys in a real window. These need Xvfb, Mesa and xdotool:
//! `cargo test --workspace --test game -- --ignored`.

use std::process::Stdio;

use mton_tests::{Project, Running, media, wait_until};
use pack_runtime::save::{Game, Slots};

use crate::desktop::Desktop;
use crate::{Player, moves_and_cell, row, with_shipped};

const ALARM: u32 = 0xa62c4e;
const CARD_EDGE: u32 = 0x454f87;
const HINT: u32 = 0x2fd67b;
const MAGENTA: u32 = 0xff00ff;

fn shipped() -> Project {
    let project = with_shipped(&["pack.toml", "fonts", "levels", "music", "sounds", "sprites", "text"]);
    project.summary();
    project
}

#[track_caller]
fn wait_for_win(project: &Project, place: usize) {
    wait_until("a win in the save", || project.status()["levels"][place]["completed"] == true);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_win_a_level_and_the_next_is_resumed_after_quitting() {
    let project = shipped();
    let desktop = Desktop::open(&project, &[]);
    desktop.press("Return Return Right Left r Right Left z Down Left Return s d");
    desktop.quit();
    let status = project.status();
    assert_eq!(status["levels"][0], row("first-slide", true, Some(3)));
    assert_eq!(
        (&status["current"]["id"], &status["current"]["moves"]),
        (&"round-the-rocks".into(), &2.into())
    );

    let desktop = Desktop::open(&project, &[]);
    desktop.on_window("windowsize --sync %1 500 300");
    desktop.press("Return Return s d s");
    wait_for_win(&project, 1);
    assert_eq!(project.status()["levels"][1], row("round-the-rocks", true, Some(5)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_chosen_language_is_kept() {
    let project = shipped();
    for (keys, is_german) in
        [("l Return Return Right", true), ("Return Return Left", true), ("Return l", false)]
    {
        let desktop = Desktop::open(&project, &[]);
        desktop.press(keys);
        desktop.quit();
        assert_eq!(
            project.packer("save dump saves/settings/slot-1.sav").ok().text().contains("\"de\""),
            is_german,
            "{keys}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_slot_menu_begins_and_deletes_games() {
    let project = shipped();
    project.play("first-slide", "rdl");
    let desktop = Desktop::open(&project, &[]);
    desktop.press("x Escape Down Return Return Right Escape Escape");
    wait_until("a second slot", || project.path("saves/slot-2.sav").exists());
    assert_eq!(project.status()["levels"][0]["completed"], true);
    desktop.press("Up x Return");
    desktop.quit();
    assert!(!project.path("saves/slot-1.sav").exists());
    assert_eq!(project.puzzle(&["--slot", "2", "--status"]).ok().json()["current"]["moves"], 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_opens_a_level() {
    let project = shipped();
    let desktop = Desktop::open(&project, &["--slot", "1"]);
    desktop.xdotool("mousemove 264 147 click 1");
    wait_until("the third level", || project.status()["current"]["id"] == "near-miss");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn edits_under_watch_reach_the_running_game() {
    let project = with_shipped(&["pack.toml", "fonts", "music", "sprites", "text"]);
    project.put("a.lvl", "[level draft]\ngrid:\n1.WG\n");
    project.summary();
    let _watch = Running::start(project.command("watch src -o game.mton").stderr(Stdio::null()));
    let desktop = Desktop::open(&project, &["--level", "draft"]);
    desktop.press("Right");
    wait_until("the move is saved", || project.status()["current"]["moves"] == 1);

    project.put("a.lvl", "[level draft]\ngrid:\n1.#\nWWG\n");
    desktop.wait_for_notice("has changed");
    desktop.press("Right Down");
    wait_for_win(&project, 0);
    assert_eq!(project.status()["levels"][0], row("draft", true, Some(2)));

    // The win panel dims the board.
    desktop.press("r");
    assert!(!desktop.shows(MAGENTA));
    project.put("sprites/snow.png", media::png(16, 16, &[255, 0, 255, 255].repeat(16 * 16)));
    wait_until("the new sprite is drawn", || desktop.shows(MAGENTA));

    project.put("set.xsb", "######\n#@$ .#\n######\n");
    project.remove("a.lvl");
    desktop.wait_for_notice("no longer in the pack");
    desktop.press("Return Right");
    desktop.quit();
    assert_eq!(moves_and_cell(&project.status(), "box"), (1, [3, 1]));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_failed_save_is_shown_until_it_succeeds() {
    let project = shipped();
    let held = Slots::new(Game::new("mton-puzzle", 1), project.path("saves")).create().unwrap();
    let desktop = Desktop::open(&project, &["--level", "first-slide"]);
    desktop.press("Right Down Left ctrl+q");
    desktop.wait_for_notice("progress is not saved");
    wait_until("the warning is drawn", || desktop.shows(ALARM));
    drop(held);
    wait_for_win(&project, 0);
    wait_until("the warning goes", || !desktop.shows(ALARM));
    desktop.quit();
}

/// A project with the game's art and no levels of its own, and a level file outside it.
fn with_loose(level: &str) -> Project {
    let project = with_shipped(&["pack.toml", "fonts", "music", "sprites", "text"]);
    project.summary();
    std::fs::write(project.path("loose.lvl"), level).unwrap();
    project
}

#[track_caller]
fn wait_for_player(project: &Project, moves: u64, cell: [u64; 2]) {
    let status = || project.puzzle(&["loose.lvl", "--status"]).ok().json();
    wait_until("the move is saved", || moves_and_cell(&status(), "player") == (moves, cell));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_loose_file_is_followed_and_its_mistake_is_shown_until_it_is_mended() {
    let project = with_loose("1.WG");
    let desktop = Desktop::open(&project, &["loose.lvl"]);
    desktop.press("Right");
    wait_for_player(&project, 1, [1, 0]);
    std::fs::write(project.path("loose.lvl"), "1.?G").unwrap();
    wait_until("the mistake is shown", || desktop.shows(ALARM));
    std::fs::write(project.path("loose.lvl"), "1..G").unwrap();
    wait_until("the mistake goes", || !desktop.shows(ALARM));
    desktop.press("Right");
    wait_for_player(&project, 1, [3, 0]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_missing_sprite_is_shown_above_the_menu_until_it_is_restored() {
    let project = shipped();
    let (desktop, sprite) = (Desktop::open(&project, &["--slot", "1"]), project.read("src/sprites/roll.png"));
    project.remove("sprites/roll.png");
    project.summary();
    wait_until("the banner is shown, and the cards are below it", || {
        let (banner, cards) = (desktop.rows_with(ALARM), desktop.rows_with(CARD_EDGE));
        // The flag has a few pixels of the banner's colour.
        banner.len() > 1000 && Some(&banner[banner.len() - 100]) < cards.first()
    });
    project.put("sprites/roll.png", sprite);
    project.summary();
    wait_until("the banner goes", || !desktop.shows(ALARM));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn restart_redo_hints_and_the_replay_have_keys() {
    let project = with_loose("1####G");
    let desktop = Desktop::open(&project, &["loose.lvl"]);
    desktop.press("d d d r z z z y");
    wait_for_player(&project, 2, [2, 0]);
    desktop.press("p");
    wait_until("the replay is shown", || desktop.shows(HINT));
    desktop.press("Right Right Right Right Right Escape");
    wait_until("the replay ends", || !desktop.shows(HINT));
    // Until the search is over, asking again does nothing.
    wait_until("the hint is followed", || {
        desktop.press("h");
        project.puzzle(&["loose.lvl", "--status"]).ok().json()["levels"][0]["completed"] == true
    });
    desktop.quit();
    assert_eq!(
        project.puzzle(&["loose.lvl", "--status"]).ok().json()["levels"][0],
        row("loose", true, Some(5))
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn clicks_and_swipes_move_and_the_wheel_turns_pages() {
    let project = with_loose("..G\n.1.\n...");
    let desktop = Desktop::open(&project, &["loose.lvl"]);
    desktop.xdotool("mousemove 100 340 click 1");
    wait_for_player(&project, 1, [0, 1]);
    desktop.xdotool("mousemove 800 100 mousedown 1 mousemove 810 300 mouseup 1");
    wait_for_player(&project, 2, [0, 2]);
    desktop.quit();

    let project = shipped();
    let desktop = Desktop::open(&project, &["--slot", "1"]);
    desktop.xdotool("mousemove 400 400 click 5 key Return");
    wait_until("the second page's first level", || project.status()["current"]["id"] == "cold-feet");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_huge_level_is_drawn_in_little_more_memory_than_a_small_one() {
    let [small, huge] = [8, 1024].map(|side: usize| {
        let project = with_loose(&format!(
            "1{}\n{}",
            ".".repeat(side - 1),
            format!("G{}\n", ".".repeat(side - 1)).repeat(side - 1)
        ));
        let desktop = Desktop::open(&project, &["loose.lvl"]);
        desktop.press("Right Down");
        wait_for_player(&project, 2, [side as u64 - 1; 2]);
        desktop.peak_bytes()
    });
    assert!(huge < small + (100 << 20), "{huge} bytes against {small}");
}
