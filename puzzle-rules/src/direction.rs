/// One move on a grid.
///
/// ```
/// use puzzle_rules::Direction;
///
/// assert_eq!(Direction::from_letter('U').map(Direction::offset), Some((0, -1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Every direction, in the order that the solver tries them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction that `u`, `d`, `l` or `r` stands for, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }

    /// Its letter, in lower case.
    pub const fn letter(self) -> char {
        ['u', 'd', 'l', 'r'][self as usize]
    }

    /// The change in `x` and `y` of one step.
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    /// The direction that leads back.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl From<Direction> for char {
    fn from(direction: Direction) -> Self {
        direction.letter()
    }
}
