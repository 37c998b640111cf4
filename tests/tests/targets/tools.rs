//! The commands, on a pack with every new form.

use std::fs::File;

use mton_tests::media::{noisy_png, read_all};
use mton_tests::{Project, Running, assert_holds, assert_mentions, wait_until};
use pack_runtime::{LivePack, Pack, PixelFormat};
use serde_json::json;

use crate::builds::project;
use crate::support::*;

fn built() -> (Project, Pack) {
    let project = project();
    let pack = project.pack();
    (project, pack)
}

fn png_pixels(file: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn list_gives_formats_and_mips() {
    let (project, _) = built();
    let listing = project.packer("list game.mton --json").ok().json();
    assert_holds(
        &listing["assets"][0],
        &json!({"name": "half.png", "width": 5, "format": "rgba8", "mips": 3}),
        "half",
    );
    assert_holds(&listing["assets"][1], &json!({"name": "noise.png", "format": "bc7", "mips": 1}), "noise");
    assert_holds(&listing["assets"][2], &json!({"encoding": "atlas", "format": "bc7", "mips": 7}), "sprite");
    assert_holds(&listing["pages"][0], &json!({"format": "bc7", "mips": 7, "last_clean_mip": 3}), "page");
    assert_mentions(
        project.packer("list game.mton").ok().text(),
        &["100×30, bc1", "64×64, bc7, 7 mips", "5×5, 3 mips"],
    );
}

#[test]
fn cat_gives_pixels_or_what_is_stored() {
    let (project, pack) = built();
    let cat = |arguments: &str| project.packer(&format!("cat game.mton {arguments}")).ok().stdout;
    for (name, decoded, stored) in [("wide.png", 12_000, 25 * 8 * 8), ("half.png", 100, 120)] {
        let texture = pack.texture(name).unwrap();
        let (plain, as_stored) = (cat(name), cat(&format!("{name} --stored")));
        assert_eq!((plain.len(), as_stored.len()), (decoded, stored));
        assert_eq!((plain, as_stored), (texture.unpack().unwrap(), texture.unpack_mips().unwrap()));
    }
    let sprite = pack.texture("sprites/11.png").unwrap();
    let page = format!("a#{}", sprite.region().unwrap().page.get());
    assert_eq!(cat("sprites/11.png"), sprite.unpack().unwrap());
    project.packer("cat game.mton sprites/11.png --stored").fails(&["atlas page", &page]);
    assert_eq!(cat(&format!("{page} --stored")), sprite.page().unwrap().mips().unwrap().as_bytes());

    let again =
        Project::with("pack.toml", "decoder = 'lewton'").and("a.ogg", cat("music.wav --stored")).pack();
    assert_eq!(read_all(again.sound(0).unwrap()), read_all(pack.sound("music.wav").unwrap()));
    assert_eq!(again.sound(0).unwrap().loop_range(), Some(0..4500));
}

#[test]
fn extract_render_report_verify_and_diff_take_them() {
    let (project, pack) = built();
    project.packer("verify game.mton").ok();
    project.packer("extract game.mton -o out").ok();
    project.packer("render game.mton wide.png -o wide.png").ok();
    project.packer("render game.mton a -o page.png").ok();
    for file in ["out/wide.png", "wide.png"] {
        assert_eq!(png_pixels(&project.read(file)), pack.texture("wide.png").unwrap().unpack().unwrap());
    }
    assert_eq!(png_pixels(&project.read("page.png")).len(), 64 * 64 * 4);
    project.packer("report game.mton -o report.html").ok();
    assert_mentions(&String::from_utf8(project.read("report.html")).unwrap(), &["100×30, bc1", "22050 Hz"]);

    project.put("sprites/3.png", noisy_png(10, 10, 77));
    project.packer("build src -o patch.mton --base game.mton").ok();
    let changed = &project.packer("diff game.mton patch.mton --json").ok().json()["changed"];
    assert_holds(changed, &json!([{"name": "sprites/3.png"}]), "changed");
    let patched = pack.with_overlay(project.path("patch.mton")).unwrap();
    let page = patched.texture("sprites/3.png").unwrap().page().unwrap();
    assert_eq!(
        (page.index().get(), page.format().unwrap(), page.mips().unwrap().len()),
        (3, PixelFormat::Bc7, 6)
    );
}

#[test]
fn sources_that_are_extracted_build_into_the_same_forms() {
    let project = project();
    let config = String::from_utf8(project.read("src/pack.toml")).unwrap();
    project.put(
        "pack.toml",
        config.replace("scale = 0.5", "filter = 'nearest', scale = 0.5") + "\natlas.a.clean_mips = 2",
    );
    let pack = project.pack();
    project.packer("extract game.mton --as-sources -o again").ok();
    project.packer("build again -o again.mton").ok();
    let again = Pack::read(project.path("again.mton")).unwrap();
    let forms = |pack: &Pack| {
        let form = |it: pack_runtime::Texture| {
            let clean = it.page().map(|page| page.last_clean_mip());
            format!(
                "{:?}",
                (it.name(), it.width(), it.format(), it.mip_count() > 1, it.is_pixel_art(), clean)
            )
        };
        pack.textures().map(form).collect::<Vec<_>>()
    };
    assert_eq!(forms(&again), forms(&pack));
    for name in ["half.png", "music.wav", "beep.wav"] {
        assert_eq!(again.find_asset(name).unwrap().crc32(), pack.find_asset(name).unwrap().crc32(), "{name}");
    }
}

#[test]
fn watch_keeps_to_its_profile() {
    let config = "profile.desktop.rule = [{ match = '*.png', atlas = 'a', format = 'bc7', scale = 0.5 }]";
    let project = Project::with("pack.toml", config).and("a.png", picture(8, 8, |_, _| BLACK));
    let log = File::create(project.path("log")).unwrap();
    let mut watch = project.command("watch src -o game.mton --profile desktop");
    let _packer = Running::start(watch.stdout(log.try_clone().unwrap()).stderr(log));
    wait_until("watching", || String::from_utf8_lossy(&project.read("log")).contains("watching"));
    let mut live = LivePack::open(project.path("game.mton")).unwrap();
    project.put("a.png", picture(16, 16, |_, _| WHITE));
    wait_until("the edit arrived", || {
        live.poll().map(|_| live.pack().texture(0).unwrap().width() == 8).unwrap()
    });
    let texture = live.pack().texture(0).unwrap();
    assert_eq!((texture.format().unwrap(), texture.unpack().unwrap()), (PixelFormat::Bc7, WHITE.repeat(64)));
}
