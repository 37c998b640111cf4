//! Builds a payload that is read in place: a header, and then the arrays and texts that it points at.

use std::borrow::Cow;
use std::collections::HashMap;

use pack_runtime::format::Span;
use zerocopy::{Immutable, IntoBytes};

/// Each importer's limits keep a payload far below the 4 GiB that its spans can address.
pub struct Parts<'a> {
    bytes: Vec<u8>,
    strings: HashMap<Cow<'a, str>, Span>,
}

impl<'a> Parts<'a> {
    pub fn after<Header>() -> Self {
        Self::after_bytes(size_of::<Header>())
    }

    pub fn after_bytes(header_size: usize) -> Self {
        Self { bytes: vec![0; header_size], strings: HashMap::new() }
    }

    pub fn items<T: IntoBytes + Immutable>(&mut self, items: &[T]) -> Span {
        if items.is_empty() {
            return Span::default();
        }
        let offset = self.bytes.len() as u32;
        self.bytes.extend_from_slice(items.as_bytes());
        Span { offset: offset.into(), count: (items.len() as u32).into() }
    }

    pub fn text(&mut self, text: &'a str) -> Span {
        self.intern(text, || text.into())
    }

    /// For a text that doesn't last as long as this.
    pub fn copied_text(&mut self, text: &str) -> Span {
        self.intern(text, || text.to_owned().into())
    }

    fn intern(&mut self, text: &str, keep: impl FnOnce() -> Cow<'a, str>) -> Span {
        if let Some(&span) = self.strings.get(text) {
            return span;
        }
        let span = self.items(text.as_bytes());
        self.strings.insert(keep(), span);
        span
    }

    /// All that has been added, in which the spans given so far hold.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn texts(&mut self, texts: &'a [String]) -> Span {
        let spans: Vec<Span> = texts.iter().map(|text| self.text(text)).collect();
        self.items(&spans)
    }

    pub fn finish<Header: IntoBytes + Immutable + ?Sized>(mut self, header: &Header) -> Vec<u8> {
        self.bytes[..size_of_val(header)].copy_from_slice(header.as_bytes());
        self.bytes.shrink_to_fit();
        self.bytes
    }
}
