//! Runs a slot's writer on another thread. The thread lives only while there are saves to store.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::{fmt, mem};

use super::writer::Writer;
use crate::{Error, ErrorKind, Result};

/// How a slot's [background saves](crate::Slot::save_in_background) stand.
#[derive(Debug)]
#[must_use]
#[non_exhaustive]
pub enum SaveStatus {
    /// Nothing is left to store.
    Saved,
    /// A save is on its way.
    Writing,
    /// The last save to end has failed. Tell the player. This stays until a save succeeds.
    Failed(Error),
}

pub(super) struct Background {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    /// Held while the storage works.
    writer: Mutex<Writer>,
    /// Held only for moments, so that the game's thread never waits.
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    /// The newest save that is neither stored nor being stored. After a failure, the one to retry.
    next: Option<Vec<u8>>,
    is_running: bool,
    failure: Option<Error>,
    is_failure_reported: bool,
}

impl Background {
    pub fn new(writer: Writer) -> Self {
        Self {
            shared: Arc::new(Shared { writer: Mutex::new(writer), queue: Mutex::default() }),
            thread: None,
        }
    }

    pub fn submit(&mut self, bytes: Vec<u8>) {
        let mut queue = self.queue();
        queue.next = Some(bytes);
        if mem::replace(&mut queue.is_running, true) {
            return;
        }
        drop(queue);
        let shared = Arc::clone(&self.shared);
        match thread::Builder::new().name("lbp-save".into()).spawn(move || shared.run()) {
            Ok(thread) => self.thread = Some(thread),
            Err(_) => self.shared.run(),
        }
    }

    pub fn status(&self) -> SaveStatus {
        let mut queue = self.queue();
        match queue.report() {
            Some(error) => SaveStatus::Failed(error),
            None if queue.is_running => SaveStatus::Writing,
            None => SaveStatus::Saved,
        }
    }

    /// Waits for the thread, then retries a save that failed.
    pub fn flush(&mut self) -> Result<()> {
        self.wait();
        self.shared.run();
        self.queue().report().map_or(Ok(()), Err)
    }

    /// Waits for the thread, then does something that makes a failed save pointless.
    pub fn supersede(&mut self, action: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
        self.wait();
        action(&mut self.writer())?;
        *self.queue() = Queue::default();
        Ok(())
    }

    /// Drops a failed save's bytes. Its failure is still reported.
    pub fn give_up(&mut self) {
        self.queue().next = None;
    }

    pub fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            // `run` catches the storage's panics, so this cannot fail.
            let _ = thread.join();
        }
    }

    pub fn writer(&self) -> MutexGuard<'_, Writer> {
        lock(&self.shared.writer)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        lock(&self.shared.queue)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.wait();
        let was_reported = self.queue().is_failure_reported;
        self.shared.run();
        // An earlier thread may not have let go of `shared` yet.
        self.writer().unlock();
        if !was_reported && let Some(error) = &self.queue().failure {
            // There is no caller left to tell, and silence would hide a lost save.
            let _ = writeln!(io::stderr(), "error: the game was not saved: {error}");
        }
    }
}

impl fmt::Debug for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Background").field("is_running", &self.queue().is_running).finish_non_exhaustive()
    }
}

impl Shared {
    /// Stores saves until none is left, or the newest has failed.
    fn run(&self) {
        let mut queue = lock(&self.queue);
        while let Some(mut bytes) = queue.next.take() {
            drop(queue);
            let outcome = self.write(&mut bytes);
            queue = lock(&self.queue);
            queue.failure = outcome.err();
            queue.is_failure_reported = false;
            if queue.failure.is_some() && queue.next.is_none() {
                queue.next = Some(bytes);
                break;
            }
        }
        queue.is_running = false;
    }

    fn write(&self, bytes: &mut [u8]) -> Result<()> {
        let mut writer = lock(&self.writer);
        panic::catch_unwind(AssertUnwindSafe(|| writer.write(bytes))).unwrap_or_else(|_| {
            let message = "the storage panicked while saving; make it return an error instead";
            Err(Error::new(ErrorKind::Io, message).in_file(&writer.path()))
        })
    }
}

impl Queue {
    fn report(&mut self) -> Option<Error> {
        self.is_failure_reported = self.failure.is_some();
        self.failure.as_ref().map(Error::duplicate)
    }
}

/// A writer that a panic has stopped is as sound as one that an error has.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
