//! Strings and fonts, from their sources to what a game draws.

mod fonts;
mod strings;
mod support;
mod together;
