//! When the window saves, and what it says if it can't.

use pack_runtime::Pack;

use crate::session::Session;

/// Each save waits for the disk, so a held key does not get one for every step.
const SECONDS_BETWEEN_SAVES: f32 = 0.5;
const SECONDS_BETWEEN_RETRIES: f32 = 3.0;

#[derive(Default)]
pub struct Autosave {
    seconds_to_wait: f32,
    failure: Option<String>,
    has_refused_to_leave: bool,
}

impl Autosave {
    pub fn tick(&mut self, seconds: f32, session: &mut Session, pack: &Pack) {
        self.seconds_to_wait -= seconds;
        if self.seconds_to_wait <= 0.0 && session.has_unsaved_play() {
            self.save(session, pack);
        }
    }

    /// Saves, and says whether the slot may be left. If saving fails, the player has to ask twice.
    pub fn leave(&mut self, session: &mut Session, pack: &Pack) -> bool {
        self.save(session, pack);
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

    fn save(&mut self, session: &mut Session, pack: &Pack) {
        let Err(error) = session.save(pack) else {
            *self = Self { seconds_to_wait: SECONDS_BETWEEN_SAVES, ..Self::default() };
            return;
        };
        if self.failure.replace(format!("{error:#}")).is_none() {
            eprintln!("error: progress is not saved: {error:#}");
        }
        self.seconds_to_wait = SECONDS_BETWEEN_RETRIES;
    }
}
