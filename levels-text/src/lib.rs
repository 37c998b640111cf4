//! Level text to an owned [`Level`] and back, with the place of every mistake.
//!
//! There are three forms: the [`native`] notation, [`sokoban`] collections and the [`editor`]'s files.
//! This crate does no file I/O and knows no game's rules.
//!
//! ```
//! use levels_text::{Dialect, native};
//!
//! let parsed = native::parse("@ = floor + player\n..@\n", "intro", &Dialect::new("none"));
//! assert!(parsed.diagnostics.is_empty());
//! let level = &parsed.levels[0].level;
//! assert_eq!(level.grid.tile(2, 0), Some("floor"));
//! assert_eq!(level.entities[0].kind, "player");
//! ```

mod allowance;
mod choice;
mod collision;
mod cursor;
mod diagnostic;
mod dialect;
pub mod editor;
mod field;
mod level;
pub mod limits;
pub mod native;
mod notation;
mod parsed;
mod properties;
pub mod sokoban;
mod symbol;
mod text;
mod vocabulary;

pub use choice::{Reference, Target};
pub use diagnostic::{Diagnostic, Label, Severity, Span};
pub use dialect::Dialect;
pub use field::{FieldType, Scalar, Value};
pub use level::{Cell, Collection, Entity, Grid, Layer, Level, NO_RULES, Property, uid_of_id};
pub use notation::Notation;
pub use parsed::{Parsed, ParsedLevel, Places};
pub use vocabulary::Enum;
