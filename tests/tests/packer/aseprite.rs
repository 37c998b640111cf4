//! Aseprite files, drawn as Aseprite exports them.

use mton_tests::aseprite_file::{VISIBLE, cel, file, flip_book, layer, tags};
use mton_tests::media::pixels;
use mton_tests::{Project, assert_holds, case, repository};
use serde_json::Value;
use sha2::{Digest, Sha256};

const RED: [u8; 4] = [200, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];

fn project(name: &str, bytes: impl AsRef<[u8]>) -> Project {
    Project::with("pack.toml", "edition = 2").and(name, bytes)
}

fn drawn(flags: u32, chunks: Vec<Vec<u8>>) -> Vec<u8> {
    pixels(&project("a.ase", file((1, 1), flags, &[(100, chunks)])).pack(), "a.ase#0")
}

#[test]
fn the_cases_give_their_sheets_and_pixels_plain_and_trimmed() {
    let paths =
        std::fs::read_dir(repository("tests/cases/sheets")).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = paths.filter(|path| path.with_extension("expected.json").exists()).collect();
    for more in ["", "[[rule]]\nmatch = '*'\natlas = 'a'\ntrim = true\n"] {
        let (project, mut config, mut checked) = (Project::default(), format!("edition = 2\n{more}"), 0);
        let name_of = |path: &std::path::Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let (rules, sheets): (Vec<_>, Vec<_>) =
            sources.iter().partition(|path| name_of(path).ends_with(".toml"));
        config.extend(rules.iter().map(|path| std::fs::read_to_string(path).unwrap()));
        project.put("pack.toml", config);
        sheets.iter().for_each(|path| project.put(&name_of(path), std::fs::read(path).unwrap()));
        let pack = project.pack();
        for path in sheets {
            let wanted: Value =
                serde_json::from_slice(&std::fs::read(path.with_extension("expected.json")).unwrap())
                    .unwrap();
            let name = name_of(path);
            assert_holds(
                &project.packer(&format!("cat game.mton {name}")).ok().json(),
                &wanted["sheet"],
                &name,
            );
            for (number, digest) in wanted["pixels"].as_object().unwrap() {
                let mut rgba = pixels(&pack, &format!("{name}#{number}"));
                rgba.chunks_mut(4).filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.fill(0));
                assert_eq!(
                    format!("{:x}", Sha256::digest(rgba)),
                    *digest.as_str().unwrap(),
                    "{name}#{number}"
                );
                checked += 1;
            }
        }
        assert!(checked > 50);
    }
}

#[test]
fn a_group_is_blended_as_one_layer_only_if_the_file_says_so() {
    let chunks = vec![
        layer(VISIBLE, true, 0, 0, 128),
        layer(VISIBLE, false, 1, 0, 255),
        layer(VISIBLE, true, 1, 0, 255),
        layer(VISIBLE, false, 2, 0, 255),
        cel(1, 0, 1, &[RED]),
        cel(3, 0, 1, &[BLUE]),
    ];
    assert_eq!([drawn(1, chunks.clone()), drawn(3, chunks)], [BLUE, [0, 0, 200, 128]]);
}

#[test]
fn a_z_index_counts_layers_as_aseprite_does() {
    let with_z_index = |z_index| {
        let hidden =
            [layer(0, true, 0, 0, 255), layer(VISIBLE, false, 1, 0, 255), layer(VISIBLE, false, 1, 0, 255)];
        let plain = [layer(VISIBLE, false, 0, 0, 255)];
        drawn(1, [&plain[..], &hidden, &plain, &[cel(0, z_index, 1, &[RED]), cel(4, 0, 1, &[BLUE])]].concat())
    };
    assert_eq!([with_z_index(3), with_z_index(4)], [BLUE, RED]);
}

#[test]
fn bad_files_are_refused_by_name_and_cause() {
    let one_layer = || vec![layer(VISIBLE, false, 0, 0, 255)];
    let nested = (0..70).map(|depth| layer(VISIBLE, true, depth, 0, 255)).collect();
    for (bytes, cause) in [
        (case("sheets/bad_truncated.aseprite"), "truncated"),
        (case("sheets/bad_renamed_png.aseprite"), "is PNG, not Aseprite"),
        (case("sheets/bad_huge.aseprite"), "over the limit"),
        (b"ASEF\0\x01\0\0\0\0\0\x01".to_vec(), "Adobe colour swatch"),
        (file((9000, 9000), 1, &[(1, one_layer())]), "over the limit of 8192×8192"),
        (file((4096, 4096), 1, &vec![(1, Vec::new()); 65]), "65 frames of 4096×4096"),
        (file((1, 1), 1, &[(1, nested)]), "nested"),
        (file((1, 1), 1, &[(1, vec![cel(0, 0, 1, &[RED])])]), "a layer that isn't there"),
        (file((1, 1), 1, &[(1, vec![layer(VISIBLE, false, 0, 99, 255)])]), "blend mode 99"),
        (flip_book(&[1, 1], tags(&[("run", 1, 2, 0, 0)])), "`run` names frame 2, but the frames are 0 to 1"),
    ] {
        project("a.aseprite", bytes).build().fails(&["a.aseprite", cause, "help"]);
    }
    project("a.ase", flip_book(&[1], tags(&[("a", 0, 0, 0, 0); 2])))
        .build()
        .ok()
        .says(&["a.ase", "two tags are called `a`"]);
}

#[test]
fn every_cut_is_refused_and_no_damage_panics() {
    let (project, mut random) = (project("a.ase", ""), fastrand::Rng::with_seed(1));
    let whole = case("sheets/tile_flips.aseprite");
    let lengths = (1..whole.len()).step_by(7);
    lengths.clone().for_each(|len| project.put(&format!("cut{len}.ase"), &whole[..len]));
    for (n, name) in
        ["tile_flips", "slices", "indexed_background", "linked_cels"].repeat(60).iter().enumerate()
    {
        let mut bytes = case(&format!("sheets/{name}.aseprite"));
        let at = random.usize(12..bytes.len().min(600));
        bytes[at] = [0, 1, 0xff, random.u8(..)][random.usize(..4)];
        project.put(&format!("{n}.ase"), bytes);
    }
    let errors = project.packer("check src").fails(&[]).stderr;
    assert_eq!(errors.matches("error: src/cut").count(), lengths.count());
}
