//! The screens. Each obeys commands and draws itself.

mod bars;
mod hints;
mod level_menu;
mod playing;
mod slot_menu;
mod win;

use pack_runtime::save::Slot;

pub use self::level_menu::LevelMenu;
pub use self::playing::Playing;
pub use self::slot_menu::SlotMenu;

/// Just below the header.
pub const CONTENT_TOP: f32 = bars::HEIGHT + 4.0;

/// Where a screen sends the player.
pub enum Go {
    SlotMenu,
    Slot(Slot),
    LevelMenu,
    /// The level with this id.
    Level(String),
    Quit,
}
