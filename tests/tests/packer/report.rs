//! What the report holds. web/tests/report.test.js looks at it in a browser.

use mton_tests::media::{noisy_png, plain_png, wav};
use mton_tests::{Project, case};
use serde_json::{Value, json};

use crate::everything;

fn item<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["items"].as_array().unwrap().iter().find(|item| item["name"] == name).expect(name)
}

fn total(report: &Value, what: impl Fn(&Value) -> Option<u64>) -> u64 {
    report["items"].as_array().unwrap().iter().filter_map(what).sum()
}

fn report_of(project: &Project, flags: &str) -> Value {
    project.build().ok();
    project.report(&format!("game.mton {flags}"))
}

#[test]
fn a_title_stays_text() {
    const TRAP: &str = "</title></script><script>document.body.remove()</script><!--<img src=x>\"'&{data}";
    let project = everything::project().and("trap.lvl", format!("title: {TRAP}\ngrid:\n1G\n"));
    assert_eq!(item(&report_of(&project, ""), "trap.lvl")["facts"][0], format!("2×1, {TRAP}"));
    let page = String::from_utf8(project.read("report.html")).unwrap();
    assert_eq!(["<script", "<img", "<!--"].map(|tag| page.matches(tag).count()), [2, 0, 0]);
}

#[test]
fn sprites_share_their_page_and_duplicates_count_once() {
    let project =
        everything::project().and("sprites/c.png", noisy_png(4, 3, 4)).and("z.wav", wav(1, &[1, 2]));
    // The same samples in a different file.
    project.put("zz.wav", [wav(1, &[1, 2]), vec![0; 2]].concat());
    let (report, pack) = (report_of(&project, ""), project.pack());
    let counted = |what: &str| total(&report, |it| it["counted"][usize::from(what == "video")].as_u64());
    let stored = pack.assets().chain(pack.pages().map(|page| page.asset()));
    let places: std::collections::HashSet<_> = stored.map(|it| (it.offset(), it.stored_size())).collect();
    assert_eq!(counted("size"), places.iter().map(|(_, size)| size).sum::<u64>());
    let pages: usize = pack.pages().map(|page| page.mips_len().unwrap()).sum();
    assert_eq!(counted("video"), pages as u64 + (3 * 2 + 2 * 2 + 2 * 2 + 16 * 16) * 4);

    let page = pack.texture("sprites/a.png").unwrap().page().unwrap().asset().stored_size();
    assert!(item(&report, "sprites/a.png")["size"].as_u64().unwrap().abs_diff(page * 12 / (12 + 10)) <= 1);
    for (name, first, is_shared) in
        [("wall.png", "twin.png", true), ("sprites/c.png", "sprites/a.png", true), ("zz.wav", "z.wav", false)]
    {
        let twin = item(&report, name)["twin"].as_u64().expect(name) as usize;
        assert_eq!(
            (&report["items"][twin]["name"], &item(&report, name)["counted_elsewhere"]),
            (&json!(first), &json!(is_shared))
        );
    }
}

#[test]
fn a_waveform_shows_every_hit_however_short() {
    let hit = |at: usize| if at % 100_000 == 99_000 { i16::MAX } else { 0 };
    let project = Project::with("pack.toml", "[[rule]]\nmatch = 'streamed.wav'\nstream = true\nquality = 10");
    let samples: Vec<i16> = (0..1_600_000).map(hit).collect();
    let report = report_of(
        &project.and("streamed.wav", wav(1, &samples)).and("raw.wav", wav(1, &samples)),
        "--budget 0",
    );
    for name in ["streamed.wav", "raw.wav"] {
        let columns = item(&report, name)["wave"]["columns"].as_array().unwrap();
        assert_eq!(columns.iter().filter(|column| column[1].as_i64().unwrap() > 40).count(), 16, "{name}");
    }
}

#[test]
fn pictures_and_sounds_keep_within_the_budget_and_small_ones_stay_whole() {
    let noise: Vec<i16> =
        (0..400_000_u32).map(|at| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 18) as i16).collect();
    let project =
        everything::project().and("large.png", noisy_png(400, 300, 1)).and("long.wav", wav(2, &noise));
    project.put("music/long.wav", wav(1, &noise));
    project.put("music/short.ogg", case("media/tiny.ogg"));
    for budget in [0, 900, 20_000, 200_000, 9_000_000] {
        let report = report_of(&project, &format!("--budget {budget}"));
        let embedded =
            |it: &Value| Some(it["picture"]["png"].as_str().or(it["clip"]["file"].as_str())?.len() as u64);
        assert!(total(&report, embedded) <= budget);
        if budget >= 200_000 {
            let is_tight = budget == 200_000;
            assert_eq!(item(&report, "large.png")["picture"]["shrunk"], is_tight);
            assert_eq!(item(&report, "small.png")["picture"]["shrunk"], false);
            for (name, is_cut) in [("long.wav", is_tight), ("music/long.wav", is_tight), ("click.wav", false)]
            {
                let clip = &item(&report, name)["clip"];
                assert_eq!((clip.is_object(), clip["sample_seconds"].is_f64()), (true, is_cut), "{name}");
            }
        }
    }
    project.packer("report game.mton -o page.html --budget 1GB").fails(&["at most 400MB"]);
}

#[test]
fn an_overlay_shows_its_removals_and_one_number_for_a_page() {
    let rules = "rule = [{ match = 'a*', atlas = 'a' }, { match = 'b*', atlas = 'b' }]";
    let project = Project::with("pack.toml", rules).and("gone.png", noisy_png(1, 1, 0));
    ["a.png", "b.png"].iter().zip(1..).for_each(|(name, seed)| project.put(name, noisy_png(2, 2, seed)));
    project.build().ok();
    project.put("b.png", noisy_png(2, 2, 9));
    std::fs::remove_file(project.path("src/gone.png")).unwrap();
    project.packer("build src --base game.mton -o patch.mton").ok();
    for (flags, removed) in [("", "texture 2 of the base"), ("--base game.mton", "gone.png")] {
        let report = project.report(&format!("patch.mton {flags}"));
        assert_eq!(report["removed"], json!([removed]));
        let sprite = item(&report, "b.png");
        assert_eq!(sprite["change"].as_str(), (!flags.is_empty()).then_some("changed"));
        assert_eq!(report["files"][0], json!(["patch.mton", project.read("patch.mton").len()]));
        let page = report["items"][sprite["place"][0].as_u64().unwrap() as usize]["name"].as_str().unwrap();
        assert_eq!(sprite["facts"][0], page.replace("b,", "2×2,"));
    }
}

#[test]
fn the_page_never_replaces_the_pack() {
    let project = everything::project();
    project.build().ok();
    project.packer("report game.mton -o ./game.mton").fails(&["would replace the pack"]);
    project.packer("report src -o page.html").fails(&["src", "it is a folder"]);
}

#[test]
fn the_totals_are_the_packs_payloads_whatever_is_shared_patched_or_compressed() {
    let mut random = fastrand::Rng::with_seed(34);
    for round in 0..12 {
        let rules = [
            "",
            "atlas = 'a'",
            "compress = true",
            "atlas = 'a', compress = true",
            "atlas = 'a', trim = true",
        ];
        let rule = |folder: usize| {
            format!("{{ match = '{folder}/*.png', bleed = false, {} }}", rules[folder]).replace(",  }", " }")
        };
        let project =
            Project::with("pack.toml", format!("rule = [{}]", Vec::from_iter((0..5).map(rule)).join(", ")));
        for file in 0..20 {
            // Few seeds and sizes, so that many are alike, and a blob may have a picture's very bytes.
            let (side, seed) = (random.u32(2..5) * 4, random.u64(..2));
            project.put(&format!("{}/{file}.png", file % 5), noisy_png(side, side, seed));
            project.put(&format!("{file}.wav"), wav(random.u16(1..3), &[seed as i16; 64]));
            project.put(&format!("{file}.txt"), "x".repeat(side as usize));
        }
        let (mut report, mut pack) = (report_of(&project, ""), project.pack());
        if round % 2 == 1 {
            project.remove(&format!("1/{}.png", 1 + 5 * random.usize(..4)));
            project.put("3/new.png", noisy_png(5, 5, 9));
            project.packer("build src -o patch.mton --base game.mton").ok();
            let patched = project.report("patch.mton --base game.mton");
            assert_eq!(item(&patched, "3/3.png")["size"], item(&report, "3/3.png")["size"]);
            let before = |it: &Value| {
                report["items"].as_array().unwrap().iter().find(|old| old["name"] == it["name"]).cloned()
            };
            assert!(
                patched["items"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|it| before(it).is_none_or(|old| old["size"] == it["size"]))
            );
            (report, pack) = (patched, pack.with_overlay(project.path("patch.mton")).unwrap());
        }
        let stored =
            pack.assets().chain(pack.pages().map(|page| page.asset())).map(|it| it.stored_bytes().unwrap());
        let payloads: std::collections::HashSet<_> =
            stored.map(|bytes| (bytes.as_ptr(), bytes.len() as u64)).collect();
        assert_eq!(
            total(&report, |it| it["counted"][0].as_u64()),
            payloads.iter().map(|(_, size)| size).sum::<u64>()
        );
    }
}

#[test]
fn a_compressed_page_is_shared_by_cost_and_its_sprites_have_its_format() {
    let project = Project::with("flat.png", plain_png(200, 200, 1)).and("noise.png", noisy_png(40, 40, 1));
    project.put("pack.toml", "rule = [{ match = '*', atlas = 'a', compress = true, format = 'bc7' }]");
    let report = report_of(&project, "");
    let [flat, noise] = ["flat.png", "noise.png"].map(|name| item(&report, name));
    assert!(flat["size"].as_u64().unwrap() * 5 < noise["size"].as_u64().unwrap());
    assert!(flat["video"].as_u64() > noise["video"].as_u64());
    assert!(flat["facts"].as_array().unwrap().contains(&json!("bc7")));
}

#[test]
fn a_picture_that_no_budget_would_show_whole_asks_for_none() {
    let report = report_of(&Project::with("long.png", plain_png(5000, 2, 1)), "");
    let picture = &item(&report, "long.png")["picture"];
    assert_eq!((&picture["shrunk"], &picture["wants_room"]), (&json!(true), &json!(false)));
}
