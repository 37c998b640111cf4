//! The pieces that a level would be as hard without.

use std::sync::atomic::AtomicBool;

use pack_runtime::Level;

use crate::search::{Budget, breadth_first};
use crate::{Direction, Limits, Outcome, Puzzle, Rules};

/// Something that an author could take out of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The entity at this place in [`Level::entities`].
    Entity(usize),
    /// The rope at this place in [`Level::ropes`].
    Rope(usize),
}

/// The rolls, plates, doors, passables and ropes of a sliding level that it doesn't need. With any one of them
/// taken out, `shortest` still wins, and nothing shorter does.
///
/// All the searches share the one time limit, and end soon after another thread sets `cancel`.
/// A part that could not be decided is left out.
///
/// ```no_run
/// use puzzle_rules::{Limits, Outcome, Puzzle, Rules, needless_parts};
///
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let level = pack.level(0)?;
/// if let Outcome::Solved(moves) = Puzzle::new(&level)?.solve(Limits::default()) {
///     assert_eq!(needless_parts(&level, &moves, Limits::default(), &false.into()), []);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn needless_parts(
    level: &Level,
    shortest: &[Direction],
    limits: Limits,
    cancel: &AtomicBool,
) -> Vec<Part> {
    if level.rules() != "slide" {
        return Vec::new();
    }
    let budget = Budget::start(limits, Some(cancel));
    let letters: String = shortest.iter().map(|direction| direction.letter()).collect();
    let is_needless = |&part: &Part| {
        Puzzle::without(level, Some(part)).is_ok_and(|rest| {
            rest.winning_moves(&letters).is_some()
                && matches!(breadth_first(&rest, rest.start(), &budget),
                    Outcome::Solved(moves) if moves.len() == shortest.len())
        })
    };
    let pieces = level.entities().enumerate();
    let pieces = pieces.filter(|(_, entity)| matches!(entity.kind(), "roll" | "plate" | "door" | "passable"));
    let parts = pieces.map(|(at, _)| Part::Entity(at)).chain((0..level.ropes().len()).map(Part::Rope));
    parts.take_while(|_| budget.check_time().is_ok()).filter(is_needless).collect()
}
