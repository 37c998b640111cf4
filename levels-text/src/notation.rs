use crate::symbol::Symbol;
use crate::{Dialect, Level};

/// The tiles, kinds and legend that come with a rule set. A project can add kinds and characters, but no tiles.
///
/// ```
/// use levels_text::{Dialect, Notation, native};
///
/// let mut maze = Dialect::new("maze");
/// maze.allow_tiles(["path", "hedge"])?;
/// maze.define("#", "hedge")?;
/// maze.define("@", "path + walker")?;
/// let notations = [Notation::new(maze, "the maze", "@")];
///
/// let parsed = native::parse("#@#", "intro", &Dialect::among(Some("maze"), notations));
/// assert_eq!(parsed.levels[0].level.entities[0].kind, "walker");
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Notation {
    pub(crate) dialect: Dialect,
    pub(crate) game: &'static str,
    pub(crate) essentials: &'static str,
    pub(crate) ignores_case: bool,
}

impl Notation {
    /// `game` is what messages call the game. `essentials` are the characters that all its levels have, by which
    /// another game's levels are told from them.
    pub fn new(dialect: Dialect, game: &'static str, essentials: &'static str) -> Self {
        Self { dialect: dialect.into_built_in(), game, essentials, ignores_case: false }
    }

    /// Reads the capitals in a solution as small letters.
    #[must_use]
    pub fn ignoring_case(self) -> Self {
        Self { ignores_case: true, ..self }
    }

    /// Whether a level has each essential tile, and one of each essential entity.
    pub(crate) fn suits(&self, level: &Level) -> bool {
        let is_there = |Symbol { tile, entities }: &Symbol| match entities.first() {
            Some(essential) => level.entities.iter().filter(|it| it.kind == essential.kind).count() == 1,
            None => level.grid.names().contains(tile),
        };
        self.essentials.chars().filter_map(|c| self.dialect.legend.get(&c)).all(is_there)
    }
}
