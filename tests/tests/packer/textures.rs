//! Pictures as artists' tools save them.

use mton_tests::media::{noisy_pixels, noisy_png, pixels, plain_png, png, png_chunk};
use mton_tests::pack_bytes::position;
use mton_tests::{Project, case, case_rows};

/// Where the chunk after IHDR starts.
const AFTER_HEADER: usize = 33;
const IEND_LEN: usize = 12;

pub fn jpeg(width: u32, height: u32, samples: &[u8], colour: image::ExtendedColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 100);
    encoder.encode(samples, width, height, colour).unwrap();
    file
}

#[test]
fn the_good_cases_give_their_pixels() {
    let rows = case_rows("media/cases.tsv");
    let good: Vec<_> = rows.iter().filter(|row| row[0].ends_with(".png") && row[1] == "decode").collect();
    assert_eq!(good.len(), 9);
    for row in good {
        let pack = Project::with("a.png", case(&format!("media/{}", row[0]))).pack();
        let texture = pack.texture(0).unwrap();
        assert_eq!([texture.width(), texture.height()].map(|side| side.to_string()), row[2..4], "{row:?}");
        assert_eq!(texture.pixels().unwrap(), case(&format!("media/{}", row[0].replace("png", "rgba"))));
    }
}

#[test]
fn no_fault_of_metadata_or_ending_matters() {
    let file = noisy_png(7, 5, 1);
    let (head, tail) = file.split_at(AFTER_HEADER);
    let (body, end) = file.split_at(file.len() - IEND_LEN);
    let mut wrong_length = png_chunk(b"tEXt", b"Comment\0hello");
    wrong_length[3] += 3;
    let variants = [
        [head, &png_chunk(b"gAMA", b"x"), &png_chunk(b"zTXt", b"\0\0nonsense"), tail].concat(),
        [head, &png_chunk(b"acTL", &[0; 8]), &png_chunk(b"fcTL", &[9; 26]), tail].concat(),
        [head, &png_chunk(b"PLTE", b"xy"), &png_chunk(b"eXIf", b""), tail].concat(),
        [head, &wrong_length, tail].concat(),
        [body, &png_chunk(b"sRGB", b"late"), end].concat(),
        [body, &png_chunk(b"IDAT", b""), end, end].concat(),
        [body, &end[..7]].concat(),
        [body, &[0; 100]].concat(),
        body.to_vec(),
    ];
    for (at, variant) in variants.iter().enumerate() {
        assert_eq!(pixels(&Project::with("a.png", variant).pack(), "a.png"), noisy_pixels(7, 5, 1), "{at}");
    }
}

#[test]
fn a_cut_or_a_flipped_bit_gives_the_right_pixels_or_an_error() {
    let (file, project) = (noisy_png(3, 3, 2), Project::default());
    let flipped = |at: usize| [&file[..at], &[file[at] ^ 4], &file[at + 1..]].concat();
    for variant in (0..file.len()).flat_map(|at| [file[..at].to_vec(), flipped(at)]) {
        project.put("a.png", &variant);
        match mton_packer::Build::new(project.path("src")).jobs(1).check() {
            Ok(_) => assert_eq!(pixels(&project.pack(), "a.png"), noisy_pixels(3, 3, 2)),
            Err(error) => assert!(error.diagnostics().iter().all(|it| it.help().is_some()), "{error}"),
        }
    }
}

#[test]
fn pixel_data_that_ends_early_is_refused_though_its_crc_is_right() {
    let (mut short, tall) = (noisy_png(8, 4, 3), noisy_png(8, 5, 3));
    short[..AFTER_HEADER].copy_from_slice(&tall[..AFTER_HEADER]);
    Project::with("a.png", short).build().fails(&["a.png", "damaged"]);
}

#[test]
fn a_transparent_colour_is_masked_to_the_bit_depth() {
    use png::{BitDepth, ColorType};
    // In each picture the first pixel has the colour, and the second doesn't.
    for (colour, depth, row, key) in [
        (ColorType::Grayscale, BitDepth::One, &[0b1000_0000][..], &[0, 0xff][..]),
        (ColorType::Grayscale, BitDepth::Two, &[0b1001_0000], &[0xff, 0x06]),
        (ColorType::Grayscale, BitDepth::Four, &[0x03], &[0, 0x30]),
        (ColorType::Grayscale, BitDepth::Eight, &[7, 1], &[1, 7]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[1, 7, 0, 7], &[1, 7]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 9, 9, 9], &[9, 1, 9, 2, 9, 3]),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        encoder.set_trns(key);
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        let got = pixels(&Project::with("a.png", file).pack(), "a.png");
        assert_eq!([got[3], got[7]], [0, 255], "{colour:?} of depth {depth:?}");
    }
}

#[test]
fn jpeg_is_a_source_in_colour_and_grey() {
    let project =
        Project::with("rgb.JPG", jpeg(9, 7, &[200, 100, 30].repeat(63), image::ExtendedColorType::Rgb8))
            .and("grey.jpeg", jpeg(9, 7, &[77; 63], image::ExtendedColorType::L8));
    let pack = project.pack();
    for (name, wanted) in [("rgb.JPG", [200, 100, 30, 255]), ("grey.jpeg", [77, 77, 77, 255])] {
        let got = pixels(&pack, name);
        assert_eq!(got.len(), 63 * 4);
        assert!(
            got.iter().zip(wanted.iter().cycle()).all(|(got, &wanted)| got.abs_diff(wanted) <= 2),
            "{name}"
        );
    }
}

#[test]
fn a_cut_jpeg_is_not_painted_grey() {
    let file = jpeg(32, 32, &noisy_pixels(32, 8, 1), image::ExtendedColorType::L8);
    let middle = (position(&file, &[0xff, 0xda]) + file.len()) / 2;
    Project::with("a.jpg", &file[..middle]).build().fails(&["a.jpg", "truncated"]);
    Project::with("a.jpg", [&file[..middle], &[0xff, 0xd9]].concat()).build().fails(&["a.jpg", "damaged"]);
}

#[test]
fn bleed_and_premultiply_apply_and_are_told() {
    let source = png(2, 1, &[200, 100, 50, 128, 0, 0, 0, 0]);
    let config = "rule = [{ match = 'b.png', bleed = true }, { match = 'p.png', premultiply = true }]";
    let project = Project::with("pack.toml", config).and("b.png", &source).and("p.png", &source);
    let pack = project.and("r.png", plain_png(1, 1, 9)).pack();
    let seen: Vec<_> =
        pack.textures().map(|it| (it.is_bled(), it.is_premultiplied(), it.pixels().unwrap())).collect();
    assert_eq!(seen[0], (true, false, &[200, 100, 50, 128, 200, 100, 50, 0][..]));
    assert_eq!(seen[1], (false, true, &[100, 50, 25, 128, 0, 0, 0, 0][..]));
    assert_eq!(seen[2], (false, false, &[9; 4][..]));
}
