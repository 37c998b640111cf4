//! macroquad-mton in a real window.

use std::process::Command;

use mton_tests::{Project, Ran, binary, media};

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BACKGROUND: [u8; 3] = [64; 3];
const RULES: &str =
    "{ match = 'blink.png', kind = 'sheet', grid = [4, 4], frame_ms = 100, animations = { on = [0, 1] } },
    { match = 'frame.png', nine_slice = [1, 1, 1, 1] },
    { match = 'font.png', kind = 'font', grid = [4, 4], characters = 'ab', languages = [] }";
const MAP: &str = "<map orientation='orthogonal' width='2' height='1' tilewidth='4' tileheight='4'>
    <tileset firstgid='1' name='t' tilewidth='4' tileheight='4' tilecount='1' columns='1'>
    <image source='corner.png' width='4' height='4'/></tileset>
    <layer name='glow' width='2' height='1' mode='add'><data encoding='csv'>0,1</data></layer></map>";

fn picture(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    media::png(
        width,
        height,
        &Vec::from_iter((0..width * height).flat_map(|at| pixel(at % width, at / width))),
    )
}

#[test]
#[ignore = "needs Xvfb"]
fn each_thing_is_drawn_in_its_place_however_it_is_stored() {
    for stored in ["", ", atlas = 'all', trim = true, compress = true, premultiply = true"] {
        let rules = format!(
            "rule = [{{ match = '*.png', filter = 'nearest' }}, {{ match = '[bc]*.png', filter = 'nearest'{stored} }}, {RULES}]"
        );
        let project = Project::with("pack.toml", rules)
            .and(
                "corner.png",
                picture(4, 4, |x, y| [RED, [255, 255, 255, 128], [0; 4]][(x + 2 * y).min(2) as usize]),
            )
            .and("blink.png", picture(8, 4, |x, _| if x < 4 { WHITE } else { RED }))
            .and("frame.png", picture(3, 3, |x, y| if (x, y) == (1, 1) { WHITE } else { RED }))
            .and("font.png", picture(8, 4, |x, _| if !(4..7).contains(&x) { WHITE } else { [0; 4] }))
            .and("glow.tmx", MAP);
        project.summary();
        Ran::of(Command::new("xvfb-run").arg("-a").arg(binary("gallery")).current_dir(project.path(""))).ok();
        let shown = image::open(project.path("shown.png")).unwrap().into_rgb8();
        let red = [255, 0, 0];
        for (what, x, y, expected) in [
            ("plain", 1, 1, red),
            ("half clear", 3, 1, [160; 3]),
            ("clear", 5, 1, BACKGROUND),
            ("flipped", 27, 1, red),
            ("turned", 41, 7, red),
            ("within the clip", 60, 1, red),
            ("past the clip", 61, 1, BACKGROUND),
            ("the second frame", 81, 1, red),
            ("a border", 117, 9, red),
            ("a middle", 115, 9, [255; 3]),
            ("a blank letter", 121, 1, BACKGROUND),
            ("a tinted letter", 130, 1, [0, 255, 0]),
            ("an added tile", 141, 1, [255, 64, 64]),
        ] {
            let found = shown.get_pixel(x, y).0;
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{what}{stored}: {found:?}");
        }
    }
}
