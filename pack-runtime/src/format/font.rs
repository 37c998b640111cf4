//! The payload of a font at one size. Its pixels are in ordinary textures.

use super::{F32, I16, Span, U16, U32, U128};

/// Starts the part after the `#` in the name of a font's texture.
pub const SHEET_PART: &str = "glyphs";

on_disk! {
    /// The start of the payload. Lengths are in pixels.
    pub struct FontHeader {
        /// Lets later versions append fields.
        pub header_size: U32,
        pub size: U32,
        pub line_height: F32,
        /// From the top of a line to its baseline.
        pub ascent: F32,
        /// The names of its textures.
        pub sheets: Span,
        /// By code, ascending.
        pub glyphs: Span,
        /// What a letter that it lacks is drawn as.
        pub missing: GlyphRecord,
        /// The tags of the languages that it is for, or only `*` for all.
        pub languages: Span,
    }

    /// One letter.
    pub struct GlyphRecord {
        pub code: U32,
        pub advance: F32,
        /// From the pen, at the top of the line, to the picture's top left.
        pub offset: [I16; 2],
        /// The x, y, width and height of its picture in its sheet.
        pub area: [U16; 4],
        pub sheet: U16,
        /// A bit for each ASCII code in `kerning`.
        pub kerned_ascii: U128,
        /// By the code of the letter that follows, ascending.
        pub kerning: Span,
    }

    /// What is added to an advance before one letter.
    pub struct KerningRecord {
        pub code: U32,
        pub amount: F32,
    }
}

/// Whether a letter is drawn as nothing and takes no room, in every font.
pub fn is_invisible(letter: char) -> bool {
    letter.is_control() && letter != '\t'
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
}

/// Whether this is the name of a font's texture, such as `ui.ttf#glyphs-24-0`.
pub fn is_sheet_name(name: &str) -> bool {
    let numbers =
        name.rsplit_once('#').and_then(|(_, part)| part.strip_prefix(SHEET_PART)?.strip_prefix('-'));
    numbers.is_some_and(|numbers| numbers.split('-').all(|number| number.parse::<u32>().is_ok()))
}
