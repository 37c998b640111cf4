//! Undo, redo, restarts and hints.

use std::fs;

use mton_tests::{Project, repository};
use serde_json::Value;

use crate::{Player, edit_levels, moves_and_cell, row, with_levels};

/// Each `r` is one step, and four win.
const STEPS: &str = "[level steps]\n@ = snow + player id=hero\ngrid:\n@###G\n";

/// The move count, and the player's column.
#[track_caller]
fn after(project: &Project, moves: &str) -> (u64, u64) {
    let (count, [x, _]) = moves_and_cell(&project.play("steps", moves), "player");
    (count, x)
}

#[test]
fn a_restart_can_be_undone_even_in_a_later_sitting() {
    let project = with_levels(STEPS);
    assert_eq!(after(&project, "rrr0"), (0, 0));
    assert_eq!(after(&project, "00r0"), (0, 0));
    assert_eq!(after(&project, "z"), (1, 1));
    assert_eq!(after(&project, "zz"), (3, 3), "a restart with nothing to forget is not a step");
    assert_eq!(after(&project, "z"), (2, 2));
    assert_eq!(project.play("steps", "0rrrr")["levels"][0], row("steps", true, Some(4)));
    assert_eq!(after(&project, "z"), (0, 0), "a finished level starts afresh");
}

#[test]
fn redo_follows_undo_until_another_move_is_made() {
    for (moves, wanted) in [
        ("rrrzzy", (2, 2)),
        ("rrzzyyy", (2, 2)),
        ("rrrzzry", (3, 3)),
        ("rrrzzly", (2, 0)),
        ("rr0rzzzyyy", (1, 1)),
    ] {
        assert_eq!(after(&with_levels(STEPS), moves), wanted, "{moves}");
    }
}

#[test]
fn a_restart_lets_a_carried_run_set_a_record_and_undoing_it_does_not() {
    for (moves, best) in [("rrrr", Some(4)), ("zr", None)] {
        let project = with_levels(STEPS);
        project.play("steps", "r0rr");
        edit_levels(&project, &format!("{STEPS}WWWWW\n"));
        assert_eq!(after(&project, "r"), (3, 3), "only the moves since the restart count");
        assert_eq!(after(&project, "0"), (0, 0));
        assert_eq!(project.play("steps", moves)["levels"][0], row("steps", true, best));
    }
}

#[test]
fn hints_lead_to_a_win_from_where_the_player_is_or_say_that_none_can() {
    assert_eq!(with_levels(STEPS).play("steps", "rlrhhh")["levels"][0], row("steps", true, Some(6)));
    let project = Project::with("set.xsb", "8#|#@-$-.-#|8#");
    project.summary();
    assert_eq!(project.play("set.xsb#1", "rhh")["levels"][0]["best_moves"], 3);
    let shut_in = with_levels("G1p.").puzzle(&["--moves", "rh"]).ok().says(&["no way to win from here"]);
    assert_eq!(moves_and_cell(&shut_in.json(), "player"), (1, [3, 0]));
}

#[test]
fn the_first_releases_save_resumes_with_its_undo() {
    let golden = |name: &str| fs::read(repository("tests/golden/game").join(name)).unwrap();
    let project = Project::with("levels.lvl", golden("levels.lvl")).and("set.xsb", golden("set.xsb"));
    project.summary();
    fs::create_dir(project.path("saves")).unwrap();
    fs::write(project.path("saves/slot-1.sav"), golden("slot-1.sav")).unwrap();
    let status = project.puzzle(&["--status", "--level", "half"]).ok();
    assert_eq!(
        (status.json(), &*status.stderr),
        (serde_json::from_slice::<Value>(&golden("status.json")).unwrap(), "")
    );

    assert_eq!(moves_and_cell(&project.play("half", "zz"), "roll"), (1, [3, 0]));
    assert_eq!(moves_and_cell(&project.play("half", "zr"), "player"), (1, [2, 0]), "the puddle has thawed");
    assert_eq!(
        moves_and_cell(&project.play("carried", "zz"), "player"),
        (2, [2, 0]),
        "undo stops at the edit"
    );
    assert_eq!(moves_and_cell(&project.play("set.xsb#1", "z"), "box"), (1, [3, 1]));
}
