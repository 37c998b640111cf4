//! Saves whose types are known only at run time, for other languages.
//!
//! A [`Layout`] stands for a type and a [`Tree`] for a value. They go through the same table of types and the same
//! matching as Rust's own types, so the files and the errors are the same.

mod layout;
mod tree;
mod world;

use std::fmt::Display;
use std::path::Path;

pub use layout::{FieldLayout, Layout, Names, Native, Number};
pub use tree::Tree;
pub use world::{EntityType, Resident, capture, restore};

use crate::container::{self, Header};
use crate::schema::{Purpose, Schema, Strictness, bind};
use crate::wire::Input;
use crate::{Error, ErrorKind, Game, Result};

/// As [`Game::to_bytes`], with a summary if there is one.
pub fn to_bytes(game: Game, value: (Layout, Tree), summary: Option<(Layout, Tree)>) -> Result<Vec<u8>> {
    let write = |(layout, mut tree): (Layout, Tree), out: &mut Vec<u8>| {
        let schema = layout.schema(game.data_version(), Purpose::Writing)?;
        schema.write(out);
        let plan = bind(&schema, &schema, game.data_version(), Strictness::Loadable)?;
        tree.write(&layout, out, plan.root())
    };
    let mut head = Vec::new();
    let has_summary = summary.map(|summary| write(summary, &mut head)).transpose()?.is_some();
    let header = Header::new(game.id(), game.data_version());
    container::write(&header, has_summary.then_some(&head[..]), |out| write(value, out))
}

/// Checks a whole save, and gives its body and data version for [`read`].
pub fn body(game: Game, bytes: &[u8]) -> Result<(&[u8], u32)> {
    let head = game.read_head(bytes)?;
    Ok((head.body()?, head.header.data_version))
}

/// As [`check_history`](crate::check_history).
pub fn check_history(game: Game, folder: &Path, layout: impl Fn(u32) -> Result<Layout>) -> Result<()> {
    let today = layout(game.data_version())?;
    let blank = Tree::blank(&today, game.data_version());
    let present = to_bytes(game, (today, blank), None)?;
    let code = |version| layout(version)?.schema(version, Purpose::Reading);
    crate::history::check_folder(game, folder, &present, code, |_| Ok(()))
}

/// Reads a body or a summary, and tells which of its fields were skipped.
pub fn read(layout: &Layout, bytes: &[u8], version: u32) -> Result<(Tree, Vec<String>)> {
    let mut input = Input::new(bytes);
    let saved = Schema::read(&mut input)?;
    let plan = bind(&layout.schema(version, Purpose::Reading)?, &saved, version, Strictness::Loadable)?;
    let tree = Tree::read(layout, &mut input, plan.root())?;
    input.finish().map(|()| (tree, plan.skipped_fields))
}

/// An error that the other language's side has found.
pub fn error(kind: ErrorKind, message: impl Display) -> Error {
    Error::new(kind, message)
}

/// Names the field that `error` arose in.
pub fn blame(error: Error, owner: &str, field: &str) -> Error {
    error.in_field(owner, field)
}

/// For a function that named other fields than when it was described.
pub fn inconstant() -> Error {
    let message = "the function names its fields only under a condition, or in a loop; \
                   name every field once and always, and use an option or a list for what varies";
    Error::new(ErrorKind::Misuse, message)
}
