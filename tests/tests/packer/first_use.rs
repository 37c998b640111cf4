//! A game never gets damaged bytes, and a pack's file may be overwritten under it.

use std::fs;

use mton_tests::media::{noise, noisy_pixels, noisy_png, pixels, wav};
use mton_tests::pack_bytes::{open, position};
use mton_tests::{Project, case, corridor};
use pack_runtime::{Change, ErrorKind, LivePack, LiveStack, Pack, Result, Stack};

#[test]
fn each_kind_of_asset_is_checked_on_its_first_use() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>"#;
    let project = Project::with("a.png", noisy_png(2, 2, 1))
        .and("a.wav", wav(1, &[1, 2]))
        .and("a.ogg", case("media/plain.ogg"))
        .and("a.txt", "text")
        .and("a.lvl", corridor("a", 1))
        .and("m.tmx", map)
        .and("a.gif", case("animated/dot.gif"))
        .and("pack.toml", "rule = [{ match = '*.ogg', stream = true }]");
    type Use = fn(&Pack) -> Result<()>;
    let uses: [(&str, Use); 11] = [
        ("a.png", |pack| pack.texture("a.png")?.pixels().map(drop)),
        ("a.png", |pack| pack.texture("a.png")?.unpack().map(drop)),
        ("a.png", |pack| pack.texture("a.png")?.mips().map(drop)),
        ("a.wav", |pack| pack.sound("a.wav")?.samples().map(drop)),
        ("a.ogg", |pack| pack.sound("a.ogg")?.stream().map(drop)),
        ("a.ogg", |pack| pack.sound("a.ogg")?.to_ogg().map(drop)),
        ("a.txt", |pack| pack.blob("a.txt")?.bytes().map(drop)),
        ("a.txt", |pack| pack.blob("a.txt")?.open().map(drop)),
        ("a.lvl#a", |pack| pack.level(0).map(drop)),
        ("m.tmx", |pack| pack.map(0).map(drop)),
        ("a.gif", |pack| pack.sheet(0).map(drop)),
    ];
    let sound = project.pack();
    for (damaged, _) in uses {
        let (mut bytes, asset) = (project.read("game.mton"), sound.find_asset(damaged).unwrap());
        bytes[(asset.offset() + asset.stored_size() - 1) as usize] ^= 1;
        let pack = open(&bytes).unwrap();
        for (name, fetch) in uses.iter().chain(&uses) {
            match fetch(&pack) {
                Ok(()) => assert_ne!(*name, damaged),
                Err(error) => {
                    assert!(
                        matches!(error.kind(), ErrorKind::Damaged { asset: Some(it), .. } if it == damaged)
                    );
                    assert_eq!(*name, damaged);
                }
            }
        }
    }
}

#[test]
fn the_checks_can_be_turned_off_but_verify_still_finds_damage() {
    let project = Project::with("a.txt", "text");
    project.summary();
    let mut bytes = project.read("game.mton");
    *bytes.last_mut().unwrap() = b'!';
    let pack = open(&bytes).unwrap();
    pack.skip_checks();
    assert_eq!(pack.blob(0).unwrap().bytes().unwrap(), b"tex!");
    assert!(pack.verify().is_err());
}

#[test]
fn large_names_are_checked_on_their_first_use() {
    let ids: Vec<String> = (0..600).map(|number| format!("{number}-{}", "x".repeat(1000))).collect();
    let project = Project::with("a.lvl", ids.iter().map(|id| corridor(id, 1)).collect::<String>());
    project.summary();
    let mut bytes = project.read("game.mton");
    let in_first_name = position(&bytes, b"a.lvl#0-");
    bytes[in_first_name] = b'b';
    let pack = open(&bytes).unwrap();
    for name in ["a", "b"].map(|file| format!("{file}.lvl#{}", ids[0])) {
        assert!(matches!(pack.level(&*name).unwrap_err().kind(), ErrorKind::Damaged { .. }));
    }
    assert_eq!(pack.level(0).unwrap().name(), "");
}

#[cfg(unix)]
#[test]
fn a_live_pack_tells_what_changed_when_its_file_is_overwritten() {
    let project = Project::with("a.png", noisy_png(64, 64, 1)).and("gone.png", noisy_png(64, 64, 2));
    project.put("z.lvl", corridor("z", 1));
    project.summary();
    let mut live = LivePack::open(project.path("game.mton")).unwrap();
    project.put("a.png", noisy_png(2, 2, 3));
    project.remove("gone.png");
    fs::write(project.path("game.mton"), project.clean_bytes()).unwrap();
    let changes = live.poll().unwrap().unwrap();
    let told: Vec<_> = changes.assets().iter().map(|it| (&*it.name, it.change)).collect();
    assert_eq!(told, [("a.png", Change::Changed), ("gone.png", Change::Removed)]);
    assert_eq!(pixels(live.pack(), "a.png"), noisy_pixels(2, 2, 3));
}

#[test]
fn a_mod_may_be_overwritten_while_it_is_mounted() {
    for size in [10, 300_000] {
        let project = Project::with("a.txt", noise(size, 1));
        project.summary();
        let mut stack = Stack::from(Project::with("b.txt", "base").pack());
        stack.mount(project.path("game.mton")).unwrap();
        let mut live = LiveStack::new(stack.clone());

        for seed in [2, 3] {
            fs::write(project.path("game.mton"), "").unwrap();
            assert_eq!(stack.blob("a.txt").unwrap().bytes().unwrap(), noise(size, 1));
            assert_eq!(live.stack().blob("a.txt").unwrap().bytes().unwrap(), noise(size, seed - 1));
            project.put("a.txt", noise(size, seed));
            fs::write(project.path("game.mton"), project.clean_bytes()).unwrap();
            assert_eq!(live.poll().unwrap().unwrap().assets()[0].name, "a.txt");
        }
    }
}
