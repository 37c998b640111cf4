use std::io::Write;

use level_tools::json::level_json;
use pack_runtime::{Level, Pack};
use serde_json::{Value, json};

use crate::diagnostic::{Failure, Result};
use crate::inspect::drawing::{self, Drawing};
use crate::inspect::subject::Inspect;

impl Inspect for Level<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!("{}×{}, {}", self.width(), self.height(), self.title())
    }

    fn listing(&self, _: &Pack) -> Value {
        json!({"id": self.id(), "title": self.title(), "width": self.width(), "height": self.height()})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{}", level_json(self))?)
    }

    fn draw(&self, pack: &Pack, scale: f32) -> Option<Result<Drawing>> {
        Some(drawing::level::Artist::of(pack).draw(*self, scale))
    }
}
