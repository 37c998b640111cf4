//! `--moves` and `--status` on a pack that stays the same.

use mton_tests::{Project, corridor};
use serde_json::{Value, json};

use crate::{Player, moves_and_cell, row, with_levels};

/// `rrr` wins; `l` goes back a step.
const STEPS: &str = "[level steps]\ngrid:\n1##G\n.WWW\n\n";

#[test]
fn status_lists_every_level_and_writes_nothing() {
    let project = with_levels(&(corridor("b", 1) + &corridor("a", 2)));
    let expected = json!({"levels": [row("b", false, None), row("a", false, None)], "current": null});
    assert_eq!(project.status(), expected);

    let current = &project.puzzle(&["--status", "--level", "a"]).ok().json()["current"];
    let uid = &project.packer("cat game.mton levels.lvl#a").ok().json()["entities"][0]["uid"];
    let player = json!({"uid": uid, "id": null, "kind": "player", "x": 0, "y": 0});
    assert_eq!(*current, json!({"id": "a", "moves": 0, "entities": [player]}));
    assert!(!project.path("saves").exists());
}

#[test]
fn each_level_resumes_as_it_was_left_and_undo_reaches_earlier_runs() {
    let project = with_levels(&(STEPS.to_owned() + &STEPS.replace("steps", "other")));
    assert_eq!(moves_and_cell(&project.play("steps", "urR"), "player"), (2, [2, 0]));
    project.play("other", "d");
    assert_eq!(project.status()["current"]["id"], "other");
    assert_eq!(moves_and_cell(&project.play("steps", "z"), "player"), (1, [1, 0]));
    assert_eq!(moves_and_cell(&project.play("steps", "zzz"), "player"), (0, [0, 0]));
    assert_eq!(moves_and_cell(&project.play("other", ""), "player"), (1, [0, 1]));
}

#[test]
fn a_finished_level_starts_afresh_and_keeps_its_best() {
    let project = with_levels(STEPS);
    let won = project.play("steps", "rlrrr");
    assert_eq!((&won["levels"][0], &won), (&row("steps", true, Some(5)), &project.status()));
    assert_eq!(moves_and_cell(&project.play("steps", "r"), "player"), (1, [1, 0]));
    assert_eq!(project.play("steps", "rr")["levels"][0], row("steps", true, Some(3)));
    assert_eq!(project.play("steps", "durrr")["levels"][0], row("steps", true, Some(3)));
}

#[test]
fn moves_after_a_win_are_reported_and_not_played() {
    let ran = with_levels(STEPS).puzzle(&["--moves", "rrrlz"]).ok().says(&["2 of the moves left"]);
    assert_eq!(moves_and_cell(&ran.json(), "player"), (3, [3, 0]));
}

#[test]
fn undo_in_a_later_run_thaws_a_passable() {
    let project = with_levels("[level ice]\ngrid:\n1p..\nWWGW\n");
    assert_eq!(moves_and_cell(&project.play("ice", "r"), "player"), (1, [3, 0]));
    assert_eq!(moves_and_cell(&project.play("ice", "l"), "player"), (2, [2, 0]));
    assert_eq!(moves_and_cell(&project.play("ice", "zzr"), "player"), (1, [3, 0]));
}

#[test]
fn slots_are_separate() {
    let project = with_levels(STEPS);
    project.puzzle(&["--slot", "7", "--moves", "rrr"]).ok();
    assert_eq!(project.status(), json!({"levels": [row("steps", false, None)], "current": null}));
    assert_eq!(project.puzzle(&["--slot", "7", "--status"]).ok().json()["levels"][0]["completed"], true);
}

#[test]
fn any_id_can_be_played() {
    let ids = ["-1", "--status", "氷/é\"\\", "7"];
    let project = with_levels(&ids.map(|id| corridor(id, 1)).concat());
    for (place, id) in ids.into_iter().enumerate() {
        assert_eq!(project.play(id, "r")["levels"][place], row(id, true, Some(1)));
    }
}

#[test]
fn a_sokoban_collection_plays_by_its_own_rules() {
    let project = Project::with("set.xsb", "#######\n#@ $ .#\n#######\n\n####\n#@*#\n####\n");
    project.summary();
    let best = |status: Value, place: usize| status["levels"][place]["best_moves"].as_u64();
    assert_eq!(moves_and_cell(&project.play("set.xsb#1", "rR"), "box"), (2, [4, 1]));
    assert_eq!(best(project.play("set.xsb#1", "zrr"), 0), Some(3));
    assert_eq!(best(project.play("set.xsb#2", ""), 1), Some(0), "it starts solved");
}
