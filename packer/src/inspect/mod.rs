//! Looking into a pack: lists, pictures, differences, the report, and files for other programs.

pub mod cat;
pub mod diff;
mod drawing;
pub mod export;
mod json;
mod kinds;
pub mod list;
pub mod lookup;
mod loose;
mod map_json;
mod pixels;
pub mod render;
pub mod report;
pub mod said;
mod subject;
pub mod verify;
mod wav;
