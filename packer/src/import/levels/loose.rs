use std::path::Path;

use pack_runtime::Level;

use super::encode::encode;
use super::named::NamedFile;
use crate::diagnostic::{Diagnostic, Error, Result};

/// The levels of one file, for a game to play without building a pack.
///
/// ```no_run
/// let pack = pack_runtime::Pack::open("game.mton")?;
/// let friends = mton_packer::LooseLevels::read("friend.lvl", |id| pack.find_level_by_id(id).is_some())?;
/// for (name, level) in friends.levels() {
///     println!("{name}: {}", level.title());
/// }
/// # Ok::<(), mton_packer::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LooseLevels {
    levels: Vec<(String, Vec<u8>)>,
    diagnostics: Vec<Diagnostic>,
}

impl LooseLevels {
    /// Reads a level file of any form, by the nearest `pack.toml` in or above its folder. A level with a
    /// mistake is left out, but an outdated par or solution is only a warning.
    ///
    /// Saves go by id. So a level whose id `is_taken` gets another, with its file's name in front.
    ///
    /// # Errors
    ///
    /// If the file can't be read, or has no level without a mistake.
    pub fn read(path: impl AsRef<Path>, is_taken: impl Fn(&str) -> bool) -> Result<Self> {
        let named = NamedFile::read(path.as_ref())?;
        let (mut file, file_name) = (named.parse()?, &named.source.name);
        let mut levels = Vec::new();
        for (at, (name, encoded)) in file.encode_and_check(file_name).into_iter().enumerate() {
            let (view, parsed) = (encoded.view(), &mut file.levels[at]);
            if parsed.has_errors || view.rules() != "none" && puzzle_rules::Puzzle::new(&view).is_err() {
                continue;
            }
            while is_taken(&parsed.level.id) {
                parsed.level.id = format!("{file_name}#{}", parsed.level.id);
            }
            parsed.level.former_ids.retain(|id| !is_taken(id));
            levels.push((name, encode(&parsed.level)));
        }
        let diagnostics = file.diagnostics.into_iter().map(Diagnostic::for_draft).collect();
        if levels.is_empty() { Err(Error::new(diagnostics)) } else { Ok(Self { levels, diagnostics }) }
    }

    /// Each level with the name that it would have in a pack. Its own [`Level::name`] is empty.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = (&str, Level<'_>)> {
        self.levels.iter().map(|(name, payload)| (name.as_str(), Level::from_payload(payload)))
    }

    /// The warnings, and the errors of the levels that were left out.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}
