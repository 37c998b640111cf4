//! A font's glyphs as a few textures, and the payload that says where each one is.

use std::cmp::Reverse;
use std::io::Cursor;

use pack_runtime::Kind;
use pack_runtime::format::font::{FontHeader, GlyphRecord, KerningRecord, SHEET_PART};
use pack_runtime::format::write::Parts;
use serde_bytes::ByteBuf;

use super::glyphs::{CLEAR, Glyph, Glyphs, Pixels};
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, changed_during_build};
use crate::import::picture::Picture;
use crate::import::product::{Form, Product};

/// Clear pixels round each glyph, so that filtering brings in no neighbour.
const GAP: u32 = 2;

/// A sheet, and an x and a y in it.
type Place = (usize, [u32; 2]);

/// Each texture, and then the font.
pub fn products(name: &str, mut font: Glyphs, settings: &Settings) -> Result<Vec<Product>, Diagnostic> {
    let missing = font.missing.take().unwrap_or_else(|| font.box_glyph());
    let glyphs = Vec::from_iter(
        font.all
            .iter()
            .map(|(&letter, glyph)| (letter, glyph))
            .chain([(char::REPLACEMENT_CHARACTER, &missing)]),
    );
    let page_size = settings.picture.atlas.as_ref().map_or(0, |(atlas, _)| atlas.page_size);
    let (places, sizes) = arrange(&glyphs, page_size)?;
    let mut sheets = Vec::from_iter(sizes.iter().map(|&size| Pixels::from_fn(size, |_, _| CLEAR)));
    for ((_, Glyph { picture, .. }), &(sheet, [x, y])) in glyphs.iter().zip(&places) {
        let Pixels { size: [width, _], rows } = &mut sheets[sheet];
        for (row, y) in picture.rows.chunks(picture.size[0].max(1) as usize).zip(y..) {
            rows[(y * *width + x) as usize..][..row.len()].copy_from_slice(row);
        }
    }

    let start = match name.rsplit_once('#').filter(|(_, size)| size.parse::<u32>().is_ok()) {
        Some((file, size)) => format!("{file}#{SHEET_PART}-{size}"),
        None => format!("{name}#{SHEET_PART}"),
    };
    let names = Vec::from_iter((0..sheets.len()).map(|number| format!("{start}-{number}")));
    let mut out = Parts::after::<FontHeader>();
    let mut records = Vec::from_iter(
        glyphs
            .iter()
            .zip(places)
            .map(|(&(letter, glyph), place)| record(&mut out, &font, letter, glyph, place)),
    );
    let header = FontHeader {
        header_size: (size_of::<FontHeader>() as u32).into(),
        size: font.size.into(),
        line_height: font.line_height.into(),
        ascent: font.ascent.into(),
        sheets: out.texts(&names),
        missing: records.pop().unwrap_or_default(),
        glyphs: out.items(&records),
        languages: out.texts(settings.text().languages.as_deref().unwrap_or(&["*".to_owned()])),
    };
    let font = Product::new(Form::ready(Kind::Font, out.finish(&header))).named(name.to_owned());
    sheets.iter().zip(names).map(|(sheet, name)| Ok(texture(sheet)?.named(name))).chain([Ok(font)]).collect()
}

fn record(
    out: &mut Parts,
    font: &Glyphs,
    letter: char,
    glyph: &Glyph,
    (sheet, [x, y]): Place,
) -> GlyphRecord {
    let pairs =
        font.kerning.range((letter, '\0')..=(letter, char::MAX)).map(|(&(_, next), &amount)| (next, amount));
    let [width, height] = glyph.picture.size;
    GlyphRecord {
        code: u32::from(letter).into(),
        advance: glyph.advance.into(),
        offset: glyph.offset.map(|by| (by.clamp(i16::MIN.into(), i16::MAX.into()) as i16).into()),
        area: [x, y, width, height].map(|side| (side as u16).into()),
        sheet: (sheet as u16).into(),
        kerned_ascii: pairs
            .clone()
            .filter(|(next, _)| next.is_ascii())
            .map(|(next, _)| 1 << next as u32)
            .sum::<u128>()
            .into(),
        kerning: out.each(pairs, |_, (next, amount)| KerningRecord {
            code: u32::from(next).into(),
            amount: amount.into(),
        }),
    }
}

/// In rows, the tallest first, on sheets of which four fit on a page. Gives each sheet's size too.
fn arrange(glyphs: &[(char, &Glyph)], page_size: u32) -> Result<(Vec<Place>, Vec<[u32; 2]>), Diagnostic> {
    let room = |at: usize| glyphs[at].1.picture.size.map(|side| side + GAP);
    let mut order = Vec::from_iter((0..glyphs.len()).filter(|&at| !glyphs[at].1.picture.rows.is_empty()));
    order.sort_by_key(|&at| Reverse(room(at)[1]));
    let area: u64 = order.iter().map(|&at| u64::from(room(at)[0]) * u64::from(room(at)[1])).sum();
    let (longest, side) =
        (order.iter().flat_map(|&at| room(at)).max().unwrap_or(0) + GAP, page_size * 31 / 64);
    if longest > side || area / u64::from(side).pow(2) > u64::from(u16::MAX) / 4 {
        let error = Diagnostic::error(format!(
            "its glyphs, of up to {longest} pixels, are too large for pages of {page_size}"
        ));
        return Err(error.with_help("bake it smaller, or raise its atlas's `page_size`"));
    }
    let width = (area.isqrt() as u32 * 9 / 8).clamp(longest, side);
    let (mut places, mut sizes) = (vec![(0, [0, 0]); glyphs.len()], vec![[width, GAP]]);
    let [mut x, mut y] = [GAP; 2];
    for at in order {
        let ([across, down], last) = (room(at), sizes.len() - 1);
        if x + across > width {
            [x, y] = [GAP, sizes[last][1]];
        }
        if y + down > side {
            sizes.push([width, GAP]);
            [x, y] = [GAP; 2];
        }
        let last = sizes.len() - 1;
        (places[at], sizes[last][1]) = ((last, [x, y]), sizes[last][1].max(y + down));
        x += across;
    }
    Ok((places, sizes))
}

fn texture(Pixels { size: [width, height], rows }: &Pixels) -> Result<Product, Diagnostic> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, *width, *height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rows.as_flattened()));
    written.map_err(|error| Diagnostic::io("hold its glyphs", &error.into()))?;
    Ok(Product::new(Form::Picture(Picture::new(*width, *height, false)?)).with_notes(&ByteBuf::from(file)))
}

/// Of a texture that [`products`] has made.
pub fn pixels(texture: &Product) -> Result<Vec<u8>, Diagnostic> {
    let (file, mut pixels) = (texture.notes::<ByteBuf>()?, vec![0; texture.size() as usize]);
    let read = png::Decoder::new(Cursor::new(&*file))
        .read_info()
        .and_then(|mut reader| reader.next_frame(&mut pixels));
    read.map(|_| pixels).map_err(|_| changed_during_build())
}
