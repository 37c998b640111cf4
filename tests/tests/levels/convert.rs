//! `packer convert`.

use mton_tests::{Project, case, corridor};

use crate::support::editor_project;

#[test]
fn every_form_becomes_every_other() {
    let project = editor_project();
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    for from in ["lvl", "json", "bin"] {
        for to in ["lvl", "json", "bin"] {
            project.packer(&format!("convert src/level.{from} src/deep/out.{to} --force")).ok();
        }
        assert_eq!(project.read("src/deep/out.bin"), case("editor/level.bin"));
        assert_eq!(json(&project.read("src/deep/out.json")), json(&case("editor/level.json")));
        project.packer("convert src/deep/out.lvl again.BIN").ok();
        assert_eq!(project.read("again.BIN"), case("editor/level.bin"));
    }
}

#[test]
fn what_is_dropped_is_named() {
    let project = editor_project().and("a.lvl", "[level intro]\ntitle: Intro\npar: 2\ngrid:\nb.");
    project.packer("convert src/a.lvl b.bin").ok().says(&["warning", "dropped: id, title, par"]);
    project.packer("convert src/a.lvl intro.bin").ok().says(&["dropped: title, par"]);
    assert_eq!(project.packer("convert src/level.bin c.json").ok().stderr, "");
    project.put("two words.bin", case("editor/level.bin"));
    let mut command = project.command("convert");
    mton_tests::Ran::of(command.args(["src/two words.bin", "d.lvl"])).ok().says(&["dropped: id"]);
}

#[test]
fn gameplay_that_the_editor_cannot_hold_is_refused() {
    let project = editor_project();
    for (text, words) in [
        ("W = wall\nbW", "the tile `wall`"),
        ("bb\nrope: 0,0 1,0", "ropes"),
        ("x = floor + blue_block id=first\nx", "entity ids"),
        ("1 = floor + player\nb1", "`player`, which has no code"),
        (&".".repeat(256), "a side over 255"),
    ] {
        project.put("a.lvl", text);
        for out in ["out.bin", "out.json"] {
            project.packer(&format!("convert src/a.lvl {out}")).fails(&["a.lvl", words]);
            assert!(!project.path(out).exists());
        }
    }
}

#[test]
fn wrong_inputs_and_outputs_are_refused() {
    let project =
        Project::with("a.lvl", "1G ; keep this").and("two.lvl", corridor("a", 1) + &corridor("b", 1));
    project.put("a.xsb", "#####\n#@$.#\n#####");
    project.packer("convert src/two.lvl b.lvl").fails(&["holds 2 levels"]);
    project.packer("convert src/a.xsb b.lvl").fails(&["Sokoban"]);
    project.packer("convert src/a.lvl b.txt").fails(&["b.txt", ".lvl, .json or .bin"]);
    project.packer("convert src/none.lvl b.lvl").fails(&["none.lvl"]);
    project.packer("convert src/a.lvl src/../src/a.lvl").fails(&["is also the input"]);
    assert_eq!(project.read("src/a.lvl"), b"1G ; keep this");
}
