use std::io::Write;

use pack_runtime::{Blob, Pack};
use serde_json::{Value, json};

use crate::diagnostic::Failure;
use crate::inspect::subject::Inspect;

impl Inspect for Blob<'_> {
    fn summary(&self, _: &Pack) -> String {
        String::new()
    }

    fn listing(&self, _: &Pack) -> Value {
        json!({"unpacked_size": self.unpacked_len().ok()})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(self.asset().open()?.as_slice())?)
    }

    fn extension(&self) -> Option<&'static str> {
        None
    }
}
