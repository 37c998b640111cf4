//! What to draw of a texture and where, whether it is loose, on a page, trimmed or has a pivot.

use crate::{PageId, Texture};

/// One rectangle to draw. The y axis points down.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// // Facing left at twice its size, with its pivot at 100, 80.
/// let quad = pack.texture(0)?.quad().scaled(-2.0, 2.0).at(100.0, 80.0);
/// println!("draw {:?} of page {:?} over {:?}", quad.source, quad.page, quad.target);
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// The page to draw from, or `None` for the texture's own pixels.
    pub page: Option<PageId>,
    /// The pixels to draw.
    pub source: Rect,
    /// Where they go. Its width and height are never negative.
    pub target: Rect,
    /// Whether to mirror `source` from left to right.
    pub flip_x: bool,
    /// Whether to mirror `source` from top to bottom.
    pub flip_y: bool,
    /// The texture coordinates of the target's left, top, right and bottom edges, with any mirroring applied.
    pub uv: [f32; 4],
}

/// A rectangle by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

/// Along one axis: a run of the untrimmed picture's pixels, and where it is drawn.
#[derive(Clone, Copy)]
struct Band {
    from: [f32; 2],
    to: [f32; 2],
}

impl Quad {
    /// Moves the target, so that what was at 0, 0 is at `x`, `y`.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { target: Rect { x: self.target.x + x, y: self.target.y + y, ..self.target }, ..self }
    }

    /// Scales the target about 0, 0. A negative factor mirrors it.
    #[must_use]
    pub fn scaled(mut self, x: f32, y: f32) -> Self {
        let scale =
            |start: f32, length: f32, by: f32| ((start * by).min((start + length) * by), (length * by).abs());
        (self.target.x, self.target.width) = scale(self.target.x, self.target.width, x);
        (self.target.y, self.target.height) = scale(self.target.y, self.target.height, y);
        for (axis, by, is_flipped) in [(0, x, &mut self.flip_x), (1, y, &mut self.flip_y)] {
            if by < 0.0 {
                *is_flipped = !*is_flipped;
                self.uv.swap(axis, axis + 2);
            }
        }
        self
    }
}

impl Texture<'_> {
    /// The whole texture at its own size, with its [pivot](Self::pivot), or else its top left corner, at 0, 0.
    pub fn quad(&self) -> Quad {
        let [x, y] = self.pivot().unwrap_or_default();
        let whole = |side: u32| Band { from: [0.0, side as f32], to: [0.0, side as f32] };
        self.draw(whole(self.width()), whole(self.height())).at(-x, -y)
    }

    /// One rectangle of the untrimmed picture at its own size, with that rectangle's top left corner at 0, 0.
    /// `None` if trimming left nothing of it.
    pub fn quad_of(&self, part: Rect) -> Option<Quad> {
        let band = |start: f32, length: f32| Band { from: [start, start + length], to: [0.0, length] };
        Some(self.draw(band(part.x, part.width), band(part.y, part.height))).filter(is_visible)
    }

    /// Up to nine quads that stretch the texture from 0, 0 to this size. Its [borders](Self::nine_slice) keep their
    /// thickness, unless the size is too small for them.
    pub fn stretched(&self, width: f32, height: f32) -> impl Iterator<Item = Quad> + Clone {
        let [left, top, right, bottom] = self.nine_slice().unwrap_or_default().map(|side| side as f32);
        let (columns, rows) = (
            bands(self.width() as f32, [left, right], width),
            bands(self.height() as f32, [top, bottom], height),
        );
        let texture = *self;
        rows.into_iter()
            .flat_map(move |row| columns.map(|column| texture.draw(column, row)))
            .filter(is_visible)
    }

    fn draw(&self, across: Band, down: Band) -> Quad {
        let (region, size) = (self.region(), [self.width(), self.height()]);
        let (kept, corner) = match region {
            Some(it) => ([it.offset_x, it.offset_y, it.width, it.height], [it.x, it.y]),
            None => ([0, 0, size[0], size[1]], [0, 0]),
        };
        let page_size =
            self.page().map_or(size, |page| [page.width(), page.height()]).map(|side| side as f32);
        let [across, down] = [(0, across), (1, down)].map(|(axis, band)| {
            let (start, length) = (kept[axis] as f32, kept[axis + 2] as f32);
            let Band { from, to } = band.clipped(start, start + length);
            Band { from: from.map(|at| at - start + corner[axis] as f32), to }
        });
        let rect = |[left, right]: [f32; 2], [top, bottom]: [f32; 2]| Rect {
            x: left,
            y: top,
            width: right - left,
            height: bottom - top,
        };
        let ([left, right], [top, bottom]) =
            (across.from.map(|x| x / page_size[0]), down.from.map(|y| y / page_size[1]));
        Quad {
            page: region.map(|region| region.page),
            source: rect(across.from, down.from),
            target: rect(across.to, down.to),
            flip_x: false,
            flip_y: false,
            uv: [left, top, right, bottom],
        }
    }
}

impl Band {
    fn clipped(self, start: f32, end: f32) -> Self {
        let from = self.from.map(|at| at.max(start).min(end));
        if from == self.from {
            return self;
        }
        let scale = (self.to[1] - self.to[0]) / (self.from[1] - self.from[0]);
        Self { from, to: from.map(|at| self.to[0] + (at - self.from[0]) * scale) }
    }
}

fn bands(side: f32, [before, after]: [f32; 2], wanted: f32) -> [Band; 3] {
    let shrink = if before + after > wanted { wanted / (before + after) } else { 1.0 };
    let (from, to) =
        ([0.0, before, side - after, side], [0.0, before * shrink, wanted - after * shrink, wanted]);
    [0, 1, 2].map(|at| Band { from: [from[at], from[at + 1]], to: [to[at], to[at + 1]] })
}

fn is_visible(quad: &Quad) -> bool {
    [quad.source, quad.target].iter().all(|rect| rect.width > 0.0 && rect.height > 0.0)
}
