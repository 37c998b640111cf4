//! A program that answers only `level`, `expand` and `show`, as a rule set.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use pack_runtime::Level;
use serde_json::{Value, json};

use super::conversation::Conversation;
use super::messages::{Expanded, Next, Opening};
use crate::json::level_json;
use crate::{Budget, Expansion, Limit, Problem, RuleSet, Rules};

/// Requests grow until they take this long, so that slow rules are never taken for ones that hang.
const AIM: Duration = Duration::from_millis(50);

/// The level that was last sent.
pub struct Remote<'a> {
    conversation: &'a Conversation<'a>,
    pub opening: Opening,
    /// What single steps have found.
    known: RefCell<BTreeMap<String, Expansion<String>>>,
    states_at_once: Cell<usize>,
}

impl<'a> Remote<'a> {
    pub fn open(conversation: &'a Conversation<'a>, level: &Level) -> Option<Self> {
        let opening: Opening = conversation.ask("level", level_json(level))?;
        let remote = Self { conversation, opening, known: RefCell::default(), states_at_once: Cell::new(1) };
        let Opening { start, moves, .. } = &remote.opening;
        if remote.problems().any(|problem| problem.is_error()) {
            Some(remote)
        } else if start.is_none() {
            conversation.refuse("level", "it has neither a `start` nor `problems`")
        } else if moves.is_empty() {
            conversation.refuse("level", "it lists no `moves`")
        } else if moves.iter().any(|&how| how.is_whitespace() || how.is_control() || how == ';') {
            conversation.refuse("level", "white space, a control character and `;` can't be moves")
        } else if BTreeSet::from_iter(moves).len() < moves.len() {
            conversation.refuse("level", "a move is listed twice")
        } else {
            Some(remote)
        }
    }

    /// Asks again all that single steps have asked, and fails unless the answers are the same.
    pub fn confirm(&self, level: &Level) -> Option<()> {
        if self.load(level).is_ok() {
            self.expansion(&self.start(), |_| ());
        }
        let (states, before): (Vec<_>, Vec<_>) = self.known.take().into_iter().unzip();
        let again = self.expand_all(&states, || Ok(())).ok()?;
        if again != before || Self::open(self.conversation, level)?.opening != self.opening {
            return self.conversation.fail(Problem::unsteady());
        }
        Some(())
    }

    fn problems(&self) -> impl Iterator<Item = Problem> {
        self.opening.problems.iter().map(Problem::from)
    }

    fn expansion<T>(&self, state: &String, read: impl FnOnce(&Expansion<String>) -> T) -> Option<T> {
        if !self.known.borrow().contains_key(state) {
            let expansion = self.request(&[state])?.pop()?;
            self.known.borrow_mut().insert(state.clone(), expansion);
        }
        self.known.borrow().get(state).map(read)
    }

    fn expand_all(
        &self,
        mut states: &[String],
        go_on: impl Fn() -> Result<(), Limit>,
    ) -> Result<Vec<Expansion<String>>, Limit> {
        let mut all = Vec::new();
        while let [first, ..] = states {
            go_on()?;
            let (now, later) = states.split_at(self.states_at_once.get().min(states.len()));
            let started = Instant::now();
            // One is asked twice, which catches most rules that aren't deterministic.
            let mut found =
                self.request(&Vec::from_iter(now.iter().chain([first]))).ok_or(Limit::Cancelled)?;
            if found.pop().as_ref() != found.first() {
                self.conversation.fail::<()>(Problem::unsteady());
                return Err(Limit::Unsteady);
            }
            let next_count = if started.elapsed() < AIM { now.len() * 2 } else { now.len().div_ceil(2) };
            self.states_at_once.set(next_count);
            all.append(&mut found);
            states = later;
        }
        Ok(all)
    }

    fn request(&self, states: &[&String]) -> Option<Vec<Expansion<String>>> {
        let Expanded { next, won } = self.conversation.ask("expand", json!(states))?;
        let (count, moves) = (states.len(), self.opening.moves.len());
        if next.len() != count || won.len() != count || next.iter().any(|row| row.len() != moves) {
            let fault =
                format!("`next` and `won` must each have {count} items, and each list in `next` {moves}");
            return self.conversation.refuse("expand", &fault);
        }
        let expansion = |((row, is_won), before): ((Vec<Next>, bool), &&String)| Expansion {
            is_won,
            next: row.into_iter().map(|Next(state)| state.filter(|state| state != *before)).collect(),
        };
        Some(next.into_iter().zip(won).zip(states).map(expansion).collect())
    }
}

impl<'a> RuleSet for &'a Remote<'a> {
    type Puzzle = Self;

    fn name(&self) -> &str {
        ""
    }

    fn load(&self, _: &Level) -> Result<Self, Vec<Problem>> {
        let errors = Vec::from_iter(self.problems().filter(Problem::is_error));
        if errors.is_empty() { Ok(self) } else { Err(errors) }
    }

    fn warnings(&self, _: &Level) -> Vec<Problem> {
        self.problems().filter(|problem| !problem.is_error()).collect()
    }

    fn show(&self, _: &Level, _: &Self, state: &String) -> Option<Vec<String>> {
        let reply: Value = self.conversation.ask("show", json!(state))?;
        let rows = serde_json::from_value(reply.get("rows")?.clone());
        rows.map_or_else(|_| self.conversation.refuse("show", "`rows` must be a list of strings"), Some)
    }
}

impl Rules for &Remote<'_> {
    type State = String;
    type Move = char;

    fn moves(&self) -> &[char] {
        &self.opening.moves
    }

    fn start(&self) -> String {
        self.opening.start.clone().unwrap_or_default()
    }

    fn step(&self, state: &String, how: char) -> Option<String> {
        let at = self.moves().iter().position(|&other| other == how)?;
        self.expansion(state, |expansion| expansion.next[at].clone())?
    }

    fn is_won(&self, state: &String) -> bool {
        self.expansion(state, |expansion| expansion.is_won) == Some(true)
    }

    fn heap_bytes(&self, state: &String) -> usize {
        // Allocators hand out at least 32 bytes, bookkeeping included.
        (state.len() + 8).next_multiple_of(16).max(32)
    }

    fn expand(&self, states: &[String], budget: &Budget) -> Option<Result<Vec<Expansion<String>>, Limit>> {
        Some(self.expand_all(states, || budget.check_time()))
    }
}
