//! Level text to an owned [`Level`] and back, with the place of every mistake.
//!
//! There are three forms: the [`native`] notation, [`sokoban`] collections and the [`editor`]'s files.
//! This crate does no file I/O and knows no game's rules.
//!
//! ```
//! use levels_text::{Dialect, native};
//!
//! let dialect = Dialect::default();
//! let parsed = native::parse("WWWWW\nW1.GW\nWWWWW\n", "intro", &dialect);
//! assert!(parsed.diagnostics.is_empty());
//! let level = &parsed.levels[0].level;
//! assert_eq!(level.grid.tile(3, 1), Some("goal"));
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
mod parsed;
mod properties;
pub mod sokoban;
mod symbol;
mod text;

pub use choice::{Reference, Target};
pub use diagnostic::{Diagnostic, Label, Severity, Span};
pub use dialect::Dialect;
pub use field::{FieldType, Scalar, Value};
pub use level::{Cell, Collection, Entity, Grid, Layer, Level, Property, Rules};
pub use parsed::{Parsed, ParsedLevel, Places};
