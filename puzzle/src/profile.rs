//! What a slot holds.

use pack_runtime::save::{Game, LevelMap, Progress, Save, SavedWorld};

pub const GAME: Game = Game::new("mton-puzzle", 1);

#[derive(Save, Default)]
#[save(tagged, all)]
pub struct Profile {
    pub progress: Progress,
    pub runs: LevelMap<SavedRun>,
    /// A level's id.
    pub last_played: Option<String>,
}

impl Profile {
    /// Adds what another tab or device has saved. Where both have a run in one level, this one's stays.
    pub fn merge(&mut self, other: Self) {
        self.progress.merge(other.progress);
        self.runs.merge_with(other.runs, |_, _| {});
    }
}

/// A level as it was left.
#[derive(Save, Default)]
#[save(tagged, all)]
pub struct SavedRun {
    pub world: SavedWorld,
    /// The moves that led to `world`, as `udlr`. Replaying them gives undo back.
    pub moves: String,
    /// Set if the run was carried over an edit of the level. Such a run sets no record.
    pub carried: Option<Carried>,
    pub finished: bool,
}

/// How things stood just after the edit, which is as far back as undo goes.
#[derive(Save, Default, Clone)]
#[save(tagged, all)]
pub struct Carried {
    pub world: SavedWorld,
    pub earlier_moves: u32,
}

/// What the slot menu shows, without loading the profile.
#[derive(Save, Default)]
#[save(tagged, all)]
pub struct Summary {
    pub completed: u32,
    pub levels: u32,
    /// A level's title.
    pub last_played: String,
}

#[cfg(test)]
mod tests {
    use pack_runtime::save::{Result, check_history};

    use super::*;
    use crate::pieces::Piece;

    #[test]
    fn released_saves_still_match_the_code() -> Result<()> {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("save-history");
        check_history::<Profile>(GAME, folder.join("profile"))?;
        check_history::<Summary>(GAME, folder.join("summary"))?;
        check_history::<Piece>(GAME, folder.join("piece"))
    }
}
