//! A level's tiles. A cell is one number: its row times the width, plus its column.

use pack_runtime::Level;

use crate::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Wall,
    Snow,
    Goal,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub width: u32,
    pub height: u32,
    pub tiles: Vec<Tile>,
}

impl Board {
    pub fn new(level: &Level) -> Self {
        let tile = |name| match name {
            "wall" | "void" => Tile::Wall,
            "snow" => Tile::Snow,
            "goal" => Tile::Goal,
            _ => Tile::Floor,
        };
        let by_code: Vec<Tile> = level.tile_names().map(tile).collect();
        let tiles =
            level.tile_codes().iter().map(|&code| *by_code.get(usize::from(code)).unwrap_or(&Tile::Wall));
        Self { width: level.width(), height: level.height(), tiles: tiles.collect() }
    }

    pub fn cell(&self, x: u32, y: u32) -> Option<u32> {
        (x < self.width && y < self.height)
            .then(|| y * self.width + x)
            .filter(|&cell| (cell as usize) < self.tiles.len())
    }

    pub fn position(&self, cell: u32) -> (u32, u32) {
        (cell % self.width, cell / self.width)
    }

    pub fn tile(&self, cell: u32) -> Tile {
        *self.tiles.get(cell as usize).unwrap_or(&Tile::Wall)
    }

    /// The next cell in a direction, unless it is a wall or off the grid.
    pub fn beyond(&self, cell: u32, direction: Direction) -> Option<u32> {
        let ((x, y), (dx, dy)) = (self.position(cell), direction.offset());
        self.cell(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
            .filter(|&next| self.tile(next) != Tile::Wall)
    }

    /// The larger of the distances across and down.
    pub fn distance(&self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.position(a), self.position(b));
        a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))
    }

    pub fn goals(&self) -> impl Iterator<Item = u32> {
        (0..self.tiles.len() as u32).filter(|&cell| self.tile(cell) == Tile::Goal)
    }

    pub fn has_border_of(&self, tile: Tile) -> bool {
        let is_edge = |(x, y)| x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height;
        (0..self.tiles.len() as u32).all(|cell| !is_edge(self.position(cell)) || self.tile(cell) == tile)
    }
}
