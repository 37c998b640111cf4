use macroquad::color::{Color, WHITE};
use macroquad::math::{Affine2, Rect, Vec2, vec2};

/// Where and how something is drawn. Start with [`at`].
///
/// A sprite with a pivot has that at the position, and flips and turns about it. Anything else has its top left corner
/// there, and flips and turns about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Place {
    position: Vec2,
    scale: Vec2,
    mirror: Vec2,
    rotation: f32,
    pub(crate) color: Color,
    pub(crate) clip: Option<Rect>,
}

/// At this position, and otherwise as it was drawn.
pub fn at(x: f32, y: f32) -> Place {
    Place {
        position: vec2(x, y),
        scale: Vec2::ONE,
        mirror: Vec2::ONE,
        rotation: 0.0,
        color: WHITE,
        clip: None,
    }
}

impl Place {
    /// This many times as large.
    pub fn scaled(self, by: f32) -> Self {
        self.scaled_xy(by, by)
    }

    /// This many times as wide, and as high.
    pub fn scaled_xy(self, across: f32, down: f32) -> Self {
        Self { scale: self.scale * vec2(across, down), ..self }
    }

    /// Mirrored from left to right, if this is true.
    pub fn flipped_x(self, is_flipped: bool) -> Self {
        Self { mirror: self.mirror * vec2(if is_flipped { -1.0 } else { 1.0 }, 1.0), ..self }
    }

    /// Mirrored from top to bottom, if this is true.
    pub fn flipped_y(self, is_flipped: bool) -> Self {
        Self { mirror: self.mirror * vec2(1.0, if is_flipped { -1.0 } else { 1.0 }), ..self }
    }

    /// Turned clockwise, after any flip.
    pub fn rotated(self, radians: f32) -> Self {
        Self { rotation: self.rotation + radians, ..self }
    }

    /// With its pixels multiplied by this colour.
    pub fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// With nothing drawn outside this rectangle, which is in the same coordinates as the position.
    pub fn clipped(self, to: Rect) -> Self {
        Self { clip: Some(to), ..self }
    }

    /// From the pixels of something that flips and turns about `middle`.
    pub(crate) fn transform(&self, middle: Vec2) -> Affine2 {
        let (scale, centre) = (self.scale * self.mirror, self.position + middle * self.scale);
        Affine2::from_scale_angle_translation(scale, self.rotation, centre)
            * Affine2::from_translation(-middle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_grows_from_its_corner_and_flips_and_turns_in_its_place() {
        let corner = |place: Place| place.transform(vec2(2.0, 1.0)).transform_point2(Vec2::ZERO).round();
        let place = at(10.0, 20.0).scaled(3.0);
        assert_eq!(corner(place), vec2(10.0, 20.0));
        assert_eq!(corner(place.flipped_x(true)), vec2(22.0, 20.0));
        assert_eq!(corner(place.flipped_y(true)), vec2(10.0, 26.0));
        assert_eq!(corner(place.rotated(90_f32.to_radians())), vec2(19.0, 17.0));
    }
}
