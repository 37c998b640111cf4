//! Assets drawn as pictures, for `render` and `report`.

mod canvas;
pub mod contact_sheet;
pub mod diagram;
mod letters;
pub mod level;
pub mod map;
pub mod pictures;
pub mod text;

pub use canvas::Drawing;
