use mton_tests::Project;
use mton_tests::media::{noisy_pixels, noisy_png};
use pack_runtime::{Encoding, ErrorKind, MountLimits, Stack};

use crate::support::*;

fn levels(keys: &str, file: Vec<u8>) -> Vec<Vec<u8>> {
    let pack = with_keys(&format!("mips = true, {keys}")).and("a.png", file).pack();
    pack.texture(0).unwrap().mips().unwrap().map(|mip| mip.decode().unwrap()).collect()
}

#[test]
fn a_chain_goes_down_to_one_pixel_and_is_lent_from_the_pack() {
    let pack = with_keys("mips = true").and("a.png", noisy_png(21, 6, 1)).pack();
    let texture = pack.texture(0).unwrap();
    let shapes: Vec<_> =
        texture.mips().unwrap().map(|it| (it.level(), it.width(), it.height(), it.row_pitch())).collect();
    assert_eq!(shapes, [(0, 21, 6, 84), (1, 10, 3, 40), (2, 5, 1, 20), (3, 2, 1, 8), (4, 1, 1, 4)]);
    assert_eq!((texture.mip_count(), texture.mips_len().unwrap()), (5, (126 + 30 + 5 + 2 + 1) * 4));
    assert!(std::ptr::eq(texture.mips().unwrap().as_bytes(), texture.asset().stored_bytes().unwrap()));
    assert_eq!(allocation_counter::measure(|| assert_eq!(texture.mips().unwrap().count(), 5)).count_total, 0);
    // A game that knows nothing of mips gets the picture.
    let first = noisy_pixels(21, 6, 1);
    assert_eq!(texture.pixels().unwrap(), first);
    assert_eq!(texture.unpack().unwrap(), first);
    assert_eq!(texture.asset().open().unwrap().as_slice(), first);
}

#[test]
fn levels_are_filtered_as_scaling_is() {
    let stripes = |a: Pixel, b: Pixel| picture(4, 4, move |x, _| if x % 2 == 0 { a } else { b });
    assert_eq!(levels("bleed = false", stripes(BLACK, WHITE))[2], [188, 188, 188, 255]);
    assert_eq!(levels("bleed = false", stripes(RED, [0, 255, 0, 0]))[2], [255, 0, 0, 128]);
    assert_eq!(levels("premultiply = true", stripes(RED, CLEAR))[2], [128, 0, 0, 128]);
    assert_eq!(levels("filter = 'nearest'", stripes(BLACK, WHITE))[1], WHITE.repeat(4));
    let corner = picture(4, 4, |x, y| if x + y == 0 { RED } else { CLEAR });
    assert_eq!(levels("bleed = true", corner)[1][12..], [255, 0, 0, 0]);
    // An odd side's last pixel counts as much as the others.
    assert_eq!(
        levels("bleed = false", picture(3, 1, |x, _| if x == 2 { RED } else { CLEAR }))[1],
        [255, 0, 0, 85]
    );
}

#[test]
fn compressed_levels_unpack_into_a_buffer() {
    let build = |keys| with_keys(keys).and("a.png", picture(40, 40, slope)).pack();
    for (plain, compressed) in [
        (build("mips = true"), build("mips = true, compress = true")),
        (build("mips = true, format = 'bc7'"), build("mips = true, format = 'bc7', compress = true")),
    ] {
        let (plain, texture) = (plain.texture(0).unwrap(), compressed.texture(0).unwrap());
        assert_eq!(texture.asset().encoding(), Encoding::Compressed);
        assert_eq!(texture.mips().unwrap().as_bytes(), plain.mips().unwrap().as_bytes());
        let mut buffer = vec![0; texture.mips_len().unwrap()];
        assert!(
            texture
                .unpack_mips_into(&mut buffer)
                .unwrap()
                .map(|it| it.bytes())
                .eq(plain.mips().unwrap().map(|it| it.bytes()))
        );
        assert_eq!(texture.unpack().unwrap(), plain.unpack().unwrap());
        assert!(matches!(
            texture.unpack_mips_into(&mut buffer[1..]).unwrap_err().kind(),
            ErrorKind::BufferLength { .. }
        ));
    }
}

#[test]
fn no_sprite_shows_in_its_neighbour_at_any_clean_level() {
    for (format, table, clean) in
        [("rgba8", "", 3), ("bc7", "", 3), ("bc1", "clean_mips = 1", 1), ("rgba8", "clean_mips = 4", 4)]
    {
        let config = rule(&format!("atlas = 'a', mips = true, format = '{format}'"));
        let project = Project::with("pack.toml", format!("{config}[atlas.a]\npage_size = 150\n{table}"));
        let (mut random, mut colours) = (fastrand::Rng::with_seed(1), Vec::new());
        for n in 0..14 {
            let colour = [random.u8(..), random.u8(..), random.u8(..), 255];
            let width = if n == 0 { 126 } else { random.u32(1..30) };
            project.put(&format!("{n}.png"), picture(width, random.u32(1..30), |_, _| colour));
            colours.push(colour);
        }
        let pack = project.pack();
        for (sprite, colour) in pack.textures().zip(colours) {
            let (page, at) = (sprite.page().unwrap(), sprite.region().unwrap());
            assert_eq!(
                (page.last_clean_mip(), sprite.mip_count()),
                (clean, page.width().max(page.height()).ilog2() + 1)
            );
            assert!(page.width().max(page.height()) <= 150);
            for mip in page.mips().unwrap().take(clean as usize + 1) {
                // All the texels that bilinear filtering touches.
                let reach = |start: u32, length: u32, side: u32| {
                    let [from, to] =
                        [start, start + length].map(|edge| edge as f32 / (1 << mip.level()) as f32 - 0.5);
                    from.floor() as u32..=(to.ceil() as u32).min(side - 1)
                };
                let decoded = mip.decode().unwrap();
                for y in reach(at.y, at.height, mip.height()) {
                    for x in reach(at.x, at.width, mip.width()) {
                        let texel = &decoded[(y * mip.width() + x) as usize * 4..][..4];
                        assert!(
                            worst_difference(texel, &colour) <= 4,
                            "{format}: {} at {mip:?}",
                            sprite.name()
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_stacks_limit_counts_every_level() {
    let project = with_keys("mips = true, compress = true").and("a.png", picture(64, 64, |_, _| RED));
    let needed = project.pack().texture(0).unwrap().mips_len().unwrap() as u64;
    let mount = |bytes| {
        Stack::new()
            .with_limits(MountLimits::default().with_bytes(bytes))
            .mount(project.path("game.mton"))
            .is_ok()
    };
    assert_eq!((needed, mount(needed - 1), mount(needed)), (21_844, false, true));
}
