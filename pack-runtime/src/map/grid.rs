//! From cells to pixels and back, in each orientation.

use crate::format::U16;
use crate::format::map::{MapHeader, map_flag};
use crate::{Area, Rect};

/// The shape of a map's cells, and how they are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows.
    Orthogonal,
    /// Diamonds, which together make a diamond.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons, with every other row or column shifted.
    Hexagonal,
    /// Parallelograms, with each row or column [shifted](Grid::skew) from the one before.
    Oblique,
}

/// Where cells lie, without any layer's offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    orientation: Orientation,
    cell: [u32; 2],
    hex_side: u32,
    flags: u8,
    /// An isometric map's first cell is as far from the left as its last row is long.
    rows: u32,
    skew: [i32; 2],
}

impl Grid {
    /// That of a layer with cells of this size, in the map that has this header.
    #[inline]
    pub fn new(header: &MapHeader, cell: [U16; 2], skew: [i32; 2]) -> Self {
        use Orientation::*;
        let orientation = [Orthogonal, Isometric, Staggered, Hexagonal, Oblique]
            .get(usize::from(header.orientation))
            .copied()
            .unwrap_or(Orthogonal);
        Self {
            orientation,
            cell: cell.map(|side| side.get().max(1).into()),
            hex_side: if orientation == Hexagonal { header.hex_side.get().into() } else { 0 },
            flags: header.flags,
            rows: header.size[1].get(),
            skew: if orientation == Oblique { skew } else { [0; 2] },
        }
    }

    /// Its orientation.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> [u32; 2] {
        self.cell
    }

    /// The length of a hexagon's two sides that run along an axis, or 0.
    pub fn hex_side(&self) -> u32 {
        self.hex_side
    }

    /// In an oblique map: how far right each row starts of the one before, and how far down each column.
    pub fn skew(&self) -> [i32; 2] {
        self.skew
    }

    /// In a staggered or hexagonal map, whether columns are shifted down. If not, rows are shifted right.
    pub fn staggers_columns(&self) -> bool {
        self.is_staggered() && self.flags & map_flag::STAGGER_X != 0
    }

    /// In a staggered or hexagonal map, whether the even columns or rows are shifted, and not the odd ones.
    pub fn staggers_even(&self) -> bool {
        self.is_staggered() && self.flags & map_flag::STAGGER_EVEN != 0
    }

    /// The least rectangle that holds a cell.
    #[inline]
    pub fn cell_rect(&self, x: i32, y: i32) -> Rect {
        let (rect, [right, down]) = (self.tile_rect(x, y), self.skew.map(|by| by as f32));
        Rect {
            x: rect.x - right.max(0.0),
            y: rect.y + down.min(0.0),
            width: rect.width + right.abs(),
            height: rect.height + down.abs(),
        }
    }

    /// Where a tile of the cell's size is drawn. Only in an oblique map is that not the cell's rectangle.
    #[inline]
    pub(super) fn tile_rect(&self, x: i32, y: i32) -> Rect {
        let ([width, height], cell) = (self.extent(), [x, y].map(f64::from));
        let [x, y] = match self.orientation {
            Orientation::Orthogonal => [cell[0] * width, cell[1] * height],
            Orientation::Oblique => [
                cell[0] * width + (cell[1] + 1.0) * f64::from(self.skew[0]),
                cell[1] * height + cell[0] * f64::from(self.skew[1]),
            ],
            Orientation::Isometric => [
                (cell[0] - cell[1] - 1.0) * width / 2.0 + self.isometric_origin(),
                (cell[0] + cell[1]) * height / 2.0,
            ],
            Orientation::Staggered | Orientation::Hexagonal => {
                let (axis, step) = (self.stagger_axis(), self.step());
                let mut corner = [cell[0] * step[0], cell[1] * step[1]];
                if self.is_shifted([x, y][axis]) {
                    corner[1 - axis] += step[1 - axis] / 2.0;
                }
                corner
            }
        };
        Rect { x: x as f32, y: y as f32, width: width as f32, height: height as f32 }
    }

    /// The column and row of the cell that a point is in.
    pub fn cell_at(&self, x: f32, y: f32) -> [i32; 2] {
        let rough = self.rough_cell_at(x, y);
        if !self.is_staggered() {
            return rough;
        }
        let (axis, side) = (self.stagger_axis(), self.hex_side as f32);
        // How far a cell would have to grow about its centre to take the point in.
        let distance = |&[column, row]: &[i32; 2]| {
            let rect = self.cell_rect(column, row);
            let half = [rect.width / 2.0, rect.height / 2.0];
            let away = [(x - rect.x - half[0]).abs(), (y - rect.y - half[1]).abs()];
            let across = away[1 - axis] / half[1 - axis];
            across.max((away[axis] + across * (half[axis] - side / 2.0)) / half[axis])
        };
        let near = |at: i32| [at.saturating_sub(1), at];
        let candidates =
            near(rough[0]).into_iter().flat_map(|column| near(rough[1]).map(|row| [column, row]));
        candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(rough)
    }

    /// Every cell that a rectangle touches, and in a map that isn't orthogonal some more.
    pub fn cells_under(&self, view: Rect) -> Area {
        let (right, bottom) = (view.x + view.width, view.y + view.height);
        let corners = [(view.x, view.y), (right, view.y), (view.x, bottom), (right, bottom)];
        let cells = corners.map(|(x, y)| self.rough_cell_at(x, y));
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let (least, most) = cells.iter().fold((i32::MAX, i32::MIN), |(least, most), cell| {
                (least.min(cell[axis]), most.max(cell[axis]))
            });
            let least = least.saturating_sub(self.is_staggered().into());
            (least, most.abs_diff(least).saturating_add(1))
        });
        Area { x, y, width, height }
    }

    /// The least rectangle that holds these cells.
    pub fn bounds(&self, cells: Area) -> Rect {
        if cells.width == 0 || cells.height == 0 {
            return Rect::default();
        }
        let edges = |start: i32, count: u32| {
            [0, 1, count.saturating_sub(2), count - 1]
                .map(|at| start.saturating_add_unsigned(at.min(count - 1)))
        };
        let (mut least, mut most) = ([f32::MAX; 2], [f32::MIN; 2]);
        for x in edges(cells.x, cells.width) {
            for rect in edges(cells.y, cells.height).map(|y| self.cell_rect(x, y)) {
                least = [least[0].min(rect.x), least[1].min(rect.y)];
                most = [most[0].max(rect.x + rect.width), most[1].max(rect.y + rect.height)];
            }
        }
        Rect { x: least[0], y: least[1], width: most[0] - least[0], height: most[1] - least[1] }
    }

    /// Where an object's position is drawn. An isometric or oblique map stores it along its slanted axes.
    pub fn project(&self, x: f32, y: f32) -> [f32; 2] {
        let ([width, height], [x, y]) = (self.extent(), [x, y].map(f64::from));
        let [right, down] = self.skew.map(f64::from);
        let point = match self.orientation {
            Orientation::Isometric => {
                [(x - y) / height * width / 2.0 + self.isometric_origin(), (x + y) / 2.0]
            }
            Orientation::Oblique => [x + y / height * right, y + x / width * down],
            _ => [x, y],
        };
        point.map(|at| at as f32)
    }

    pub(super) fn is_shifted(&self, column_or_row: i32) -> bool {
        (column_or_row & 1 == 0) == self.staggers_even()
    }

    /// Exact, unless the map is staggered. The cell is then this one, or one before it on either axis.
    fn rough_cell_at(&self, x: f32, y: f32) -> [i32; 2] {
        let (step, [x, y]) = (self.step(), [x, y].map(f64::from));
        let cell = match self.orientation {
            Orientation::Isometric => {
                let (across, down) = ((x - self.isometric_origin()) / step[0], y / step[1]);
                [down + across, down - across]
            }
            Orientation::Oblique => {
                let [right, down] = self.skew.map(f64::from);
                let area = step[0] * step[1] - right * down;
                [(x * step[1] - y * right) / area, (y * step[0] - x * down) / area]
            }
            _ => [x / step[0], y / step[1]],
        };
        cell.map(|at| at.floor() as i32)
    }

    fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    fn stagger_axis(&self) -> usize {
        usize::from(!self.staggers_columns())
    }

    fn isometric_origin(&self) -> f64 {
        (u64::from(self.rows) * u64::from(self.cell[0]) / 2) as f64
    }

    /// Tiled makes a staggered cell of two equal slopes, in whole pixels, with a hexagon's side between them.
    #[inline]
    fn extent(&self) -> [f64; 2] {
        if !self.is_staggered() {
            return self.cell.map(f64::from);
        }
        [0, 1].map(|axis| {
            let side = if axis == self.stagger_axis() { f64::from(self.hex_side) } else { 0.0 };
            (((f64::from(self.cell[axis]) - side) / 2.0).trunc() * 2.0 + side).max(2.0)
        })
    }

    /// From one column or row to the next.
    fn step(&self) -> [f64; 2] {
        let (mut step, side) = (self.extent(), f64::from(self.hex_side));
        if self.is_staggered() {
            let along = &mut step[self.stagger_axis()];
            *along = ((*along - side) / 2.0).trunc() + side;
        }
        step
    }
}
