//! No command's output replaces one of its inputs, or anything that may be a source.

use mton_tests::media::noisy_png;
use mton_tests::{Project, corridor};

fn released_and_patched() -> Project {
    let project = Project::with("pack.toml", "others = 'blob'")
        .and("a.png", noisy_png(1, 1, 1))
        .and("old.mton", "a blob");
    project.packer("build src -o old.mton").ok();
    project.put("a.png", noisy_png(1, 1, 2));
    project.packer("build src -o patch.mton --base old.mton").ok();
    project
}

#[test]
fn an_output_is_never_an_input() {
    let project = released_and_patched().and("../friend.lvl", corridor("a", 1));
    std::fs::copy(project.path("old.mton"), project.path("next.mton.live")).unwrap();
    let contents =
        || ["old.mton", "patch.mton", "friend.lvl", "next.mton.live"].map(|name| project.read(name));
    let before = contents();
    for command in [
        "report patch.mton --base old.mton -o old.mton",
        "report patch.mton --base old.mton -o src/../patch.mton",
        "build src -o ./old.mton --base old.mton",
        "build src -o next.mton --base old.mton --depfile old.mton",
        "build src -o next.mton --base next.mton.live",
        "extract patch.mton --base old.mton -o . --force old.mton",
        "convert friend.lvl ./friend.lvl",
    ] {
        project.packer(command).fails(&["this output is also", "it would replace"]);
    }
    project.packer("build src -o next.mton --emit-rust next.mton.state").fails(&["another output"]);
    assert_eq!(contents(), before);
}

#[test]
fn nothing_generated_replaces_a_file_with_a_sources_extension() {
    let project = released_and_patched();
    for name in ["friend.lvl", "Art.PNG", "set.xsb", "tune.flac", "pack.toml"] {
        project.put(&format!("../{name}"), "precious");
        for command in [
            "build src -o",
            "watch src -o",
            "report old.mton -o",
            "build src -o b.mton --emit-rust",
            "build src -o b.mton --depfile",
        ] {
            project.packer(&format!("{command} {name}")).fails(&[name, "did not write"]);
        }
        assert_eq!(project.read(name), b"precious");
    }
    project.put("../level.json", "precious");
    project.packer("build src -o level.json").fails(&["did not write"]);
    // Whatever its name, a pack may replace a pack.
    project.packer("build src -o odd.lvl").ok();
    project.packer("build src -o odd.lvl --force").ok();
}

#[cfg(unix)]
#[test]
fn a_file_that_a_source_links_to_is_an_input() {
    let project = Project::with("pack.toml", "others = 'blob'").and("../notes", "precious");
    std::os::unix::fs::symlink("../notes", project.source("notes")).unwrap();
    for command in ["build src -o notes", "build src -o game.mton --depfile notes"] {
        project.packer(command).fails(&["notes"]);
    }
    assert_eq!(project.read("notes"), b"precious");
    project.put("../notes", "");
    project.packer("build src -o notes --allow-links").fails(&["also an input"]);
}
