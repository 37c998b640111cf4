//! The `packer` program's commands other than `build`.

mod cat;
mod check;
mod convert;
mod diff;
mod drawing;
mod extract;
mod init;
mod json;
mod list;
mod lookup;
mod map_json;
mod pixels;
mod render;
mod report;
mod said;
mod save;
mod solve;
mod verify;
mod watch;

pub use cat::cat;
pub use check::{check, present_check};
pub use convert::convert;
pub use diff::diff;
pub use extract::{extract, extract_sources};
pub use init::init;
pub use list::list;
pub use lookup::open;
pub use render::render;
pub use report::report;
pub use said::Said;
pub use save::{dump_save, verify_save, write_save};
pub use solve::solve;
pub use verify::verify;
pub use watch::{WatchEvent, watch};
