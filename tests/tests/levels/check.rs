//! `packer check` of one file, and its forms for editors and scripts.

use mton_tests::{Project, assert_holds, case};
use serde_json::json;

#[test]
fn a_file_is_checked_by_itself_under_its_projects_rules() {
    let project =
        Project::with("pack.toml", "levels.legend.x = \"snow\"").and("in/a.lvl", "1xG").and("b.lvl", "?");
    assert_eq!(project.packer("check src/in/a.lvl").ok().text(), "src/in/a.lvl is ok: 1 level\n");
    project.packer("check src/b.lvl").fails(&["b.lvl:1:1"]);
    project.packer("check src/pack.toml").fails(&["b.lvl:1:1"]);
    project.put("c.png", "");
    project.packer("check src/c.png").fails(&["not a level file"]);
}

#[test]
fn what_a_file_names_is_looked_for_in_its_project() {
    let project = Project::with("pack.toml", "levels.properties = [\"next: level\"]")
        .and("a.lvl", "next: b\n1G")
        .and("b.lvl", "next: c\n1G");
    project.packer("check src/a.lvl").ok();
    project.packer("check src/b.lvl").fails(&["no level `c`", "b.lvl:1:7"]);
}

#[test]
fn json_and_short_lines_go_to_standard_output_alone() {
    let project = Project::with("a.lvl", "1G");
    assert_eq!(project.packer("check src --json").ok().json(), json!([]));
    assert_eq!(project.packer("check src --short").ok().text(), "");

    project.put("a.lvl", "1.g");
    let ran = project.packer("check src/a.lvl --json").fails(&[]);
    let wanted = json!([{"severity": "error", "file": "src/a.lvl", "line": 1, "column": 3,
        "message": "unknown character `g` in the grid", "help": "did you mean `G`? Or, if this level is not for the sliding puzzle, write `rules: none` at the top of the file"}]);
    assert_eq!((ran.json(), &*ran.stderr), (wanted, ""));
    let ran = project.packer("check src/a.lvl --short").fails(&[]);
    assert_eq!(
        ran.text(),
        "src/a.lvl:1:3: error: unknown character `g` in the grid; did you mean `G`? Or, if this level is not for the sliding puzzle, write `rules: none` at the top of the file\n"
    );
    let missing = project.packer("check nowhere --json").fails(&[]).json();
    assert_holds(&missing, &json!([{"severity": "error", "file": "nowhere", "line": null}]), "");
}

#[test]
fn uneven_spaces_are_a_warning_and_even_ones_are_not() {
    let project = Project::with("pack.toml", case("authors/platformer/pack.toml"))
        .and("a.lvl", case("authors/platformer/spaces.lvl"));
    let message = "spaces are not cells, so this row is 4 wide and not 11";
    let wanted = json!([{"severity": "warning", "line": 3, "message": message}]);
    assert_holds(&project.packer("check src --json").ok().json(), &wanted, "");
    project.put("a.lvl", "# @ o #\n# . o #");
    assert_eq!(project.packer("check src --json").ok().json(), json!([]));
}
