//! Stands in for an importer whose cargo feature is off.

use std::io::Write;

use super::importer::Importer;
use super::input::Input;
use super::product::Product;
use crate::diagnostic::{Diagnostic, Failure, needs_feature};

/// Holds the feature's name.
pub struct Absent(pub &'static str);

impl Importer for Absent {
    fn version(&self) -> u32 {
        0
    }

    fn inspect(&self, _: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        Err(needs_feature("this file", self.0))
    }

    fn write(&self, _: &mut Input, _: &Product, _: &mut dyn Write) -> Result<(), Failure> {
        Err(needs_feature("this file", self.0).into())
    }
}
