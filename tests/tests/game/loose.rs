//! `puzzle FILE…`, and where the game looks for its pack.

use std::fs;
use std::process::Command;

use mton_tests::{Project, Ran, binary, case, corridor};
use serde_json::json;

use crate::{Player, moves_and_cell, row, with_levels};

fn with_files(files: &[(&str, &str)]) -> Project {
    let project = with_levels(&corridor("packed", 1));
    files.iter().for_each(|(name, text)| fs::write(project.path(name), text).unwrap());
    project
}

#[test]
fn files_join_the_packs_levels_and_play_starts_on_the_first() {
    let project = with_files(&[("friend.lvl", "1#G"), ("set.xsb", "6#|#@-$.#|6#")]);
    project.play("packed", "r");
    let status = project.puzzle(&["friend.lvl", "set.xsb", "./friend.lvl", "--moves", "r"]).ok().json();
    assert_eq!((&status["current"]["id"], status["levels"].as_array().unwrap().len()), (&json!("friend"), 3));
    let status = project.puzzle(&["friend.lvl", "--moves", "r"]).ok().json();
    assert_eq!(status["levels"], json!([row("packed", true, Some(1)), row("friend", true, Some(2))]));
    let status =
        project.puzzle(&["friend.lvl", "set.xsb", "--level", "set.xsb#1", "--moves", "rr"]).ok().json();
    assert_eq!(moves_and_cell(&status, "box"), (2, [4, 1]));
    assert_eq!(project.status()["levels"], json!([row("packed", true, Some(1))]));
}

#[test]
fn a_file_never_takes_the_record_of_another_level_with_its_id() {
    let (same_id, heir) = ("[level packed]\ngrid:\n1#G", "was: packed\n1#G");
    let project = with_files(&[("a.lvl", same_id), ("heir.lvl", heir)]);
    project.play("packed", "r");
    project.puzzle(&["a.lvl", "--moves", "rr"]).ok();
    let status = project.puzzle(&["heir.lvl", "a.lvl", "--moves", "r"]).ok().json();
    let wanted = [row("packed", true, Some(1)), row("heir", false, None), row("a.lvl#packed", true, Some(2))];
    assert_eq!(status["levels"], json!(wanted));
}

#[test]
fn a_stale_solution_is_a_warning_and_a_broken_level_is_left_out() {
    let stale = String::from_utf8(case("authors/stale-solution.lvl")).unwrap();
    let project = with_files(&[("a.lvl", &format!("[level typo]\ngrid:\n1?G\n{stale}")), ("b.lvl", "1..")]);
    let ran = project.puzzle(&["a.lvl", "--moves", "rd"]).ok();
    let ran = ran.says(&["warning: the solution does not win", "a.lvl:3:2"]);
    assert_eq!(ran.json()["levels"][1], row("a", true, Some(2)));
    project.puzzle(&["b.lvl", "--status"]).fails(&["has no goal", "b.lvl has no level that can be played"]);
    project.puzzle(&["gone.lvl", "--status"]).fails(&["gone.lvl"]);
    project.puzzle(&["game.mton", "--status"]).fails(&["not a level file"]);
}

#[test]
fn the_pack_beside_the_program_serves_unless_the_working_folder_has_one() {
    // On the same disk as the program, so that it can be linked and need not be copied.
    let installed = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = installed.path().join(binary("puzzle").file_name().unwrap());
    fs::hard_link(binary("puzzle"), &program).unwrap();
    fs::write(installed.path().join("game.mton"), with_levels(&corridor("beside", 1)).read("game.mton"))
        .unwrap();
    for (project, id) in [(Project::default(), "beside"), (with_levels(&corridor("here", 1)), "here")] {
        let ran = Ran::of(
            Command::new(&program).current_dir(project.path("")).args(["--saves", "saves", "--status"]),
        );
        assert_eq!(ran.ok().json()["levels"], json!([row(id, false, None)]));
    }
}
