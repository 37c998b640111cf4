//! Kinds of picture and sound from real games and public bug reports.

use mton_tests::media::{pixels, read_all, samples_of};
use mton_tests::{Project, case, case_rows, repository};

#[test]
fn each_case_gives_its_values_or_is_refused() {
    let rows = case_rows("wild/cases.tsv");
    let media: Vec<_> = rows.iter().filter(|row| row[1] != "titles").collect();
    assert_eq!(media.len(), 23);
    for row in media {
        let (name, project) = (&row[0], Project::with(&row[0], case(&format!("wild/{}", row[0]))));
        if row[1] == "refuse" || name == "vorbis_in_wav.wav" {
            project.build().fails(&[name, "help"]);
            continue;
        }
        let (pack, (stem, extension)) = (project.pack(), name.split_once('.').unwrap());
        let (facts, got, wanted): (_, Vec<i16>, Vec<i16>) = if extension == "jpg" {
            let texture = pack.texture(0).unwrap();
            let widen = |bytes: Vec<u8>| bytes.into_iter().map(i16::from).collect();
            let facts = [Some(texture.width().into()), Some(texture.height().into()), None, None];
            (facts, widen(pixels(&pack, name)), widen(case(&format!("wild/{stem}.rgba"))))
        } else {
            let sound = pack.sound(0).unwrap();
            let (start, end) = sound.loop_range().map(|range| (range.start, range.end)).unzip();
            let facts = [Some(sound.channels().into()), Some(sound.sample_rate().into()), start, end];
            (facts, read_all(sound), samples_of(&case(&format!("wild/{stem}.s16"))))
        };
        assert_eq!(facts.map(|fact| fact.map_or("-".to_owned(), |it| it.to_string())), row[2..6], "{name}");
        assert_eq!(got.len(), wanted.len(), "{name}");
        let worst = got.iter().zip(&wanted).map(|(got, wanted)| got.abs_diff(*wanted)).max().unwrap();
        assert!(worst <= row[6].parse().unwrap(), "{name} is off by {worst}");
    }
}

#[test]
fn a_header_that_lied_gets_a_warning() {
    for (name, words) in [
        ("block_align_large.wav", "block size of 4"),
        ("block_align_zero.wav", "block size of 0"),
        ("data_size_half_frame.wav", "middle of a frame"),
        ("data_size_overstated.wav", "counts the header"),
        ("sfxr_half_rate.wav", "sfxr doubles"),
        ("junk_after_riff.wav", "1300 bytes after the end"),
        ("stale_smpl_loop.wav", "with no loop"),
        ("no_end_marker.jpg", "no end marker"),
    ] {
        Project::with(name, case(&format!("wild/{name}"))).build().ok().says(&["warning", name, words]);
    }
}

#[test]
fn a_patch_carries_the_files_that_were_misread_and_no_others() {
    let project = Project::default();
    for entry in repository("tests/cases/wild/corrected/src").read_dir().unwrap().map(Result::unwrap) {
        project.put(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    std::fs::write(project.path("old.mton"), case("wild/corrected/first_versions.mton")).unwrap();
    project.packer("build src -o patch.mton --base old.mton").ok();
    let listed = project.packer("list patch.mton --json").ok().json();
    let mut names: Vec<_> =
        listed["assets"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    assert_eq!(names, ["block_align_large.wav", "cool_edit_float.wav", "low_24.wav", "wide_key.png"]);
}
