//! A sheet as an Aseprite file, flattened, with its tags, slices and texts.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pack_runtime::{Animation, AnimationDirection, Area, Sheet, Slice};
use zerocopy::IntoBytes;

use crate::diagnostic::Failure;

const HEADER_SIZE: usize = 128;

pub fn write(
    sheet: Sheet,
    pictures: impl Iterator<Item = pack_runtime::Result<Vec<u8>>>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let size = [sheet.width() as u16, sheet.height() as u16];
    let (magic, depth, has_layer_opacity, pixel_ratio) = (0xa5e0, 32, 1_u32, [1, 1]);
    let mut file = [magic, sheet.frames().len() as u16, size[0], size[1], depth].as_bytes().to_vec();
    file.extend([has_layer_opacity.as_bytes(), &[0; 16], &pixel_ratio].concat());
    file.resize(HEADER_SIZE - size_of::<u32>(), 0);
    let layer_count = sheet.frames().map(|frame| frame.user_texts().len()).fold(1, usize::max);
    for (frame, pixels) in sheet.frames().zip(pictures) {
        let mut chunks = Vec::new();
        if frame.number() == 0 {
            chunks.extend(user_data(sheet.user_text()));
            chunks.extend((0..layer_count).map(|_| layer()));
            chunks.extend((sheet.animations().len() > 0).then(|| tags(sheet)));
            if sheet.animations().any(|it| !it.user_text().is_empty()) {
                chunks.extend(
                    sheet
                        .animations()
                        .map(|it| user_data(it.user_text()).unwrap_or(chunk(0x2020, &[&[0; 4]]))),
                );
            }
            chunks.extend(
                sheet.slices().flat_map(|it| [slice(it)].into_iter().chain(user_data(it.user_text()))),
            );
        }
        chunks.push(cel(0, size, &pixels?)?);
        // A cel has one text, so any others go on clear cels above it.
        for (layer, text) in (0..).zip(frame.user_texts()) {
            if layer > 0 {
                chunks.push(cel(layer, [1, 1], &[0; 4])?);
            }
            chunks.extend(user_data(text));
        }
        let (count, ms) = (chunks.len() as u32, frame.duration().as_millis() as u16);
        let header = [0xf1fa, count.min(0xffff) as u16, ms, 0];
        file.extend(sized(&[header.as_bytes(), count.as_bytes(), &chunks.concat()].concat()));
    }
    Ok(out.write_all(&sized(&file))?)
}

fn layer() -> Vec<u8> {
    let (visible_and_editable, opacity) = (3_u16, 255);
    chunk(0x2004, &[[visible_and_editable, 0, 0, 0, 0, 0].as_bytes(), &[opacity, 0, 0, 0], &text("Layer")])
}

fn user_data(data: &str) -> Option<Vec<u8>> {
    let has_text = 1_u32;
    (!data.is_empty()).then(|| chunk(0x2020, &[has_text.as_bytes(), &text(data)]))
}

fn cel(layer: u16, size: [u16; 2], pixels: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(pixels)?;
    let (opacity, compressed_image) = (255, 2_u16);
    Ok(chunk(
        0x2005,
        &[
            layer.as_bytes(),
            &[0; 4],
            &[opacity],
            compressed_image.as_bytes(),
            &[0; 7],
            size.as_bytes(),
            &encoder.finish()?,
        ],
    ))
}

fn tags(sheet: Sheet) -> Vec<u8> {
    let tag = |animation: Animation| {
        let numbers = animation.frames().map(|frame| frame.number() as u16);
        let range = [numbers.clone().min(), numbers.max()].map(Option::unwrap_or_default);
        let directions = [
            AnimationDirection::Forward,
            AnimationDirection::Reverse,
            AnimationDirection::PingPong,
            AnimationDirection::PingPongReverse,
        ];
        let direction = directions.iter().position(|it| *it == animation.direction()).unwrap_or(0) as u8;
        [
            range.as_bytes(),
            &[direction],
            (animation.repeat() as u16).as_bytes(),
            &[0; 10],
            &text(animation.name()),
        ]
        .concat()
    };
    let all: Vec<u8> = sheet.animations().flat_map(tag).collect();
    chunk(0x2018, &[(sheet.animations().len() as u16).as_bytes(), &[0; 8], &all])
}

fn slice(slice: Slice) -> Vec<u8> {
    let area = |it: Area| [it.x.cast_unsigned(), it.y.cast_unsigned(), it.width, it.height];
    let flags = slice
        .keys()
        .next()
        .map_or(0, |key| u32::from(key.center.is_some()) | u32::from(key.pivot.is_some()) << 1);
    let mut keys = Vec::new();
    for key in slice.keys() {
        keys.extend(
            [key.frame].into_iter().chain(area(key.bounds)).chain(key.center.into_iter().flat_map(area)),
        );
        keys.extend(key.pivot.into_iter().flatten().map(i32::cast_unsigned));
    }
    chunk(0x2022, &[[slice.keys().len() as u32, flags, 0].as_bytes(), &text(slice.name()), keys.as_bytes()])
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
