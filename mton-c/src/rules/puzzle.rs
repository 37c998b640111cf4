//! The callbacks as a rule set.

use std::ffi::{c_char, c_void};
use std::hash::{Hash, Hasher};
use std::ptr;

use level_tools::{Budget, Outcome, Problem, RuleSet, Rules, breadth_first};
use pack_runtime::Level;

use super::{mton_problems, mton_rules, mton_show_function};
use crate::boundary::{Failure, Result, need};
use crate::level::mton_level;

const LARGEST_BOARD: usize = 1 << 30;
const LARGEST_STATE: usize = 1 << 20;

/// Checked, and owning their texts.
#[derive(Clone)]
pub struct Callbacks {
    name: String,
    moves: Vec<u8>,
    board_size: usize,
    state_size: usize,
    start: extern "C" fn(*const mton_level, *mut c_void, *mut c_void, *mut mton_problems),
    step: extern "C" fn(*const c_void, *mut c_void, c_char) -> bool,
    is_won: extern "C" fn(*const c_void, *const c_void) -> bool,
    show: mton_show_function,
}

/// Words, so that C's structs are aligned in them.
type Bytes = Box<[u64]>;

pub struct Puzzle {
    callbacks: Callbacks,
    pub board: Bytes,
    start: Bytes,
}

impl Callbacks {
    pub fn new(rules: Option<&mton_rules>, size: usize) -> Result<Self> {
        let rules = need(rules, "rules")?;
        if size < size_of::<mton_rules>() {
            return Err(Failure::argument("`size` is less than an mton_rules; pass the rules with MTON_OUT"));
        }
        let moves = rules.moves.get("moves")?.as_bytes();
        let is_fit = |(at, letter): (usize, &u8)| {
            letter.is_ascii_graphic() && *letter != b';' && !moves[..at].contains(letter)
        };
        if moves.is_empty() || !moves.iter().enumerate().all(is_fit) {
            return Err(Failure::argument(
                "`moves` must be different ASCII characters, other than a space and `;`",
            ));
        }
        if rules.board_size > LARGEST_BOARD || !(1..=LARGEST_STATE).contains(&rules.state_size) {
            return Err(Failure::argument(
                "`board_size` must be at most 1 GiB, and `state_size` from 1 byte to 1 MiB",
            ));
        }
        let unset =
            |name| Failure::argument(format_args!("the rules' `{name}` is null; set it to your function"));
        Ok(Self {
            name: rules.name.get("name")?.to_owned(),
            moves: moves.to_vec(),
            board_size: rules.board_size,
            state_size: rules.state_size,
            start: rules.start.ok_or_else(|| unset("start"))?,
            step: rules.step.ok_or_else(|| unset("step"))?,
            is_won: rules.is_won.ok_or_else(|| unset("is_won"))?,
            show: rules.show,
        })
    }
}

impl RuleSet for Callbacks {
    type Puzzle = Puzzle;

    fn name(&self) -> &str {
        &self.name
    }

    fn load(&self, level: &Level) -> std::result::Result<Puzzle, Vec<Problem>> {
        let zeros = |size: usize| Bytes::from(vec![0; size.div_ceil(8).max(1)]);
        let (mut board, mut start, mut problems) =
            (zeros(self.board_size), zeros(self.state_size), mton_problems(Vec::new()));
        (self.start)(
            &mton_level::from(*level),
            board.as_mut_ptr().cast(),
            start.as_mut_ptr().cast(),
            &mut problems,
        );
        if problems.0.is_empty() {
            Ok(Puzzle { callbacks: self.clone(), board, start })
        } else {
            Err(problems.0)
        }
    }

    fn show(&self, level: &Level, puzzle: &Puzzle, state: &Bytes) -> Option<Vec<String>> {
        let width = level.width() as usize;
        // One more, for a callback that ends its text as C does.
        let mut cells = vec![b' '; width * level.height() as usize + 1];
        self.show?(puzzle.board.as_ptr().cast(), state.as_ptr().cast(), cells.as_mut_ptr().cast());
        Some(
            cells
                .chunks_exact(width)
                .take(level.height() as usize)
                .map(|row| String::from_utf8_lossy(row).into_owned())
                .collect(),
        )
    }
}

impl Rules for Puzzle {
    type State = Bytes;
    type Move = u8;

    fn moves(&self) -> &[u8] {
        &self.callbacks.moves
    }

    fn start(&self) -> Bytes {
        self.start.clone()
    }

    fn step(&self, state: &Bytes, how: u8) -> Option<Bytes> {
        let mut next = state.clone();
        let is_allowed =
            (self.callbacks.step)(self.board.as_ptr().cast(), next.as_mut_ptr().cast(), how as c_char);
        (is_allowed && next != *state).then_some(next)
    }

    fn is_won(&self, state: &Bytes) -> bool {
        (self.callbacks.is_won)(self.board.as_ptr().cast(), state.as_ptr().cast())
    }

    fn heap_bytes(&self, state: &Bytes) -> usize {
        // Allocators hand out at least 32 bytes, bookkeeping included.
        (size_of_val(&**state) + 8).next_multiple_of(16).max(32)
    }

    /// Small states are searched as arrays, which need no allocation.
    fn search(&self, from: &Bytes, budget: &Budget) -> Outcome<u8> {
        match from.len() {
            1 => Small::<1>(self).search_from(from, budget),
            2 => Small::<2>(self).search_from(from, budget),
            3..=4 => Small::<4>(self).search_from(from, budget),
            5..=8 => Small::<8>(self).search_from(from, budget),
            9..=16 => Small::<16>(self).search_from(from, budget),
            _ => breadth_first(self, from, budget),
        }
    }
}

/// A puzzle whose states fit in this many words.
struct Small<'a, const WORDS: usize>(&'a Puzzle);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Words<const WORDS: usize>([u64; WORDS]);

/// An array's own hash takes in its length, and then goes byte by byte.
impl<const WORDS: usize> Hash for Words<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const WORDS: usize> Small<'_, WORDS> {
    fn search_from(&self, state: &[u64], budget: &Budget) -> Outcome<u8> {
        breadth_first(self, &Self::widened(state), budget)
    }

    fn widened(state: &[u64]) -> Words<WORDS> {
        Words(std::array::from_fn(|at| state.get(at).copied().unwrap_or(0)))
    }
}

impl<const WORDS: usize> Rules for Small<'_, WORDS> {
    type State = Words<WORDS>;
    type Move = u8;

    fn moves(&self) -> &[u8] {
        self.0.moves()
    }

    fn start(&self) -> Words<WORDS> {
        Self::widened(&self.0.start)
    }

    /// A move that changes nothing leads to a state that the search has met.
    fn step(&self, state: &Words<WORDS>, how: u8) -> Option<Words<WORDS>> {
        let mut next = *state;
        (self.0.callbacks.step)(
            self.0.board.as_ptr().cast(),
            ptr::from_mut(&mut next.0).cast(),
            how as c_char,
        )
        .then_some(next)
    }

    fn is_won(&self, state: &Words<WORDS>) -> bool {
        (self.0.callbacks.is_won)(self.0.board.as_ptr().cast(), state.0.as_ptr().cast())
    }
}
