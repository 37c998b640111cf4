//! A build decodes only what changed, and its result is a clean build's.

use std::fs::{self, File};

use mton_packer::Build;
use mton_tests::media::{noisy_pixels, noisy_png, pixels, plain_png, wav};
use mton_tests::pack_bytes::position;
use mton_tests::{Project, case, corridor};

use crate::everything;

/// Makes one random edit that leaves the sources valid.
pub fn edit(project: &Project, random: &mut fastrand::Rng) {
    let name = format!("{}/{}", ["a", "b", "sprites"][random.usize(..3)], random.u8(..3));
    let (side, seed) = (random.u32(1..4) * 4, random.u8(..3));
    match random.u8(..10) {
        0 | 1 => project.put(&format!("{name}.png"), noisy_png(side, 4, seed.into())),
        2 => project.put(&format!("{name}.png"), plain_png(side, side, seed)),
        3 => project.put(&format!("{name}.wav"), wav(1, &[seed.into(); 9])),
        4 => project
            .put(&format!("{name}.ogg"), case(["media/tiny.ogg", "media/loop_end.ogg"][random.usize(..2)])),
        5 => {
            let mut levels = [0, 1, 2].map(|n| corridor(&format!("{name}-{n}"), random.usize(1..3)));
            random.shuffle(&mut levels);
            project.put(&format!("{name}.lvl"), levels[..random.usize(1..4)].concat());
        }
        6 => drop(fs::remove_file(
            project.source(&format!("{name}.{}", ["png", "ogg", "lvl"][random.usize(..3)])),
        )),
        7 => drop(fs::rename(project.source(&format!("{name}.png")), project.source("moved.png"))),
        _ => {
            let options =
                ["compress = true", "bleed = true", "premultiply = true", "atlas = 'x'", "kind = 'ignore'"];
            let (decoder, stream) = (["lewton", "symphonia"][random.usize(..2)], random.bool());
            let rules = format!(
                "{{ match = 'sprites/*.png', atlas = 'sprites' }}, {{ match = '{}/*.png', {} }}, {{ match = '**/*.ogg', stream = {stream} }}",
                ["a", "*"][random.usize(..2)],
                options[random.usize(..options.len())],
            );
            project.put("pack.toml", format!("decoder = '{decoder}'\nrule = [{rules}]"));
        }
    }
}

#[test]
fn after_any_edits_the_pack_is_a_clean_builds() {
    for seed in 0..8 {
        let (project, mut random) = (Project::default(), fastrand::Rng::with_seed(seed));
        for step in 0..25 {
            (0..random.u8(1..4)).for_each(|_| edit(&project, &mut random));
            project.summary();
            assert!(project.read("game.mton") == project.clean_bytes(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn only_what_changed_is_decoded() {
    let project = everything::project();
    assert!(project.summary().decoded() > 10);
    let written = || project.path("game.mton").metadata().unwrap().modified().unwrap();
    let first_written = written();
    project.put("wall.png", project.read("src/wall.png"));
    assert!(!project.summary().wrote_pack());
    assert_eq!(written(), first_written);

    project.put("wall.png", noisy_png(3, 2, 9));
    assert_eq!(project.summary().decoded(), 1);
    fs::rename(project.source("tiny.ogg"), project.source("renamed.ogg")).unwrap();
    assert_eq!(project.summary().decoded(), 0);
    project.put("pack.toml", format!("decoder = 'lewton'\n{}", everything::CONFIG));
    assert_eq!(project.summary().decoded(), 3, "the sounds");
    assert!(
        Build::new(project.path("src")).force(true).write(project.path("game.mton")).unwrap().decoded() > 10
    );
}

#[test]
fn another_copy_of_the_same_packer_has_nothing_to_do() {
    let project = everything::project();
    project.summary();
    assert!(project.build().ok().text().contains("is up to date"));
}

#[test]
fn an_edit_that_keeps_size_and_time_is_noticed() {
    let project = Project::with("a.wav", wav(1, &[0]));
    let modified = project.source("a.wav").metadata().unwrap().modified().unwrap();
    for sample in 1..20 {
        // Now and then long enough for the build to trust the file's stamp.
        std::thread::sleep(std::time::Duration::from_millis(if sample % 10 == 0 { 100 } else { 0 }));
        project.summary();
        project.put("a.wav", wav(1, &[sample]));
        File::options().write(true).open(project.source("a.wav")).unwrap().set_modified(modified).unwrap();
        assert_eq!(project.pack().sound(0).unwrap().samples().unwrap(), [sample]);
    }
}

#[test]
fn a_lost_or_damaged_state_or_pack_costs_only_time() {
    let project = everything::project();
    let clean = project.clean_bytes();
    let in_pixels = position(&clean, &noisy_pixels(3, 2, 1));
    type Harm<'a> = &'a dyn Fn(&mut Vec<u8>);
    let harms: [Harm; 5] = [
        &|bytes| bytes.clear(),
        &|bytes| bytes.truncate(bytes.len() / 2),
        &|bytes| bytes[100] ^= 1,
        &|bytes| bytes[in_pixels] ^= 1,
        &|bytes| *bytes = Project::with("other.png", noisy_png(1, 1, 1)).clean_bytes(),
    ];
    for name in ["game.mton", "game.mton.state"] {
        project.summary();
        for harm in harms {
            let mut bytes = project.read(name);
            bytes.resize(bytes.len().max(if name == "game.mton" { 0 } else { in_pixels + 1 }), 0);
            harm(&mut bytes);
            fs::write(project.path(name), bytes).unwrap();
            assert_eq!(pixels(&project.pack(), "wall.png"), noisy_pixels(3, 2, 1));
            assert!(project.read("game.mton") == clean);
        }
        fs::remove_file(project.path(name)).unwrap();
        project.summary();
        assert!(project.read("game.mton") == clean);
    }
}

#[test]
fn large_payloads_are_carried_over_wherever_an_edit_moves_them() {
    let project = Project::with("pack.toml", "[[rule]]\nmatch = 'z*'\ncompress = true");
    for (name, side) in [("a.png", 300), ("b.png", 131), ("z1.png", 200), ("z2.png", 7)] {
        project.put(name, noisy_png(side, side, side.into()));
    }
    project.summary();
    for (side, seed) in [(1, 1), (500, 2), (150, 3), (150, 4)] {
        project.put("m.png", noisy_png(side, side, seed));
        assert_eq!(project.summary().decoded(), 1);
        assert!(project.read("game.mton") == project.clean_bytes(), "{side}");
    }
}

#[test]
fn damage_to_the_old_pack_is_not_carried_over_with_an_edit() {
    let project = everything::project();
    project.summary();
    let mut bytes = project.read("game.mton");
    let in_pixels = position(&bytes, &noisy_pixels(3, 2, 1));
    bytes[in_pixels] ^= 1;
    project.put("new.png", noisy_png(1, 1, 1));
    // Past a tick of the file system's clock.
    std::thread::sleep(std::time::Duration::from_millis(20));
    fs::write(project.path("game.mton"), bytes).unwrap();
    assert_eq!(pixels(&project.pack(), "wall.png"), noisy_pixels(3, 2, 1));
}

#[test]
fn warnings_are_repeated_when_there_is_nothing_to_do() {
    let project = Project::with("a.ogg", case("media/no_eos.ogg"));
    assert_eq!(project.build().ok().stderr, project.build().ok().says(&["end-of-stream"]).stderr);
}
