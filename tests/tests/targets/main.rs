//! One source folder to a pack for each target: profiles, sizes, mips, block formats and sounds.

mod blocks;
mod builds;
mod mips;
mod profiles;
mod scaling;
mod sounds;
mod support;
mod tools;
