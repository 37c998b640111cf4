//! Draws and plays an mton pack's assets in a macroquad game, however they are stored.
//!
//! ```no_run
//! use macroquad::prelude::*;
//! use macroquad_mton::{Assets, at};
//!
//! fn main() {
//!     macroquad_mton::run("Wall", async {
//!         let mut assets = Assets::open("game.mton")?;
//!         loop {
//!             assets.poll();
//!             assets.draw_sprite("sprites/wall.png", at(40.0, 40.0).scaled(4.0))?;
//!             next_frame().await;
//!         }
//!     });
//! }
//! ```

mod assets;
mod blend;
mod clip;
mod draw;
#[cfg(target_family = "wasm")]
pub mod files;
mod gpu;
mod place;
mod sound;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod system;

use std::error::Error;

pub use assets::Assets;
use macroquad::window::Conf;
pub use place::{Place, at};
pub use system::fail;
pub use {pack_runtime, rodio};

/// Opens a window, or starts on a web page, and runs the game in it. An error that ends the game is [shown](fail).
pub fn run(title: &str, game: impl Future<Output = Result<(), Box<dyn Error>>> + 'static) {
    let conf = Conf { window_title: title.to_owned(), high_dpi: true, ..Conf::default() };
    macroquad::Window::from_config(conf, async { game.await.unwrap_or_else(fail) });
}
