//! A surface that is drawn on in an asset's own coordinates.

use pack_runtime::Rect;
use tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, Pixmap, PixmapPaint, Stroke, Transform,
};

use crate::diagnostic::Diagnostic;
use crate::import::picture::{Picture, with_capacity};
use crate::process::edges;

pub struct Canvas {
    pub pixmap: Pixmap,
    /// From the asset's coordinates to pixels.
    pub view: Transform,
    /// Whether the edges of shapes are blended.
    pub is_smooth: bool,
}

/// RGBA8 with straight alpha.
pub struct Drawing {
    pub pixels: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Canvas {
    pub fn new(area: Rect, scale: f32) -> Result<Self, Diagnostic> {
        let [width, height] = [area.width, area.height].map(|side| ((side * scale).ceil() as u32).max(1));
        let picture = Picture::new(width, height, false)
            .map_err(|error| error.with_help("draw it smaller, with `--scale`"))?;
        let mut pixels = with_capacity(picture.size())?;
        pixels.resize(picture.size() as usize, 0);
        let view = Transform::from_translate(-area.x, -area.y).post_scale(scale, scale);
        Ok(Self {
            pixmap: pixmap(pixels, width, height).expect("the limits keep a picture's size valid"),
            view,
            is_smooth: true,
        })
    }

    pub fn fill_rect(&mut self, Rect { x, y, width, height }: Rect, color: [u8; 4]) {
        if let Some(rect) = tiny_skia::Rect::from_xywh(x, y, width, height) {
            self.pixmap.fill_rect(rect, &paint(color, false), self.view, None);
        }
    }

    pub fn fill(&mut self, path: &Path, color: [u8; 4]) {
        self.pixmap.fill_path(path, &paint(color, self.is_smooth), FillRule::EvenOdd, self.view, None);
    }

    pub fn stroke(&mut self, path: &Path, color: [u8; 4], width: f32) {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(color, self.is_smooth), &stroke, self.view, None);
    }

    /// It is smoothed only where it shrinks.
    pub fn paste(&mut self, picture: &Pixmap, target: Rect) {
        let (across, down) = (target.width / picture.width() as f32, target.height / picture.height() as f32);
        let place = self.view.pre_translate(target.x, target.y).pre_scale(across, down);
        let quality = if place.sx < 0.999 { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        self.pixmap.draw_pixmap(
            0,
            0,
            picture.as_ref(),
            &PixmapPaint { quality, ..PixmapPaint::default() },
            place,
            None,
        );
    }

    pub fn finish(self) -> Drawing {
        let (width, height, mut pixels) = (self.pixmap.width(), self.pixmap.height(), self.pixmap.take());
        edges::unpremultiply(&mut pixels);
        Drawing { pixels, width, height }
    }
}

/// Takes premultiplied pixels.
pub fn pixmap(pixels: Vec<u8>, width: u32, height: u32) -> Option<Pixmap> {
    Pixmap::from_vec(pixels, tiny_skia::IntSize::from_wh(width, height)?)
}

pub fn polyline(points: impl IntoIterator<Item = [f32; 2]>, is_closed: bool) -> Option<Path> {
    let mut path = tiny_skia::PathBuilder::new();
    for [x, y] in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    if is_closed {
        path.close();
    }
    path.finish()
}

fn paint([red, green, blue, alpha]: [u8; 4], anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color(Color::from_rgba8(red, green, blue, alpha));
    paint
}
