//! Where the pictures of a map are drawn.

use super::blend::Blend;
use super::data::Data;
use crate::format::F32;
use crate::format::map::{PictureRecord, flip};
use crate::{Kind, Quad, Rect, Result, Texture};

/// A tile, an object or a picture, ready to draw, whether its texture is loose, trimmed or on an atlas page.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// Draw from this, unless the quad names a page.
    pub texture: Texture<'a>,
    /// What to draw, and where in the map before it is turned.
    pub quad: Quad,
    /// Degrees clockwise about the centre of the quad's target, after any mirroring.
    pub rotation: f32,
    /// The red, green, blue and alpha to multiply by, each from 0 to 1.
    pub color: [f32; 4],
    /// Its layer's.
    pub blend: Blend,
    /// The red, green and blue that Tiled shows as clear in this picture. The build has cleared them in the texture,
    /// unless that is another pack's.
    pub color_key: Option<[u8; 3]>,
}

/// How a tile is mirrored. The diagonal comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips(pub(super) u8);

/// How a rectangle of a picture is laid in the map.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub source: Rect,
    pub centre: [f32; 2],
    /// Negative to mirror.
    pub scale: [f32; 2],
    pub rotation: f32,
}

impl Flips {
    /// From left to right.
    pub fn horizontal(self) -> bool {
        self.0 & flip::HORIZONTAL != 0
    }

    /// From top to bottom.
    pub fn vertical(self) -> bool {
        self.0 & flip::VERTICAL != 0
    }

    /// With x and y swapped. In a hexagonal map it is a turn of 60° instead.
    pub fn diagonal(self) -> bool {
        self.0 & flip::DIAGONAL != 0
    }

    /// In a hexagonal map, a turn of 120°.
    pub fn turned_120(self) -> bool {
        self.0 & flip::TURN_120 != 0
    }

    /// The sum of 1, 2, 4 and 8 for those four.
    pub fn bits(self) -> u8 {
        self.0
    }
}

impl Sprite<'_> {
    /// The target's top left, top right, bottom right and bottom left corners once it is turned. They go with the
    /// quad's `uv`.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let Rect { x, y, width, height } = self.quad.target;
        let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        corners.map(|corner| turn(corner, [x + width / 2.0, y + height / 2.0], self.rotation))
    }

    /// Moves it, so that what was at 0, 0 is at `x`, `y`.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { quad: self.quad.at(x, y), ..self }
    }

    pub(super) fn touches(&self, view: Rect) -> bool {
        let corners = self.corners();
        [(0, view.x, view.width), (1, view.y, view.height)].into_iter().all(|(axis, start, length)| {
            corners.iter().any(|corner| corner[axis] > start)
                && corners.iter().any(|corner| corner[axis] < start + length)
        })
    }
}

impl Placing {
    pub fn over(source: Rect, target: Rect) -> Self {
        let centre = [target.x + target.width / 2.0, target.y + target.height / 2.0];
        Self {
            source,
            centre,
            scale: [target.width / source.width, target.height / source.height],
            rotation: 0.0,
        }
    }

    pub fn turned(self, about: [f32; 2], degrees: f32) -> Self {
        Self { centre: turn(self.centre, about, degrees), rotation: self.rotation + degrees, ..self }
    }

    /// Takes a point from the source's top left.
    pub fn point(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let away =
            [(x - self.source.width / 2.0) * self.scale[0], (y - self.source.height / 2.0) * self.scale[1]];
        turn([self.centre[0] + away[0], self.centre[1] + away[1]], self.centre, self.rotation)
    }

    pub fn sprite<'a>(&self, data: &Data<'a>, picture: &PictureRecord) -> Result<Option<Sprite<'a>>> {
        let Some(name) = data.payload.optional_text(picture.texture) else { return Ok(None) };
        let texture = Texture::new(data.referent(Kind::Texture, name)?);
        let ([across, down], Rect { x, y, width, height }) = (magnification(texture, picture), self.source);
        let part = Rect { x: x * across, y: y * down, width: width * across, height: height * down };
        let Some(quad) = texture.quad_of(part) else { return Ok(None) };
        let quad = quad
            .at(-part.width / 2.0, -part.height / 2.0)
            .scaled(self.scale[0] / across, self.scale[1] / down);
        // Trimming leaves a part that is off centre, so turning moves it.
        let middle = [quad.target.x + quad.target.width / 2.0, quad.target.y + quad.target.height / 2.0];
        let turned = turn(middle, [0.0; 2], self.rotation);
        let quad =
            quad.at(self.centre[0] + (turned[0] - middle[0]), self.centre[1] + (turned[1] - middle[1]));
        Ok(Some(Sprite {
            texture,
            quad,
            rotation: self.rotation,
            color: [1.0; 4],
            blend: Blend::Normal,
            color_key: picture.color_key(),
        }))
    }
}

/// A texture of the picture's proportions is that picture scaled. Any other has had rows or columns added or cut.
fn magnification(texture: Texture, picture: &PictureRecord) -> [f32; 2] {
    let ([width, height], now) =
        (picture.size.map(|side| side.get() as f32), [texture.width() as f32, texture.height() as f32]);
    let (across, down) = (now[0] / width, now[1] / height);
    // Sides are rounded to the nearest pixel, but never to none. So a very short one may stay as it was.
    let [slack_x, slack_y] = now.map(|side| if side == 1.0 { 1.0 } else { 0.501 });
    let have_both_changed = (across != 1.0 || width <= 4.0) && (down != 1.0 || height <= 4.0);
    let is_scaled = have_both_changed && (across - down).abs() <= slack_x / width + slack_y / height;
    if is_scaled && across.is_normal() && down.is_normal() { [across, down] } else { [1.0; 2] }
}

/// Exact for right angles, so that turned tiles meet.
pub(super) fn turn(point: [f32; 2], about: [f32; 2], degrees: f32) -> [f32; 2] {
    if degrees == 0.0 {
        return point;
    }
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    let (x, y) = (point[0] - about[0], point[1] - about[1]);
    [about[0] + x * cos - y * sin, about[1] + x * sin + y * cos]
}

pub(super) fn rect(numbers: [F32; 4]) -> Rect {
    let [x, y, width, height] = numbers.map(F32::get);
    Rect { x, y, width, height }
}
