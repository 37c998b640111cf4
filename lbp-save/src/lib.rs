//! Game saves that survive new versions of the game, edited levels and power cuts.
//!
//! There are three layers, and one file format:
//!
//! 1. **Values.** A type implements [`Save`]: one function, run in both directions, that says
//!    in which version each field came and went. [`Game`] turns values into bytes and back.
//! 2. **Worlds.** A [`World`] holds a level's entities by [`Uid`]. A [`SavedWorld`] is laid over
//!    the level as it is today.
//! 3. **Slots.** [`Slots`] keeps saves on disk or in any [`Storage`], with atomic writes and a
//!    backup. It can write on another thread.
//!
//! ```
//! use lbp_save::{Game, Save, Slots};
//!
//! const GAME: Game = Game::new("cellar-quest", 2);
//!
//! #[derive(Save, Default)]
//! struct Profile {
//!     #[save]
//!     gold: u32,
//!     #[save(since = 2)]
//!     quests: Vec<String>,
//! }
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let mut slot = Slots::new(GAME, &folder).open(1);
//! let mut profile: Profile = slot.load()?.into_value().unwrap_or_default();
//! profile.gold += 10;
//! slot.save(&mut profile)?;
//! # Ok::<(), lbp_save::Error>(())
//! ```
//!
//! # Guarantees
//!
//! - No input makes the library panic. Lengths and depth are checked before anything is allocated.
//! - A save holds the names and types of its fields, so code that has drifted from it gets an
//!   error naming the field, never a wrong value.
//! - After a power cut a slot loads as the old save or the new one, and as the new one if
//!   [`Slot::save`] had returned. A browser writes its storage some seconds later, and may clear it.
//! - A save that is too new, another game's or changed by someone else is never overwritten.
//! - Equal values give equal bytes from [`Game::to_bytes`], on every platform.
//!
//! # Cargo features
//!
//! | feature | gives |
//! |---|---|
//! | `dump` | `dump`, which turns any save into JSON |
//! | `glam` | the vectors, quaternions and matrices of glam 0.32 as fields |
//! | `mint` | mint's types as fields, and `via_mint` for other versions of glam and other maths libraries |
//! | `serde` | `#[save(serde)]` and `Serialized`, for any type that serde handles |
//! | `uuid` | `Uuid` as a field |

// Lets the derive's output compile inside this crate.
extern crate self as lbp_save;

mod archive;
mod container;
mod document;
mod durable;
mod error;
mod game;
mod history;
mod inspect;
mod schema;
#[cfg(feature = "serde")]
mod serialized;
mod slots;
mod storage;
mod value;
mod wire;
mod world;

pub mod dynamic;

pub use archive::Archive;
pub use container::Header;
pub use error::{Error, ErrorKind, Result};
pub use game::Game;
pub use history::check_history;
pub use inspect::verify;
#[cfg(feature = "dump")]
pub use inspect::{dump, undump};
pub use lbp_save_derive::Save;
#[cfg(feature = "serde")]
pub use serialized::Serialized;
pub use slots::{Loaded, SaveStatus, Slot, SlotInfo, Slots};
pub use storage::{MemoryStorage, Storage, StorageLock};
#[cfg(feature = "mint")]
pub use value::via_mint;
pub use value::{Save, Value};
pub use world::{
    DanglingReference, Entity, LoadContext, LoadReport, SavedWorld, Uid, UidCounter, UidRange, World,
};

/// What generated code, `pack-runtime` and the packer need. No part of the promised API.
#[doc(hidden)]
pub mod __private {
    pub use crate::durable::{is_denied, is_unsupported, retry, sync};
    pub use crate::schema::{Describer, Place, Type};
    pub use crate::value::derived::*;
    pub use crate::value::record::{self, Fields, VariantName};
    pub use crate::wire::Input;
    pub use lbp_save_derive::RuntimeSave;
}
