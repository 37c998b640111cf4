//! Rebuilding, the cache, patches, progress and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use mton_packer::Build;
use mton_tests::Project;
use mton_tests::media::{noisy_png, plain_png};
use pack_runtime::Pack;

use crate::support::*;

const CONFIG: &str = "rule = [
    { match = 'sprites/*', atlas = 'a', format = 'bc7', mips = true, premultiply = true },
    { match = 'wide.png', format = 'bc1', compress = true },
    { match = 'noise.png', format = 'bc7', compress = true },
    { match = 'half.png', scale = 0.5, mips = true },
    { match = 'music.wav', stream = true, sample_rate = 22050, loop = true },
    { match = 'beep.wav', channels = 2 },
]
atlas.a.page_size = 64";

/// Five loose assets and three pages, all converted.
pub fn project() -> Project {
    let project = Project::with("pack.toml", CONFIG).and("wide.png", picture(100, 30, slope));
    (0..12).for_each(|n| project.put(&format!("sprites/{n}.png"), noisy_png(10, 10, n)));
    project.put("music.wav", wav_at(44_100, 1, &tone(9000, 30.0)));
    project.put("beep.wav", wav_at(8000, 1, &tone(90, 30.0)));
    project.and("noise.png", noisy_png(16, 16, 20)).and("half.png", noisy_png(9, 9, 21))
}

#[test]
fn the_bytes_owe_nothing_to_threads_or_the_cache() {
    let project = project();
    let build = |jobs, name: &str| {
        let summary =
            Build::new(project.path("src")).jobs(jobs).cache(project.path("cache")).write(project.path(name));
        (summary.unwrap().decoded(), project.read(name))
    };
    let clean = project.clean_bytes();
    assert!(build(5, "first.mton") == (8, clean.clone()));
    assert!(build(1, "second.mton") == (0, clean));
}

#[test]
fn an_edit_to_one_sprite_encodes_only_its_own_page() {
    let project = project();
    let crcs = |pack: Pack| pack.pages().map(|page| page.asset().crc32()).collect::<Vec<_>>();
    let before = crcs(project.pack());
    project.put("sprites/5.png", noisy_png(10, 10, 99));
    assert_eq!(project.summary().decoded(), 1);
    let after = crcs(project.pack());
    assert_eq!((before.len(), before.iter().zip(&after).filter(|(a, b)| a != b).count()), (3, 1));
    // Its neighbours came from their sources, not from the old page's blocks.
    assert!(project.read("game.mton") == project.clean_bytes());
}

#[test]
fn every_setting_reaches_a_rebuild_and_a_patch() {
    let pictures = [
        "scale = 0.5",
        "scale = 0.5, filter = 'nearest'",
        "max_size = 4",
        "mips = true",
        "format = 'bc7'",
        "bleed = false",
    ];
    let sounds = [
        "channels = 2",
        "sample_rate = 9000",
        "loop = true",
        "loop = [1, 5]",
        "stream = true",
        "stream = true, quality = 1",
    ];
    let sprites = ["atlas = 'a', mips = true", "atlas = 'a', format = 'bc7'", "atlas = 'a'"];
    let (picture, sound) = (("a.png", plain_png(8, 8, 255)), ("a.wav", wav_at(8000, 1, &tone(99, 9.0))));
    for ((name, file), settings) in [(picture.clone(), &pictures[..]), (sound, &sounds), (picture, &sprites)]
    {
        let project = Project::with(name, file);
        for keys in settings {
            project.pack();
            project.put("pack.toml", rule(keys));
            let patch = Build::new(project.path("src"))
                .base(project.path("game.mton"))
                .write(project.path("patch.mton"));
            assert_eq!(patch.unwrap().decoded(), 1, "{keys}");
            Pack::read(project.path("game.mton"))
                .unwrap()
                .with_overlay(project.path("patch.mton"))
                .unwrap()
                .verify()
                .unwrap();
            project.pack();
            assert!(project.read("game.mton") == project.clean_bytes(), "{keys}");
        }
    }
}

fn long_encodes() -> [Project; 2] {
    [
        with_keys("format = 'bc7'").and("a.png", plain_png(1024, 512, 9)),
        with_keys("stream = true").and("a.wav", wav_at(44_100, 1, &tone(100_000, 50.0))),
    ]
}

#[test]
fn progress_moves_evenly_through_one_long_encode() {
    for project in long_encodes() {
        let seen = Arc::new(Mutex::new(vec![0.0]));
        let log = Arc::clone(&seen);
        let note = move |stage, done, total| {
            log.lock().unwrap().extend((stage == "packing").then(|| done as f64 / total as f64))
        };
        Build::new(project.path("src")).jobs(3).on_progress(note).write(project.path("game.mton")).unwrap();
        let seen = seen.lock().unwrap();
        assert!(seen.windows(2).all(|pair| (0.0..0.1).contains(&(pair[1] - pair[0]))), "{seen:?}");
        assert_eq!(seen.last(), Some(&1.0));
    }
}

#[test]
fn a_long_encode_stops_when_it_is_cancelled() {
    for project in long_encodes() {
        let (flag, calls) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(0)));
        let (setter, counter) = (Arc::clone(&flag), Arc::clone(&calls));
        let build =
            Build::new(project.path("src")).jobs(1).cancel_on(flag).on_progress(move |stage, _, _| {
                setter.fetch_or(stage == "packing", Relaxed);
                *counter.lock().unwrap() += u32::from(stage == "packing");
            });
        assert!(build.write(project.path("game.mton")).unwrap_err().is_cancelled());
        assert_eq!((*calls.lock().unwrap(), project.listing()), (2, vec!["src".to_owned()]));
    }
}

#[test]
fn a_damaged_source_is_still_named() {
    let mut picture = noisy_png(20, 20, 1);
    picture[200] ^= 1;
    assert_refused(&with_keys("format = 'bc7', scale = 0.5").and("a.png", picture), &["a.png", "damaged"]);
}
