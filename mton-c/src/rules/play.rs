//! A level being played by a game's own rules.

use std::ffi::{c_char, c_void};
use std::time::Duration;

use level_tools::{Limits, Outcome, Play, RuleSet, Subject};

use super::mton_rules;
use super::puzzle::{Callbacks, Puzzle};
use crate::boundary::*;
use crate::reference::{Part, mton_ref, view};

/// A level being played, with undo and hints. It needs neither its pack nor its mton_rules any more.
pub struct mton_play {
    play: Play<Puzzle>,
    /// Each ends in a zero byte.
    moves: Vec<u8>,
    solution: Vec<u8>,
}

/// How things stand. Its pointers last until the next move, undo or search, or until the play is closed.
#[repr(C)]
pub struct mton_play_info {
    board: *const c_void,
    state: *const c_void,
    /// Those that counted and haven't been undone. To resume a run, save them and make them again.
    moves: *const c_char,
    move_count: u32,
    is_won: bool,
}

#[repr(C)]
pub enum mton_outcome {
    /// `moves` win, and no fewer do.
    MTON_OUTCOME_SOLVED,
    /// No moves win from here.
    MTON_OUTCOME_UNSOLVABLE,
    /// The search reached a limit before it knew.
    MTON_OUTCOME_GAVE_UP,
}

#[repr(C)]
pub struct mton_solution {
    /// Empty unless it is solved. It lasts until the next search, or until the play is closed.
    moves: *const c_char,
    outcome: mton_outcome,
}

/// Begins at the level's start. Pass MTON_OUT(rules). A level that they refuse gives MTON_REFUSED.
#[unsafe(no_mangle)]
pub extern "C" fn mton_play_open(
    rules: Option<&mton_rules>,
    size: usize,
    level: Option<&mton_ref>,
    out: Out<*mut mton_play>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let (rules, level) = (Callbacks::new(rules, size)?, view!(Level, level));
            let puzzle = rules.load(&level).map_err(|problems| {
                let place = if let Subject::Cell(x, y) = problems[0].subject {
                    format!(" at {x},{y}")
                } else {
                    String::new()
                };
                Failure::new(
                    mton_status::MTON_REFUSED,
                    format_args!("{}{place}: {}", level.name(), problems[0]),
                )
            })?;
            Ok(mton_play { play: Play::new(puzzle), moves: vec![0], solution: Vec::new() })
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_play_get(
    play: Option<&mton_play>,
    out: Out<mton_play_info>,
    size: usize,
) -> mton_status {
    guard(|| {
        let mton_play { play, moves, .. } = need(play, "play")?;
        out.put(
            size,
            mton_play_info {
                board: play.rules().board.as_ptr().cast(),
                state: play.state().as_ptr().cast(),
                moves: moves.as_ptr().cast(),
                move_count: play.moves().len() as u32,
                is_won: play.is_won(),
            },
        )
    })
}

/// `counted`, which may be null, is false if the move is refused, changes nothing, or is none of the rules'. Moves
/// count after a win too, so stop once `is_won`.
#[unsafe(no_mangle)]
pub extern "C" fn mton_play_make(
    play: Option<&mut mton_play>,
    r#move: c_char,
    counted: Out<bool>,
) -> mton_status {
    guard(|| {
        let (mton_play { play, moves, .. }, how) = (need(play, "play")?, r#move.to_ne_bytes()[0]);
        let has_counted = level_tools::Rules::moves(play.rules()).contains(&how) && play.make(how);
        if has_counted {
            moves.insert(moves.len() - 1, how);
        }
        counted.offer(has_counted);
        Ok(())
    })
}

/// Takes back this many moves, or as many as there are. UINT32_MAX restarts the level.
#[unsafe(no_mangle)]
pub extern "C" fn mton_play_undo(play: Option<&mut mton_play>, count: u32) -> mton_status {
    guard(|| {
        let mton_play { play, moves, .. } = need(play, "play")?;
        (0..count).map_while(|_| play.undo()).for_each(drop);
        moves.truncate(play.moves().len());
        moves.push(0);
        Ok(())
    })
}

/// Finds the fewest moves that win from here, within this time and these bytes. The first is a hint.
#[unsafe(no_mangle)]
pub extern "C" fn mton_play_solve(
    play: Option<&mut mton_play>,
    milliseconds: u32,
    memory: usize,
    out: Out<mton_solution>,
    size: usize,
) -> mton_status {
    guard(|| {
        let mton_play { play, solution, .. } = need(play, "play")?;
        let limits =
            Limits::default().with_time(Duration::from_millis(milliseconds.into())).with_memory(memory);
        let (moves, outcome) = match play.solve(limits) {
            Outcome::Solved(moves) => (moves, mton_outcome::MTON_OUTCOME_SOLVED),
            Outcome::Unsolvable => (Vec::new(), mton_outcome::MTON_OUTCOME_UNSOLVABLE),
            Outcome::GaveUp(_) => (Vec::new(), mton_outcome::MTON_OUTCOME_GAVE_UP),
        };
        *solution = [moves, vec![0]].concat();
        out.put(size, mton_solution { moves: solution.as_ptr().cast(), outcome })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_play_close(play: Option<Box<mton_play>>) {
    close(play);
}
