//! Assets drawn as pictures, for `render` and `report`.

mod canvas;
pub mod level;
pub mod map;
pub mod pictures;

pub use canvas::Drawing;
