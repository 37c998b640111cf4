//! The `slide` rules.

mod check;
mod explain;
mod rink;

use level_tools::{Budget, Dialect, Explanation, Notation, Problem, RuleSet};
use pack_runtime::Level;
pub use rink::Rink;

use crate::State;
use crate::board::{Board, Tile};

const KINDS: [(&str, Option<&str>); 6] = [
    ("player", None),
    ("roll", None),
    ("door", None),
    ("plate", Some("opens: ref(door)")),
    ("rope", None),
    ("passable", Some("solid: bool = true")),
];

const LEGEND: [(&str, &str); 11] = [
    ("W", "wall"),
    (".", "floor"),
    ("#", "snow"),
    ("G", "goal"),
    ("1", "floor + player"),
    ("S", "floor + roll"),
    ("D", "floor + door"),
    ("R", "floor + plate"),
    ("r", "floor + rope"),
    ("P", "floor + passable solid=true"),
    ("p", "floor + passable solid=false"),
];

/// The rules by which the player slides until something stops them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slide;

impl RuleSet for Slide {
    type Puzzle = Rink;

    fn name(&self) -> &str {
        "slide"
    }

    fn load(&self, level: &Level) -> Result<Rink, Vec<Problem>> {
        let rink = Rink::new(level)?;
        let problems = check::problems(&rink, level);
        if problems.is_empty() { Ok(rink) } else { Err(problems) }
    }

    fn warnings(&self, level: &Level) -> Vec<Problem> {
        let warning = || {
            Problem::new("this level's border is `#`, which here is snow, not wall", "write `W` for a wall")
        };
        Vec::from_iter(Board::new(level).has_border_of(Tile::Snow).then(|| warning().at(0, 0)))
    }

    fn show(&self, level: &Level, rink: &Rink, state: &State) -> Option<Vec<String>> {
        Some(rink.layout.rows(&explain::draw(level, rink, state)))
    }

    fn player(&self, rink: &Rink, state: &State) -> Option<(u32, u32)> {
        Some(rink.layout.board.position(state.player))
    }

    fn explain(&self, level: &Level, rink: &Rink, budget: &Budget) -> Explanation {
        explain::explain(level, rink, budget).unwrap_or_default()
    }

    fn is_piece(&self, kind: &str) -> bool {
        matches!(kind, "roll" | "plate" | "door" | "passable")
    }

    fn notation(&self) -> Option<Notation> {
        let mut dialect = Dialect::new(self.name());
        dialect.allow_tiles(["wall", "floor", "snow", "goal"]).ok()?;
        for (kind, field) in KINDS {
            dialect.declare_actor(kind, None).ok()?;
            field.map_or(Ok(()), |field| dialect.declare_field(kind, field)).ok()?;
        }
        LEGEND.into_iter().try_for_each(|(character, meaning)| dialect.define(character, meaning)).ok()?;
        Some(Notation::new(dialect, "the sliding puzzle", "1G").ignoring_case())
    }
}
