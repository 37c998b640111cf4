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

    pub(crate) fn heap_bytes(&self) -> usize {
        // Allocators hand out at least 32 bytes, bookkeeping included.
        let allocation = |bytes: usize| if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) };
        allocation(size_of_val(&*self.pieces)) + allocation(size_of_val(&*self.solid))
    }

    pub(crate) fn is_solid(&self, passable: usize) -> bool {
        self.solid.get(passable) == Some(&true)
    }
}
