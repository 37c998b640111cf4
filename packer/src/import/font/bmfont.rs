//! AngelCode's BMFont files, as text, XML or binary. Each is a list of records with named values.

use std::collections::HashMap;
use std::path::Path;

use levels_text::Span;
use pack_runtime::format::font::is_invisible;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attribute;

use super::glyphs::{Glyph, Glyphs, Pixels, count_pixels};
use super::linked;
use crate::diagnostic::{Diagnostic, damaged, truncated};
use crate::import::input::Input;
use crate::limits::{MAX_FONT_SIZE, MAX_STRINGS_FILE};
use crate::source::text::TextFile;

const EXPORT_AGAIN: &str = "export the font again";

/// Each block's record, and the name and the bytes of each value. A negative length marks a signed one.
const BINARY: [(&str, &[(&str, isize)]); 5] = [
    ("info", &[("size", -2)]),
    ("common", &[("lineHeight", 2), ("base", 2), ("", 4), ("", 2), ("flags", 1)]),
    ("page", &[]),
    (
        "char",
        &[
            ("id", -4),
            ("x", 2),
            ("y", 2),
            ("width", 2),
            ("height", 2),
            ("xoffset", -2),
            ("yoffset", -2),
            ("xadvance", -2),
            ("page", 1),
            ("chnl", 1),
        ],
    ),
    ("kerning", &[("first", 4), ("second", 4), ("amount", -2)]),
];

pub struct Record {
    tag: String,
    values: Vec<(String, String)>,
    span: Span,
}

pub fn read(bytes: &[u8], input: &mut Input) -> Result<Glyphs, Diagnostic> {
    let (file, records) = parse(&input.source.path, bytes)?;
    if !records.iter().any(|record| record.tag == "common")
        || !records.iter().any(|record| record.tag == "char")
    {
        let error =
            Diagnostic::error("this is not a BMFont file, or it is cut short: it lacks `common` or `char`");
        return Err(error.with_help("export it as an AngelCode BMFont"));
    }
    for (list, item) in [("chars", "char"), ("kernings", "kerning")] {
        let stated =
            records.iter().find(|record| record.tag == list).and_then(|record| record.number("count").ok());
        let (stated, found) =
            (stated.unwrap_or(0.0) as usize, records.iter().filter(|record| record.tag == item).count());
        let fault =
            Diagnostic::error(format!("it has {found} of its {stated} `{list}`, and so may be cut short"))
                .with_help(EXPORT_AGAIN);
        match stated.saturating_sub(found) {
            0 => {}
            // Some exporters count one too many.
            1 => input.diagnostics.push(fault.into_warning()),
            _ => return Err(fault),
        }
    }
    let mut reader = Reader::default();
    for record in &records {
        reader.add(record, input).map_err(|error| match &file {
            Some(file) => file.point(error, record.span.clone(), ""),
            None => error,
        })?;
    }
    let mut glyphs = reader.glyphs;
    glyphs.size =
        if glyphs.size == 0 { glyphs.line_height as u32 } else { glyphs.size }.clamp(1, MAX_FONT_SIZE);
    glyphs.kerning.retain(|(left, right), _| glyphs.all.contains_key(left) && glyphs.all.contains_key(right));
    Ok(glyphs)
}

#[derive(Default)]
struct Reader {
    glyphs: Glyphs,
    pages: HashMap<u32, Pixels>,
    page_size: Option<[u32; 2]>,
    /// In the pages, and in the glyphs.
    pixels: [u64; 2],
}

impl Reader {
    fn add(&mut self, record: &Record, input: &mut Input) -> Result<(), Diagnostic> {
        let refuse = |message: String, help: &str| Err(Diagnostic::error(message).with_help(help));
        let letter = |key| record.number(key).map(|code| char::from_u32(code as u32).filter(|_| code >= 0.0));
        let pair = |keys: [&str; 2]| Ok::<_, Diagnostic>([record.number(keys[0])?, record.number(keys[1])?]);
        match &*record.tag {
            "info" => self.glyphs.size = record.number("size").map_or(0, |size| size.abs().round() as u32),
            "common"
                if record.text("packed") == Some("1") || record.number("flags").is_ok_and(|it| it != 0.0) =>
            {
                return refuse(
                    "its glyphs are packed into separate colour channels".to_owned(),
                    "export it with that off",
                );
            }
            "common" => {
                [self.glyphs.line_height, self.glyphs.ascent] = pair(["lineHeight", "base"])?;
                self.page_size = pair(["scaleW", "scaleH"]).ok().map(|size| size.map(|side| side as u32));
            }
            "page" => {
                let mut page = linked::picture(record.text("file").unwrap_or_default(), input)?;
                count_pixels(&mut self.pixels[0], page.size)?;
                if let Some([width, height]) =
                    self.page_size.filter(|&size| size != page.size && !size.contains(&0))
                {
                    let message = format!(
                        "it was exported with pictures of {width}×{height}, and one has another size"
                    );
                    input.diagnostics.push(Diagnostic::warning(message).with_help(EXPORT_AGAIN));
                }
                // An 8-bit page is white on black.
                if page
                    .rows
                    .iter()
                    .all(|&[red, green, blue, alpha]| alpha == 255 && red == green && green == blue)
                {
                    page.rows.iter_mut().for_each(|pixel| *pixel = [255, 255, 255, pixel[0]]);
                }
                self.pages.insert(record.number("id")? as u32, page);
            }
            "char" => {
                let [corner, size] =
                    [pair(["x", "y"])?, pair(["width", "height"])?].map(|pair| pair.map(|it| it as u32));
                let page = self.pages.get(&record.number("page").map_or(0, |page| page as u32));
                let holds = |page: &&Pixels| {
                    size.contains(&0) || [0, 1].iter().all(|&at| corner[at] + size[at] <= page.size[at])
                };
                let Some(page) = page.filter(holds) else {
                    return refuse(
                        format!("the glyph {} lies outside its picture", record.number("id")?),
                        "export both again",
                    );
                };
                count_pixels(&mut self.pixels[1], size)?;
                let picture = if size.contains(&0) { Pixels::default() } else { page.part(corner, size) };
                let glyph = Glyph::new(
                    record.number("xadvance")?,
                    pair(["xoffset", "yoffset"])?.map(|it| it.round() as i32),
                    &picture,
                );
                match letter("id")? {
                    Some(letter) if is_invisible(letter) => {}
                    Some(letter) => drop(self.glyphs.all.insert(letter, glyph)),
                    None => self.glyphs.missing = Some(glyph).filter(|glyph| !glyph.picture.rows.is_empty()),
                }
            }
            "kerning" => {
                let amount = record.number("amount")?;
                self.glyphs
                    .kerning
                    .extend(letter("first")?.zip(letter("second")?).map(|pair| (pair, amount)));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Record {
    fn text(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(name, _)| name == key).map(|(_, value)| &**value)
    }

    fn number(&self, key: &str) -> Result<f32, Diagnostic> {
        let number = self
            .text(key)
            .and_then(|text| text.parse().ok())
            .filter(|it: &f32| it.abs() <= char::MAX as u32 as f32);
        number.ok_or_else(|| {
            Diagnostic::error(format!("this `{}` has no usable `{key}`", self.tag)).with_help(EXPORT_AGAIN)
        })
    }
}

/// With the file, if it is text.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<(Option<TextFile>, Vec<Record>), Diagnostic> {
    level_tools::source::check_file_size(bytes.len() as u64, MAX_STRINGS_FILE)?;
    if let Some(blocks) = bytes.strip_prefix(b"BMF\x03") {
        return Ok((None, binary(blocks)?));
    }
    let file = TextFile::decode_xml(path, bytes)?;
    let records = if file.text.trim_start().starts_with('<') { xml(&file)? } else { lines(&file.text) };
    Ok((Some(file), records))
}

fn lines(text: &str) -> Vec<Record> {
    let record = |line: &str| {
        let (tag, mut rest) = line.trim().split_once(char::is_whitespace)?;
        let mut values = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            values.push((key.split_whitespace().last().unwrap_or_default().to_owned(), value.to_owned()));
        }
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        Some(Record { tag: tag.to_owned(), values, span: start..start + line.len() })
    };
    text.split(['\r', '\n']).filter_map(record).collect()
}

fn xml(file: &TextFile) -> Result<Vec<Record>, Diagnostic> {
    let (mut reader, mut records) = (quick_xml::Reader::from_str(&file.text), Vec::new());
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                let value = |it: Attribute| {
                    Some((it.key.as_ref().to_owned(), unescape(&it.value).ok()?.into_owned()))
                };
                let values = element.attributes().with_checks(false).flatten().filter_map(value).collect();
                let span = start..reader.buffer_position() as usize;
                records.push(Record { tag: element.name().as_ref().to_owned(), values, span });
            }
            Ok(Event::Eof) => return Ok(records),
            Ok(_) => {}
            Err(error) => return Err(file.point(damaged(error), start..start + 1, "")),
        }
    }
}

fn binary(mut bytes: &[u8]) -> Result<Vec<Record>, Diagnostic> {
    let mut records = Vec::new();
    while !bytes.is_empty() {
        let split = bytes.split_first_chunk().and_then(|(&[number, size @ ..], rest): (&[u8; 5], _)| {
            Some((number, rest.split_at_checked(u32::from_le_bytes(size) as usize)?))
        });
        let (number, (block, rest)) = split.ok_or_else(|| truncated("a block"))?;
        bytes = rest;
        let Some(&(tag, fields)) = BINARY.get(usize::from(number).wrapping_sub(1)) else { continue };
        let record = |values| Record { tag: tag.to_owned(), values, span: 0..0 };
        if tag == "page" {
            let names = String::from_utf8_lossy(block);
            let page = |(id, name): (usize, &str)| {
                record(vec![("id".into(), id.to_string()), ("file".into(), name.into())])
            };
            records.extend(names.split_terminator('\0').enumerate().map(page));
            continue;
        }
        let items = block.chunks_exact(fields.iter().map(|(_, length)| length.unsigned_abs()).sum());
        for mut item in items.take(if number < 3 { 1 } else { usize::MAX }) {
            let value = |&(name, length): &(&str, isize)| {
                let own = item.split_off(..length.unsigned_abs()).unwrap_or_default();
                let sign = if length < 0 && own.last() >= Some(&128) { -1 } else { 0 };
                (
                    name.to_owned(),
                    own.iter().rfold(sign, |high: i64, &byte| high << 8 | i64::from(byte)).to_string(),
                )
            };
            records.push(record(fields.iter().map(value).collect()));
        }
    }
    Ok(records)
}
