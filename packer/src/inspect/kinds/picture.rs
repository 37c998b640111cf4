//! Textures and atlas pages.

use std::io::Write;
use std::path::Path;

use pack_runtime::{Kind, Pack, Page, PixelFormat, Texture};
use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::inspect::drawing::{Drawing, pictures};
use crate::inspect::json::float_json;
use crate::inspect::lookup::mounted_index;
use crate::inspect::pixels::{PageCache, write_png};
use crate::inspect::subject::Inspect;

impl Inspect for Texture<'_> {
    fn summary(&self, pack: &Pack) -> String {
        let place = match self.region() {
            Some(region) => format!(", page {}", mounted_index(pack, Kind::Page, region.page.get())),
            None => storage(self.format(), self.mip_count()),
        };
        format!("{}×{}{place}", self.width(), self.height())
    }

    fn listing(&self, pack: &Pack) -> Value {
        let region = self.region().map(|at| {
            let page = mounted_index(pack, Kind::Page, at.page.get());
            let mut region = json!({"page": page, "x": at.x, "y": at.y, "uv": at.uv});
            if self.is_trimmed() {
                (region["width"], region["height"]) = (at.width.into(), at.height.into());
                (region["offset_x"], region["offset_y"]) = (at.offset_x.into(), at.offset_y.into());
            }
            region
        });
        json!({
            "width": self.width(), "height": self.height(),
            "premultiplied": self.is_premultiplied(), "bled": self.is_bled(), "region": region,
            "pivot": self.pivot().map(|pivot| pivot.map(float_json)), "nine_slice": self.nine_slice(),
            "format": format_name(self.format()), "mips": self.mip_count(), "pixel_art": self.is_pixel_art(),
        })
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(&self.unpack()?)?)
    }

    fn write_stored(&self, pack: &Pack, out: &mut dyn Write) -> Result<(), Failure> {
        let Some(page) = self.page() else { return Ok(out.write_all(&self.unpack_mips()?)?) };
        if (page.format()?, page.mip_count()) == (PixelFormat::Rgba8, 1) {
            return self.write(out);
        }
        let earlier = pack.pages().take_while(|other| other.index() != page.index());
        let number = earlier.filter(|other| other.name() == page.name()).count();
        let message =
            format!("`{}` is on an atlas page, and has no levels or blocks of its own", self.name());
        let help = format!("name its page, `{}#{number}`, or leave out `--stored`", page.name());
        Err(Diagnostic::error(message)
            .with_help(help)
            .in_file(self.asset().pack_path().unwrap_or(Path::new("")))
            .into())
    }

    fn draw(&self, _: &Pack, scale: f32) -> Option<Result<Drawing>> {
        Some(pictures::texture(*self, scale))
    }

    fn extension(&self) -> Option<&'static str> {
        Some("png")
    }

    fn export(&self, pages: &mut PageCache, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(write_png(&pages.pixels(*self)?, [self.width(), self.height()], None, out)?)
    }
}

impl Inspect for Page<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!("{}×{}{}", self.width(), self.height(), storage(self.format(), self.mip_count()))
    }

    fn listing(&self, _: &Pack) -> Value {
        json!({
            "width": self.width(), "height": self.height(),
            "format": format_name(self.format()), "mips": self.mip_count(), "last_clean_mip": self.last_clean_mip(),
        })
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(&self.unpack()?)?)
    }

    fn write_stored(&self, _: &Pack, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(&self.unpack_mips()?)?)
    }

    fn draw(&self, _: &Pack, scale: f32) -> Option<Result<Drawing>> {
        Some(pictures::page(*self, scale))
    }
}

fn format_name(format: pack_runtime::Result<PixelFormat>) -> &'static str {
    format.map_or("unknown", PixelFormat::as_str)
}

/// Nothing for one level of RGBA8.
fn storage(format: pack_runtime::Result<PixelFormat>, mips: u32) -> String {
    let format = match format {
        Ok(PixelFormat::Rgba8) => String::new(),
        other => format!(", {}", format_name(other)),
    };
    if mips > 1 { format!("{format}, {mips} mips") } else { format }
}
