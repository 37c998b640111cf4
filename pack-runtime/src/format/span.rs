//! How a parsed payload points at its own parts.

use zerocopy::{FromBytes, Immutable};

use super::U32;

on_disk! {
    /// `count` items, starting `offset` bytes into the payload.
    pub struct Span {
        pub offset: U32,
        pub count: U32,
    }
}

impl Span {
    /// The items, if they lie within the payload.
    pub fn items<T: FromBytes + Immutable>(self, payload: &[u8]) -> Option<&[T]> {
        let rest = payload.get(self.offset.get() as usize..)?;
        Some(<[T]>::ref_from_prefix_with_elems(rest, self.count.get() as usize).ok()?.0)
    }

    /// The string, if it lies within the payload and is UTF-8.
    pub fn text(self, payload: &[u8]) -> Option<&str> {
        str::from_utf8(self.items(payload)?).ok()
    }
}

/// A payload's bytes, in which whatever is out of bounds reads as empty.
#[derive(Clone, Copy)]
pub(crate) struct Payload<'a>(pub &'a [u8]);

impl<'a> Payload<'a> {
    pub fn items<T: FromBytes + Immutable>(self, span: Span) -> &'a [T] {
        span.items(self.0).unwrap_or_default()
    }

    pub fn text(self, span: Span) -> &'a str {
        span.text(self.0).unwrap_or_default()
    }

    pub fn optional_text(self, span: Span) -> Option<&'a str> {
        Some(self.text(span)).filter(|text| !text.is_empty())
    }

    pub fn texts(self, list: Span) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.items(list).iter().map(move |&span| self.text(span))
    }
}
