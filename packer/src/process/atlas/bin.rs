//! One page being filled, in either of two ways.

use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};

use super::pool::{Pool, Size};

#[derive(Clone, Copy)]
pub enum Method {
    /// Rows from the tallest down, with smaller rectangles in the gaps. Quick, and tight where there are many.
    Rows,
    /// Tries every free space for each rectangle, largest first by this rank. Tighter where there are few, but
    /// its time grows with the square of their number.
    Search(fn(Size) -> Size, Heuristic),
}

/// What was placed, cropped.
#[derive(Debug, Default)]
pub struct Bin {
    pub width: u32,
    pub height: u32,
    /// Each rectangle's position in the input, and its top left corner.
    pub places: Vec<(usize, u32, u32)>,
}

pub struct Filling {
    pub bin: Bin,
    space: Space,
}

enum Space {
    /// Each gap's corner and size.
    Gaps(Vec<((u32, u32), Size)>),
    Search(MaxRectsBin, Heuristic),
}

pub fn tallest_first((width, height): Size) -> Size {
    (height, width)
}

impl Method {
    pub fn pool(self, sizes: &[Size], members: Vec<usize>) -> Pool<'_> {
        Pool::new(sizes, members, if let Self::Search(rank, _) = self { rank } else { tallest_first })
    }

    pub fn begin(self, (width, height): Size) -> Filling {
        let space = match self {
            Self::Rows => Space::Gaps(vec![((0, 0), (width, height))]),
            Self::Search(_, heuristic) => {
                Space::Search(MaxRectsBin::new(width as i32, height as i32), heuristic)
            }
        };
        Filling { bin: Bin::default(), space }
    }
}

impl Filling {
    /// Places what fits, and leaves the rest in the pool.
    pub fn fill(&mut self, pool: &mut Pool) {
        match &mut self.space {
            Space::Gaps(gaps) => {
                // The smallest gaps first, and the rest of a row before what lies below it.
                let mut untried: Vec<_> = gaps.drain(..).rev().collect();
                while let Some(gap @ ((x, y), room)) = untried.pop() {
                    let Some(at) = pool.take_fitting(room) else {
                        gaps.extend((room.0 > 0 && room.1 > 0).then_some(gap));
                        continue;
                    };
                    let (width, height) = pool.size(at);
                    self.bin.place(at, (x, y), (width, height));
                    untried.push(((x, y + height), (room.0, room.1 - height)));
                    untried.push(((x + width, y), (room.0 - width, height)));
                }
            }
            Space::Search(free, heuristic) => {
                let mut refused = (u32::MAX, u32::MAX);
                for (rank, at) in pool.waiting().collect::<Vec<_>>() {
                    let (width, height) = pool.size(at);
                    if width >= refused.0 && height >= refused.1 {
                        continue;
                    }
                    match free
                        .insert(&Dimension::with_id(at as isize, width as i32, height as i32, 0), *heuristic)
                    {
                        Some(place) => self.bin.place(
                            pool.take(rank),
                            (place.x() as u32, place.y() as u32),
                            (width, height),
                        ),
                        None => refused = (width, height),
                    }
                }
            }
        }
    }
}

impl Bin {
    pub fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn place(&mut self, at: usize, (x, y): (u32, u32), (width, height): Size) {
        (self.width, self.height) = (self.width.max(x + width), self.height.max(y + height));
        self.places.push((at, x, y));
    }
}
