//! One attempt at a level: starting it, saving it, and taking it up again after the level was edited.

use anyhow::{Context, Result};
use pack_runtime::Level;
use puzzle_rules::{Direction, Play, Puzzle, Rules, State};

use crate::pieces;
use crate::profile::{Carried, SavedRun};

pub struct Run {
    pub level_id: String,
    pub play: Play<Puzzle>,
    carried: Option<Carried>,
}

impl Run {
    pub fn new(level: &Level) -> Result<Self> {
        let puzzle = Puzzle::new(level).with_context(|| format!("cannot play {}", level.name()))?;
        Ok(Self { level_id: level.id().to_owned(), play: Play::new(puzzle), carried: None })
    }

    /// Takes the level up as it was left. If it has been edited since, the player gets a notice.
    pub fn resume(level: &Level, saved: &SavedRun) -> Result<(Self, Option<String>)> {
        let mut run = Self::new(level)?;
        let puzzle = run.play.rules();
        let restored = pieces::restore(level, puzzle, &saved.world)?;
        if let (Ok(state), false) = (&restored.state, restored.level_changed)
            && let Some(play) = replay(level, puzzle, saved)?.filter(|play| play.state() == state)
        {
            return Ok((Self { play, carried: saved.carried.clone(), ..run }, None));
        }
        if saved.finished {
            return Ok((run, None));
        }
        let outcome = match restored.state {
            Err(problem) => format!("It restarts, because {}.", problem.message),
            // With nothing to keep, this is a whole new run, and may set a record.
            Ok(state) if state == puzzle.start() || puzzle.is_won(&state) => "It restarts.".to_owned(),
            Ok(state) => {
                run.carry(level, state, saved)?;
                "You carry on, but this run sets no record.".to_owned()
            }
        };
        Ok((run, Some(format!("\"{}\" has changed since you left it. {outcome}", level.title()))))
    }

    fn carry(&mut self, level: &Level, state: State, saved: &SavedRun) -> Result<()> {
        let puzzle = self.play.rules().clone();
        let earlier_moves = count_moves(saved.carried.as_ref(), saved.moves.len());
        self.carried = Some(Carried { world: pieces::capture(level, &puzzle, &state)?, earlier_moves });
        self.play = Play::from_state(puzzle, state);
        Ok(())
    }

    /// `None` for a run that has not begun.
    pub fn to_saved(&self, level: &Level) -> Result<Option<SavedRun>> {
        if self.move_count() == 0 {
            return Ok(None);
        }
        Ok(Some(SavedRun {
            world: pieces::capture(level, self.play.rules(), self.play.state())?,
            moves: self.play.moves().iter().map(|direction| direction.letter()).collect(),
            carried: self.carried.clone(),
            finished: self.play.is_won(),
        }))
    }

    pub fn restart(&mut self) {
        self.play.restart();
        self.carried = None;
    }

    pub fn move_count(&self) -> u32 {
        count_moves(self.carried.as_ref(), self.play.moves().len())
    }

    pub fn may_set_record(&self) -> bool {
        self.carried.is_none()
    }
}

fn count_moves(carried: Option<&Carried>, since: usize) -> u32 {
    let earlier = carried.map_or(0, |carried| carried.earlier_moves);
    earlier.saturating_add(since.try_into().unwrap_or(u32::MAX))
}

/// `None` if the rules no longer allow the saved moves.
fn replay(level: &Level, puzzle: &Puzzle, saved: &SavedRun) -> Result<Option<Play<Puzzle>>> {
    let from = match &saved.carried {
        Some(carried) => pieces::restore(level, puzzle, &carried.world)?.state.ok(),
        None => Some(puzzle.start()),
    };
    Ok(from.and_then(|state| {
        let mut play = Play::from_state(puzzle.clone(), state);
        let mut moves = saved.moves.chars().map(Direction::from_letter);
        moves.all(|direction| direction.is_some_and(|direction| play.make(direction))).then_some(play)
    }))
}
