//! Stands in for `compress.rs`. The survey has refused any source that would reach it.

use std::io::Write;

use crate::config::Effort;
use crate::diagnostic::{Failure, needs_feature};

#[derive(Default)]
pub struct Compressor(());

impl Compressor {
    pub fn compress(
        &mut self,
        _: Effort,
        _: super::contents::Contents,
        _: u64,
        _: &mut dyn Write,
        _: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        Err(needs_feature("`compress`", "compress").into())
    }
}

pub fn version() -> String {
    "no zstd".to_owned()
}
