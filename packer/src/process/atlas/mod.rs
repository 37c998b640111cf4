//! Sprites onto pages.

mod bin;
mod cells;
mod compose;
mod layout;
mod page;
mod pages;
mod pool;

pub use compose::compose;
pub use page::{Page, Sprite, arrange, fits};
