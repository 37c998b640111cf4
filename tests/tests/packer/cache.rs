//! `--cache`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use mton_packer::Build;
use mton_tests::media::{noise, noisy_png, plain_png, wav};
use mton_tests::{Project, Ran};

const RULES: &str = "others = 'blob'\nrule = [{ match = 'small/**', compress = true }, { match = 'small/sprites/*', atlas = 'a' }]";

/// Three payloads are worth keeping, one doesn't compress, and two are raw.
fn checkout() -> Project {
    Project::with("pack.toml", RULES)
        .and("small/a.png", plain_png(30, 30, 1))
        .and("small/sprites/b.png", plain_png(20, 20, 2))
        .and("small/long.bin", noise(1 << 20, 1).iter().map(|byte| byte & 0x3f).collect::<Vec<_>>())
        .and("small/noise.bin", noise(500, 2))
        .and("raw.png", noisy_png(9, 9, 3))
        .and("raw.wav", wav(1, &[1, 2]))
}

/// How many payloads were decoded. The pack must be a clean build's.
fn build(project: &Project, cache: &Path) -> usize {
    let summary = Build::new(project.path("src")).cache(cache).write(project.path("game.mton")).unwrap();
    assert_eq!(summary.warnings(), []);
    assert!(project.read("game.mton") == project.clean_bytes());
    summary.decoded()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { entries(&path) } else { vec![path] }).collect()
}

#[test]
fn another_checkout_makes_only_what_is_quicker_to_redo() {
    let cache = tempfile::tempdir().unwrap();
    assert_eq!([build(&checkout(), cache.path()), build(&checkout(), cache.path())], [6, 3]);
    assert_eq!(entries(cache.path()).len(), 4);
    assert_eq!(build(&checkout().and("small/a.png", plain_png(30, 30, 9)), cache.path()), 4);
    let bled = format!("{}, {{ match = 'small/a.png', bleed = true }}]", RULES.trim_end_matches(']'));
    assert_eq!(build(&checkout().and("pack.toml", bled), cache.path()), 4);
}

#[test]
fn a_new_cache_is_filled_from_the_earlier_pack() {
    let (cache, project) = (tempfile::tempdir().unwrap(), checkout());
    project.summary();
    project.put("raw.wav", wav(1, &[3]));
    assert_eq!([build(&project, cache.path()), build(&checkout(), cache.path())], [1, 3]);
}

#[test]
fn a_damaged_entry_costs_only_time_and_is_mended() {
    let cache = tempfile::tempdir().unwrap();
    build(&checkout(), cache.path());
    let other = fs::read(&entries(cache.path())[0]).unwrap();
    type Harm<'a> = &'a dyn Fn(&mut Vec<u8>);
    let harms: [Harm; 4] =
        [&|bytes| bytes.clear(), &|bytes| bytes[0] ^= 1, &|bytes| bytes.push(0), &|bytes| {
            bytes.truncate(bytes.len() / 2)
        }];
    for harm in harms {
        for path in entries(cache.path()) {
            let mut bytes = fs::read(&path).unwrap();
            harm(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        assert_eq!([build(&checkout(), cache.path()), build(&checkout(), cache.path())], [6, 3]);
    }
    entries(cache.path()).iter().for_each(|path| fs::write(path, &other).unwrap());
    assert!(build(&checkout(), cache.path()) >= 5, "an entry under another's name was believed");
}

#[test]
fn builds_may_share_it_at_once_even_while_it_overflows() {
    let cache = tempfile::tempdir().unwrap();
    let clean = checkout().clean_bytes();
    std::thread::scope(|scope| {
        for limit in [0, 100, 1 << 30, 1 << 30] {
            let (cache, clean) = (cache.path(), &clean);
            scope.spawn(move || {
                for project in [checkout(), checkout()] {
                    let build = Build::new(project.path("src")).cache(cache).cache_size(limit);
                    assert_eq!(build.write(project.path("game.mton")).unwrap().warnings(), []);
                    assert!(project.read("game.mton") == *clean);
                }
            });
        }
    });
}

#[test]
fn past_its_size_the_least_used_entries_go_and_nothing_else() {
    let home = Project::with("../cache/notes.txt", "mine");
    let cache = home.path("cache");
    let decoded = |seed: u64| {
        let project = Project::with("pack.toml", RULES).and("small/a.bin", noise(1000, seed).repeat(9));
        let build = Build::new(project.path("src")).cache(&cache).cache_size(2500);
        let decoded = build.write(project.path("game.mton")).unwrap().decoded();
        for path in entries(&cache) {
            let earlier =
                path.metadata().unwrap().modified().unwrap_or(SystemTime::now()) - Duration::from_secs(7200);
            File::options().write(true).open(path).unwrap().set_modified(earlier).unwrap();
        }
        decoded
    };
    assert_eq!([1, 2, 1, 3, 1, 2].map(decoded), [1, 1, 0, 1, 0, 1]);
    assert_eq!((entries(&cache).len(), home.read("cache/notes.txt")), (3, b"mine".to_vec()));
}

#[test]
fn the_flag_and_the_variable_name_it_and_force_passes_it_by() {
    let (first, second) = (checkout(), checkout());
    first.packer("build src -o game.mton --cache kept --cache-size 10MB").ok();
    let with_variable =
        |arguments| Ran::of(second.command(arguments).env("MTON_CACHE", first.path("kept"))).ok();
    assert!(with_variable("build src -o game.mton").text().contains("3 decoded"));
    assert!(with_variable("build src -o game.mton --force").text().contains("6 decoded"));
    Ran::of(checkout().command("build src -o game.mton").env("MTON_CACHE", "")).ok();
}

#[test]
fn a_cache_that_cannot_be_written_is_a_warning_and_one_among_the_sources_an_error() {
    let project = checkout().and("../file", "");
    project.packer("build src -o game.mton --cache file").ok().says(&["file", "cannot add to the cache"]);
    project.packer("build src -o game.mton --cache src/.kept").ok();
    project.packer("build src -o game.mton --cache src/kept").fails(&["inside the source folder"]);
}
