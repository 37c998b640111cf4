//! `list`, `cat`, `verify` and `save`.

use std::process::Stdio;

use mton_tests::media::{noise, noisy_pixels, samples_of};
use mton_tests::{Project, Ran, case, repository};
use serde_json::json;

use crate::everything;

fn built() -> Project {
    let project = everything::project();
    project.build().ok();
    project
}

#[test]
fn listed_offsets_sizes_and_crcs_are_those_of_the_file() {
    let project = built();
    let (listing, file) = (project.packer("list game.mton --json").ok().json(), project.read("game.mton"));
    let rows = listing["assets"].as_array().unwrap();
    assert_eq!((rows.len(), &listing["format_version"]), (17, &json!(1)));
    for row in rows {
        let [offset, size, crc] = ["offset", "size", "crc32"].map(|key| row[key].as_u64().unwrap());
        assert_eq!(u64::from(crc32fast::hash(&file[offset as usize..][..size as usize])), crc, "{row}");
    }
    let music = rows.iter().find(|row| row["name"] == "music/theme.ogg").unwrap();
    assert_eq!(json!([music["frames"], music["loop_start"], music["loop_end"]]), json!([1885, 427, 984]));
    assert!(project.packer("list game.mton").ok().text().contains("world.lvl#door"));
}

#[test]
fn cat_gives_what_the_game_would_get() {
    let project = built();
    let cat = |name| project.packer(&format!("cat game.mton {name}")).ok();
    assert_eq!(cat("sprites/a.png").stdout, noisy_pixels(4, 3, 4));
    assert_eq!(cat("small.png").stdout, [7; 1024]);
    assert_eq!(cat("data/small.txt").text(), "again ".repeat(50));
    let (music, wanted) =
        (samples_of(&cat("music/theme.ogg").stdout), samples_of(&case("media/loop_end.s16")));
    mton_tests::media::assert_within_two(&music, &wanted, "the music");
    assert_eq!(cat("world.lvl#intro").json()["tiles"], json!([["floor", "floor", "goal"]]));
    project.packer("cat game.mton wal.png").fails(&["game.mton", "did you mean `wall.png`"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = everything::project().and("data/long", noise(1 << 20, 1));
    project.build().ok();
    for arguments in ["cat game.mton data/long", "list game.mton", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::of(project.command(arguments).stdout(Stdio::from(writer))).ok().stderr, "");
    }
}

#[test]
fn every_command_names_a_file_that_is_no_pack() {
    let project = built();
    for arguments in [
        "list @",
        "verify @",
        "cat @ a",
        "extract @ -o out",
        "report @ -o a.html",
        "diff game.mton @",
        "build src -o b --base @",
    ] {
        project.packer(&arguments.replace('@', "src/wall.png")).fails(&["src/wall.png: not a pack"]);
        project.packer(&arguments.replace('@', "gone.mton")).fails(&["gone.mton: no such file"]);
    }
}

#[test]
fn saves_are_dumped_and_verified_without_the_game() {
    let (project, golden) =
        (Project::default(), |name| std::fs::read(repository("tests/golden/saves").join(name)).unwrap());
    let mut save = golden("values.sav");
    project.put("good.sav", &save);
    let wanted: serde_json::Value = serde_json::from_slice(&golden("values.sav.json")).unwrap();
    assert_eq!(project.packer("save dump src/good.sav").ok().json(), wanted);
    assert!(project.packer("save verify src/good.sav").ok().text().contains("ok"));

    *save.last_mut().unwrap() ^= 1;
    project.put("bad.sav", save);
    for command in ["dump", "verify"] {
        assert!(project.packer(&format!("save {command} src/bad.sav")).fails(&["bad.sav"]).stdout.is_empty());
    }
}
