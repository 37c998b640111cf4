//! Serves a Bevy game's assets from an mton pack.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_mton::MtonPlugins;
//!
//! fn main() -> Result {
//!     App::new()
//!         .add_plugins(MtonPlugins::new(DefaultPlugins, bevy_mton::open("game.mton")?))
//!         .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!             commands.spawn(Camera2d);
//!             commands.spawn(Sprite::from_image(assets.load("sprites/wall.png")));
//!         })
//!         .run();
//!     Ok(())
//! }
//! ```
//!
//! | in the pack | load it as |
//! |---|---|
//! | a texture | `Image`, or [`Picture`] to draw it from its atlas page with its pivot |
//! | a sheet | [`Sheet`], and play it with [`Animated`] |
//! | a sound | `AudioSource`, or `LoopingSound` to repeat at its loop points in constant memory |
//! | a blob | whatever Bevy's loaders, or yours, make of such a file |
//! | a font | [`BakedFont`], whose `sprites` draw a text |
//! | a file of translations | [`Strings`] |
//! | a level or a map | [`Level`] or [`Map`]; a file of several is [`Parts`] |
//!
//! | cargo feature | default | gives |
//! |---|---|---|
//! | `audio` | yes | sounds |
//! | `blocks` | yes | decoding of BC1, BC7 and ASTC where the GPU can't take them |
//! | `compress` | yes | unpacking of assets built with `compress = true` |

mod drawing;
mod files;
mod image;
mod level;
mod map;
mod meta;
mod packs;
mod parts;
mod picture;
mod plugins;
mod reader;
mod sheet;
#[cfg(feature = "audio")]
mod sound;
mod text;

pub use drawing::{Animated, DrawSystems, Drawn};
pub use level::Level;
pub use map::Map;
pub use pack_runtime;
pub use packs::Packs;
pub use parts::Parts;
pub use picture::Picture;
pub use plugins::MtonPlugins;
pub use sheet::Sheet;
#[cfg(feature = "audio")]
pub use sound::LoopingSound;
pub use text::{BakedFont, Strings};

/// Maps a pack that lies where Bevy looks for `assets`: in the crate's folder under Cargo, and else beside the program.
#[cfg(not(target_family = "wasm"))]
pub fn open(path: impl AsRef<std::path::Path>) -> pack_runtime::Result<pack_runtime::Pack> {
    pack_runtime::Pack::open(bevy::asset::io::file::FileAssetReader::get_base_path().join(path))
}

/// Compiles the manual's code.
#[cfg(all(doctest, feature = "audio"))]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
