//! Play in one level: its moves and restarts, saving it, and taking it up again after the level was edited.

use anyhow::{Context, Result};
use pack_runtime::Level;
use puzzle_rules::{Direction, Play, Puzzle, Rules, State};

use crate::pieces;
use crate::profile::{Carried, SavedRun};

/// Stands for a restart among a save's moves.
const RESTART: char = '|';

pub struct Run {
    pub level_id: String,
    play: Play<Puzzle>,
    /// Where the first attempt began, if it was carried over an edit.
    carried: Option<(Carried, State)>,
    /// The moves of each attempt that a restart ended, so that undo can bring it back.
    abandoned: Vec<Vec<Direction>>,
    /// For redo, the latest last.
    undone: Vec<Step>,
}

/// What one undo takes back.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Go(Direction),
    Restart,
}

impl Run {
    pub fn new(level: &Level) -> Result<Self> {
        let name = if level.name().is_empty() { level.id() } else { level.name() };
        let play = Play::new(Puzzle::new(level).with_context(|| format!("cannot play {name}"))?);
        Ok(Self {
            level_id: level.id().to_owned(),
            play,
            carried: None,
            abandoned: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// Takes the level up as it was left. If it has been edited since, the player gets a notice.
    pub fn resume(level: &Level, saved: &SavedRun) -> Result<(Self, Option<String>)> {
        let mut run = Self::new(level)?;
        let puzzle = run.play.rules();
        let restored = pieces::restore(level, puzzle, &saved.world)?;
        if let (Ok(state), false) = (&restored.state, restored.level_changed)
            && let Some(replayed) = Self::replay(level, saved)?.filter(|run| run.play.state() == state)
        {
            return Ok((replayed, None));
        }
        if saved.finished {
            return Ok((run, None));
        }
        let outcome = match restored.state {
            Err(problem) => format!("It restarts, because {}.", problem.message),
            // With nothing to keep, this is a whole new run, and may set a record.
            Ok(state) if state == puzzle.start() || puzzle.is_won(&state) => "It restarts.".to_owned(),
            Ok(state) => {
                let world = pieces::capture(level, puzzle, &state)?;
                run.begin_at(Carried { world, earlier_moves: moves_since_restart(saved) }, state);
                "You carry on, but this run sets no record.".to_owned()
            }
        };
        Ok((run, Some(format!("\"{}\" has changed since you left it. {outcome}", level.title()))))
    }

    /// `None` if the rules no longer allow the saved moves.
    fn replay(level: &Level, saved: &SavedRun) -> Result<Option<Self>> {
        let mut run = Self::new(level)?;
        if let Some(carried) = &saved.carried {
            let Ok(state) = pieces::restore(level, run.play.rules(), &carried.world)?.state else {
                return Ok(None);
            };
            run.begin_at(carried.clone(), state);
        }
        let is_allowed = saved.moves.chars().all(|letter| match letter {
            RESTART => run.take(Step::Restart),
            _ => Direction::from_letter(letter).is_some_and(|direction| run.take(Step::Go(direction))),
        });
        Ok(is_allowed.then_some(run))
    }

    fn begin_at(&mut self, carried: Carried, state: State) {
        self.play = Play::from_state(self.play.rules().clone(), state.clone());
        self.carried = Some((carried, state));
    }

    /// `None` for a run that has not begun.
    pub fn to_saved(&self, level: &Level) -> Result<Option<SavedRun>> {
        if self.move_count() == 0 && self.abandoned.is_empty() {
            return Ok(None);
        }
        let mut moves = String::new();
        for attempt in &self.abandoned {
            moves.extend(attempt.iter().map(|direction| direction.letter()).chain([RESTART]));
        }
        moves.extend(self.play.moves().iter().map(|direction| direction.letter()));
        Ok(Some(SavedRun {
            world: pieces::capture(level, self.play.rules(), self.play.state())?,
            moves,
            carried: self.carried.as_ref().map(|(carried, _)| carried.clone()),
            finished: self.play.is_won(),
        }))
    }

    /// The attempt since the last restart.
    pub fn play(&self) -> &Play<Puzzle> {
        &self.play
    }

    /// Says whether the step counted. One that changes nothing doesn't.
    pub fn take(&mut self, step: Step) -> bool {
        match step {
            Step::Go(direction) if self.play.make(direction) => {}
            Step::Restart if self.move_count() > 0 => {
                self.abandoned.push(self.play.moves().to_vec());
                self.play.restart();
            }
            _ => return false,
        }
        if self.undone.pop() != Some(step) {
            self.undone.clear();
        }
        true
    }

    pub fn undo(&mut self) -> Option<Step> {
        let step = self.play.undo().map(Step::Go).or_else(|| self.undo_restart())?;
        self.undone.push(step);
        Some(step)
    }

    fn undo_restart(&mut self) -> Option<Step> {
        let (moves, puzzle) = (self.abandoned.pop()?, self.play.rules().clone());
        let start = self.carried_attempt().map_or_else(|| puzzle.start(), |(_, state)| state.clone());
        self.play = Play::from_state(puzzle, start);
        moves.into_iter().for_each(|direction| _ = self.play.make(direction));
        Some(Step::Restart)
    }

    /// The step to take for a redo.
    pub fn last_undone(&self) -> Option<Step> {
        self.undone.last().copied()
    }

    pub fn has_just_restarted(&self) -> bool {
        self.play.moves().is_empty() && !self.abandoned.is_empty()
    }

    pub fn move_count(&self) -> u32 {
        count_moves(self.carried_attempt().map(|(carried, _)| carried), self.play.moves().len())
    }

    pub fn may_set_record(&self) -> bool {
        self.carried_attempt().is_none()
    }

    fn carried_attempt(&self) -> Option<&(Carried, State)> {
        self.carried.as_ref().filter(|_| self.abandoned.is_empty())
    }
}

pub fn moves_since_restart(saved: &SavedRun) -> u32 {
    match saved.moves.rsplit_once(RESTART) {
        Some((_, last)) => count_moves(None, last.len()),
        None => count_moves(saved.carried.as_ref(), saved.moves.len()),
    }
}

fn count_moves(carried: Option<&Carried>, since: usize) -> u32 {
    let earlier = carried.map_or(0, |carried| carried.earlier_moves);
    earlier.saturating_add(since.try_into().unwrap_or(u32::MAX))
}
