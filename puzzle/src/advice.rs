//! The solver's help, found on another thread so that the game never waits for it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use puzzle_rules::{Direction, Limit, Limits, Outcome, Play, Puzzle, Rules, State};

/// A web page has no other thread, so there the game does wait, and this keeps the wait short.
const MEMORY: usize = if cfg!(target_family = "wasm") { 24 << 20 } else { 256 << 20 };

/// It ends soon after it is dropped.
pub struct Search {
    outcome: Receiver<Outcome<Direction>>,
    cancel: Arc<AtomicBool>,
}

impl Search {
    pub fn start(play: &Play<Puzzle>) -> Self {
        let (puzzle, state) = (play.rules().clone(), play.state().clone());
        let (cancel, (sender, outcome)) = (Arc::new(AtomicBool::new(false)), channel());
        let flag = Arc::clone(&cancel);
        let search =
            move || sender.send(puzzle.solve_from(&state, Limits::default().with_memory(MEMORY), &flag));
        if cfg!(target_family = "wasm") {
            let _ = search();
        } else {
            // If no thread can be had, the sender is dropped, which reads as giving up.
            let _ = std::thread::Builder::new().spawn(search);
        }
        Self { outcome, cancel }
    }

    /// `None` while it is running.
    pub fn poll(&self) -> Option<Outcome<Direction>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Outcome::GaveUp(Limit::Cancelled)),
        }
    }

    fn wait(&self) -> Outcome<Direction> {
        self.outcome.recv().unwrap_or(Outcome::GaveUp(Limit::Cancelled))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

#[derive(Clone, Copy, Default)]
pub enum Hint {
    #[default]
    NotAsked,
    Thinking,
    /// The next move, and the number left with that one.
    Go(Direction, usize),
    DeadEnd,
    TooHard,
}

impl Hint {
    pub fn words(self, words: &crate::words::Words) -> Option<String> {
        Some(match self {
            Self::NotAsked => return None,
            Self::Thinking => words.get("Thinking...").to_owned(),
            Self::Go(direction, left) => {
                let way = ["up", "down", "left", "right"][direction as usize];
                words.fill("Try {0} ({1} to go). Hint again makes the move.", &[&words.get(way), &left])
            }
            Self::DeadEnd => words.get("There is no way to win from here.").to_owned(),
            Self::TooHard => words.get("This one is too hard for a hint.").to_owned(),
        })
    }
}

/// Hints for one level.
#[derive(Default)]
pub struct Adviser {
    hint: Hint,
    search: Option<Search>,
    /// Each state on a solution that has been found, so that following one takes a single search.
    known: HashMap<State, Hint>,
}

impl Adviser {
    pub fn hint(&self) -> Hint {
        self.hint
    }

    pub fn ask(&mut self, play: &Play<Puzzle>) {
        if matches!(self.hint, Hint::NotAsked) {
            self.hint = self.known.get(play.state()).copied().unwrap_or(Hint::Thinking);
            self.search = matches!(self.hint, Hint::Thinking).then(|| Search::start(play));
        }
    }

    /// To be called whenever the state changes.
    pub fn dismiss(&mut self) {
        (self.hint, self.search) = (Hint::NotAsked, None);
    }

    pub fn poll(&mut self, play: &Play<Puzzle>) {
        if let Some(outcome) = self.search.as_ref().and_then(Search::poll) {
            self.learn(play, outcome);
        }
    }

    pub fn ask_and_wait(&mut self, play: &Play<Puzzle>) -> Hint {
        self.dismiss();
        self.ask(play);
        if let Some(outcome) = self.search.as_ref().map(Search::wait) {
            self.learn(play, outcome);
        }
        self.hint
    }

    fn learn(&mut self, play: &Play<Puzzle>, outcome: Outcome<Direction>) {
        self.search = None;
        self.hint = match outcome {
            Outcome::Solved(moves) => {
                let mut state = play.state().clone();
                for (done, &direction) in moves.iter().enumerate() {
                    let Some(next) = play.rules().step(&state, direction) else { break };
                    self.known
                        .insert(std::mem::replace(&mut state, next), Hint::Go(direction, moves.len() - done));
                }
                self.known.get(play.state()).copied().unwrap_or_default()
            }
            Outcome::Unsolvable => Hint::DeadEnd,
            Outcome::GaveUp(_) => Hint::TooHard,
        };
    }
}
