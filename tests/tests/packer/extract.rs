use std::fs;

use mton_tests::pack_bytes::{position, reseal};
use mton_tests::{Project, case};
use pack_runtime::Pack;

use crate::everything;
use crate::round_trip::contents;

#[test]
fn extracted_files_build_to_the_same_assets_and_loops() {
    let project = everything::project().and("surround.ogg", case("media/surround.ogg"));
    let before = project.pack();
    project.packer("extract game.mton -o out").ok();
    fs::write(project.path("out/pack.toml"), "rule = [{ match = 'data/*', kind = 'blob' }]").unwrap();
    project.packer("build out -o again.mton").ok();
    let after = Pack::open(project.path("again.mton")).unwrap();
    let renamed = contents(&before).into_iter().map(|(name, bytes)| (name.replace(".ogg", ".wav"), bytes));
    assert_eq!(contents(&after), renamed.collect());
    assert_eq!(
        after.sound(after.find_sound("music/theme.wav").unwrap()).unwrap().loop_range(),
        Some(427..984)
    );
}

#[test]
fn names_choose_and_other_peoples_files_are_kept() {
    let project = everything::project();
    project.summary();
    project
        .packer("extract game.mton -o out data/font.bin nothing.png")
        .fails(&["no asset called `nothing.png`"]);
    project.put("../out/data/font.bin", "mine");
    project.packer("extract game.mton -o out data/font.bin").fails(&["font.bin", "--force"]);
    assert_eq!(project.read("out/data/font.bin"), b"mine");
    project.packer("extract game.mton -o out data/font.bin --force").ok();
    assert_eq!(project.read("out/data/font.bin"), b"glyphs");
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);
}

#[test]
fn no_name_leads_outside_the_folder() {
    let placeholder = "n".repeat(200);
    let project =
        Project::with("pack.toml", "rule = [{ match = 'n*', kind = 'blob' }]").and(&placeholder, "x");
    let bytes = project.clean_bytes();
    for start in ["../", "a/../../", "./../", ".git/", &format!("{}/", project.path("").display())] {
        let (mut forged, at) = (bytes.clone(), position(&bytes, placeholder.as_bytes()));
        forged[at..at + start.len()].copy_from_slice(start.as_bytes());
        reseal(&mut forged, |_| {});
        fs::write(project.path("forged.mton"), forged).unwrap();
        project.packer("extract forged.mton -o out").fails(&["not a safe path"]);
        assert_eq!(project.listing(), ["forged.mton", "out", "src"]);
        assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 0);
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_followed() {
    let project = everything::project();
    project.summary();
    ["out", "elsewhere"].iter().for_each(|name| fs::create_dir(project.path(name)).unwrap());
    std::os::unix::fs::symlink("../elsewhere", project.path("out/data")).unwrap();
    project.packer("extract game.mton -o out --force").fails(&["is a link"]);
    assert_eq!(fs::read_dir(project.path("elsewhere")).unwrap().count(), 0);
}
