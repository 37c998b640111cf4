//! Translated strings, and fonts.

use pack_runtime::Align;

use crate::asset::{fetch, mton_key};
use crate::boundary::*;
use crate::pack::stack;
use crate::reference::{Part, mton_ref, view};
use crate::texture::mton_quad;

#[repr(C)]
pub struct mton_language {
    r#ref: mton_ref,
    /// The closest language that the pack has. It is empty if there is only the source's text.
    tag: mton_str,
}

#[repr(C)]
pub struct mton_font {
    r#ref: mton_ref,
    name: mton_str,
    index: u32,
    size: u32,
    line_height: f32,
    /// From the top of a line to its baseline.
    ascent: f32,
}

/// The strings for a tag such as "pt-BR". They fall back to "pt", and then to the source's text.
#[unsafe(no_mangle)]
pub extern "C" fn mton_language_get(
    pack: Option<&mton_pack>,
    tag: Text,
    out: Out<mton_language>,
    size: usize,
) -> mton_status {
    guard(|| {
        let language = stack(pack)?.language(tag.get("tag")?)?;
        out.put(size, mton_language { r#ref: Part::Language(language).into(), tag: language.tag().into() })
    })
}

/// The tag of each language that has strings.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_languages(
    pack: Option<&mton_pack>,
    items: Out<mton_str>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, stack(pack)?.languages().into_iter().map(Into::into)))
}

/// The text for an id or a generated key. Any context goes before the id, as in "menu\004Open". If nothing translates it,
/// `text` points into `key`.
#[unsafe(no_mangle)]
pub extern "C" fn mton_string(language: Option<&mton_ref>, key: Text, text: Out<mton_str>) -> mton_status {
    guard(|| text.set(view!(Language, language).get(key.get("key")?).into()))
}

/// As mton_string(), in the form for a count.
#[unsafe(no_mangle)]
pub extern "C" fn mton_string_plural(
    language: Option<&mton_ref>,
    key: Text,
    count: u64,
    text: Out<mton_str>,
) -> mton_status {
    guard(|| text.set(view!(Language, language).plural(key.get("key")?, count).into()))
}

/// A level's title in this language.
#[unsafe(no_mangle)]
pub extern "C" fn mton_level_title_in(
    level: Option<&mton_ref>,
    language: Option<&mton_ref>,
    text: Out<mton_str>,
) -> mton_status {
    guard(|| text.set(view!(Language, language).title(&view!(Level, level)).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_font_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_font>,
    size: usize,
) -> mton_status {
    guard(|| {
        let font = fetch!(pack, font, key);
        let (name, index, line_height) = (font.name().into(), font.index().get(), font.line_height());
        let r#ref = Part::Font(font).into();
        out.put(size, mton_font { r#ref, name, index, size: font.size(), line_height, ascent: font.ascent() })
    })
}

/// Where each line lies within the width.
#[repr(C)]
pub enum mton_align {
    MTON_ALIGN_LEFT,
    MTON_ALIGN_CENTER,
    MTON_ALIGN_RIGHT,
}

/// A quad for each visible letter of `length` bytes of UTF-8, with their top left at 0, 0. Each is on a page. A `width`
/// of 0 means no wrapping. `align` is an mton_align.
#[unsafe(no_mangle)]
pub extern "C" fn mton_font_layout(
    font: Option<&mton_ref>,
    text: Input,
    length: usize,
    width: f32,
    align: u32,
    items: Out<mton_quad>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let (font, text) = (view!(Font, font), String::from_utf8_lossy(text.get(length)?));
        let align = match align {
            it if it == mton_align::MTON_ALIGN_LEFT as u32 => Align::Left,
            it if it == mton_align::MTON_ALIGN_CENTER as u32 => Align::Center,
            it if it == mton_align::MTON_ALIGN_RIGHT as u32 => Align::Right,
            _ => {
                return Err(Failure::argument(format_args!("`align` is {align}, which is no mton_align")));
            }
        };
        let quads =
            font.layout(&text, or_endless(width), align).map(|quad| mton_quad::of_index(u32::MAX, quad));
        items.fill(item_size, capacity, count, quads)
    })
}

/// The width of the longest line, and the height of them all. Either may be null.
#[unsafe(no_mangle)]
pub extern "C" fn mton_font_measure(
    font: Option<&mton_ref>,
    text: Input,
    length: usize,
    width: f32,
    used_width: Out<f32>,
    height: Out<f32>,
) -> mton_status {
    guard(|| {
        let [across, down] =
            view!(Font, font).measure(&String::from_utf8_lossy(text.get(length)?), or_endless(width));
        used_width.offer(across);
        height.offer(down);
        Ok(())
    })
}

fn or_endless(width: f32) -> f32 {
    if width > 0.0 { width } else { f32::INFINITY }
}
