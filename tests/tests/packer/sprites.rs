//! Trimming, pivots, nine-slices and the quads that they give; atlases by folder.

use mton_tests::Project;
use mton_tests::media::{noisy_pixels, noisy_png, pixels, png};
use pack_runtime::{Pack, Quad, Rect, Texture, Unpacker};

/// A clear picture with an opaque patch of noise in it.
fn patch((width, height): (u32, u32), [x, y, across, down]: [u32; 4], seed: u64) -> Vec<u8> {
    let mut rgba = vec![0; (width * height * 4) as usize];
    for (at, pixel) in (0..).zip(noisy_pixels(across, down, seed).chunks(4)) {
        let start = ((y + at / across) * width + x + at % across) as usize * 4;
        rgba[start..start + 4].copy_from_slice(&[pixel[0], pixel[1], pixel[2], 255]);
    }
    rgba
}

fn built(keys: &str, rgba: &[u8], (width, height): (u32, u32)) -> Pack {
    Project::with("pack.toml", format!("[[rule]]\nmatch = '*.png'\n{keys}"))
        .and("a.png", png(width, height, rgba))
        .pack()
}

/// Draws as a graphics card would, from the texture coordinates alone, onto a clear canvas 40 pixels square.
fn draw(texture: Texture, quads: impl IntoIterator<Item = Quad>) -> Vec<[u8; 4]> {
    let (source, width, height) = match texture.page() {
        Some(page) => (page.unpack().unwrap(), page.width(), page.height()),
        None => (texture.unpack().unwrap(), texture.width(), texture.height()),
    };
    let mut canvas = vec![[0; 4]; 40 * 40];
    for Quad { target, uv: [left, top, right, bottom], .. } in quads {
        for (at, pixel) in canvas.iter_mut().enumerate() {
            let (x, y) = (
                ((at % 40) as f32 + 0.5 - target.x) / target.width,
                ((at / 40) as f32 + 0.5 - target.y) / target.height,
            );
            if (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y) {
                let (u, v) =
                    ((left + (right - left) * x) * width as f32, (top + (bottom - top) * y) * height as f32);
                *pixel = source.as_chunks().0[v as usize * width as usize + u as usize];
            }
        }
    }
    canvas
}

#[test]
fn a_trimmed_sprite_is_whole_to_the_game_and_small_on_its_page() {
    let rules = "rule = [{ match = '*', trim = true }, { match = '*', atlas = 'a', compress = true }]";
    let (left, right) = (patch((20, 10), [1, 2, 5, 3], 1), patch((30, 30), [25, 27, 5, 3], 1));
    let project =
        Project::with("pack.toml", rules).and("a.png", png(20, 10, &left)).and("b.png", png(30, 30, &right));
    let pack = project.pack();
    assert_eq!([pixels(&pack, "a.png"), pixels(&pack, "b.png")], [left, right]);
    assert_eq!(
        pack.page(0).map(|page| (page.width(), page.height())).unwrap(),
        (7, 5),
        "equal parts share a rectangle"
    );
    let row = &project.packer("list game.mton --json").ok().json()["assets"][1];
    let region = ["width", "height", "offset_x", "offset_y"].map(|key| row["region"][key].as_u64().unwrap());
    assert_eq!((&row["width"], region), (&30.into(), [5, 3, 25, 27]));
}

#[test]
fn quads_draw_the_same_however_the_texture_is_stored() {
    let rgba = patch((12, 10), [2, 1, 7, 8], 1);
    let drawings = ["", "atlas = 'a'", "atlas = 'a'\ntrim = true"].map(|keys| {
        let pack = built(&format!("pivot = [4, 10.0]\nnine_slice = [3, 2, 5, 4]\n{keys}"), &rgba, (12, 10));
        let texture = pack.texture(0).unwrap();
        assert_eq!((texture.pivot(), texture.nine_slice()), (Some([4.0, 10.0]), Some([3, 2, 5, 4])));
        [
            draw(texture, [texture.quad().at(4.0, 10.0)]),
            draw(texture, [texture.quad().scaled(-2.0, 3.0).at(20.0, 35.0)]),
            draw(texture, texture.stretched(20.0, 18.0)),
            draw(texture, texture.stretched(4.0, 18.0)),
            draw(texture, texture.quad_of(Rect { x: 1.0, y: 3.0, width: 4.0, height: 7.0 })),
        ]
    });
    assert!(drawings[0] == drawings[1] && drawings[0] == drawings[2]);
    let source = |x: usize, y: usize| rgba.as_chunks::<4>().0[y * 12 + x];
    let [plain, mirrored, stretched, _, part] = &drawings[0];
    assert_eq!([plain[40 + 2], mirrored[8 * 40 + 23], part[1]], [source(2, 1), source(2, 1), source(2, 3)]);
    assert_eq!(
        [stretched[40 + 2], stretched[16 * 40 + 16], stretched[3 * 40 + 4]],
        [source(2, 1), source(8, 8), source(3, 2)]
    );
}

#[test]
fn a_mirrored_quad_says_so_and_keeps_a_positive_size() {
    let pack = built("pivot = [1, 0]", &noisy_pixels(4, 2, 1), (4, 2));
    let quad = pack.texture(0).unwrap().quad().scaled(-1.0, 1.0);
    assert_eq!(
        (quad.target, quad.flip_x, quad.flip_y, quad.page),
        (Rect { x: -3.0, y: 0.0, width: 4.0, height: 2.0 }, true, false, None)
    );
}

#[test]
fn keys_that_cannot_hold_are_errors() {
    for (keys, words) in [
        ("trim = true", "that have an `atlas`"),
        ("nine_slice = [3, 0, 2, 0]", "overlap in a picture of 4×4"),
        ("pivot = [1]", "2 numbers"),
        ("pivot = [nan, 1]", "numbers of pixels"),
        ("atlas = 'a'\noversize = 'lose'", "`loose`"),
        ("atlas = '{dir:0}'", "`{dir:2}`"),
        ("atlas = 'a'\n[atlas.a]\npage_size = 3", "oversize = \"loose\""),
    ] {
        Project::with("pack.toml", format!("[[rule]]\nmatch = '*.png'\n{keys}"))
            .and("a.png", noisy_png(4, 4, 1))
            .build()
            .fails(&[words]);
    }
}

#[test]
fn a_sprite_too_big_for_a_page_may_stay_loose_unless_trimming_makes_it_fit() {
    let config = |trim| {
        format!(
            "rule = [{{ match = '*', atlas = 'a', oversize = 'loose', trim = {trim} }}]\natlas.a.page_size = 16"
        )
    };
    let sparse = patch((40, 40), [9, 9, 4, 4], 1);
    let project = Project::with("big.png", noisy_png(17, 2, 1)).and("sparse.png", png(40, 40, &sparse));
    for trim in [false, true] {
        project.put("pack.toml", config(trim));
        let pack = project.pack();
        assert_eq!(pack.texture(0).unwrap().pixels().unwrap(), noisy_pixels(17, 2, 1));
        assert_eq!(
            (pack.texture(1).unwrap().region().is_some(), pixels(&pack, "sparse.png")),
            (trim, sparse.clone())
        );
    }
    project.put("pack.toml", config(true).replace("loose", "error"));
    project.build().fails(&["big.png"]);
}

#[test]
fn one_rule_gives_an_atlas_for_each_folder() {
    let project = Project::default();
    ["top.png", "a/b/1.png", "a/b/c/2.png", "a/d/3.png"]
        .iter()
        .for_each(|name| project.put(name, noisy_png(2, 2, 1)));
    let pages = |config: &str| {
        project.put("pack.toml", config);
        assert_eq!(project.build().ok().stderr, "");
        project.pack().pages().map(|page| format!("{} {}", page.name(), page.width())).collect::<Vec<_>>()
    };
    assert_eq!(
        pages("rule = [{ match = '**', atlas = 's-{dir}' }]"),
        ["s- 4", "s-a/b 4", "s-a/b/c 4", "s-a/d 4"]
    );
    let tables = "[atlas.'{dir:2}']\npadding = 0\n[atlas.'a/d']\npadding = 6";
    assert_eq!(
        pages(&format!("rule = [{{ match = 'a/**', atlas = '{{dir:2}}' }}]\n{tables}")),
        ["a/b 2", "a/d 8"]
    );
}

#[test]
fn a_patchs_new_sprites_share_a_page_and_an_unpacker_unpacks_it_once() {
    let project = Project::with("pack.toml", "rule = [{ match = '*', atlas = 'a', compress = true }]")
        .and("old.png", noisy_png(1, 1, 1));
    let base = project.pack();
    let picture = |seed: u8| [seed, 0, 0, 255].repeat(20 * 20);
    (0..41).for_each(|seed| project.put(&format!("{seed}.png"), png(20, 20, &picture(seed))));
    project.packer("build src -o patch.mton --base game.mton").ok();
    let pack = base.read_overlay(project.path("patch.mton")).unwrap();
    assert_eq!(pack.pages().len(), 2);

    let (mut unpacker, mut buffer) = (Unpacker::new(), picture(0));
    let pictures: Vec<_> = (0..41).map(picture).collect();
    let allocations = allocation_counter::measure(|| {
        for (texture, wanted) in pack.textures().skip(1).zip(&pictures) {
            unpacker.unpack_into(&texture, &mut buffer).unwrap();
            assert!(buffer == *wanted);
        }
    });
    assert!(allocations.count_total <= 3, "{} allocations", allocations.count_total);
}
