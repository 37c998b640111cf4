//! What authors are told when they slip.

use mton_tests::{Project, case, case_rows, corridor};

use crate::support::{assert_one_error, findings};

#[track_caller]
fn refused(text: &str, position: (usize, usize), words: &[&str]) {
    assert_one_error(&Project::with("a.lvl", text), position, words);
}

#[test]
fn the_shared_cases() {
    for row in case_rows("mistakes/cases.tsv") {
        let project = Project::with(&row[0], case(&format!("mistakes/{}", row[0])));
        project.build().fails(&row[1].split(' ').collect::<Vec<_>>()).says(&[&row[0], "help: "]);
        assert!(!project.path("game.mton").exists());
    }
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let ran = Project::with("a.lvl", "[level a]\ngrid:\n1.g\n").packer("check src");
    let shown = "error: unknown character `g` in the grid\n --> src/a.lvl:3:3\n  |\n3 | 1.g\n  |   ^\n  |\n  \
                 = help: did you mean `G`?";
    ran.fails(&[shown]);
}

#[test]
fn one_run_reports_every_file_and_level() {
    let first = "[level a]\ntitel: A\npar: x\ngrid:\n1?G\n1G\n...\n[level b]\ngrid:\n...\n";
    let project = Project::with("1.lvl", first).and("2.lvl", corridor("b", 1)).and("3.xsb", "#@$$.#");
    let place = |it: &mton_packer::Diagnostic| {
        format!("{}:{}", it.path().unwrap().file_name().unwrap().display(), it.position().unwrap().0)
    };
    let mut places: Vec<_> = findings(&project).iter().map(place).collect();
    places.sort();
    assert_eq!(
        places,
        ["1.lvl:2", "1.lvl:3", "1.lvl:5", "1.lvl:6", "1.lvl:8", "1.lvl:8", "2.lvl:1", "3.xsb:1"]
    );
}

#[test]
fn in_grids() {
    refused("WWWW\n1.G\nWWWW", (2, 1), &["row 2 is 3 wide; the others are 4"]);
    refused("WWW\n1..G\nWWWW", (1, 1), &["row 1 is 3 wide; the others are 4"]);
    refused("WWWW\n1  G\nWWWW", (2, 1), &["spaces and tabs within a row are ignored"]);
    refused("l.G", (1, 1), &["did you mean `1`?"]);
    refused("é = snow\n1é?G", (2, 3), &["unknown character `?`"]);
    refused("# my level\nWWW\n1.G", (1, 1), &["not a row", "a comment starts with `;`"]);
    refused("1.G\n\nWWW\nWWW", (3, 1), &["a blank line"]);
    refused("1.G\npar: 1\nWWW", (3, 1), &["a `key:` line"]);
    refused("[level a]\n1.G\nWWW", (2, 1), &["no `grid:` line"]);
    refused("[level a]\ntitle: A", (1, 8), &["has no grid"]);
    refused("; nothing yet\n", (1, 1), &["has no grid"]);
}

#[test]
fn a_colon_or_an_equals_sign_typed_in_a_row_is_an_unknown_character() {
    refused("WWWW\n1:.G\nWWWW", (2, 2), &["unknown character `:`", "did you mean `.`?"]);
    refused("WWWW\n1.=G\nWWWW", (2, 3), &["unknown character `=`"]);
    let without_rules = Project::with("pack.toml", "[levels]\nrules = \"none\"\nlegend.W = \"wall\"");
    assert_one_error(&without_rules.and("a.lvl", "W..W\nW=WW"), (2, 2), &["unknown character `=`"]);
}

#[test]
fn in_headers_and_keys() {
    refused("[level a\ngrid:\n1G", (1, 1), &["no `]`"]);
    refused("[a]\ngrid:\n1G", (1, 1), &["the word `level`"]);
    refused("[level first door]\ngrid:\n1G", (1, 8), &["write `first-door`"]);
    refused("x = wall\n[level a]\ngrid:\n1G", (1, 1), &["before the first", "pack.toml"]);
    refused("[level a]\ngird:\n1G", (2, 1), &["did you mean `grid`?"]);
    refused("[level a]\ngrid\n1G", (2, 1), &["no colon"]);
    refused("[level a]\ngrid：\n1G", (2, 1), &["no colon"]);
    refused("title：氷\n1G", (1, 1), &["write `title:`"]);
    refused("par = 1\n1G", (1, 1), &["a key takes a colon"]);
    refused("par: 1 move\n1G", (1, 6), &["not a valid par"]);
    refused("title: A\nname: B\n1G", (2, 1), &["twice", "first given here"]);
    refused("solution: rx\n1G", (1, 12), &["`x` is not a move"]);
    refused("was: a b\n1G", (1, 6), &["one id"]);
}

#[test]
fn in_legends() {
    refused("x = door\n1xG", (1, 5), &["`floor + door`"]);
    refused("x = floor + rol\n1xG", (1, 13), &["did you mean `roll`?"]);
    refused("x = floor roll\n1xG", (1, 11), &["expected a `+`"]);
    refused("x = floor + passable soild=true\n1xG", (1, 22), &["did you mean `solid`?"]);
    refused("x = floor + passable solid=yes\n1xG", (1, 28), &["`true` or `false`"]);
    refused("x = floor + roll id=“a”\n1xG", (1, 21), &["straight double quotes"]);
    refused("x = wall\nx = snow\n1xG", (2, 1), &["defined twice", "first defined here"]);
    refused("xy = wall\n1G", (1, 1), &["one character"]);
}

#[test]
fn in_entity_ids() {
    refused("x = floor + roll id=a\n1xxG", (2, 3), &["`a` is used twice"]);
    refused("x = floor + roll id=a\n1G", (1, 1), &["not in the grid"]);
    refused("x = floor + roll + roll\n1xG", (2, 2), &["cannot share a cell"]);
    refused(
        "a = floor + plate opens=exti\nb = floor + door id=exit\n1abG",
        (1, 1),
        &["did you mean `exit`?"],
    );
    refused("a = floor + plate opens=x\nb = floor + roll id=x\n1abG", (1, 1), &["must name a door"]);
}

#[test]
fn in_ropes() {
    let rope =
        |points: &str, column, words| refused(&format!("WrrS1G\nrope: {points}"), (2, column), &[words]);
    rope("0,0", 7, "two ends");
    rope("0,0 2,0 3,0", 11, "jumps from 0,0 to 2,0");
    rope("0,0 1,0 2,0", 15, "not a wall or a roll");
    rope("0,0 1,0 2,0 1,0 0,0", 19, "twice");
    rope("0,0 0,1", 11, "off the 6×1 grid");
    rope("0,0 1,0 2,0 roll", 19, "neither a position nor");
    refused("W.S1G\nrope: 0,0 1,0 2,0", (2, 11), &["not a rope cell"]);
    refused("WrS1G", (1, 2), &["in no `rope:` line"]);
}

#[test]
fn against_the_slide_rules() {
    refused("1.1G", (1, 3), &["more than one player"]);
    refused("..G", (1, 1), &["no player"]);
    refused("1..", (1, 1), &["no goal"]);
    refused("x = goal + player\n.x", (2, 2), &["starts on a goal"]);
    refused("x = wall + roll\n1xG", (2, 2), &["inside this wall"]);
    refused("a = floor + plate opens=b\nb = floor + door id=b\n1abDG", (3, 4), &["no plate"]);
}

#[test]
fn in_solutions() {
    refused("solution: r\n1#G", (1, 11), &["does not win", "1,0"]);
    refused("par: 3\nsolution: rr\n1#G", (1, 6), &["par is 3, but the solution wins in 2"]);
    refused("par: 2\nsolution: lur\n1.G", (1, 6), &["wins in 1"]);
    refused("solution: rl\n1.G", (1, 11), &["has won by letter 1"]);
}

#[test]
fn building_never_searches() {
    let project = Project::with("wrong-par.lvl", "par: 9\n1.G").and("unsolvable.lvl", "1WG");
    assert_eq!(findings(&project.and("longer.lvl", "par: 1\nsolution: lr\n.1G")), []);
}

#[test]
fn a_border_of_snow_is_a_warning() {
    let found = findings(&Project::with("a.lvl", "####\n#1G#\n####"));
    assert!(matches!(&*found, [only] if !only.is_error() && only.message().contains("snow, not wall")));
}

#[test]
fn a_repeated_id_shows_both_places() {
    refused(&corridor("a", 1).repeat(2), (5, 8), &["used again here", "first used here", "1 | [level a]"]);
    refused("was: a\n1G", (1, 6), &["`a` is also used"]);
    let project = Project::with("1.lvl", corridor("a", 1)).and("2.lvl", "[level b]\nwas: a\ngrid:\n1G");
    assert_one_error(&project, (2, 6), &["1.lvl:1:8", "2.lvl:2:6"]);
}

#[test]
fn a_sokoban_file_saved_as_lvl_is_told_so() {
    refused("#####\n#@$.#\n#####", (1, 1), &["Sokoban", ".xsb"]);
    refused("[My set]\nBy me\n\n ####\n##+$ #\n######\nTitle: One", (4, 1), &["Sokoban"]);
    refused("[level a]\ngrid:\n######\n#+$  #\n######", (3, 1), &["Sokoban"]);
}

#[test]
fn in_pack_toml() {
    let refused = |table: &str, position, words| {
        assert_one_error(&Project::with("pack.toml", table), position, &["pack.toml", words]);
    };
    let field = |fields: &str, column, words| {
        refused(&format!("[levels.actors.crate]\nfields = [{fields}]"), (2, column), words);
    };
    refused("[levels]\nrules = \"my game\"", (2, 9), "one word");
    refused("[levels.legend]\nb = \"floor + crate\"", (2, 14), "unknown kind");
    refused("[levels]\nrules = none", (2, 9), "quotes");
    refused("[levels.legend]\nbb = \"wall\"", (2, 1), "one character");
    refused("[levels.actors.a]\ncode = 1\n[levels.actors.b]\ncode = 1", (3, 16), "same code");
    field("\"n: i17\"", 15, "did you mean `i16`?");
    field("\"n: u8 = 300\"", 20, "from 0 to 255");
    field("\"n u8\"", 14, "`name: type`");
    field("\"n: u8[\"", 18, "`[]`");
    field("\"n: u8\", \"N: u8\"", 21, "already has a field");
    let required = Project::with("pack.toml", "[levels.actors.crate]\nfields = [\"n: u8\"]");
    assert_one_error(&required.and("a.lvl", "x = floor + crate\n1xG"), (1, 13), &["needs a value for `n`"]);
}
