//! Headless apps on packs that the real `packer` builds: the one that `PACKER` names, or else this checkout's.

mod changes;
mod files;
mod images;
#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/island.rs"]
mod island;
mod playing;
mod sounds;
mod sprites;
mod support;
