//! `packer solve`.

use mton_tests::{Project, case, corridor};
use serde_json::json;

/// Twenty boxes in an open room.
const HARD: &str = "14#|#@11-#|#-10$-#|#12-#|#-10$-#|#12-#|#12-#|#-10.-#|#-10.-#|14#";

#[test]
fn json_lists_the_levels_in_order_with_pushes_in_upper_case() {
    let project = Project::with("a.xsb", "6#|#@-$.#|6#\n\n5#|#.$@#|5#");
    let (rows, pack) = (project.packer("solve src/a.xsb --json").ok().json(), project.pack());
    let row = |index, moves, solution| {
        let id = pack.level(index).unwrap().id();
        json!({"id": id, "status": "solved", "moves": moves, "solution": solution, "par": null})
    };
    assert_eq!(rows, json!([row(0, 2, "rR"), row(1, 1, "L")]));
}

#[test]
fn the_result_is_the_same_with_any_number_of_threads() {
    let project = Project::with("a.lvl", case("slide/levels.lvl"));
    let [one, four] = [1, 4].map(|jobs| project.packer(&format!("solve src/a.lvl -j {jobs}")));
    assert_eq!(one.text(), four.text());
    assert!(one.text().ends_with("solved 16 of 18 levels\n"));
}

#[test]
fn an_unsolvable_level_fails() {
    let ran = Project::with("a.lvl", "1WG").packer("solve src/a.lvl --json");
    let row = &ran.fails(&["`a` is unsolvable", "a.lvl:1:1"]).json()[0];
    assert_eq!(
        [&row["status"], &row["moves"], &row["solution"]],
        [&json!("unsolvable"), &json!(null), &json!(null)]
    );
}

#[test]
fn giving_up_is_not_failing_unless_strict() {
    let project = Project::with("a.xsb", HARD);
    let ran = project.packer("solve src/a.xsb --json --memory-limit 1 --time-limit 600");
    assert_eq!(ran.ok().says(&["warning: gave up", "--memory-limit"]).json()[0]["status"], "gave_up");
    project.packer("solve src/a.xsb --time-limit 0.001 --strict").fails(&["gave up", "--time-limit"]);
}

#[test]
fn a_wrong_par_is_shown_with_the_right_one() {
    for par in [1, 3] {
        let project = Project::with("a.lvl", format!("solution: l\npar: {par}\n1#G"));
        let ran = project.packer("solve src/a.lvl").fails(&["a.lvl:2:6", "write `par: 2`"]);
        assert!(ran.text().contains("2 moves  rr"));
    }
}

#[test]
fn the_nearest_pack_toml_applies() {
    let project = Project::with("pack.toml", "[levels.legend]\nx = \"snow\"").and("deep/er/a.lvl", "1xG");
    let row = &project.packer("solve src/deep/er/a.lvl --json").ok().json()[0];
    assert_eq!((&row["id"], &row["moves"]), (&json!("deep/er/a"), &json!(2)));
    project.put("deep/pack.toml", "[levels]\nrules = \"none\"");
    project.packer("solve src/deep/er/a.lvl").fails(&["rules are `none`"]);
}

#[test]
fn a_level_with_a_mistake_is_not_searched() {
    let ran = Project::with("a.lvl", "1DG").packer("solve src/a.lvl").fails(&["no plate"]);
    assert_eq!(ran.text(), "");
}

#[test]
fn the_levels_from_init_have_their_par() {
    let project = Project::default();
    project.packer("init new --rules slide").ok();
    assert_eq!(project.packer("check new --quiet").ok().stderr, "");
    let rows = project.packer("solve new/levels/first.lvl --json").ok().json();
    assert!(rows.as_array().unwrap().iter().all(|row| row["par"] == row["moves"]));
}

fn ids(ran: &mton_tests::Ran) -> Vec<String> {
    ran.json().as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_folder_is_solved_in_order_and_past_whatever_is_broken() {
    let project = Project::with("10.lvl", corridor("ten", 1))
        .and(
            "9.lvl",
            corridor("a", 1)
                + "[level typo]\ngrid:\n1?G\n\n[level par]\npar: x\ngrid:\n1G\n\n"
                + &corridor("b", 2),
        )
        .and("binary.lvl", b"\0")
        .and("deep/er.lvl", "1G")
        .and("notes.txt", "not a level");
    let ran = project.packer("solve src missing.lvl --json");
    let ran = ran.fails(&["9.lvl:7:2", "not a valid par", "binary.lvl", "missing.lvl"]);
    assert_eq!(ids(&ran), ["a", "b", "ten", "er"]);
    Project::default().packer("solve src").fails(&["no level files"]);
}

#[test]
fn one_level_is_chosen_by_its_id_or_its_number() {
    let project =
        Project::with("a#1.lvl", corridor("first", 1) + &corridor("second", 2) + "[level c]\ngrid:\n?")
            .and("set.xsb", "5#|#@$.#|5#\n\n6#|#@-$.#|6#");
    assert_eq!(ids(&project.packer("solve src/a#1.lvl#second --json").ok()), ["second"]);
    assert_eq!(project.packer("solve src/set.xsb#2 --json").ok().json()[0]["solution"], "rR");
    project.packer("solve src/a#1.lvl#secnod").fails(&["no level `secnod`", "did you mean `second`?"]);
}

#[test]
fn a_stored_solution_that_does_not_win_is_reported() {
    let project = Project::with("a.lvl", case("authors/stale-solution.lvl"));
    let ran = project.packer("solve src/a.lvl").fails(&["does not win", "a.lvl:3:11", "--write"]);
    assert!(ran.text().contains("2 moves  rd"));
}
