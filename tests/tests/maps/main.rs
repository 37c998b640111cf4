//! Maps from Tiled and LDtk, from the editors' files to what a game draws and saves.

mod cases;
mod drawing;
mod ldtk;
mod mistakes;
mod projects;
mod render;
mod saves;
mod support;
mod tiled;
mod tools;
