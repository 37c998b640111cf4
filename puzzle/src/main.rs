//! Cold Rolls, a sliding puzzle whose every sprite, sound and level comes from an mton pack.
//!
//! [`session`] is the game without a face; [`window`] and `script` are its two faces. `desktop` starts either, and
//! `browser` starts the window on a web page.

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page has no command line and no files"))]

mod advice;
mod args;
mod catalog;
mod content;
mod groups;
mod loose;
mod mods;
mod pieces;
mod profile;
mod proofs;
mod run;
mod script;
mod session;
mod settings;
mod window;
mod words;

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
fn main() {
    browser::main();
}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    desktop::main()
}
