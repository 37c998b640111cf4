//! The XML form: `<Level>` elements whose rows are `<L>` elements.
//!
//! The file is read as a stream of events, with no tree, and a DOCTYPE's entities are never expanded.

use std::fmt::Display;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::collection::Collection;
use super::preface::fitting;
use super::rows::GridReader;
use crate::limits::MAX_XML_DEPTH;
use crate::text::{Piece, is_blank};
use crate::{Diagnostic, Parsed, Span};

const SHAPE_OF_A_LEVEL: &str =
    "a level is a `<Level>` that holds an `<L>` for each row, as in `<L>#@$.#</L>`";

pub(super) fn read(text: &str, stem: &str) -> Result<Parsed, Diagnostic> {
    let mut xml = Events::new(text);
    let (mut collection, mut grids) = (Collection::new(stem), GridReader::default());
    let mut author_of_all = None;
    loop {
        match xml.next()? {
            Event::Start(tag) if is_named(&tag, "LevelCollection") => {
                author_of_all = xml.attribute(&tag, "Copyright")?;
            }
            Event::Start(tag) if is_named(&tag, "Title") && xml.open.len() == 2 => {
                collection.about.name = fitting(&read_title(&mut xml)?);
            }
            Event::Start(tag) if is_named(&tag, "Level") => {
                let (title, author) = (xml.attribute(&tag, "Id")?, xml.attribute(&tag, "Copyright")?);
                let opening = xml.span();
                read_rows(&mut xml, &mut grids)?;
                let rows = grids.take_grid()?;
                if rows.is_empty() {
                    return Err(Diagnostic::error("this level has no grid")
                        .at(opening)
                        .help(SHAPE_OF_A_LEVEL));
                }
                collection.add(&rows, title.as_deref(), author.as_deref().or(author_of_all.as_deref()))?;
            }
            Event::Start(tag) if is_named(&tag, "L") => return Err(xml.misplaced("this row is in no level")),
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(collection.finish(&format!("{SHAPE_OF_A_LEVEL}; levels in plain text go in a `.xsb` file")))
}

/// Reads to the end of the collection's `<Title>`, which has just opened.
fn read_title(xml: &mut Events) -> Result<String, Diagnostic> {
    let (mut title, depth) = (String::new(), xml.open.len());
    while xml.open.len() >= depth {
        match xml.next()? {
            Event::Text(text) => title.push_str(&text),
            Event::CData(text) => title.push_str(&text),
            Event::GeneralRef(reference) => title.extend(character(&reference)),
            Event::Start(tag) if is_named(&tag, "Level") => {
                return Err(xml.misplaced("this level is inside a title"));
            }
            _ => {}
        }
    }
    Ok(title)
}

/// Reads to the end of the `<Level>` that has just opened.
fn read_rows(xml: &mut Events, grids: &mut GridReader) -> Result<(), Diagnostic> {
    let depth = xml.open.len();
    while xml.open.len() >= depth {
        let is_in_other_element = xml.open.len() > depth;
        match xml.next()? {
            Event::Start(tag) if is_named(&tag, "L") => read_row(xml, grids)?,
            Event::Start(tag) if is_named(&tag, "Level") => {
                return Err(xml.misplaced("this level is inside another"));
            }
            Event::Text(text) if text.chars().all(is_blank) => {}
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if !is_in_other_element => {
                return Err(xml.misplaced("this text is in a level, but in none of its rows"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reads to the end of the `<L>` that has just opened.
fn read_row(xml: &mut Events, grids: &mut GridReader) -> Result<(), Diagnostic> {
    let start = xml.span().end;
    let mut row = String::new();
    loop {
        match xml.next()? {
            Event::Text(text) => row.push_str(&text),
            Event::CData(text) => row.push_str(&text),
            Event::GeneralRef(reference) => row.push(character(&reference).ok_or_else(|| {
                Diagnostic::error("this is none of XML's own characters")
                    .at(xml.span())
                    .help("write the character itself; entities from a DOCTYPE are not read")
            })?),
            Event::Start(_) => return Err(xml.misplaced("this element is inside a row")),
            Event::End(_) => break,
            _ => {}
        }
    }
    let source = Piece { text: &xml.text[start..xml.span().start], start }.trim_end();
    let row = row.trim_end_matches(is_blank);
    if row.contains(['\n', '\r']) {
        let help = "spaces in a row are cells, so keep each `<L>` and its row on one line";
        return Err(Diagnostic::error("this row has a line break in it").at(source.span()).help(help));
    }
    grids.add_line(row, source)
}

fn character(reference: &BytesRef) -> Option<char> {
    let numbered = reference.resolve_char_ref().ok()?;
    numbered.or_else(|| resolve_xml_entity(reference)?.chars().next())
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    tag.local_name().as_ref().eq_ignore_ascii_case(name)
}

/// The XML reader, with the place of its last event and with its errors as diagnostics.
struct Events<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Where in `text` the reader began.
    origin: usize,
    last_event: Span,
    /// The tags that are still to be closed.
    open: Vec<Span>,
}

impl<'a> Events<'a> {
    fn new(text: &'a str) -> Self {
        // The reader would skip a byte order mark without counting it.
        let body = text.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(body);
        reader.config_mut().expand_empty_elements = true;
        // Descriptions are often typed with a bare `&`.
        reader.config_mut().allow_dangling_amp = true;
        let origin = text.len() - body.len();
        Self { text, reader, origin, last_event: origin..origin, open: Vec::new() }
    }

    fn span(&self) -> Span {
        self.last_event.clone()
    }

    fn place(&self, position: u64) -> usize {
        self.text.floor_char_boundary(self.origin + position as usize)
    }

    /// Gives `Eof` only once every element is closed.
    fn next(&mut self) -> Result<Event<'a>, Diagnostic> {
        let event = self.reader.read_event().map_err(|error| {
            let at = self.place(self.reader.error_position());
            not_xml(error, at..at).help("mend it here, or get the file again")
        })?;
        self.last_event = self.last_event.end..self.place(self.reader.buffer_position());
        match event {
            Event::Start(_) if self.open.len() == MAX_XML_DEPTH => {
                let message = format!("elements are nested deeper than the limit of {MAX_XML_DEPTH}");
                return Err(Diagnostic::error(message).at(self.span()).help("check that each one is closed"));
            }
            Event::Start(_) => self.open.push(self.span()),
            Event::End(_) => drop(self.open.pop()),
            Event::Eof if let Some(tag) = self.open.pop() => {
                let error = Diagnostic::error("the file ends before this element is closed").at(tag);
                return Err(error.help("it may have been cut short; get it again, or close the element"));
            }
            _ => {}
        }
        Ok(event)
    }

    /// The value on one line, unless it is missing or blank.
    fn attribute(&self, tag: &BytesStart, name: &str) -> Result<Option<String>, Diagnostic> {
        let help = "put each value in quotes, and write `&` as `&amp;`; entities from a DOCTYPE are not read";
        let mut found = None;
        // The check for repeated names would keep them all in memory.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| not_xml(error, self.span()).help(help))?;
            if attribute.key.as_ref().eq_ignore_ascii_case(name) && found.replace(attribute).is_some() {
                let error = Diagnostic::error(format!("this element has `{name}` twice"));
                return Err(error.at(self.span()).help("keep one"));
            }
        }
        let Some(attribute) = found else { return Ok(None) };
        let value = attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(|error| not_xml(error, self.span()).help(help))?;
        let value = value.trim_matches(is_blank);
        Ok((!value.is_empty()).then(|| value.replace(['\n', '\r'], " ")))
    }

    fn misplaced(&self, message: &str) -> Diagnostic {
        let event = Piece { text: &self.text[self.span()], start: self.last_event.start };
        Diagnostic::error(message).at(event.trim().span()).help(SHAPE_OF_A_LEVEL)
    }
}

fn not_xml(cause: impl Display, span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is not valid XML: {cause}")).at(span)
}
