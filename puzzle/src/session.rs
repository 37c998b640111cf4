//! A slot being played.

use anyhow::Result;
use pack_runtime::save::{ErrorKind, Loaded, SaveStatus, Slot};
use pack_runtime::{Level, Pack};

use crate::catalog;
use crate::profile::{Profile, Summary};
use crate::run::Run;

pub struct Session {
    slot: Slot,
    pub profile: Profile,
    /// What the player has yet to be told.
    pub notices: Vec<String>,
    has_unsaved_play: bool,
}

impl Session {
    /// Loads a slot, or its backup. Writes nothing.
    pub fn load(slot: Slot) -> Result<Self> {
        Self::open(slot, false)
    }

    /// As [`load`](Self::load), but starts a new game in a slot that is damaged beyond recovery.
    pub fn load_or_start_over(slot: Slot) -> Result<Self> {
        Self::open(slot, true)
    }

    fn open(mut slot: Slot, may_start_over: bool) -> Result<Self> {
        let (profile, notice) = match slot.load() {
            Ok(Loaded::Missing) => (Profile::default(), None),
            Ok(Loaded::Latest(profile)) => (profile, None),
            Ok(Loaded::Recovered { value, .. }) => (
                value,
                Some(format!("Loaded the backup, since {} is damaged or missing.", slot.path().display())),
            ),
            Err(error) if may_start_over && error.kind() == ErrorKind::Corrupt => {
                let notice = format!("Starting a new game; the damaged save is kept aside. {error}");
                (Profile::default(), Some(notice))
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self { slot, profile, notices: Vec::from_iter(notice), has_unsaved_play: false })
    }

    pub fn slot_number(&self) -> u32 {
        self.slot.number()
    }

    pub fn last_played<'a>(&self, mut levels: impl Iterator<Item = Level<'a>>) -> Option<Level<'a>> {
        let id = self.profile.last_played.as_deref()?;
        levels.find(|level| catalog::answers_to(level, id))
    }

    /// The level as it was left, even if that is won.
    pub fn look_at(&mut self, level: &Level) -> Result<Run> {
        let Some(saved) = self.profile.runs.get(level) else { return Run::new(level) };
        let (run, notice) = Run::resume(level, saved)?;
        self.notices.extend(notice);
        Ok(run)
    }

    /// The level as it was left, or afresh if it was finished.
    ///
    /// The saved run stays until the next move, so an author who takes an edit back finds it whole.
    pub fn enter(&mut self, level: &Level) -> Result<Run> {
        let mut run = self.look_at(level)?;
        if run.play().is_won() {
            run = Run::new(level)?;
            self.keep(level, &run)?;
        }
        if self.profile.last_played.as_deref() != Some(level.id()) {
            self.profile.last_played = Some(level.id().to_owned());
            self.has_unsaved_play = true;
        }
        Ok(run)
    }

    /// Notes how a run stands, and says whether it is won in a new best number of moves.
    pub fn keep(&mut self, level: &Level, run: &Run) -> Result<bool> {
        let Profile { progress, runs, .. } = &mut self.profile;
        match run.to_saved(level)? {
            Some(saved) => runs.insert(level, saved),
            None => runs.remove(level),
        };
        self.has_unsaved_play = true;
        if !run.play().is_won() {
            return Ok(false);
        }
        progress.mark_completed(level);
        let solution = run.play().rules().notation(run.play().moves());
        Ok(run.may_set_record() && progress.record_win(level, run.move_count(), &solution))
    }

    pub fn has_unsaved_play(&self) -> bool {
        self.has_unsaved_play
    }

    /// Writes the slot if anything has changed, and waits for it. After a failure it can be tried again.
    pub fn save(&mut self, pack: &Pack) -> Result<()> {
        if self.has_unsaved_play {
            self.start_saving(pack)?;
        }
        match self.slot.flush() {
            Err(error) if error.kind() == ErrorKind::Conflict => self.start_saving(pack)?,
            outcome => return Ok(outcome?),
        }
        Ok(self.slot.flush()?)
    }

    /// Leaves the writing to another thread. [`save_status`](Self::save_status) tells how it goes.
    pub fn start_saving(&mut self, pack: &Pack) -> Result<()> {
        if matches!(self.slot.status(), SaveStatus::Failed(error) if error.kind() == ErrorKind::Conflict) {
            self.slot.catch_up(&mut self.profile, Profile::merge)?;
        }
        let mut summary = self.summary(|| pack.levels_in_play_order());
        self.slot.save_in_background_with_summary(&mut self.profile, &mut summary)?;
        self.has_unsaved_play = false;
        Ok(())
    }

    pub fn save_status(&self) -> SaveStatus {
        self.slot.status()
    }

    pub fn summary<'a, I: Iterator<Item = Level<'a>>>(&self, levels: impl Fn() -> I) -> Summary {
        Summary {
            levels: levels().count() as u32,
            completed: levels().filter(|level| self.profile.progress.get(level).completed).count() as u32,
            last_played: self.last_played(levels()).map_or("", |level| level.title()).to_owned(),
        }
    }
}
