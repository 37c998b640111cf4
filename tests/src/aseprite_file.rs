//! Small Aseprite files, made on the spot.

use zerocopy::IntoBytes;

pub const VISIBLE: u16 = 1;

/// An RGBA file. Each frame is its time and its chunks.
pub fn file((width, height): (u16, u16), flags: u32, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut file =
        [&[0; 4], [0xa5e0, frames.len() as u16, width, height, 32].as_bytes(), flags.as_bytes()].concat();
    file.resize(128, 0);
    for (ms, chunks) in frames {
        file.extend(sized(
            &[[0xf1fa, chunks.len() as u16, *ms, 0, 0, 0].as_bytes(), &chunks.concat()].concat(),
        ));
    }
    file
}

/// A file of one layer and one pixel, whose red counts its frames.
pub fn flip_book(times: &[u16], tags: Vec<u8>) -> Vec<u8> {
    let mut frames: Vec<_> =
        (0..).zip(times).map(|(red, &ms)| (ms, vec![cel(0, 0, 1, &[[red, 0, 0, 255]])])).collect();
    frames[0].1.splice(..0, [layer(VISIBLE, false, 0, 0, 255), tags]);
    file((1, 1), 1, &frames)
}

pub fn layer(flags: u16, is_group: bool, depth: u16, mode: u16, opacity: u8) -> Vec<u8> {
    chunk(
        0x2004,
        &[[flags, is_group.into(), depth, 0, 0, mode].as_bytes(), &[opacity, 0, 0, 0], &text("layer")],
    )
}

pub fn cel(layer: u16, z_index: i16, width: u16, pixels: &[[u8; 4]]) -> Vec<u8> {
    let size = [width, pixels.len() as u16 / width];
    chunk(
        0x2005,
        &[
            [layer, 0, 0].as_bytes(),
            &[255, 0, 0],
            z_index.as_bytes(),
            &[0; 5],
            size.as_bytes(),
            pixels.as_flattened(),
        ],
    )
}

/// Each is a name, the first and last frames, a direction and a number of passes.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, from, to, direction, repeat): &(&str, u16, u16, u8, u16)| {
        [[from, to].as_bytes(), &[direction], repeat.as_bytes(), &[0; 10], &text(name)].concat()
    };
    chunk(0x2018, &[(tags.len() as u16).as_bytes(), &[0; 8], &tags.iter().flat_map(tag).collect::<Vec<_>>()])
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    sized(&[kind.as_bytes(), &parts.concat()].concat())
}

fn sized(body: &[u8]) -> Vec<u8> {
    [(body.len() as u32 + 4).as_bytes(), body].concat()
}

fn text(text: &str) -> Vec<u8> {
    [(text.len() as u16).as_bytes(), text.as_bytes()].concat()
}
