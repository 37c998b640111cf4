//! The rarer formats, and files of no known kind.

use mton_packer::Build;
use mton_tests::media::{assert_within_two, pixels, read_all, samples_of};
use mton_tests::{Project, case};

const PICTURES: [&str; 5] = ["picture.webp", "picture.tga", "picture.bmp", "picture.gif", "picture.qoi"];

fn sample(name: &str) -> Vec<u8> {
    case(&format!("formats/{name}"))
}

fn project(name: &str, bytes: impl AsRef<[u8]>) -> Project {
    Project::with(name, bytes)
}

fn decoded(name: &str, bytes: impl AsRef<[u8]>) -> Vec<i16> {
    read_all(project(name, bytes).pack().sound(0).unwrap())
}

/// A GIF keeps no colour under its clear pixels.
fn visible(rgba: Vec<u8>) -> Vec<u8> {
    rgba.chunks(4).flat_map(|pixel| if pixel[3] == 0 { &[0; 4] } else { pixel }).copied().collect()
}

#[test]
fn every_format_of_picture_gives_the_same_pixels() {
    for name in PICTURES {
        assert_eq!(
            visible(pixels(&project(name, sample(name)).pack(), name)),
            sample("picture.rgba"),
            "{name}"
        );
    }
    assert_eq!(pixels(&project("a.webp", sample("lossy.webp")).pack(), "a.webp"), sample("lossy.rgba"));
}

#[test]
fn an_animation_as_a_texture_is_its_first_frame() {
    for name in ["animated.gif", "animated.webp"] {
        let project = project(name, sample(name));
        assert_eq!(project.build().ok().stderr, "");
        let first = visible(pixels(&project.pack(), name));
        assert!(
            first.iter().zip(sample("picture.rgba")).all(|(got, wanted)| got.abs_diff(wanted) <= 1),
            "{name}"
        );
    }
}

#[test]
fn a_cut_file_is_refused_by_name_unless_all_of_it_is_there() {
    for name in PICTURES.into_iter().chain(["lossy.webp", "tone.flac", "tone.mp3"]) {
        let (whole, cuts) = (sample(name), Project::with("pack.toml", "edition = 2"));
        let lengths = (0..whole.len()).step_by(whole.len() / 100 + 1);
        lengths.clone().for_each(|len| cuts.put(&format!("{len}-{name}"), &whole[..len]));
        let error = Build::new(cuts.path("src")).check().unwrap_err();
        // An MP3 whose last frame is short is packed, with a warning.
        for refusal in error.diagnostics().iter().filter(|it| it.is_error() || name == "tone.mp3") {
            assert!(refusal.help().is_some(), "{refusal}");
            let _ = std::fs::remove_file(refusal.path().unwrap());
        }
        cuts.put(name, &whole);
        let pack = cuts.pack();
        let crc = pack.find_asset(name).unwrap().crc32();
        assert!(pack.assets().all(|asset| asset.crc32() == crc), "{name}");
        assert!(pack.assets().count() * 4 < lengths.count(), "{name}");
    }
}

#[test]
fn a_small_file_that_claims_a_huge_picture_is_refused() {
    let huge = |name: &str, at: usize, sides: &[u8]| {
        let mut bytes = sample(name);
        bytes[at..at + sides.len()].copy_from_slice(sides);
        project(name, bytes).build()
    };
    huge("picture.tga", 12, &[0xff; 4]).fails(&["picture.tga", "65535×65535, over the limit"]);
    huge("picture.gif", 6, &[0xff; 4]).fails(&["picture.gif", "65535×65535, over the limit"]);
    huge("picture.bmp", 18, &[0, 0x90, 0, 0, 1, 0, 0, 0]).fails(&["picture.bmp", "36864×1, over the limit"]);
    huge("picture.qoi", 4, &[0, 0, 0x90, 0, 0, 0, 0, 1]).fails(&["picture.qoi", "36864×1, over the limit"]);
}

#[test]
fn a_wrong_extension_an_lfs_pointer_and_an_empty_file_are_named() {
    for name in PICTURES.into_iter().chain(["a.flac", "a.mp3"]) {
        project(name, case("media/not_fetched.png")).build().fails(&[name, "LFS"]);
        project(name, "").build().fails(&[name, "empty"]);
    }
    project("a.flac", sample("picture.qoi")).build().fails(&["a.flac", "is QOI", "`.qoi`"]);
}

#[test]
fn flac_is_exact_with_its_loop_and_vorbis_order() {
    let (tone, file) = (samples_of(&sample("tone.s16")), sample("tone.flac"));
    let pack = project("a.flac", &file).pack();
    let sound = pack.sound(0).unwrap();
    assert_eq!(
        (sound.sample_rate(), sound.loop_range(), sound.samples().unwrap()),
        (44_100, Some(500..1500), &*tone)
    );
    assert_eq!(decoded("a.flac", sample("piped_24_bit.flac")), tone);
    assert_eq!(decoded("a.flac", [b"ID3\x03\0\0\0\0\0\x01x", &*file, b"TAG of a tagger"].concat()), tone);
    assert_eq!(decoded("a.flac", sample("surround.flac"))[..6], [1, 3, 2, 5, 6, 4]);

    project("a.flac", file.repeat(2)).build().fails(&["a.flac", "two files are joined"]);
    let mut flipped = file.clone();
    flipped[file.len() / 2] ^= 1;
    project("a.flac", flipped).build().fails(&["a.flac", "damaged"]);
    // The decoder panics at a block with more partitions than samples, and the user must see nothing of that.
    let mut split_too_far = file.clone();
    split_too_far[141] = 15;
    project("a.flac", split_too_far).build().fails(&["a.flac", "does not decode"]);
}

#[test]
fn mp3_loses_its_padding_whatever_tags_surround_it() {
    let (file, wanted) = (sample("tone.mp3"), samples_of(&sample("tone_mp3.s16")));
    assert_eq!(wanted.len() * 2, sample("tone.s16").len());
    assert_within_two(&decoded("a.mp3", &file), &wanted, "the plain file");
    let old_tag = [&b"TAG"[..], &[0xff; 125]].concat();
    let tagged = [b"ID3\x03\0\0\0\0\0\x02\xff\xfb\0\0\0", &*file, &old_tag].concat();
    assert_within_two(&decoded("a.mp3", tagged), &wanted, "the tagged file");
    assert_within_two(
        &decoded("a.mp3", [&*file, &old_tag, &file].concat()),
        &wanted.repeat(2),
        "two files joined",
    );
    assert_within_two(
        &decoded("a.mp3", sample("no_preface.mp3")),
        &samples_of(&sample("no_preface.s16")),
        "a bare file",
    );
}

#[test]
fn itunes_note_of_padding_is_used_if_it_adds_up() {
    let (bare, whole) = (sample("no_preface.mp3"), samples_of(&sample("no_preface.s16")));
    let channels = usize::from(project("a.mp3", &bare).pack().sound(0).unwrap().channels());
    let noted = |kept: usize| {
        let note = format!("\0engiTunSMPB\0 00000000 00000210 00000300 {kept:016X}");
        let frame = [b"COMM\0\0\0", &[note.len() as u8, 0, 0][..], note.as_bytes()].concat();
        decoded("a.mp3", [b"ID3\x03\0\0\0\0\0", &[frame.len() as u8][..], &frame, &bare].concat())
    };
    let kept = whole.len() / channels - 0x210 - 0x300;
    assert_eq!((noted(kept).len(), noted(kept + 1).len()), (kept * channels, whole.len()));
}

#[test]
fn a_flac_whose_speakers_are_unusual_keeps_its_order() {
    let (file, comment) = (sample("surround.flac"), b"WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x00F3");
    let body = [&[0, 0, 0, 0, 1, 0, 0, 0, comment.len() as u8, 0, 0, 0][..], comment].concat();
    let masked = [&file[..42], &[0x84, 0, 0, body.len() as u8], &body, &file[86..]].concat();
    project("a.flac", &masked).build().ok().says(&["a.flac", "speakers"]);
    assert_eq!(decoded("a.flac", masked)[..6], [1, 2, 3, 4, 5, 6]);
}

#[test]
fn an_mp3_with_frames_lost_or_of_two_formats_is_refused() {
    let bare = sample("no_preface.mp3");
    project("a.mp3", [&*bare, &[0; 300], &bare].concat()).build().fails(&["a.mp3", "break off at byte"]);
    project("a.mp3", [sample("tone.mp3"), bare.clone()].concat())
        .build()
        .fails(&["a.mp3", "changes its rate"]);
    project("a.mp3", [&*bare, b"leftovers"].concat()).build().ok().says(&["a.mp3", "is left out"]);
}

#[test]
fn an_xml_collection_is_read_in_the_encoding_that_it_names() {
    let file = b"<?xml version='1.0' encoding='ISO-8859-1'?><SokobanLevels><LevelCollection>\n\
        <Level Id='Caf\xe9'><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>";
    let project = project("set.slc", file);
    let pack = project.pack();
    assert_eq!((pack.level(0).unwrap().name(), pack.level(0).unwrap().title()), ("set.slc#1", "Café"));
    assert!(project.packer("solve src/set.slc").ok().text().contains("1 move"));
    project.put("set.slc", &file[..110]);
    project.build().fails(&["set.slc:2"]);
}

#[test]
fn other_files_become_blobs_in_their_order_or_are_ignored() {
    let project =
        Project::with("a10.txt", "a".repeat(99)).and("a9.bin", "b").and("a2", "c").and("skip.psd", "d");
    let rules = "rule = [{ match = '*.bin', kind = 'blob' }, { match = '*.psd', kind = 'ignore' }, { match = '*.txt', compress = true }]";
    project.put("pack.toml", format!("others = 'blob'\n{rules}"));
    assert_eq!(project.build().ok().stderr, "");
    let pack = project.pack();
    assert_eq!(pack.blobs().map(|blob| blob.name()).collect::<Vec<_>>(), ["a2", "a9.bin", "a10.txt"]);
    assert!(pack.blob(2).unwrap().asset().stored_size() < 99);
    project.put("pack.toml", format!("others = 'ignore'\n{rules}"));
    assert_eq!((project.build().ok().stderr.as_str(), project.pack().blobs().len()), ("", 1));
}

#[test]
fn a_game_with_its_own_rules_starts_with_no_legend() {
    let project =
        Project::with("pack.toml", "[levels]\nrules = 'none'\nlegend = { x = 'sky' }").and("a.lvl", "xS\n");
    project.build().fails(&["a.lvl:1:2"]);
}

#[test]
fn alpha_that_a_bmp_does_not_declare_gets_a_warning() {
    let bmp = |alpha: u8| {
        let header = [62, 0, 54, 40, 2, 1, 32 << 16 | 1, 0, 8, 0, 0, 0, 0].map(u32::to_le_bytes);
        [b"BM", header.as_flattened(), &[1, 2, 3, 0, 4, 5, 6, alpha]].concat()
    };
    assert_eq!(project("a.bmp", bmp(0)).build().ok().stderr, "");
    project("a.bmp", bmp(200)).build().ok().says(&["a.bmp", "packed opaque"]);
}
