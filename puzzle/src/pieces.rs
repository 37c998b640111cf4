//! The rules' state as a world of entities with uids, which is the form that survives a level's edits.

use anyhow::Result;
use pack_runtime::Level;
use pack_runtime::save::{Entity, Save, SavedWorld, build_world};
use puzzle_rules::{Placement, Problem, Puzzle, Rules, State};

use crate::profile::GAME;

/// Only what play has changed is saved, so a piece that the player never touched follows the author.
#[derive(Save, Default)]
#[save(tagged)]
pub struct Piece {
    kind: String,
    #[save]
    moved_to: Option<(u32, u32)>,
    /// A passable that has turned solid.
    #[save]
    frozen: bool,
}

impl Entity for Piece {
    fn kind(&self) -> &str {
        &self.kind
    }
}

/// A saved world laid over today's level.
pub struct Restored {
    /// An error if the rules forbid the result.
    pub state: Result<State, Problem>,
    pub level_changed: bool,
}

pub fn capture(level: &Level, puzzle: &Puzzle, state: &State) -> Result<SavedWorld> {
    let start = puzzle.start();
    let mut placements = puzzle.placements(&start).zip(puzzle.placements(state));
    let mut world = build_world(level, |entity| {
        let (home, now) = placements.next()?;
        Some(Piece {
            kind: entity.kind().to_owned(),
            moved_to: Some((now.x, now.y)).filter(|&cell| cell != (home.x, home.y)),
            frozen: entity.kind() == "passable" && now.closed && !home.closed,
        })
    })?;
    Ok(SavedWorld::capture(GAME, &mut world)?)
}

pub fn restore(level: &Level, puzzle: &Puzzle, saved: &SavedWorld) -> Result<Restored> {
    let fresh = build_world(level, |entity| Some(Piece { kind: entity.kind().into(), ..Piece::default() }))?;
    let (world, report) = saved.restore(GAME, fresh, &mut ())?;
    let start = puzzle.start();
    let placements = world.iter().zip(puzzle.placements(&start)).map(|((_, piece), home)| {
        let (x, y) = piece.moved_to.unwrap_or((home.x, home.y));
        Placement::new(x, y, home.closed || piece.frozen)
    });
    Ok(Restored { state: puzzle.arrange(placements), level_changed: report.level_changed })
}
