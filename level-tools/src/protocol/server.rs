//! Answers the packer's requests for a rule set.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use pack_runtime::Level;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::messages::{Expanded, Next, Opening, Remark, Solving};
use crate::rule_set::StateOf;
use crate::{Budget, Limits, Problem, Question, RuleSet, Rules, answer, json, needless, payload, replay};

/// Answers the packer on standard input and output, until it hangs up. A game calls this in place of its `main`
/// when it is started with the arguments that `run` gives under `[levels]`.
///
/// # Errors
///
/// If a request can't be read, or a reply can't be written.
pub fn serve(rule_set: impl RuleSet) -> io::Result<()> {
    serve_on(rule_set, io::stdin().lock(), io::stdout())
}

/// As [`serve`], on any pair of streams.
///
/// # Errors
///
/// Likewise.
pub fn serve_on(rule_set: impl RuleSet, requests: impl BufRead, mut replies: impl Write) -> io::Result<()> {
    let mut table =
        Table { rule_set, payload: Vec::new(), puzzle: None, states: Vec::new(), names: HashMap::new() };
    for line in requests.lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let reply = match Request::deserialize(&request) {
            Ok(request) => table.answer(request, &mut replies)?,
            Err(_) => json!({}),
        };
        say(&reply, &mut replies)?;
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Level(Value),
    Expand(Vec<String>),
    Show(String),
    Check {},
    Solve(Question),
    IsShortest(Limits),
}

/// The level in hand. A state goes by its place among those that have been given out.
struct Table<S: RuleSet> {
    rule_set: S,
    payload: Vec<u8>,
    puzzle: Option<S::Puzzle>,
    states: Vec<StateOf<S>>,
    names: HashMap<StateOf<S>, usize>,
}

impl<S: RuleSet> Table<S> {
    fn answer(&mut self, request: Request, replies: &mut impl Write) -> io::Result<Value> {
        let (rule_set, level) = (&self.rule_set, &Level::from_payload(&self.payload));
        Ok(match request {
            Request::Level(level) => json!(self.open(&level)?),
            _ if self.payload.is_empty() => return Err(invalid("no level has been sent")),
            Request::Expand(states) => json!(self.expand(&states)?),
            Request::Show(state) => {
                let rows = rule_set.show(level, self.puzzle()?, self.state(&state)?);
                rows.map_or(json!({}), |rows| json!({"rows": rows}))
            }
            Request::Check {} if replay::is_steady(rule_set, level) => json!(replay::check(rule_set, level)),
            Request::Check {} => json!([Problem::unsteady()]),
            Request::Solve(question) => {
                // If the packer has gone, the last reply fails too.
                let mut on_search = || drop(say(&Solving::Working(true), replies));
                let found = answer::find(rule_set, level, question, &false.into(), &mut on_search);
                json!(found.map_or_else(Solving::Problems, |answer| Solving::Answer(answer.into())))
            }
            Request::IsShortest(limits) => {
                json!(needless::is_shortest(rule_set, level, &Budget::start(limits, &false.into())))
            }
        })
    }

    fn open(&mut self, level: &Value) -> io::Result<Opening> {
        let level = json::level_from(level)
            .ok_or_else(|| invalid("this is not a level, as `packer cat` prints one"))?;
        self.payload = payload::encode(&level);
        self.states.clear();
        self.names.clear();
        let level = Level::from_payload(&self.payload);
        let (puzzle, problems) = replay::load(&self.rule_set, &level);
        let pieces = Some(needless::kinds(&level, |kind| self.rule_set.is_piece(kind)));
        self.puzzle = puzzle;
        let moves = self.puzzle.iter().flat_map(|puzzle| puzzle.moves()).map(|&how| how.into()).collect();
        let start = self.puzzle.as_ref().map(Rules::start).map(|start| self.name(start));
        Ok(Opening {
            start,
            moves,
            problems: problems.iter().map(Remark::from).collect(),
            pieces,
            searches: true,
        })
    }

    fn expand(&mut self, names: &[String]) -> io::Result<Expanded> {
        let mut all = Expanded { next: Vec::new(), won: Vec::new() };
        for name in names {
            let (puzzle, state) = (self.puzzle()?, self.state(name)?);
            let next = Vec::from_iter(puzzle.moves().iter().map(|&how| puzzle.step(state, how)));
            all.won.push(puzzle.is_won(state));
            all.next.push(next.into_iter().map(|state| Next(state.map(|state| self.name(state)))).collect());
        }
        Ok(all)
    }

    fn name(&mut self, mut state: StateOf<S>) -> String {
        self.puzzle.iter().for_each(|puzzle| puzzle.normalize(&mut state));
        let place = self.names.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        });
        place.to_string()
    }

    fn state(&self, name: &str) -> io::Result<&StateOf<S>> {
        let state = name.parse().ok().and_then(|place: usize| self.states.get(place));
        state.ok_or_else(|| invalid("this is not a state of the level that was last sent"))
    }

    fn puzzle(&self) -> io::Result<&S::Puzzle> {
        self.puzzle.as_ref().ok_or_else(|| invalid("the level that was last sent can't be played"))
    }
}

fn say(reply: &impl Serialize, replies: &mut impl Write) -> io::Result<()> {
    replies.write_all((serde_json::to_string(reply)? + "\n").as_bytes())?;
    replies.flush()
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
