//! `layer name:` lines, and the grids under them.

use super::grid::{self, Cells};
use super::section::Legend;
use crate::text::{Piece, composed, is_blank};
use crate::{Diagnostic, Dialect, Parsed};

/// A layer as it is written.
pub(super) struct Rows<'a> {
    pub name: Piece<'a>,
    /// Its place among the declared layers, unless it is none of them.
    pub declared: Option<usize>,
    pub rows: Vec<Piece<'a>>,
}

/// What follows the word `layer` in a key, if it starts with that.
pub(super) fn name_in(key: Piece) -> Option<Piece> {
    let (word, name) = key.split_at(key.text.find(is_blank).unwrap_or(key.text.len()));
    word.text.eq_ignore_ascii_case("layer").then(|| name.trim())
}

pub(super) fn find_declared(name: Piece, dialect: &Dialect) -> Result<usize, Diagnostic> {
    dialect.layers.iter().position(|layer| layer.eq_ignore_ascii_case(&composed(name.text))).ok_or_else(
        || {
            let message = match name.text {
                "" => "a layer's name goes before the colon, as in `layer decor:`".to_owned(),
                name => format!("unknown layer `{name}`"),
            };
            Diagnostic::error(message)
                .at(name.span())
                .help("declare it in pack.toml, under `[levels]`, as in `layers = [\"decor\"]`")
                .suggest(name.text, dialect.layers.iter().map(String::as_str))
        },
    )
}

impl Rows<'_> {
    /// `None` if anything is wrong, in which case it has been reported.
    pub fn read<'a>(
        &'a self,
        main: &Cells,
        legend: &'a Legend,
        dialect: &'a Dialect,
        parsed: &mut Parsed,
    ) -> Option<(&'a str, Cells<'a>)> {
        let name = &dialect.layers[self.declared?];
        let fail = |message: String, help| Diagnostic::error(message).at(self.name.span()).help(help);
        if self.rows.is_empty() {
            parsed.report(fail(
                format!("the layer `{name}` has no rows"),
                "write them under this line, or remove it",
            ));
            return None;
        }
        let cells = grid::read(&self.rows, main.spacing, legend, dialect, parsed)?;
        let [(width, height), wanted] = [cells.size(), main.size()];
        if (width, height) != wanted {
            let message =
                format!("the layer `{name}` is {width}×{height}, but the grid is {}×{}", wanted.0, wanted.1);
            parsed.report(fail(message, "give every layer the size of its level's grid"));
            return None;
        }
        Some((name, cells))
    }
}
