//! What lies within the limits works, and what lies past them is refused before memory is set aside.

use mton_tests::Project;
use mton_tests::media::{plain_png, png_chunk};

fn png_claiming(width: u32, height: u32) -> Vec<u8> {
    let file = plain_png(1, 1, 0);
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &file[24..29]].concat();
    [&file[..8], &png_chunk(b"IHDR", &header), &file[33..]].concat()
}

#[test]
fn the_longest_side_is_packed_and_one_more_is_not() {
    let pack = Project::with("a.png", plain_png(32_768, 1, 3)).pack();
    assert_eq!(pack.texture(0).unwrap().width(), 32_768);
    Project::with("a.png", png_claiming(1, 32_769)).build().fails(&["a.png", "over the limit"]);
}

#[cfg(target_os = "linux")]
#[test]
fn small_files_that_claim_huge_pictures_fail_in_little_memory() {
    let mut jpeg = crate::textures::jpeg(1, 1, &[0], image::ExtendedColorType::L8);
    let size_at = mton_tests::pack_bytes::position(&jpeg, &[0xff, 0xc0]) + 5;
    jpeg[size_at..size_at + 4].fill(0xea);
    let project = Project::with("over.png", png_claiming(60_000, 60_000))
        .and("within.png", png_claiming(16_000, 16_000))
        .and("over.jpg", jpeg);
    project.packer_after("ulimit -v 400000", "build src -o game.mton -j 2").fails(&[
        "over.png: the picture is 60000×60000, over the limit",
        "over.jpg: the picture is 60138×60138, over the limit",
        "within.png: the file is damaged",
    ]);
}

#[cfg(target_os = "linux")]
#[test]
fn many_large_textures_on_many_threads_need_little_memory() {
    let (project, picture) = (Project::default(), plain_png(2048, 2048, 0));
    // Bytes after the end make each a source of its own: 512 MiB of pixels in all.
    (0..32).for_each(|n| project.put(&format!("{n}.png"), [&picture[..], &[n]].concat()));
    project.packer_after("ulimit -d 200000", "check src -j 32").ok();
}

#[test]
#[ignore = "writes more than 4 GiB"]
fn a_pack_may_pass_four_gibibytes() {
    const SIZE: u64 = (4 << 30) + 5;
    let project =
        Project::with("pack.toml", "rule = [{ match = '*.bin', kind = 'blob' }]").and("last.bin", "the end");
    std::fs::File::create(project.source("huge.bin")).unwrap().set_len(SIZE).unwrap();
    project.build().ok();
    project.packer("verify game.mton").ok();
    let pack = pack_runtime::Pack::open(project.path("game.mton")).unwrap();
    let (huge, last) = (pack.blob(0).unwrap(), pack.blob(1).unwrap());
    assert_eq!((huge.bytes().unwrap().len() as u64, last.bytes().unwrap()), (SIZE, &b"the end"[..]));
    assert!(last.asset().offset() > SIZE);
}
