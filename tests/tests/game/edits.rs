//! Saves that outlast what the author does to the levels.

use mton_tests::{Project, corridor};
use serde_json::json;

use crate::{Player, edit_levels, moves_and_cell, row, with_levels};

/// A level whose player (`@`) and one roll (`o`) have ids.
fn yard(grid: &str) -> String {
    let legend = "@ = floor + player id=hero\no = floor + roll id=bun";
    format!("[level yard]\n{legend}\ngrid:\n{}\n\n", grid.replace(' ', "\n"))
}

const YARD: &str = "@o.... ...... WWWWWG";

/// After two pushes, the player is at 2,0 and the roll at 3,0. Then `drd` wins.
fn half_played() -> Project {
    let project = with_levels(&yard(YARD));
    assert_eq!(moves_and_cell(&project.play("yard", "rr"), "roll"), (2, [3, 0]));
    project
}

#[test]
fn progress_and_a_half_played_level_survive_inserting_reordering_renaming_and_editing() {
    let project = with_levels(&(corridor("one", 1) + &corridor("two", 2) + &yard(YARD)));
    project.play("one", "r");
    project.play("two", "r");
    let before = project.play("yard", "rr");

    let renamed = |text: String, old: &str, new: &str| {
        text.replace(&format!("[level {old}]"), &format!("[level {new}]\ntitle: New Title\nwas: {old}"))
    };
    project.put("a/moved.lvl", corridor("new", 3) + &renamed(yard(YARD), "yard", "court"));
    edit_levels(&project, &(corridor("two", 5) + &renamed(corridor("one", 1), "one", "first")));

    let after = project.puzzle(&["--status"]).ok();
    assert_eq!(after.stderr, "", "nothing about the half-played level has changed");
    let unplayed = [row("new", false, None), row("court", false, None)];
    let levels = [unplayed, [row("two", true, Some(1)), row("first", true, Some(1))]].concat();
    let current = json!({"id": "court", "moves": 2, "entities": before["current"]["entities"]});
    assert_eq!(after.json(), json!({"levels": levels, "current": current}));
    assert_eq!(project.play("court", "zdrd")["levels"][1], row("court", true, Some(4)));
}

#[test]
fn named_pieces_are_laid_over_an_edited_level_and_that_run_sets_no_record() {
    let project = half_played();
    edit_levels(&project, &yard("@o.... W..... WWWWWG"));
    let resumed = project.puzzle(&["--moves", "d"]).ok().says(&["has changed", "sets no record"]).json();
    assert_eq!(moves_and_cell(&resumed, "roll"), (3, [3, 0]));

    let undone = project.puzzle(&["--moves", "zzz"]).ok();
    assert_eq!(undone.stderr, "", "the player is told once");
    assert_eq!(moves_and_cell(&undone.json(), "player"), (2, [2, 0]), "undo stops at the edit");
    assert_eq!(project.play("yard", "drd")["levels"][0], row("yard", true, None));
    assert_eq!(project.play("yard", "rdrd")["levels"][0], row("yard", true, Some(4)));
}

#[test]
fn a_run_is_carried_over_one_edit_after_another() {
    let project = half_played();
    edit_levels(&project, &yard("@o.... W..... WWWWWG"));
    project.play("yard", "r");
    edit_levels(&project, &yard("@o.... WW.... WWWWWG"));
    assert_eq!(moves_and_cell(&project.play("yard", "z"), "roll"), (3, [4, 0]));
}

#[test]
fn a_roll_inside_a_new_wall_restarts_the_level() {
    let project = half_played();
    edit_levels(&project, &yard("@o.W.. ...... WWWWWG"));
    let restarted = project.puzzle(&["--moves", ""]).ok().says(&["restarts", "inside a wall"]).json();
    assert_eq!(moves_and_cell(&restarted, "roll"), (0, [1, 0]));
    assert_eq!(project.play("yard", "drd")["levels"][0], row("yard", true, Some(3)));
}

#[test]
fn a_goal_put_under_the_player_is_not_a_win() {
    let project = half_played();
    edit_levels(&project, &yard("@oG... ...... WWWWWG"));
    let status = project.puzzle(&["--moves", ""]).ok().says(&["restarts"]).json();
    assert_eq!(
        (moves_and_cell(&status, "player"), &status["levels"][0]),
        ((0, [0, 0]), &row("yard", false, None))
    );
}

#[test]
fn a_piece_that_was_never_touched_moves_with_the_edit() {
    let project = with_levels(&yard(YARD));
    project.play("yard", "d");
    edit_levels(&project, &yard("@...o. ...... WWWWWG"));
    let status = project.status();
    assert_eq!([moves_and_cell(&status, "player").1, moves_and_cell(&status, "roll").1], [[0, 1], [4, 0]]);
}

#[test]
fn unnamed_pieces_start_afresh_and_an_edit_taken_back_costs_nothing() {
    let original = "[level yard]\ngrid:\n1S...G\n";
    let project = with_levels(original);
    let before = project.play("yard", "rr");
    edit_levels(&project, &original.replace('G', ".G"));
    let edited = project.puzzle(&["--status"]).ok().says(&["restarts"]).json();
    assert_eq!(moves_and_cell(&edited, "roll"), (0, [1, 0]));
    edit_levels(&project, original);
    assert_eq!(project.status(), before);
}

#[test]
fn a_level_that_is_removed_and_brought_back_is_as_it_was_left() {
    let project = half_played();
    edit_levels(&project, &corridor("other", 1));
    assert_eq!(project.status()["current"], json!(null));
    project.play("other", "r");
    edit_levels(&project, &yard(YARD));
    assert_eq!(project.play("yard", "drd")["levels"][0], row("yard", true, Some(5)));
}

#[test]
fn a_win_in_an_edited_level_replaces_the_old_best() {
    let project = with_levels(&corridor("a", 1));
    project.play("a", "r");
    edit_levels(&project, "[level a]\ngrid:\n1#G\n");
    assert_eq!(project.play("a", "rr")["levels"][0], row("a", true, Some(2)));
}
