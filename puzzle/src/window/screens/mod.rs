//! The screens. Each obeys commands and draws itself.

mod bars;
mod lessons;
mod level_menu;
mod pages;
mod playing;
mod replay;
mod slot_menu;
mod win;

use macroquad::prelude::{Rect, Vec2, vec2};
use pack_runtime::save::Slot;

pub use self::level_menu::LevelMenu;
pub use self::playing::Playing;
pub use self::slot_menu::SlotMenu;
use super::canvas::{Canvas, LEAST_SIZE};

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

/// What a menu has between the header and the footer.
const MENU_SIZE: Vec2 = vec2(LEAST_SIZE.x, LEAST_SIZE.y - CONTENT_TOP - bars::HEIGHT);

/// A canvas for a menu, which shrinks if notices have taken the room above `top`.
fn menu_page<'a>(canvas: &Canvas<'a>, top: f32) -> Canvas<'a> {
    let area = Rect::new(0.0, top, canvas.size.x, bars::footer_top(canvas) - top);
    canvas.view(MENU_SIZE, area, (area.size() / MENU_SIZE).min_element().min(1.0), Vec2::ZERO)
}
