//! Sprites onto pages.

mod compose;
mod layout;
mod page;

pub use compose::compose;
pub use page::{Page, Sprite, arrange, check_fits, places};
