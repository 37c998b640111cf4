//! A rule set that runs in other processes.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pack_runtime::Level;
use serde_json::json;

use super::conversation::Conversation;
use super::messages::Solving;
use super::remote::Remote;
use crate::referee::Referee;
use crate::{Answer, Budget, Limit, Limits, Outcome, Problem, Question, answer, needless, replay};

/// After this many failures, or one that took long, no more levels are sent.
const MOST_FAILURES: u32 = 3;
const LONG: Duration = Duration::from_secs(1);
/// One answer takes a search, and may take one more each for its figures and its explanation.
const MOST_SEARCHES: usize = 3;

/// One running copy of a program. Dropping it stops that.
pub trait Connection: Send {
    /// Writes a line to it, without waiting.
    fn send(&mut self, line: String);

    /// Waits for its next line.
    ///
    /// # Errors
    ///
    /// If it ends, passes the limits, or is cancelled. The message completes "the program …".
    fn receive(&mut self, limits: Limits, cancel: &AtomicBool) -> Result<String, Problem>;

    /// Stops it, and gives the last lines of its standard error.
    fn close(self: Box<Self>) -> Vec<String>;
}

type Connect = dyn Fn() -> Result<Box<dyn Connection>, Problem> + Send + Sync;

/// Rules that a program answers for. Add it with [`RuleSets::with_program`](crate::RuleSets::with_program).
///
/// It starts nothing until a level is checked, and then one copy for each thread that uses it.
pub struct Program {
    rules: String,
    label: String,
    limits: Limits,
    connect: Box<Connect>,
    idle: Mutex<Vec<Box<dyn Connection>>>,
    failures: AtomicU32,
}

impl Program {
    /// `label` is what messages call it. `limits` hold for each reply while a level is checked.
    pub fn new(
        rules: &str,
        label: &str,
        limits: Limits,
        connect: impl Fn() -> Result<Box<dyn Connection>, Problem> + Send + Sync + 'static,
    ) -> Self {
        let (rules, label) = (rules.to_owned(), label.to_owned());
        Self { rules, label, limits, connect: Box::new(connect), idle: Mutex::default(), failures: 0.into() }
    }

    /// Sends the level, and has `work` go on from there. A copy that fails is never used again.
    fn about<T>(
        &self,
        level: &Level,
        limits: Limits,
        cancel: &AtomicBool,
        work: impl FnOnce(&Conversation, &Remote) -> Option<T>,
    ) -> Result<T, Problem> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let ready = idle().pop();
        let connection = ready.map_or_else(&self.connect, Ok)?.into();
        let conversation = Conversation { connection, limits, cancel, failure: Default::default() };
        let done = Remote::open(&conversation, level).and_then(|remote| work(&conversation, &remote));
        let connection = conversation.connection.into_inner();
        match (done, conversation.failure.into_inner()) {
            (Some(done), None) => {
                idle().push(connection);
                Ok(done)
            }
            (_, failure) => Err(failure.unwrap_or_else(Problem::unsteady).with_output(connection.close())),
        }
    }

    /// Counts a failure, and says whose it is.
    fn watching<T>(&self, level: &Level, attempt: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let subject = format!("the rules' program `{}`", self.label);
        if self.failures.load(Relaxed) >= MOST_FAILURES {
            let message = format!("{subject} has failed on other levels, so this one was not tried");
            return Err(Problem::in_rules(message, "mend what the other errors name"));
        }
        let started = Instant::now();
        attempt().map_err(|mut failure| {
            self.failures.fetch_add(if started.elapsed() < LONG { 1 } else { MOST_FAILURES }, Relaxed);
            failure.message = format!("on `{}`, {subject} {}", level.id(), failure.message);
            failure
        })
    }
}

impl Referee for Program {
    fn name(&self) -> &str {
        &self.rules
    }

    fn check(&self, level: &Level) -> Vec<Problem> {
        let work = |conversation: &Conversation, remote: &Remote| {
            if remote.opening.searches {
                let problems: Vec<Problem> = conversation.ask("check", json!({}))?;
                return match problems.iter().find(|problem| problem.is_in_rules()) {
                    Some(failure) => conversation.fail(failure.clone()),
                    None => Some(problems),
                };
            }
            let problems = replay::check(&remote, level);
            remote.confirm(level).map(|()| problems)
        };
        self.watching(level, || self.about(level, self.limits, &false.into(), work)).unwrap_or_else(Vec::from)
    }

    fn answer(&self, level: &Level, question: Question, cancel: &AtomicBool) -> Result<Answer, Vec<Problem>> {
        let work = |conversation: &Conversation, remote: &Remote| {
            let answer = match remote.opening.searches {
                true => ask_to_solve(conversation, question)?,
                false => answer::find(&remote, level, question, cancel, &mut || ()),
            };
            match answer {
                Ok(Answer { outcome: Outcome::GaveUp(Limit::Unsteady), .. }) => None,
                answer => Some(answer),
            }
        };
        self.watching(level, || match self.about(level, question.limits, cancel, work) {
            Err(_) if cancel.load(Relaxed) => Ok(Ok(Answer::new(Outcome::GaveUp(Limit::Cancelled)))),
            outcome => outcome,
        })?
    }

    fn piece_kinds(&self, level: &Level) -> Vec<String> {
        let named =
            self.about(level, self.limits, &false.into(), |_, remote| Some(remote.opening.pieces.clone()));
        named.map_or_else(
            |_| Vec::new(),
            |named| named.unwrap_or_else(|| needless::kinds(level, needless::is_piece)),
        )
    }

    /// A program may well fail on a level that lacks a piece. That counts as refusing it.
    fn is_shortest(&self, level: &Level, budget: &Budget) -> Option<bool> {
        let work = |conversation: &Conversation, remote: &Remote| match remote.opening.searches {
            true => conversation.ask("is_shortest", json!(budget.left())),
            false => Some(needless::is_shortest(&remote, level, budget)),
        };
        self.about(level, budget.left(), budget.cancel_flag(), work).ok()?
    }
}

fn ask_to_solve(conversation: &Conversation, question: Question) -> Option<Result<Answer, Vec<Problem>>> {
    let mut reply = conversation.ask("solve", json!(question))?;
    for _ in 0..=MOST_SEARCHES {
        match reply {
            Solving::Working(_) => reply = conversation.listen("solve")?,
            Solving::Answer(answer) => return Some(Ok(*answer)),
            Solving::Problems(problems) => return Some(Err(problems)),
        }
    }
    conversation.refuse("solve", "it goes on searching")
}
