//! Cutting a polygon to a rectangle, since macroquad's scissor needs `unsafe` and knows no camera.

use macroquad::math::{Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub at: Vec2,
    pub uv: Vec2,
}

/// Sutherland and Hodgman's way: one edge of the rectangle at a time.
pub fn clip(corners: &mut Vec<Corner>, to: Rect) {
    for (axis, edge, inward) in
        [(0, to.left(), 1.0), (0, to.right(), -1.0), (1, to.top(), 1.0), (1, to.bottom(), -1.0)]
    {
        let depth = |corner: &Corner| (corner.at[axis] - edge) * inward;
        if corners.iter().all(|corner| depth(corner) >= 0.0) {
            continue;
        }
        let count = corners.len();
        for side in 0..count {
            let (from, next) = (corners[side], corners[(side + 1) % count]);
            if depth(&from) >= 0.0 {
                corners.push(from);
            }
            if depth(&from) * depth(&next) < 0.0 {
                let along = depth(&from) / (depth(&from) - depth(&next));
                corners.push(Corner { at: from.at.lerp(next.at, along), uv: from.uv.lerp(next.uv, along) });
            }
        }
        corners.drain(..count);
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn what_is_left_keeps_its_part_of_the_texture() {
        let corner = |(x, y)| Corner { at: vec2(x, y) * 8.0, uv: vec2(x, y) };
        let mut corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner).to_vec();
        clip(&mut corners, Rect::new(2.0, -5.0, 99.0, 9.0));
        assert_eq!(corners, [(0.25, 0.0), (1.0, 0.0), (1.0, 0.5), (0.25, 0.5)].map(corner));
        clip(&mut corners, Rect::new(20.0, 0.0, 1.0, 1.0));
        assert_eq!(corners, []);
    }
}
