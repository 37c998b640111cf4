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

pub use self::bars::content_top;
pub use self::level_menu::LevelMenu;
pub use self::playing::Playing;
pub use self::slot_menu::SlotMenu;
use super::canvas::{Canvas, LEAST_SIZE};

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
const MENU_SIZE: Vec2 = vec2(LEAST_SIZE.x, LEAST_SIZE.y - 2.0 * bars::HEIGHT - 4.0);
const UPRIGHT_MENU_SIZE: Vec2 = vec2(176.0, 230.0);
const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// A canvas for a menu, which shrinks if notices have taken the room above `top`.
fn menu_page<'a>(canvas: &Canvas<'a>, top: f32) -> Canvas<'a> {
    let area = Rect::new(0.0, top, canvas.size.x, bars::footer_top(canvas) - top);
    let size = if canvas.is_upright { UPRIGHT_MENU_SIZE } else { MENU_SIZE };
    canvas.view(size, area, (area.size() / size).min_element().min(1.0), Vec2::ZERO)
}
