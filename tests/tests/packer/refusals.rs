//! A file that can't be packed is named, with the real cause and a remedy.

use mton_tests::media::{noisy_png, wav};
use mton_tests::ogg_file::{self, Page};
use mton_tests::{Project, case, case_rows};

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    for decoder in ["symphonia", "lewton"] {
        let project = Project::with("pack.toml", format!("decoder = '{decoder}'")).and(name, bytes);
        project.build().fails(&[&format!("src/{name}"), cause, "help: "]);
        assert_eq!(project.listing(), ["src"]);
    }
}

#[test]
fn the_bad_cases_are_refused() {
    let rows = case_rows("media/cases.tsv");
    let bad: Vec<_> = rows.iter().filter(|row| row[1] == "refuse").collect();
    assert_eq!(bad.len(), 9);
    for row in bad {
        let (_, extension) = row[0].split_once('.').unwrap();
        assert_refused(&format!("a.{extension}"), &case(&format!("media/{}", row[0])), &row[7]);
    }
}

#[test]
fn a_wrong_extension_is_told_what_the_file_is() {
    assert_refused("a.ogg", &noisy_png(1, 1, 1), "is PNG");
    assert_refused("a.jpg", &wav(1, &[0]), "is WAV");
    assert_refused("a.png", &case("media/plain.ogg"), "is Ogg");
    assert_refused("a.ase", &noisy_png(1, 1, 1), "is PNG");
}

#[test]
fn speex_is_named() {
    let page = Page { packets: vec![b"Speex   1.2".to_vec()], ..Page::default() };
    assert_refused("a.ogg", &ogg_file::file(&[page]), "Speex");
}

#[test]
fn lfs_pointers_and_empty_files_are_named_for_every_kind() {
    for name in ["a.png", "a.jpg", "a.ogg", "a.wav", "a.lvl", "a.xsb"] {
        assert_refused(name, &case("media/not_fetched.png"), "LFS");
        assert_refused(name, b"", "empty");
    }
}

#[test]
fn a_png_checked_out_as_text_is_told_so() {
    let file: Vec<u8> = noisy_png(2, 2, 1).into_iter().filter(|&byte| byte != b'\r').collect();
    assert_refused("a.png", &file, "line endings");
}

#[test]
fn a_chain_that_changes_its_rate_is_refused() {
    assert_refused(
        "a.ogg",
        &[case("media/tiny.ogg"), case("media/loud.ogg")].concat(),
        "8000 Hz to 1 channel at 11025 Hz",
    );
}
