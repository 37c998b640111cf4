//! Translated strings, and fonts that lay them out.

mod breaks;
mod font;
mod language;
mod layout;
mod strings;

pub use font::{Font, Glyph};
pub use language::Language;
pub use layout::{Align, Line};
pub use strings::{Strings, Translation};
