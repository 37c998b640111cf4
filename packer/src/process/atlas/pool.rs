//! The rectangles that wait for a place, in the order that they should get one.

pub type Size = (u32, u32);

pub struct Pool<'a> {
    sizes: &'a [Size],
    /// Positions in `sizes`.
    order: Vec<usize>,
    /// A tree over `order`, in which each node has the least width below it, and the least height.
    least: Vec<Size>,
}

const TAKEN: Size = (u32::MAX, u32::MAX);

impl<'a> Pool<'a> {
    pub fn new(sizes: &'a [Size], mut order: Vec<usize>, rank: fn(Size) -> Size) -> Self {
        order.sort_by_key(|&at| std::cmp::Reverse(rank(sizes[at])));
        let leaves = order.len().next_power_of_two();
        let mut pool = Self { sizes, order, least: vec![TAKEN; 2 * leaves] };
        for (leaf, &at) in pool.least[leaves..].iter_mut().zip(&pool.order) {
            *leaf = sizes[at];
        }
        (1..leaves).rev().for_each(|node| pool.update(node));
        pool
    }

    pub fn is_empty(&self) -> bool {
        self.least[1] == TAKEN
    }

    /// Those not yet taken, each with its rank.
    pub fn waiting(&self) -> impl Iterator<Item = (usize, usize)> {
        let leaves = &self.least[self.least.len() / 2..];
        self.order.iter().copied().enumerate().filter(|&(rank, _)| leaves[rank] != TAKEN)
    }

    pub fn size(&self, at: usize) -> Size {
        self.sizes[at]
    }

    pub fn take(&mut self, rank: usize) -> usize {
        let mut node = self.least.len() / 2 + rank;
        self.least[node] = TAKEN;
        while node > 1 {
            node /= 2;
            self.update(node);
        }
        self.order[rank]
    }

    /// The first that fits. This takes logarithmic time if they are ranked by height.
    pub fn take_fitting(&mut self, room: Size) -> Option<usize> {
        self.find(1, room).map(|rank| self.take(rank))
    }

    fn find(&self, node: usize, room: Size) -> Option<usize> {
        if self.least[node].0 > room.0 || self.least[node].1 > room.1 {
            return None;
        }
        node.checked_sub(self.least.len() / 2)
            .or_else(|| self.find(2 * node, room))
            .or_else(|| self.find(2 * node + 1, room))
    }

    fn update(&mut self, node: usize) {
        let (left, right) = (self.least[2 * node], self.least[2 * node + 1]);
        self.least[node] = (left.0.min(right.0), left.1.min(right.1));
    }
}
