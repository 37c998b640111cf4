//! Level files from the command line. A web page has none.

#[cfg_attr(target_family = "wasm", path = "no_file.rs")]
mod file;

pub use file::LooseFile;
