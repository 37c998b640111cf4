//! The C API. `include/mton.h` is written from these files, so their doc comments are for C programmers.
//!
//! Pointers from C arrive as types that Rust code cannot make: see [`boundary`]. The header's rules for them are
//! what each `unsafe` block relies on.

#![expect(unsafe_code, reason = "this crate is the boundary with C; every exported name starts with `mton_`")]
#![expect(non_camel_case_types, reason = "the names are C's")]
#![allow(clippy::too_many_arguments, reason = "C has no slices")]
#![deny(clippy::undocumented_unsafe_blocks)]

mod asset;
mod boundary;
mod level;
mod live;
mod map;
mod pack;
mod property;
mod reference;
mod rules;
mod save;
mod sheet;
mod sound;
mod status;
mod text;
mod texture;
