use std::io::Write;

use pack_runtime::{Map, Pack};
use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Failure, Result, counted};
use crate::inspect::drawing::{self, Drawing};
use crate::inspect::map_json::write_map;
use crate::inspect::subject::Inspect;

impl Inspect for Map<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!("{}×{}, {}", self.cells().width, self.cells().height, counted(self.layers().len(), "layer"))
    }

    fn listing(&self, _: &Pack) -> Value {
        let layers: Value = self.layers().map(|layer| layer.name()).collect();
        json!({"id": self.id(), "width": self.cells().width, "height": self.cells().height, "layers": layers})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(write_map(*self, out)?)
    }

    fn draw(&self, pack: &Pack, scale: f32) -> Option<Result<Drawing>> {
        let Some(texture) = self.texture_names().find(|name| pack.texture(*name).is_err()) else {
            return Some(drawing::map::draw(*self, scale, &mut Default::default()));
        };
        let message =
            format!("the map `{}` needs the texture `{texture}`, which this pack lacks", self.name());
        let error = Diagnostic::error(message)
            .with_help("name the pack that has it first, and this one with `--mount`");
        Some(Err(error.in_file(self.asset()?.pack_path()?).into()))
    }
}
