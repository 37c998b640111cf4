//! A slot as a file that the player keeps, since a browser may forget its storage.

use anyhow::{Result, anyhow};
use macroquad_mton::files;
use pack_runtime::save::{ErrorKind, Slot, Slots};

use crate::profile::{GAME, Profile};
use crate::session::Session;

pub fn export(session: &mut Session) -> Result<()> {
    files::offer(&format!("cold-rolls-{}.sav", session.slot_number()), &GAME.to_bytes(&mut session.profile)?);
    Ok(())
}

/// Puts it in a new slot, so that nothing is lost.
pub fn import(bytes: &[u8], slots: &Slots) -> Result<Slot> {
    let mut profile: Profile = GAME.from_bytes(bytes).map_err(|error| match error.kind() {
        ErrorKind::TooNew => anyhow!("Saved by a newer version of the game."),
        _ => anyhow!("That file is no save of this game, or is damaged."),
    })?;
    let mut slot = slots.create()?;
    slot.save(&mut profile)?;
    Ok(slot)
}
