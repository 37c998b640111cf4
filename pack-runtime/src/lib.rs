//! Reads the packs that `packer build` writes.
//!
//! ```no_run
//! let pack = pack_runtime::Pack::open("game.mton")?;
//! let wall = pack.texture("sprites/wall.png")?;
//! let (width, height, rgba) = (wall.width(), wall.height(), wall.pixels()?);
//! let pcm: &[i16] = pack.sound("sounds/win.ogg")?.samples()?;
//! for level in pack.levels() {
//!     println!("{}: {:?} at the top left", level.title(), level.tile(0, 0));
//! }
//! # Ok::<(), pack_runtime::Error>(())
//! ```
//!
//! # Guarantees
//!
//! - Opening checks the header and the table, and touches no payload.
//! - Fetching an asset, by key, by name or by index, copies nothing, parses nothing and allocates nothing.
//! - `pixels`, `samples` and `bytes` work however an asset is stored. A raw one is borrowed from the map, and any
//!   other is unpacked on first use and kept until the pack is closed.
//! - An asset's CRC is checked the first time that its bytes are used, so damage gives an error.
//!   [`Pack::skip_checks`] turns that off.
//! - No bytes make the reader panic, hang or read out of bounds.
//! - A pack written by one release opens in every later one.
//!
//! # The mapping contract
//!
//! [`Pack::open`] maps the file, so nothing may write to it or shorten it while it is open. `packer`
//! never does: it writes a new file and renames that over the old one. Where you can't promise the same
//! of other programs, use [`Pack::read`], [`Pack::from_bytes`] or [`include_pack!`]. [`Stack::mount`] works on a
//! copy, so a player may replace a mod at any time.
//!
//! # Cargo features
//!
//! | feature | default | gives |
//! |---|---|---|
//! | `save` | yes | the `save` module: versioned saves, worlds, slots and level progress |
//! | `glam`, `mint`, `serde`, `uuid` | no | that crate's types in saves |
//! | `web` | no | saves in a browser's storage |
//! | `compress` | no | unpacking of assets built with `compress = true` (zstd's C code; on the web, ruzstd) |
//! | `stream` | no | decoding of sounds built with `stream = true` (lewton) |
//! | `rodio` | no | `RodioSource`, which plays a sound through rodio 0.22 |
//! | `blocks` | no | decoding of BC1, BC7 and ASTC to RGBA8 (pure Rust); a GPU takes their [`Mips`] without it |

#[cfg(target_endian = "big")]
compile_error!("packs hold little-endian samples that are borrowed as they are");

mod asset;
mod blob;
#[cfg(feature = "blocks")]
mod blocks;
mod bytes;
mod changes;
mod error;
mod features;
mod first_use;
mod folder;
mod id;
mod id_check;
mod identity;
mod inventory;
mod iter;
mod kept;
mod key;
mod kind;
mod layer;
mod level;
mod live;
mod mips;
mod name;
mod overlay;
mod pack;
mod pixel_format;
mod play;
mod quad;
mod read_ahead;
#[cfg(feature = "rodio")]
mod rodio_source;
mod sheet;
mod sound;
mod stack;
mod storage;
mod stream;
mod text;
mod texture;
mod unfilter;
mod unpack;
mod unpacker;
mod verify;
mod zstd;

pub mod map;
#[cfg(feature = "save")]
pub mod save;

pub mod format;
// Shared with the packer, which pins this crate's exact version. No part of the promised API.
#[doc(hidden)]
#[cfg(feature = "stream")]
pub mod vorbis;

pub use asset::{Asset, Encoding};
pub use blob::Blob;
pub use bytes::Bytes;
pub use changes::{AssetChange, Change, Changes};
pub use error::{Error, ErrorKind, Result};
pub use folder::Folder;
#[doc(hidden)]
pub use folder::parts as path_parts;
pub use id::{AnimationId, AssetIndex};
pub use id_check::IdCheck;
pub use iter::Iter;
pub use key::{AnimationKey, AnyKey, HashedName, NamedSlice};
#[doc(hidden)]
pub use kind::View;
pub use kind::{BlobId, FontId, Kind, LevelId, MapId, PageId, SheetId, SoundId, StringsId, TextureId};
pub use kind::{BlobKey, FontKey, LevelKey, MapKey, SheetKey, SoundKey, StringsKey, TextureKey};
pub use level::{Class, Entity, Level, LevelLayer, List, Property, Rope, Value};
pub use live::LivePack;
#[doc(inline)]
pub use map::Map;
pub use mips::{Mip, Mips};
pub use pack::Pack;
pub use pixel_format::PixelFormat;
pub use quad::{Quad, Rect};
pub use read_ahead::ReadAhead;
#[cfg(feature = "rodio")]
pub use rodio_source::RodioSource;
pub use sheet::{Animation, AnimationDirection, Area, Frame, Sheet, Slice, SliceKey};
pub use sound::Sound;
pub use stack::{Conflict, Contested, LiveStack, MountLimits, Stack};
pub use stream::Stream;
pub use text::{Align, Font, Glyph, Language, Line, Strings, Translation};
pub use texture::{Page, Region, Texture};
pub use unpacker::Unpacker;
