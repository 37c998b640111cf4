//! `packer render`.

use std::process::Command;

use mton_tests::media::{noisy_pixels, noisy_png, png, wav};
use mton_tests::{Project, Ran, case};

use crate::support::{EDITION, cave, decoded, difference, mixed, rendered};

const TRIMMED: &str = "edition = 2\nrule = [{ match = '**/*.png', atlas = 'all', trim = true }]";

/// A picture with clear borders and see-through pixels.
fn ragged(width: u32, height: u32) -> Vec<u8> {
    let mut pixels = noisy_pixels(width, height, width.into());
    for (at, pixel) in (0..).zip(pixels.chunks_mut(4)) {
        pixel[3] =
            if at % width < 3 || at / width < 2 { 0 } else { [0, 120, 255, 255][usize::from(pixel[3] % 4)] };
    }
    png(width, height, &pixels)
}

/// An orthogonal map with most of what changes how Tiled draws one.
fn random_map(seed: u64) -> Project {
    let mut random = fastrand::Rng::with_seed(seed);
    let order = ["right-down", "left-down", "right-up", "left-up"][seed as usize % 4];
    let (is_infinite, alignment) =
        (u8::from(seed % 3 == 2), ["unspecified", "center", "topright"][random.usize(..3)]);
    let mut text = format!(
        r#"<map orientation="orthogonal" renderorder="{order}" width="6" height="5" tilewidth="24" tileheight="16" infinite="{is_infinite}">
        <tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="a.png"/>
          <tile id="1"><animation><frame tileid="5" duration="9"/></animation></tile></tileset>
        <tileset firstgid="17" name="b" tilewidth="22" tileheight="32" margin="2" spacing="2" objectalignment="{alignment}">
          <tileoffset x="3" y="-5"/><image source="b.png"/></tileset>
        <tileset firstgid="26" name="c" tilewidth="36" tileheight="44">
          <tile id="0"><image source="c.png"/></tile><tile id="1"><image source="d.png"/></tile></tileset>"#
    );
    let gid = |random: &mut fastrand::Rng| random.u32(1..=27) | random.u32(..8) << 29;
    for opacity in [1.0, 0.6, 1.0] {
        let mut cells =
            Vec::from_iter((0..30).map(|_| (gid(&mut random) * random.u32(..2)).to_string())).join(",");
        let [x, y] = [(); 2].map(|()| random.i32(-9..9));
        if is_infinite == 1 {
            cells = format!(r#"<chunk x="{y}" y="{x}" width="6" height="5">{cells}</chunk>"#);
        }
        text += &format!(
            r#"<group offsetx="{x}" offsety="{y}" opacity="{opacity}"><layer width="6" height="5"><data encoding="csv">{cells}</data></layer>
            <imagelayer offsetx="5" offsety="0" repeatx="{}"><image source="d.png"/></imagelayer></group>"#,
            random.u8(..2)
        );
    }
    let mut object = |id| {
        format!(
            r#"<object id="{id}" gid="{}" x="{}" y="{}" rotation="{}"/>"#,
            gid(&mut random),
            random.u8(..99),
            random.u8(..70),
            id % 2 * 90
        )
    };
    text += &format!("<objectgroup>{}</objectgroup></map>", String::from_iter((1..7).map(&mut object)));
    let pictures = [("a.png", 64, 64), ("b.png", 75, 107), ("c.png", 20, 44), ("d.png", 36, 10)];
    pictures
        .into_iter()
        .fold(Project::with("a.tmx", text), |it, (name, width, height)| it.and(name, ragged(width, height)))
}

#[test]
fn a_map_is_drawn_as_tiled_draws_it() {
    let project = mixed();
    project.pack();
    assert_eq!(
        difference(
            &rendered(&project, "maps/flips.tmx"),
            &decoded(&case("maps/made-mixed/flips.tmx.render.png"))
        ),
        0
    );
}

#[test]
fn a_map_looks_the_same_from_trimmed_sprites_on_a_page() {
    for seed in 0..6 {
        let project = random_map(seed);
        let [loose, trimmed] = [EDITION, TRIMMED].map(|config| {
            project.put("pack.toml", config);
            assert_eq!(project.pack().texture("c.png").unwrap().is_trimmed(), config == TRIMMED);
            rendered(&project, "a.tmx")
        });
        assert_eq!(difference(&loose, &trimmed), 0, "seed {seed}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn random_maps_match_tmxrasterizer() {
    for seed in 0..24 {
        let project = random_map(seed).and("pack.toml", EDITION);
        project.pack();
        let mut tiled = Command::new("tmxrasterizer");
        Ran::of(
            tiled
                .env("QT_QPA_PLATFORM", "offscreen")
                .arg(project.source("a.tmx"))
                .arg(project.path("tiled.png")),
        )
        .ok();
        // Each blend of see-through pixels may round another way.
        let worst = difference(&rendered(&project, "a.tmx"), &decoded(&project.read("tiled.png")));
        assert!(worst <= 3, "seed {seed}: {worst}");
    }
}

#[test]
fn levels_sheets_textures_and_pages_are_drawn() {
    let rules =
        "rule = [{ match = 'grid.png', kind = 'sheet', grid = [2, 3] }, { match = 'a.png', atlas = 'ui' }]";
    let opaque: Vec<u8> = noisy_pixels(6, 3, 1).chunks(4).flat_map(|it| [it[0], it[1], it[2], 255]).collect();
    let level = "[level a]\ngrid:\n1..G\n\n[level b]\nsolution: r\ngrid:\n1..G\n";
    let project = Project::with("pack.toml", rules)
        .and("grid.png", png(6, 3, &opaque))
        .and("a.png", noisy_png(3, 2, 1))
        .and("a.lvl", level);
    let pack = project.pack();
    assert_eq!(rendered(&project, "grid.png"), (6, 3, opaque.clone()));
    assert_eq!(rendered(&project, "grid.png --scale 4").2[..16], opaque[..4].repeat(4));
    assert_eq!(rendered(&project, "a.png").2, noisy_pixels(3, 2, 1));
    assert_eq!(rendered(&project, "ui#0").2, pack.page(0).unwrap().unpack().unwrap());

    let [plain, solved] = ["a.lvl#a", "a.lvl#b"].map(|name| rendered(&project, name));
    let columns = plain
        .2
        .chunks(4)
        .zip(solved.2.chunks(4))
        .enumerate()
        .filter(|(_, (a, b))| a != b)
        .map(|(at, _)| at % 128 / 32);
    assert_eq!(
        (plain.0, plain.1, Vec::from_iter(std::collections::BTreeSet::from_iter(columns))),
        (128, 32, vec![0, 1, 2, 3])
    );
}

#[test]
fn what_cannot_be_drawn_or_would_be_lost_is_refused() {
    let project = cave("").and("a.wav", wav(1, &[0]));
    project.pack();
    project.packer("render game.mton a.wav -o out.png").fails(&["a.wav", "sound"]);
    project.packer("render game.mton cove.tmx -o out.png").fails(&["did you mean `cave.tmx`"]);
    project.packer("render game.mton cave.tmx -o out.png --scale 9000").fails(&["limit", "--scale"]);
    project.packer("render game.mton cave.tmx -o game.mton").fails(&["also the pack"]);
    project.packer("render game.mton cave.tmx -o src/cave.tmx").fails(&["PNG"]);
    project.packer("render game.mton cave.tmx -o src/tiles.png").fails(&["may be a source", "--force"]);
    assert_eq!(project.read("src/tiles.png"), noisy_png(16, 16, 1));
    project.packer("render game.mton cave.tmx -o src/tiles.png --force").ok().prints(&["24×16"]);
}
