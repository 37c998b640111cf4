//! Sokoban collections, as they are found.
//!
//! ```
//! let parsed = levels_text::sokoban::parse("; One\n#####\n#@$.#\n#####\n", "set");
//! assert_eq!(parsed.levels[0].level.title, "One");
//! ```

mod board;
mod collection;
mod gap;
mod layout;
mod line;
mod moves;
mod names;
mod note;
mod preface;
mod rows;
mod run_length;
mod side;
mod write;
mod xml;

use collection::Collection;
pub use write::write;

use crate::text::is_blank;
use crate::{Diagnostic, Parsed};

/// The name of the rules that the levels of these files are played by.
pub const RULES: &str = "sokoban";

/// Reads every level of a collection. Ids are made from `stem`, the file's name without its extension.
///
/// The [module](self) has an example.
pub fn parse(text: &str, stem: &str) -> Parsed {
    read(text, stem).unwrap_or_else(Parsed::failure)
}

/// Reads every level of a collection in the XML form, `.slc`. A grid gives the same level as in [`parse`].
///
/// A level's `Id` is its title, and its `Copyright`, or else its collection's, is its author. The encoding
/// that the XML declaration names is ignored, since `text` is decoded already.
///
/// ```
/// let text = r#"<Level Id="One"><L>#####</L><L>#@$.#</L><L>#####</L></Level>"#;
/// let parsed = levels_text::sokoban::parse_xml(text, "set");
/// assert_eq!(parsed.levels[0].level.title, "One");
/// ```
pub fn parse_xml(text: &str, stem: &str) -> Parsed {
    xml::read(text, stem).unwrap_or_else(Parsed::failure)
}

fn read(text: &str, stem: &str) -> Result<Parsed, Diagnostic> {
    let layout = layout::read(text)?;
    let names = names::read(&layout.gaps);
    let mut collection = Collection::new(stem);
    collection.about = names.collection;
    if let Some(doubt) = names.doubt {
        collection.warn(doubt);
    }
    for (rows, (title, author)) in layout.grids.into_iter().zip(names.titles.iter().zip(names.authors)) {
        collection.add(&rows, title.map(|it| it.text), author.map(|it| it.text))?;
    }
    Ok(collection.finish(if text.trim_start_matches(is_blank).starts_with('<') {
        "a collection in XML goes in a `.slc` file"
    } else {
        "rows are made of `#`, `@`, `$`, `.`, `*`, `+` and spaces; the native notation goes in a `.lvl` file"
    }))
}
