//! The packer and the runtime, from sources to what a game reads.

mod any_form;
mod aseprite;
mod atlas;
mod build;
mod cache;
mod compress;
#[cfg(unix)]
mod converters;
mod damage;
mod defaults;
mod diff;
#[cfg(unix)]
mod disk;
mod everything;
mod exported;
mod extract;
mod first_use;
mod folders;
mod formats;
mod generated;
mod golden;
mod incremental;
mod init;
mod inspect;
mod jpeg;
mod keys;
mod layout;
mod limits;
#[cfg(unix)]
mod links;
mod mod_builds;
mod modding;
mod ogg;
mod outputs;
mod overlays;
mod paths;
mod platform;
mod random_edits;
mod refusals;
mod report;
mod round_trip;
mod rules;
mod runtime;
mod sheets;
mod small;
mod sprites;
mod stacks;
mod stream;
mod textures;
mod watch;
mod wav;
mod wild;
