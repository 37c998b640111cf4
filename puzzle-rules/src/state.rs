/// How a [`Puzzle`](crate::Puzzle) stands. [`Puzzle::placements`](crate::Puzzle::placements) reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) player: u32,
    /// The cell of each roll or box.
    pub(crate) pieces: Box<[u32]>,
    /// Whether each passable is solid.
    pub(crate) solid: Box<[bool]>,
}

/// How one entity stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// Its column.
    pub x: u32,
    /// Its row.
    pub y: u32,
    /// True for a shut door and for a solid passable.
    pub closed: bool,
}

impl Placement {
    /// A placement, such as one read from a save.
    pub const fn new(x: u32, y: u32, closed: bool) -> Self {
        Self { x, y, closed }
    }
}

impl State {
    pub(crate) fn piece_at(&self, cell: u32) -> Option<usize> {
        self.pieces.iter().position(|&piece| piece == cell)
    }

    pub(crate) fn is_solid(&self, passable: usize) -> bool {
        self.solid.get(passable) == Some(&true)
    }
}
