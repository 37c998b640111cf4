//! Maps from Tiled and LDtk, from the editors' files to what a game draws and saves.

mod drawing;
mod ldtk;
mod mistakes;
mod render;
mod saves;
mod support;
mod tiled;
mod tools;
