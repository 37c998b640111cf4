//! Saves: all of [`lbp_save`], and what ties it to a pack's levels and maps.
//!
//! ```no_run
//! use pack_runtime::save::{Game, Progress, Save, Slots};
//!
//! const GAME: Game = Game::new("my-puzzle", 1);
//!
//! #[derive(Save, Default)]
//! struct Profile {
//!     #[save]
//!     progress: Progress,
//! }
//!
//! let pack = pack_runtime::Pack::open("game.mton")?;
//! let mut slot = Slots::in_user_folder(GAME)?.open(1);
//! let mut profile: Profile = slot.load()?.into_value().unwrap_or_default();
//! profile.progress.record_win(&pack.level(0)?, 4, "rdrd");
//! slot.save(&mut profile)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The types here are tagged and name no version, since the data version is the game's.

mod keys;
mod level_map;
mod progress;
mod stage;
mod worlds;

// Takes the place of the glob's derive, whose output needs `lbp-save` as a direct dependency.
#[doc(inline)]
pub use lbp_save::__private::RuntimeSave as Save;
pub use lbp_save::*;
pub use level_map::LevelMap;
pub use progress::{LevelProgress, Progress};
pub use stage::{Populated, Stage};
pub use worlds::{LevelWorlds, build_world, empty_world};
