//! Where a map lies among the others.

use std::fmt;

use super::Map;
use super::data::Data;
use crate::format::I32;
use crate::format::map::NeighbourRecord;
use crate::{Kind, Result};

/// A map's place in its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldPlace<'a> {
    /// The world's name. In Tiled, that of its `.world` file.
    pub world: &'a str,
    /// The level's left edge. In a linear layout the levels lie edge to edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its floor: greater is higher.
    pub depth: i32,
}

/// A level that touches another.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    data: Data<'a>,
    record: &'a NeighbourRecord,
}

/// Where a [`Neighbour`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Side {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    Below,
    Above,
    Overlapping,
}

impl<'a> Map<'a> {
    /// Its place in its world, if it is from LDtk or a `.world` file places it.
    pub fn world_place(&self) -> Option<WorldPlace<'a>> {
        let (header, payload) = (self.data.header, self.data.payload);
        let [x, y, depth] = header.world_position.map(I32::get);
        (self.is_from_ldtk() || header.world.count > 0).then(|| WorldPlace {
            world: payload.text(header.world),
            x,
            y,
            depth,
        })
    }

    /// The levels that touch it in LDtk's world.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = Neighbour<'a>> + Clone + use<'a> {
        let data = self.data;
        data.payload.items(data.header.neighbours).iter().map(move |record| Neighbour { data, record })
    }
}

impl<'a> Neighbour<'a> {
    /// Its map's name.
    pub fn name(&self) -> &'a str {
        self.data.payload.text(self.record.map)
    }

    /// Its map, from whichever pack of a stack has it.
    pub fn map(&self) -> Result<Map<'a>> {
        let asset = self.data.referent(Kind::Map, self.name())?;
        asset.pack.map(asset.index())
    }

    /// Where it lies.
    pub fn side(&self) -> Side {
        use Side::*;
        let sides = [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest, Below, Above];
        sides.get(usize::from(self.record.side)).copied().unwrap_or(Overlapping)
    }
}

impl fmt::Debug for Neighbour<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} to the {:?}", self.name(), self.side())
    }
}
