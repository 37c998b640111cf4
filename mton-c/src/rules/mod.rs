//! A game's own rules, as callbacks.

mod play;
mod puzzle;

use std::ffi::{c_char, c_void};

use level_tools::Problem;

use crate::boundary::*;
use crate::level::mton_level;

/// Collects what is wrong with a level.
pub struct mton_problems(Vec<Problem>);

/// Copies what the rules need of `level` into `board`, and sets the first `state`. Both start as zeros. If the level
/// is unfit to play, it calls mton_problems_add().
pub type mton_start_function = Option<
    extern "C" fn(
        level: *const mton_level,
        board: *mut c_void,
        state: *mut c_void,
        problems: *mut mton_problems,
    ),
>;

/// Makes a move in `state`, which is a copy. It gives false if the move is refused.
pub type mton_step_function =
    Option<extern "C" fn(board: *const c_void, state: *mut c_void, r#move: c_char) -> bool>;

pub type mton_won_function = Option<extern "C" fn(board: *const c_void, state: *const c_void) -> bool>;

/// Puts an ASCII character for each of the level's cells into `cells`, row by row.
pub type mton_show_function =
    Option<extern "C" fn(board: *const c_void, state: *const c_void, cells: *mut c_char)>;

/// A turn-based puzzle. Its board and its states are plain bytes, aligned to 8, which the library copies and compares.
/// So states that play alike must have the same bytes: assign their fields, and leave their padding alone.
#[repr(C)]
pub struct mton_rules {
    /// Any name. The packer goes by `rules` under `[levels]`.
    name: Text,
    /// Each move's character, in ASCII, such as "udlrx".
    moves: Text,
    /// Of all that no move changes. At most 1 GiB.
    board_size: usize,
    /// Of all that moves change. At most 1 MiB, and the search is quickest up to 128 bytes.
    state_size: usize,
    start: mton_start_function,
    step: mton_step_function,
    is_won: mton_won_function,
    /// May be null.
    show: mton_show_function,
}

/// Refuses the level. `x` and `y` are the cell concerned, or -1 for none. `help` is the remedy, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn mton_problems_add(
    problems: Option<&mut mton_problems>,
    x: i32,
    y: i32,
    message: Text,
    help: Text,
) -> mton_status {
    guard(|| {
        let (problems, text) = (need(problems, "problems")?, message.get("message"));
        let help = help.get("help").unwrap_or("change the level");
        let problem = Problem::new(*text.as_ref().unwrap_or(&"the rules refuse this level"), help);
        problems.0.push(match (x.try_into(), y.try_into()) {
            (Ok(x), Ok(y)) => problem.at(x, y),
            _ => problem,
        });
        text.map(drop)
    })
}

/// Answers the packer on standard input and output until it hangs up. Call it instead of playing when your program
/// has the arguments of `run` under `[levels]`. MTON_OUT(rules) passes the rules with their size.
#[unsafe(no_mangle)]
pub extern "C" fn mton_rules_serve(rules: Option<&mton_rules>, size: usize) -> mton_status {
    guard(|| {
        level_tools::serve(puzzle::Callbacks::new(rules, size)?).map_err(|error| {
            Failure::new(mton_status::MTON_IO, format_args!("cannot answer the packer: {error}"))
        })
    })
}
