//! A level's entities in play, and their state in a save.

mod blocks;
mod codec;
mod kinds;
mod live;
mod restore;
mod saved;
mod uid;

pub(crate) use blocks::Blocks;
#[cfg(feature = "dump")]
pub(crate) use blocks::{ABSENT_MARK, PLAY_MARK};
pub(crate) use codec::Codec;
#[cfg(feature = "dump")]
pub(crate) use kinds::Kinds;
pub use live::World;
pub use restore::{DanglingReference, LoadContext, LoadReport};
pub use saved::SavedWorld;
pub use uid::{Uid, UidCounter, UidRange};

use crate::Save;

/// What a [`World`] holds: usually an enum of the game's kinds, or one struct for them all.
/// See [`SavedWorld`] for an example.
pub trait Entity: Save {
    /// The name by which [`LoadContext::create`] makes another like it. If the author gives a
    /// level's entity another kind, its saved state no longer applies.
    fn kind(&self) -> &str;

    /// Whether older saves call this entity's kind `name`, so that renaming a kind loses nothing.
    fn was_kind(&self, name: &str) -> bool {
        let _ = name;
        false
    }
}
