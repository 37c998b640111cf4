//! When the window saves, and what it says if it can't.

use anyhow::Result;
use pack_runtime::Pack;
use pack_runtime::save::SaveStatus;

use crate::session::Session;

/// Spares the disk a save for every step of a held key. A page gets no time to save when it is closed.
const SECONDS_BETWEEN_SAVES: f32 = if cfg!(target_family = "wasm") { 0.0 } else { 0.5 };
const SECONDS_BETWEEN_RETRIES: f32 = 3.0;

#[derive(Default)]
pub struct Autosave {
    seconds_since_save: f32,
    /// Whether the last save reached the background writer, whose status then stands for it.
    has_started_saving: bool,
    failure: Option<String>,
    has_refused_to_leave: bool,
}

impl Autosave {
    pub fn tick(&mut self, seconds: f32, session: &mut Session, pack: &Pack) {
        if self.has_started_saving {
            self.note(match session.save_status() {
                SaveStatus::Failed(error) => Err(error.into()),
                _ => Ok(()),
            });
        }
        self.seconds_since_save += seconds;
        let is_due = match self.failure {
            Some(_) => self.seconds_since_save >= SECONDS_BETWEEN_RETRIES,
            None => self.seconds_since_save >= SECONDS_BETWEEN_SAVES && session.has_unsaved_play(),
        };
        if is_due {
            self.seconds_since_save = 0.0;
            let started = session.start_saving(pack);
            self.has_started_saving = started.is_ok();
            if started.is_err() {
                self.note(started);
            }
        }
    }

    /// Saves, and says whether the slot may be left. If saving fails, the player has to ask twice.
    pub fn leave(&mut self, session: &mut Session, pack: &Pack) -> bool {
        self.note(session.save(pack));
        self.has_started_saving = !session.has_unsaved_play();
        if self.failure.is_some() && !self.has_refused_to_leave {
            self.has_refused_to_leave = true;
            return false;
        }
        *self = Self::default();
        true
    }

    /// Stays until a save succeeds.
    pub fn warning(&self) -> Option<String> {
        let choice = if self.has_refused_to_leave { " Leave again to give up what is unsaved." } else { "" };
        self.failure.as_ref().map(|failure| format!("Your progress is not saved. {failure}.{choice}"))
    }

    fn note(&mut self, outcome: Result<()>) {
        let Err(error) = outcome else {
            (self.failure, self.has_refused_to_leave) = (None, false);
            return;
        };
        if self.failure.replace(crate::words::explain(&error)).is_none() {
            eprintln!("error: progress is not saved: {error:#}");
        }
    }
}
