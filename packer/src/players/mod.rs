//! What a change from one pack to another does to players' saves.

mod levels;
mod maps;
mod outdated;

use pack_runtime::Pack;
use serde::Serialize;

#[derive(Serialize)]
pub struct Effects<'a> {
    #[serde(flatten)]
    levels: levels::Effects<'a>,
    #[serde(flatten)]
    maps: maps::Effects<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_pack: Option<[String; 2]>,
    #[serde(skip)]
    old: &'a Pack,
}

impl<'a> Effects<'a> {
    pub fn between(old: &'a Pack, new: &'a Pack) -> Self {
        let is_renamed = old.stored_name() != new.stored_name() && old.name() != new.name();
        let renamed_pack = is_renamed.then(|| [old, new].map(|pack| pack.name().into_owned()));
        Self { levels: levels::effects(old, new), maps: maps::effects(old, new), renamed_pack, old }
    }

    /// What players would lose.
    pub fn losses(&self) -> impl Iterator<Item = String> {
        let renamed = |[from, to]: &[String; 2]| {
            format!(
                "the pack's name changes from `{from}` to `{to}`; if it is a mod or a DLC, its records are no longer \
                 found unless it has `name = {}`",
                toml::Value::from(&**from)
            )
        };
        self.renamed_pack.iter().map(renamed).chain(self.levels.losses(self.old)).chain(self.maps.losses())
    }

    pub fn renames(&self) -> impl Iterator<Item = String> {
        self.levels.renames().chain(self.maps.renames())
    }

    /// The lines for `pack.toml` that keep the outdated records, if there are any.
    pub fn same_play(&self) -> Option<String> {
        let line = |(old, (new, id)): (&u64, &(u64, &str))| {
            format!("\"{old:016x}\" = \"{new:016x}\" # {}\n", crate::diagnostic::printable(id))
        };
        let lines: String = self.levels.outdated.0.iter().chain(&self.maps.outdated.0).map(line).collect();
        (!lines.is_empty()).then(|| format!("[same_play]\n{lines}"))
    }
}
