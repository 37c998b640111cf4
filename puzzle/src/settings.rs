//! What the player has chosen for every slot. It is a save of its own, in a folder below theirs.

use pack_runtime::save::{Game, Loaded, Result, Save, Slot, Slots};

use crate::profile::GAME;

#[derive(Save, Default)]
#[save(tagged, all)]
pub struct Settings {
    /// A tag, or `None` for English.
    pub language: Option<String>,
    pub is_muted: bool,
}

fn slot(saves: &Slots) -> Result<Slot> {
    // A browser has no folders.
    if cfg!(target_family = "wasm") {
        return Ok(Slots::in_user_folder(Game::new("mton-puzzle-settings", 1))?.open(1));
    }
    Ok(Slots::new(GAME, saves.folder().join("settings")).open(1))
}

impl Settings {
    /// The defaults, if there are none that can be read.
    pub fn load(saves: &Slots) -> Self {
        slot(saves).and_then(|mut slot| slot.load()).ok().and_then(Loaded::into_value).unwrap_or_default()
    }

    pub fn save(&mut self, saves: &Slots) -> Result<()> {
        let mut slot = slot(saves)?;
        // A slot is written only over what has been read, or set aside.
        slot.load::<Self>().map(drop).or_else(|_| slot.start_over())?;
        slot.save(self)
    }
}
