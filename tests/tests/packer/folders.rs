//! Source folders as they are found.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mton_packer::Build;
use mton_tests::media::{noisy_png, wav};
use mton_tests::{Project, corridor};

fn picture() -> Vec<u8> {
    noisy_png(2, 2, 1)
}

fn names(project: &Project) -> Vec<String> {
    project.pack().assets().map(|asset| asset.name().to_owned()).collect()
}

#[test]
fn any_spelling_is_a_name_and_comes_out_composed() {
    let project = Project::with("My Art/WALL.PNG", picture()).and("cafe\u{301}/壁.Png", picture());
    assert_eq!(
        names(&project.and("Ünï 🎵.WaV", wav(1, &[1]))),
        ["My Art/WALL.PNG", "café/壁.Png", "Ünï 🎵.WaV"]
    );
}

#[test]
fn litter_is_skipped_in_silence() {
    let project = Project::with("a.png", picture());
    for name in [
        ".DS_Store",
        "._a.png",
        "Thumbs.db",
        "Desktop.ini",
        "__MACOSX/a.png",
        ".git/x.png",
        "a.lvl~",
        "#a.lvl#",
    ] {
        project.put(name, "junk");
    }
    assert_eq!(project.build().ok().stderr, "");
    assert_eq!(names(&project), ["a.png"]);
}

#[test]
fn unknown_files_get_one_warning_with_a_rule() {
    let project = Project::with("a.png", picture()).and("a.xm", "").and("b.xm", "").and("c.obj", "");
    let ran = project.build().ok().says(&["1 .obj, 2 .xm", "\"**/*.xm\"", "blob"]);
    assert_eq!(ran.stderr.matches("warning:").count(), 1);
}

#[test]
fn an_empty_folder_gives_an_empty_pack_and_a_warning() {
    let project = Project::default();
    project.build().ok().says(&["no sources"]);
    assert_eq!(names(&project), [""; 0]);
}

#[test]
fn a_missing_folder_or_a_file_is_refused() {
    let project = Project::with("a.png", picture());
    project.packer("build nowhere -o game.mton").fails(&["nowhere", "check the path"]);
    project.packer("build src/a.png -o game.mton").fails(&["not a folder"]);
}

#[test]
fn outputs_inside_the_sources_or_over_a_folder_are_refused() {
    let project = Project::with("a.png", picture());
    for outputs in ["src/game.mton", "out/../src/new/game.mton", "game.mton --emit-rust src/ids.rs"] {
        project.packer(&format!("build src -o {outputs}")).fails(&["inside the source folder"]);
    }
    project.packer("build src -o out/").fails(&["folder"]);
    project.packer("build src -o a --depfile a").fails(&["another output"]);
    assert_eq!(project.listing(), ["src"]);
}

#[test]
fn a_source_that_changes_during_the_build_is_reported() {
    for (name, before, after) in
        [("a.png", picture(), noisy_png(2, 2, 2)), ("a.wav", wav(1, &[1]), wav(1, &[2]))]
    {
        let project = Project::with(name, before).and("b.lvl", corridor("b", 1));
        let (path, is_edited) = (project.source(name), AtomicBool::new(false));
        let edit_once_read = move |_, done, total| {
            if done == total && !is_edited.swap(true, Relaxed) {
                fs::write(&path, &after).unwrap();
            }
        };
        let error =
            Build::new(project.path("src")).on_progress(edit_once_read).write(project.path("game.mton"));
        assert!(
            error.unwrap_err().to_string().contains(&format!("{name}: the file changed during the build"))
        );
        assert_eq!(project.listing(), ["src"]);
    }
}

/// Other systems' disks can't hold such pairs.
#[cfg(target_os = "linux")]
#[test]
fn names_that_another_system_would_merge_are_refused() {
    Project::with("ui/a.png", picture())
        .and("UI/A.png", picture())
        .build()
        .fails(&["ui/a.png", "UI/A.png", "case"]);
    Project::with("é.png", picture()).and("e\u{301}.png", picture()).build().fails(&["Unicode form"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::default();
    fs::write(project.path("src").join(std::ffi::OsStr::from_bytes(b"caf\xe9.png")), picture()).unwrap();
    project.build().fails(&["not valid Unicode", "rename"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_bad_ones_refused() {
    use std::os::unix::fs::symlink;
    let project = Project::with("../art/a.png", picture());
    symlink("../art", project.source("linked")).unwrap();
    symlink("../art/a.png", project.source("b.png")).unwrap();
    project.packer("build src -o game.mton --allow-links").ok();
    project.packer("list game.mton").prints(&["b.png", "linked/a.png"]);
    project.packer("build src -o art/game.mton --allow-links").fails(&["inside the source folder"]);

    symlink("gone.png", project.source("dangling.png")).unwrap();
    symlink(".", project.source("again")).unwrap();
    project.build().fails(&["dangling.png: this link is dangling", "again: this link leads round in a loop"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_and_not_waited_for() {
    let project = Project::default();
    mton_tests::Ran::of(std::process::Command::new("mkfifo").arg(project.source("a.png"))).ok();
    project.build().fails(&["a.png", "not a regular file"]);
    project.packer("list src/a.png").fails(&["a.png", "not a regular file"]);
}
