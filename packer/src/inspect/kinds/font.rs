use std::fmt::Write as _;
use std::io::Write;

use pack_runtime::{Font, Glyph, Pack};
use serde_json::{Value, json};

use crate::diagnostic::{Failure, Result, counted};
use crate::inspect::drawing::{Drawing, text};
use crate::inspect::subject::Inspect;

impl Inspect for Font<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!("{} px, {}", self.size(), counted(self.glyphs().len(), "glyph"))
    }

    fn listing(&self, _: &Pack) -> Value {
        json!({"font_size": self.size(), "line_height": self.line_height(), "glyphs": self.glyphs().len()})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let glyph = |Glyph { letter, advance, offset, texture, area, .. }| {
            let kerning =
                Value::from_iter(self.kerning(letter).map(|(next, amount)| (next.to_string(), amount)));
            let area = [area.x, area.y, area.width, area.height].map(|side| side as u32);
            json!({"letter": letter, "advance": advance, "offset": offset, "texture": texture, "area": area, "kerning": kerning})
        };
        let font = json!({
            "size": self.size(), "line_height": self.line_height(), "ascent": self.ascent(),
            "languages": self.languages().collect::<Value>(),
            "textures": self.textures().map(|it| it.ok().map(|it| it.name())).collect::<Value>(),
            "glyphs": self.glyphs().map(glyph).collect::<Value>(),
        });
        Ok(writeln!(out, "{font}")?)
    }

    fn draw(&self, _: &Pack, scale: f32) -> Option<Result<Drawing>> {
        Some(text::specimen(*self, scale))
    }
}

/// As BMFont's text, with these files for its textures.
pub fn bmfont(font: Font, pages: &[String]) -> String {
    let mut text = format!(
        "info size={}\ncommon lineHeight={} base={}\n",
        font.size(),
        font.line_height(),
        font.ascent()
    );
    text.extend(pages.iter().enumerate().map(|(id, file)| format!("page id={id} file=\"{file}\"\n")));
    let glyphs = font.glyphs().map(|glyph| (glyph.letter as i32, glyph)).chain([(-1, font.missing_glyph())]);
    for (id, Glyph { advance, offset: [across, down], texture, area, .. }) in glyphs {
        let place = format!("x={} y={} width={} height={}", area.x, area.y, area.width, area.height);
        let _ = writeln!(
            text,
            "char id={id} {place} xoffset={across} yoffset={down} xadvance={advance} page={texture}"
        );
    }
    for Glyph { letter, .. } in font.glyphs() {
        for (next, amount) in font.kerning(letter) {
            let _ = writeln!(text, "kerning first={} second={} amount={amount}", letter as u32, next as u32);
        }
    }
    text
}
