//! An XML file as a tree, within limits. Only XML's own entities are read, and nothing is fetched.

use std::fmt::Display;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_XML_DEPTH, MAX_XML_ELEMENTS};
use crate::source::text::TextFile;

pub const MEND: &str = "mend it here, or restore it from version control; a merge may have left its marks";

const MOST_ATTRIBUTES: usize = 256;

#[derive(Default)]
pub struct Element {
    pub tag: Box<str>,
    /// Where it starts in the file.
    pub at: usize,
    pub attributes: Vec<(Box<str>, Box<str>)>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| **key == *name).map(|(_, value)| &**value)
    }
}

pub fn parse(file: &TextFile) -> Result<Element, Diagnostic> {
    let fail = |cause: &dyn Display, at: usize| {
        file.point(
            Diagnostic::error(format!("this is not valid XML: {cause}")).with_help(MEND),
            at..at + 1,
            "",
        )
    };
    let over = |what: String, at: usize| {
        file.point(Diagnostic::error(what).with_help("split the file"), at..at + 1, "")
    };
    let (mut reader, mut count) = (Reader::from_str(&file.text), 0);
    reader.config_mut().expand_empty_elements = true;
    let (mut outer, mut open) = (Vec::new(), Element::default());
    loop {
        let at = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| fail(&error, reader.error_position() as usize))? {
            Event::Start(_) if outer.len() == MAX_XML_DEPTH => {
                return Err(over(
                    format!("elements are nested deeper than the limit of {MAX_XML_DEPTH}"),
                    at,
                ));
            }
            Event::Start(_) if count > MAX_XML_ELEMENTS => {
                return Err(over(format!("it has more than the limit of {MAX_XML_ELEMENTS} elements"), at));
            }
            Event::Start(_) if outer.is_empty() && !open.children.is_empty() => {
                return Err(fail(&"there is more after its end", at));
            }
            Event::Start(tag) => {
                let element = element(&tag, at).map_err(|error| fail(&error, at))?;
                outer.push(std::mem::replace(&mut open, element));
            }
            Event::End(_) => {
                let parent = outer.pop().ok_or_else(|| fail(&"this closes nothing", at))?;
                let closed = std::mem::replace(&mut open, parent);
                // Tiled's oldest encoding has an element for each cell, which as CSV takes a fraction of the memory.
                if &*closed.tag == "tile" && matches!(&*open.tag, "data" | "chunk") {
                    open.text.truncate(open.text.trim_end().len());
                    open.text.extend([closed.attribute("gid").unwrap_or("0"), ","]);
                } else {
                    open.children.push(closed);
                    count += 1;
                }
            }
            Event::Text(text) if !matches!(&*open.tag, "property" | "item" | "text" | "data" | "chunk") => {
                if let Some(start) = text.find(|letter: char| !letter.is_whitespace()) {
                    return Err(fail(&"this text belongs to nothing", at + start));
                }
            }
            Event::Text(text) => open.text += &text.xml10_content(),
            Event::CData(text) => open.text += &text.xml10_content(),
            Event::GeneralRef(name) => {
                let letter = name
                    .resolve_char_ref()
                    .ok()
                    .flatten()
                    .or_else(|| resolve_xml_entity(&name)?.chars().next());
                open.text.push(letter.ok_or_else(|| fail(&"entities from a DOCTYPE are not read", at))?);
            }
            Event::Eof if !outer.is_empty() => {
                return Err(fail(&"the file ends before this element is closed", open.at));
            }
            Event::Eof => return open.children.pop().ok_or_else(|| fail(&"it has no element", at)),
            _ => {}
        }
    }
}

fn element(tag: &BytesStart, at: usize) -> Result<Element, Box<dyn std::error::Error>> {
    let mut element = Element { tag: tag.name().as_ref().into(), at, ..Element::default() };
    for attribute in tag.attributes() {
        if element.attributes.len() == MOST_ATTRIBUTES {
            return Err(
                format!("this element has more than the limit of {MOST_ATTRIBUTES} attributes").into()
            );
        }
        let attribute = attribute?;
        element.attributes.push((
            attribute.key.as_ref().into(),
            attribute.normalized_value(XmlVersion::Implicit1_0)?.into(),
        ));
    }
    Ok(element)
}
