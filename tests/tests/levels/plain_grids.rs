//! Another game's levels, with one line and nothing declared.

use levels_text::{Dialect, native};
use mton_tests::Project;

use crate::support::{level, level_in};

fn rows(text: &str) -> Vec<String> {
    let grid = level(&format!("rules: none\n{text}")).grid;
    (0..grid.height()).map(|y| (0..grid.width()).map(|x| grid.tile(x, y).unwrap()).collect()).collect()
}

const GRIDS: [&[&str]; 14] = [
    &["#######", "# @ ; #", ";.....;"],
    &["     ", "     ", " @ o ", "     ", "#####"],
    &["#=oxE#", "[abc]#", "# Kkgo"],
    &[" # #", " # #"],
    &["#####", "#@.o#", "#####"],
    &["#####", "#@$.#", "#####"],
    &["###", "#.#"],
    &["=====", "|/.\\|", "====="],
    &["[]..:", "#=.=#", ":;.'\""],
    &["#######", "#  @ o#", "#######"],
    &["   o  ", "@  == ", "======"],
    &["  #### ", "###  # ", "# @ $##"],
    &["🌲🌲🌲", "é.😀"],
    &["x=o", "a:b"],
];

#[test]
fn the_first_error_gives_the_line_with_which_any_grid_builds() {
    for grid in GRIDS {
        let text = grid
            .iter()
            .map(|row| if row.trim().is_empty() { row } else { row.trim_end() })
            .collect::<Vec<_>>()
            .join("\r\n");
        let ran = Project::with("a.lvl", &text).packer("check src --short");
        assert!(
            ran.text().lines().find(|it| it.contains("error")).unwrap().contains("`rules: none`"),
            "{}",
            ran.text()
        );
        assert_eq!(rows(&text), grid);
        assert_eq!(rows(&format!("[level a]\ntitle: A = B\ngrid:\n{text}\n")), grid);

        let read = level(&format!("rules: none\n{text}"));
        assert_eq!(level(&native::write_bare(&read, &crate::support::slide()).unwrap()), read);
    }
}

#[test]
fn spaces_that_are_only_for_the_eye_are_no_cells() {
    assert_eq!(rows("# # #\n# @ #  ; the start"), ["###", "#@#"]);
    assert_eq!(rows("grid:\n  ###\n  #@#"), ["###", "#@#"]);
}

#[test]
fn a_legend_is_never_taken_for_rows() {
    for text in ["0=t0\n1=t1\n0011\n0110", "0011\n0110\n0 = t0\n1 = t1", "0=a\n1=b\ngrid:\n0011\n0110"] {
        let grid = level(&format!("rules: none\n{text}")).grid;
        assert_eq!((grid.height(), grid.names().len()), (2, 2), "{text}");
    }
}

#[test]
fn a_projects_legend_may_define_spaces_and_signs() {
    let config = "[levels]\nrules = 'none'\nlegend = { ' ' = 'air', '=' = 'ledge', '#' = 'wall' }";
    let project = Project::with("pack.toml", config).and("a.lvl", "o = air + coin\n  o\n#==#");
    project.build().ok();
    let tiles = serde_json::json!([["air", "air", "air", "air"], ["wall", "ledge", "ledge", "wall"]]);
    assert_eq!(project.packer("cat game.mton a.lvl").json()["tiles"], tiles);
}

#[test]
fn slips_in_a_plain_grid_are_still_errors() {
    for (text, words) in [
        ("####\n#@#\n####", "row 2 is 3 wide"),
        ("The first one\n###\n#@#", "not a row"),
        ("####\n \n#@ #", "blank line"),
        ("titel: A\n#@#", "unknown key"),
        ("[levl a]\ngrid:\n#@#", "header"),
        ("####\n#\t@#\n#  #", "tab"),
        ("o = grass\n#o#", "unknown character `#`"),
    ] {
        Project::with("a.lvl", format!("rules: none\n{text}")).build().fails(&[words]);
    }
    Project::with("a.lvl", "rules: nome\n#@#").build().ok().says(&["a.lvl", "`none`"]);
}

#[test]
fn a_project_that_names_the_slide_rules_is_not_doubted() {
    let ran = Project::with("pack.toml", "levels.rules = 'slide'").and("a.lvl", "#@.o").build();
    assert!(!ran.fails(&["unknown character"]).stderr.contains("none"));
    Project::with("pack.toml", "levels.legend.o = 'air + coin'").build().fails(&["rules = \"none\""]);
}

#[test]
fn a_files_own_rules_keep_what_the_project_declares() {
    let config = "[levels]\nproperties = ['time: u8 = 3']\nlegend = { '#' = 'wall' }";
    let project = Project::with("pack.toml", config).and("a.lvl", "rules: none\n##").and("b.lvl", "1.G");
    let pack = project.pack();
    let seen = pack.levels().map(|it| (it.rules(), it.tile(0, 0).unwrap(), it.properties().count()));
    assert_eq!(seen.collect::<Vec<_>>(), [("none", "wall", 1), ("slide", "floor", 1)]);
    project.put("a.lvl", "rules: none\n#W");
    project.build().fails(&["unknown character `W`"]);
}

#[test]
fn nothing_of_the_sliding_puzzle_shows_in_another_game() {
    let mut dialect = Dialect::new("none");
    dialect.declare_actor("plate", None).unwrap();
    dialect.declare_field("plate", "opens: ref").unwrap();
    dialect.declare_property("rope: u8 = 1").unwrap();
    let read =
        level_in("rope: 2\na = air + rope id=x + passable\nb = air + plate opens=x\ngrid:\nab", &dialect);
    assert_eq!(read.entities.iter().map(|it| it.properties.len()).collect::<Vec<_>>(), [0, 0, 1]);

    for mistake in ["a = air\nab", "a = air coin\na", "a = air + coin worth=1\na", "wind: 1\n#"] {
        let ran = Project::with("a.lvl", format!("rules: none\n{mistake}")).build().fails(&[]);
        assert!(
            !["roll", "door", "plate", "`rope"].iter().any(|word| ran.stderr.contains(word)),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn an_undeclared_kind_that_is_nearly_a_declared_one_gets_a_warning() {
    let config = "[levels]\nrules = 'none'\nactors.chest.fields = ['coins: u8 = 1']";
    let project = Project::with("pack.toml", config).and("a.lvl", "c = air + chset\nc");
    project.build().ok().says(&["a.lvl:1", "did you mean `chest`?"]);
}

#[test]
fn the_line_that_the_help_suggests_is_taken() {
    for (config, grid) in
        [("levels.rules = 'slide'", "1.G\\"), ("levels = { rules = 'none', legend.x = 'air' }", "x\\")]
    {
        let project = Project::with("pack.toml", config).and("a.lvl", grid);
        let help = project.packer("check src --json").json()[0]["help"].as_str().unwrap().to_owned();
        let line = help.split('`').nth(1).unwrap();
        assert!(line.starts_with("\\ = "), "{help}");
        project.put(
            "a.lvl",
            format!("{line}\n{grid}R").trim_end_matches(if grid.starts_with('x') { "R" } else { "" }),
        );
        project.build().ok();
    }
}
