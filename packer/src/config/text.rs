//! What the rules decide for strings and fonts.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use crate::diagnostic::Excerpt;

#[derive(Clone, Debug, Default, Serialize)]
pub struct TextSettings {
    pub sizes: Vec<u32>,
    /// Of a collection.
    pub face: u32,
    pub fallbacks: Vec<String>,
    /// `None` for all.
    pub languages: Option<Vec<String>>,
    pub characters: String,
    /// After each letter of a grid, which is then as wide as its ink.
    pub gap: Option<u32>,
    /// What a font's strings and levels use. The survey fills it in.
    pub letters: Arc<BTreeSet<char>>,
    pub is_source: Option<bool>,
    /// The languages that are sources in the mounted packs, if those have strings. The survey fills it in.
    pub games_sources: Option<Vec<String>>,
    #[serde(skip)]
    pub boxes: Arc<Vec<TextBox>>,
}

/// The room that a string has in the game.
#[derive(Debug, PartialEq)]
pub struct TextBox {
    pub id: String,
    /// `None` for any.
    pub context: Option<String>,
    pub font: String,
    pub width: u32,
    pub lines: u32,
    pub excerpt: Excerpt,
}
