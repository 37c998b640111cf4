//! What `scale` and `max_size` make of a picture's size, and of places in it.

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Sizing {
    pub scale: Option<f64>,
    /// Of the longer side, after `scale`.
    pub max_size: Option<u32>,
}

/// A width and a height, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resize {
    pub from: [u32; 2],
    pub to: [u32; 2],
}

impl Sizing {
    pub fn of(self, from: [u32; 2]) -> Resize {
        let fitting =
            self.max_size.map_or(f64::INFINITY, |most| f64::from(most) / f64::from(from[0].max(from[1])));
        let factor = self.scale.unwrap_or(1.0).min(fitting);
        Resize { from, to: from.map(|side| ((f64::from(side) * factor).round() as u32).max(1)) }
    }
}

impl Resize {
    pub fn changes_size(self) -> bool {
        self.from != self.to
    }

    pub fn point(self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.along(axis, point[axis].into()) as f32)
    }

    /// The nearest line between pixels. Rectangles go by their edges, so that those which met still do.
    pub fn edge(self, axis: usize, at: i64) -> i64 {
        (self.along(axis, at as f64) + 0.5).floor() as i64
    }

    /// The thickness of the left, top, right and bottom borders.
    pub fn borders(self, [left, top, right, bottom]: [u32; 4]) -> [u32; 4] {
        let near = |axis, border: u32| self.edge(axis, border.into()) as u32;
        // Equal borders stay equal, unless they would then overlap.
        let far =
            |axis, border, other| near(axis, border).min(self.to[axis].saturating_sub(near(axis, other)));
        [near(0, left), near(1, top), far(0, right, left), far(1, bottom, top)]
    }

    fn along(self, axis: usize, at: f64) -> f64 {
        if self.changes_size() { at * f64::from(self.to[axis]) / f64::from(self.from[axis]) } else { at }
    }
}
