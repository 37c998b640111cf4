//! Sprites onto pages.

mod bin;
mod compose;
mod layout;
mod page;
mod pool;

pub use compose::compose;
pub use page::{Page, Sprite, arrange, check_fits, places};
