//! Folders, names relative to an asset, and assets as files.

use std::io::{Read, Seek, SeekFrom};

use mton_tests::media::{noisy_png, read_all};
use mton_tests::{Project, assert_mentions, case, corridor};

use crate::everything;

#[test]
fn a_folder_holds_its_files_and_its_subfolders() {
    let project = Project::with("art/w#1.lvl", corridor("a/b", 1));
    for name in ["art/10.png", "art/9.png", "art/x/1.png", "art/x/2.png", "art.png", "art2/1.png"] {
        project.put(name, noisy_png(1, 1, 1));
    }
    let pack = project.pack();
    for spelling in ["art", "art/", "/art", "./art/x/..", "art\\"] {
        let folder = pack.folder(spelling);
        let files: Vec<_> = folder.files().map(|asset| asset.name()).collect();
        assert_eq!(files, ["art/9.png", "art/10.png", "art/w#1.lvl#a/b"]);
        assert_eq!((folder.subfolders(), folder.assets().len()), (vec!["art/x"], 5));
    }
    assert!(["ar", "..", "art/9.png"].iter().all(|path| pack.folder(path).assets().is_empty()));
}

#[test]
fn a_path_counts_from_the_assets_folder() {
    let pack = everything::project().pack();
    let font = pack.find_asset("data/font.bin").unwrap();
    for (path, name) in
        [("../wall.png", "wall.png"), ("empty", "data/empty"), ("/sprites\\a.png", "sprites/a.png")]
    {
        assert_eq!(font.relative(path).unwrap().name(), name);
    }
    assert_mentions(&font.relative("../../x").unwrap_err().to_string(), &["data/font.bin", "../../x"]);
    assert_mentions(&font.relative("x").unwrap_err().to_string(), &["data/x"]);
}

#[test]
fn bytes_outlive_their_pack() {
    let pack = everything::project().pack();
    let [mut raw, unpacked] =
        ["data/font.bin", "data/small.txt"].map(|name| pack.blob(name).unwrap().open().unwrap());
    assert_eq!(raw.as_slice().as_ptr(), pack.blob("data/font.bin").unwrap().bytes().unwrap().as_ptr());
    drop(pack);
    let (copy, mut end) = (raw.clone(), String::new());
    raw.seek(SeekFrom::End(-2)).unwrap();
    raw.read_to_string(&mut end).unwrap();
    assert_eq!([end, std::io::read_to_string(copy).unwrap()], ["hs", "glyphs"]);
    assert_eq!(std::io::read_to_string(unpacked).unwrap(), "again ".repeat(50));
}

#[test]
fn a_streamed_sound_is_an_ogg_file_again() {
    const STREAM: &str = "rule = [{ match = '*.ogg', stream = true }]";
    let folder = std::fs::read_dir(mton_tests::repository("tests/cases/media")).unwrap();
    let mut tried = 0;
    for name in folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let project = Project::with("pack.toml", STREAM).and("a.ogg", case(&format!("media/{name}")));
        if !name.ends_with(".ogg") || project.build().code != Some(0) {
            continue;
        }
        let (pack, file) = (project.pack(), project.packer("cat game.mton a.ogg --stored").ok().stdout);
        let sound = pack.sound(0).unwrap();
        assert_eq!(sound.to_ogg().unwrap().as_slice(), file);
        let again = Project::with("pack.toml", STREAM).and("a.ogg", file).pack();
        assert!(read_all(again.sound(0).unwrap()) == read_all(sound), "{name}");
        assert_eq!(again.sound(0).unwrap().loop_range(), sound.loop_range(), "{name}");
        tried += 1;
    }
    assert!(tried >= 5, "{tried}");
}
