//! The packer and the runtime, from sources to what a game reads.

mod aseprite;
mod atlas;
mod build;
mod cache;
mod compress;
#[cfg(unix)]
mod converters;
mod damage;
mod diff;
#[cfg(unix)]
mod disk;
mod everything;
mod extract;
mod folders;
mod formats;
mod generated;
mod golden;
mod incremental;
mod inspect;
mod jpeg;
mod keys;
mod layout;
mod limits;
mod modding;
mod ogg;
mod outputs;
mod overlays;
mod paths;
mod platform;
mod refusals;
mod report;
mod round_trip;
mod rules;
mod runtime;
mod sheets;
mod sprites;
mod stacks;
mod stream;
mod textures;
mod watch;
mod wav;
mod wild;
