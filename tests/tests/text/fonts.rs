use mton_tests::Project;
use mton_tests::media::png;
use pack_runtime::Align::{Center, Left, Right};

use crate::support::{FONT, corners, latin, ttf};

const NO_WRAP: f32 = f32::INFINITY;

fn rendered(project: &Project, arguments: &str) -> image::RgbaImage {
    project.packer(&format!("render game.mton {arguments} -o out.png")).ok();
    image::load_from_memory(&project.read("out.png")).unwrap().into_rgba8()
}

#[test]
fn text_is_kerned_wrapped_and_aligned_with_no_allocation() {
    let pack = Project::with("pack.toml", FONT.to_owned() + "characters = '猫犬。「'")
        .and("ui.ttf", latin("猫犬。「"))
        .pack();
    let font = pack.font("ui.ttf#10").unwrap();
    assert_eq!((font.line_height(), font.ascent()), (10.0, 8.0));
    assert_eq!(corners(font, "AVA", NO_WRAP, Left), [[0.0, 1.0], [4.0, 1.0], [10.0, 1.0]]);
    assert_eq!(corners(font, "ab  c", 20.0, Right), [[8.0, 1.0], [14.0, 1.0], [14.0, 11.0]]);
    assert_eq!(corners(font, "ab", NO_WRAP, Center), [[-6.0, 1.0], [0.0, 1.0]]);
    assert_eq!([font.measure("ab\r\n\nc ", NO_WRAP), font.measure("", 9.0)], [[12.0, 30.0], [0.0; 2]]);
    let lines = |text, width| Vec::from_iter(font.lines(text, width).map(|line| line.text));
    assert_eq!(lines("ab cd efghijk l-mnop", 30.0), ["ab cd", "efghi", "jk l-", "mnop"]);
    assert_eq!(lines("猫犬猫。犬「猫犬", 18.0), ["猫犬", "猫。犬", "「猫犬"]);
    assert_eq!([lines("a b\u{a0}c", 24.0), lines("ab", 0.0)], [["a", "b\u{a0}c"], ["a", "b"]]);
    let counted = allocation_counter::measure(|| {
        let quads = pack.font("ui.ttf#10").unwrap().layout("A ñ\u{200b}\t猫", 12.0, Center);
        assert_eq!(quads.filter(|quad| quad.page.is_some()).count(), 3);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn nearest_is_crisp_and_an_unknown_letter_is_a_box() {
    let project = Project::with("pack.toml", FONT).and("ui.ttf", ttf("AB ", 46));
    project.build().ok();
    let alphas = |picture: image::RgbaImage| {
        Vec::from_iter((0..picture.width()).map(|x| picture[(x, 4)][3].div_ceil(128)))
    };
    let smooth = rendered(&project, "ui.ttf#10 --text A");
    assert!(
        (140..165).contains(&smooth[(4, 4)][3]) && smooth[(0, 1)].0 == [255; 4] && smooth[(0, 0)][3] == 0
    );
    project.put("pack.toml", FONT.to_owned() + "filter = 'nearest'");
    assert!(project.pack().pages().all(|page| page.is_pixel_art()));
    project.build().ok();
    let crisp = rendered(&project, "ui.ttf#10 --text Aé");
    assert!(crisp.pixels().all(|pixel| matches!(pixel[3], 0 | 255)));
    assert_eq!(alphas(crisp), [2, 2, 2, 2, 2, 0, 0, 2, 0, 0, 0, 2, 0]);
}

#[test]
fn a_large_font_spans_textures_and_a_collection_has_faces() {
    let font = ttf("A", 30);
    let mut collection = [&b"ttcf\0\x01\0\0\0\0\0\x02\0\0\0\x14\0\0\0\x14"[..], &latin("")].concat();
    for offset in (0..8).map(|table| 20 + 12 + 16 * table + 8) {
        let moved = u32::from_be_bytes(collection[offset..offset + 4].try_into().unwrap()) + 20;
        collection[offset..offset + 4].copy_from_slice(&moved.to_be_bytes());
    }
    let rules = FONT.replace("10", "[10, 50]") + "fallback = 'more.ttc#1'\n[atlas.fonts]\npage_size = 256";
    let project = Project::with("pack.toml", rules).and("ui.ttf", font).and("more.ttc", collection);
    let pack = project.pack();
    let font = pack.font("ui.ttf#50").unwrap();
    assert!(font.textures().len() > 3 && pack.blobs().len() == 0);
    let widths = Vec::from_iter(font.layout("A!z~A", NO_WRAP, Left).map(|quad| quad.source.width));
    assert_eq!(widths, [15.0, 25.0, 25.0, 25.0, 15.0]);
    project.edit("pack.toml", "#1", "#2");
    project.build().fails(&["more.ttc", "no face 2"]);
}

/// `A` is two red pixels, and `B` is three green ones.
fn page() -> Vec<u8> {
    let [red, green, clear] = [[255, 0, 0, 255], [0, 255, 0, 255], [0; 4]];
    png(8, 1, &[clear, red, red, clear, green, green, green, clear].concat())
}

#[test]
fn bmfont_files_and_grids_give_the_same_kind() {
    let text = "info face=\"My font\" size=-1\ncommon lineHeight=1 base=1 packed=0\npage id=0 file=\"a page.png\"\n\
        char id=65 x=1 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=4 page=0\n\
        char id=66 x=4 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=4 page=0\nkerning first=65 second=66 amount=-1\n";
    let element = |line: &str| {
        let quote = |word: &str| {
            if word.contains('=') && !word.contains('"') {
                word.replace('=', "=\"") + "\""
            } else {
                word.into()
            }
        };
        format!("<{}/>", Vec::from_iter(line.split(' ').map(quote)).join(" "))
    };
    let xml = format!("<?xml version=\"1.0\"?><font>{}</font>", String::from_iter(text.lines().map(element)));
    let block = |number: u8, body: &[u8]| [&[number][..], &(body.len() as u32).to_le_bytes(), body].concat();
    let glyph = |id: u8, x: u8, width: u8| [id, 0, 0, 0, x, 0, 0, 0, width, 0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 15];
    let binary = [
        b"BMF\x03".to_vec(),
        block(1, &[255, 255, 0, 0]),
        block(2, &[1, 0, 1, 0, 8, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]),
        block(3, b"a page.png\0"),
        block(4, &[glyph(65, 1, 2), glyph(66, 4, 3)].concat()),
        block(5, &[65, 0, 0, 0, 66, 0, 0, 0, 255, 255]),
    ];
    let rule = "[[rule]]\nmatch = 'f/*'\nkind = 'font'\n";
    let bmfont = |file: &[u8]| {
        (Project::with("pack.toml", rule).and("f/ui.fnt", file).and("f/a page.png", page()), "f/ui.fnt")
    };
    let grid = Project::with("pack.toml", rule.to_owned() + "grid = [4, 1]\ngap = 1\ncharacters = 'AB'")
        .and("f/ui.png", page());
    for (project, name) in
        [bmfont(text.as_bytes()), bmfont(xml.as_bytes()), bmfont(&binary.concat()), (grid, "f/ui.png")]
    {
        assert_eq!(project.build().ok().stderr, "");
        let letter = |pixel: &image::Rgba<u8>| {
            if pixel[3] == 0 {
                '.'
            } else if pixel[0] > 0 {
                'A'
            } else {
                'B'
            }
        };
        assert_eq!(
            String::from_iter(rendered(&project, &format!("{name} --text AB")).pixels().map(letter)),
            "AA.BBB."
        );
        assert_eq!(project.pack().textures().len(), 1);
    }
    bmfont(format!("{text}chars count=95").as_bytes()).0.build().fails(&["2 of its 95"]);
    bmfont(text.replace("x=4", "x=6").as_bytes()).0.build().fails(&["ui.fnt:5", "outside"]);
    bmfont(text.replace("a page", "gone").as_bytes()).0.build().fails(&["ui.fnt:3", "`gone.png` is missing"]);
}

#[test]
fn a_damaged_font_is_an_error_and_never_a_crash() {
    let font = ttf("AV", 50);
    let project = Project::with("pack.toml", FONT);
    project.put("ui.ttf", "not a font");
    project.build().fails(&["ui.ttf", "not a TTF"]);
    project.put("ui.ttf", &font[..font.len() - 9]);
    project.build().fails(&["ui.ttf", "maxp"]);
    Project::with("ui.ttf", "fake").build().ok().says(&["ui.ttf", "not a TTF"]);
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let mut bytes = font.clone();
        (0..4).for_each(|_| bytes[random.usize(..font.len())] = random.u8(..));
        project.put("ui.ttf", bytes);
        project.put(
            "pack.toml",
            if round % 2 == 0 { FONT } else { "rule = [{ match = '*.ttf', subset = true }]" },
        );
        if let Err(error) = mton_packer::Build::new(project.source("")).check() {
            assert!(error.to_string().contains("ui.ttf"), "{error}");
        }
    }
}
