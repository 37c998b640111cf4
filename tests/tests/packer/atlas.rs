use std::collections::HashSet;

use mton_tests::Project;
use mton_tests::media::{noisy_pixels, noisy_png, pixels, png_chunk};

fn atlas(page_size: u32, padding: u32) -> Project {
    let rule = "rule = [{ match = '*.png', atlas = 'all' }]";
    Project::with("pack.toml", format!("{rule}\n[atlas.all]\npage_size = {page_size}\npadding = {padding}"))
}

#[test]
fn sprites_keep_apart_and_their_edges_are_extruded() {
    for padding in [0, 1, 2, 5] {
        let (project, mut random) = (atlas(64, padding), fastrand::Rng::with_seed(padding.into()));
        (0..60).for_each(|n| {
            project.put(&format!("{n}.png"), noisy_png(random.u32(1..30), random.u32(1..30), n))
        });
        let (pack, mut claimed) = (project.pack(), HashSet::new());
        assert!(pack.pages().len() > 1 && pack.pages().all(|page| page.width().max(page.height()) <= 64));
        for (texture, seed) in pack.textures().zip(0..) {
            let at = texture.region().unwrap();
            let (page, own) = (pack.page(at.page).unwrap(), noisy_pixels(at.width, at.height, seed));
            let pixel =
                |rgba: &[u8], width, x: u32, y: u32| rgba.as_chunks::<4>().0[(y * width + x) as usize];
            let (left, top) = (at.x - padding / 2, at.y - padding / 2);
            for (x, y) in (top..top + at.height + padding)
                .flat_map(|y| (left..left + at.width + padding).map(move |x| (x, y)))
            {
                assert!(x < page.width() && claimed.insert((at.page, x, y)));
                let nearest =
                    (x.saturating_sub(at.x).min(at.width - 1), y.saturating_sub(at.y).min(at.height - 1));
                assert_eq!(
                    pixel(page.pixels().unwrap(), page.width(), x, y),
                    pixel(&own, at.width, nearest.0, nearest.1)
                );
            }
            let sides = [page.width(), page.height()].repeat(2);
            let corners: Vec<_> =
                at.uv.iter().zip(sides).map(|(uv, side)| (uv * side as f32).round() as u32).collect();
            assert_eq!(corners, [at.x, at.y, at.x + at.width, at.y + at.height]);
        }
    }
}

#[test]
fn equal_pictures_share_a_rectangle_whatever_their_files() {
    let file = noisy_png(6, 6, 1);
    let commented = [&file[..33], &png_chunk(b"tEXt", b"a\0b"), &file[33..]].concat();
    let pack = atlas(64, 2).and("a.png", file).and("b.png", commented).pack();
    assert_eq!(pack.texture(0).unwrap().region(), pack.texture(1).unwrap().region());
    assert_eq!(
        pack.pages().map(|page| (page.name(), page.width(), page.height())).collect::<Vec<_>>(),
        [("all", 8, 8)]
    );
}

#[test]
fn a_sprite_may_fill_a_page() {
    assert_eq!(
        pixels(&atlas(32, 2).and("a.png", noisy_png(30, 30, 1)).pack(), "a.png"),
        noisy_pixels(30, 30, 1)
    );
}

#[test]
fn a_page_is_blended_in_one_way() {
    let rules = "rule = [{ match = '*.png', atlas = 'all' }, { match = 'b.png', premultiply = true }]";
    let pack = Project::with("pack.toml", rules)
        .and("a.png", noisy_png(2, 2, 1))
        .and("b.png", noisy_png(2, 2, 1))
        .pack();
    let page_of = |index| pack.page(pack.texture(index).unwrap().region().unwrap().page).unwrap();
    assert_eq!([0, 1].map(|index| page_of(index).is_premultiplied()), [false, true]);
}

#[test]
fn a_sprite_may_be_as_wide_or_as_high_as_its_page() {
    let project = Project::with(
        "pack.toml",
        "rule = [{ match = '*', atlas = 'a' }]\natlas.a = { page_size = 32, padding = 4 }",
    );
    let sizes = [(32, 5), (5, 32), (32, 32), (31, 29), (3, 3)];
    sizes.iter().for_each(|&(width, height)| {
        project.put(&format!("{width}x{height}.png"), noisy_png(width, height, 1))
    });
    let pack = project.pack();
    assert!(pack.pages().all(|page| page.width().max(page.height()) <= 32));
    for (width, height) in sizes {
        assert_eq!(pixels(&pack, &format!("{width}x{height}.png")), noisy_pixels(width, height, 1));
    }
}
