use std::time::Duration;

use mton_tests::media::{self, noisy_pixels, noisy_png};
use mton_tests::{Project, case};
use pack_runtime::{Area, Pack, Rect};

use crate::support::*;

fn resized(keys: &str, file: Vec<u8>) -> Vec<u8> {
    media::pixels(&with_keys(keys).and("a.png", file).pack(), "a.png")
}

#[test]
fn sides_are_rounded_and_max_size_only_shrinks() {
    for (keys, wanted) in [
        ("scale = 0.5", (51, 15)),
        ("scale = 3", (303, 90)),
        ("scale = 0.001", (1, 1)),
        ("max_size = 50", (50, 15)),
        ("max_size = 500", (101, 30)),
        ("scale = 4, max_size = 202", (202, 60)),
    ] {
        let pack = with_keys(keys).and("a.png", noisy_png(101, 30, 1)).pack();
        let texture = pack.texture(0).unwrap();
        assert_eq!((texture.width(), texture.height()), wanted, "{keys}");
        assert_eq!(texture.pixels().unwrap().len() as u32, wanted.0 * wanted.1 * 4);
    }
    assert_eq!(resized("max_size = 9", noisy_png(9, 3, 1)), noisy_pixels(9, 3, 1));
}

#[test]
fn light_is_averaged_and_clear_pixels_give_no_colour() {
    let board = |a: Pixel, b: Pixel| picture(4, 4, move |x, y| if (x + y) % 2 == 0 { a } else { b });
    assert_eq!(resized("scale = 0.5", board(BLACK, WHITE)), [188, 188, 188, 255].repeat(4));
    assert_eq!(resized("scale = 0.5", board(RED, [0, 255, 0, 0])), [255, 0, 0, 128].repeat(4));
    assert_eq!(resized("scale = 0.5, premultiply = true", board(RED, CLEAR)), [128, 0, 0, 128].repeat(4));
}

#[test]
fn nearest_invents_no_colour() {
    let art = |x: u32, y: u32| [RED, WHITE, CLEAR][(x + y) as usize % 3];
    let tripled = |x, y| art(x / 3, y / 3);
    assert_eq!(resized("scale = 3, filter = 'nearest'", picture(4, 2, art)), pixels(12, 6, tripled));
    assert_eq!(resized("max_size = 4, filter = 'nearest'", picture(12, 6, tripled)), pixels(4, 2, art));
}

#[test]
fn pivots_borders_and_trimming_follow() {
    let inside = |x, y| (8..24).contains(&x) && (4..12).contains(&y);
    let project =
        with_keys("scale = 0.5, pivot = [15, 20], nine_slice = [4, 6, 8, 2], atlas = 'a', trim = true");
    let pack = project.and("a.png", picture(40, 20, |x, y| if inside(x, y) { RED } else { CLEAR })).pack();
    let (texture, at) = (pack.texture(0).unwrap(), pack.texture(0).unwrap().region().unwrap());
    assert_eq!((texture.pivot(), texture.nine_slice()), (Some([7.5, 10.0]), Some([2, 3, 4, 1])));
    assert_eq!([at.offset_x, at.offset_y, at.width, at.height], [4, 2, 8, 4]);
    assert_eq!(
        texture.unpack().unwrap(),
        pixels(20, 10, |x, y| if inside(x * 2, y * 2) { RED } else { CLEAR })
    );

    let touching =
        with_keys("scale = 0.5, nine_slice = [3, 3, 3, 3]").and("a.png", noisy_png(6, 6, 1)).pack();
    assert_eq!(touching.texture(0).unwrap().nine_slice(), Some([2, 2, 1, 1]));
}

#[test]
fn frames_are_cut_before_they_are_scaled() {
    let colours = [RED, WHITE, BLACK];
    let project = with_keys("kind = 'sheet', grid = [7, 7], scale = 0.5");
    let pack = project.and("a.png", picture(21, 7, |x, _| colours[x as usize / 7])).pack();
    let sheet = pack.sheet(0).unwrap();
    assert_eq!((sheet.width(), sheet.height(), sheet.frames().len()), (4, 4, 3));
    for (frame, colour) in sheet.frames().zip(colours) {
        assert_eq!(frame.texture().unwrap().pixels().unwrap(), colour.repeat(16));
    }
}

#[test]
fn slices_follow_and_none_vanishes() {
    let keys = |scale: f32| {
        let pack =
            with_keys(&format!("scale = {scale}")).and("a.aseprite", case("sheets/slices.aseprite")).pack();
        pack.sheet(0).unwrap().slices().flat_map(|slice| slice.keys()).collect::<Vec<_>>()
    };
    let triple = |it: Area| Area { x: it.x * 3, y: it.y * 3, width: it.width * 3, height: it.height * 3 };
    assert_eq!(keys(1.0).len(), 9);
    for ((before, large), small) in keys(1.0).into_iter().zip(keys(3.0)).zip(keys(0.1)) {
        assert_eq!((large.bounds, large.center), (triple(before.bounds), before.center.map(triple)));
        assert_eq!(large.pivot, before.pivot.map(|pivot| pivot.map(|it| it * 3)));
        assert_eq!(small.bounds.width == 0, before.bounds.width == 0);
    }
}

const TILES: [Pixel; 6] = [RED, WHITE, BLACK, [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];

/// A map of six tiles in a row, last first, from a tileset of three by two.
fn map_with(keys: &str) -> Project {
    let map = r#"<map version="1.10" orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="6" columns="3">
        <image source="tiles.png" width="48" height="32"/></tileset>
        <layer id="1" name="l" width="6" height="1"><data encoding="csv">6,5,4,3,2,1</data></layer></map>"#;
    with_keys(keys)
        .and("a.tmx", map)
        .and("tiles.png", picture(48, 32, |x, y| TILES[(y / 16 * 3 + x / 16) as usize]))
}

/// Each tile is drawn over its own cell, from pixels of its own colour alone.
fn assert_tiles_are_right(pack: &Pack, side: f32) {
    let layer = pack.map(0).unwrap().layer("l").unwrap();
    assert_eq!(layer.tiles().count(), 6);
    for (tile, colour) in layer.tiles().zip(TILES.iter().rev()) {
        let sprite = tile.sprite(Duration::ZERO).unwrap().unwrap();
        let (Rect { x, y, width, height }, target) = (sprite.quad.source, sprite.quad.target);
        let found = [target.x, target.y, target.width, target.height, width];
        let wanted = [tile.x() as f32 * 16.0, 0.0, 16.0, 16.0, side];
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?} is not {wanted:?}");
        let holder =
            sprite.texture.page().map_or(sprite.texture.mips(), |page| page.mips()).unwrap().next().unwrap();
        let whole =
            |start: f32, length: f32| (start - 1e-3).ceil() as usize..(start + length + 1e-3) as usize;
        for row in holder
            .bytes()
            .as_chunks()
            .0
            .chunks(holder.width() as usize)
            .take(whole(y, height).end)
            .skip(whole(y, height).start)
        {
            assert!(row[whole(x, width)].iter().all(|pixel: &Pixel| pixel == colour));
        }
    }
}

#[test]
fn a_maps_tiles_follow_their_scaled_tileset() {
    for (keys, side) in [
        ("scale = 0.5", 8.0),
        ("scale = 2, filter = 'nearest'", 32.0),
        ("max_size = 12", 4.0),
        ("max_size = 20", 20.0 / 3.0),
        ("scale = 0.3", 14.0 / 3.0),
        ("scale = 0.25, atlas = 'a', trim = true, mips = true", 4.0),
    ] {
        assert_tiles_are_right(&map_with(keys).pack(), side);
    }
}

#[test]
fn a_picture_one_pixel_high_still_covers_its_place() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
        <imagelayer id="1" name="l"><image source="line.png" width="64" height="1"/></imagelayer></map>"#;
    let pack = with_keys("scale = 0.25").and("a.tmx", map).and("line.png", noisy_png(64, 1, 1)).pack();
    let (layer, view) =
        (pack.map(0).unwrap().layer("l").unwrap(), Rect { width: 64.0, height: 16.0, ..Rect::default() });
    let quad = layer.sprites(view, Duration::ZERO).next().unwrap().unwrap().quad;
    assert_eq!([quad.source.width, quad.target.width, quad.target.height], [16.0, 64.0, 1.0]);
}

#[test]
fn a_scaled_tileset_survives_being_extracted_as_sources() {
    let project = map_with("scale = 0.5");
    project.pack();
    project.packer("extract game.mton --as-sources -o again").ok();
    project.packer("build again -o again.mton").ok();
    assert_tiles_are_right(&Pack::read(project.path("again.mton")).unwrap(), 8.0);
}

#[test]
fn bad_sizes_are_refused() {
    let with = |keys| with_keys(keys).and("a.png", noisy_png(600, 2, 1));
    assert_refused(&with("scale = 64"), &["a.png", "after `scale`", "38400×128", "max_size"]);
    assert_refused(&with("scale = 0"), &["`scale` is out of range"]);
    assert_refused(&with("scale = nan"), &["`scale` is out of range"]);
    assert_refused(&with("scale = '50%'"), &["`scale` takes a number"]);
    assert_refused(&with("filter = 'cubic'"), &["unknown value `cubic`"]);
}
