//! Which levels and maps are done.

use pack_runtime::save::Progress;

use crate::boundary::*;
use crate::reference::{Part, mton_ref, not_a, part};

/// Wins by level id, which outlast edits to the pack. Save a pointer to one as MTON_PROGRESS. Loading fills the
/// handle that is there, or makes one, which is yours to free, if the pointer is null.
pub struct mton_progress(pub Progress);

#[repr(C)]
pub struct mton_record {
    /// It lasts until the progress is changed, loaded or freed.
    best_solution: mton_str,
    /// -1 if no win is recorded.
    best_moves: i64,
    is_completed: bool,
    /// The level's gameplay has changed since that win.
    is_outdated: bool,
}

/// Evaluates `$body` with the level or the map that `$stage` refers to.
macro_rules! with_stage {
    ($stage:ident => $body:expr) => {
        match part($stage)? {
            Part::Level($stage) => $body,
            Part::Map($stage) => $body,
            _ => return Err(not_a("Level, Map")),
        }
    };
}

pub(super) use with_stage;

#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_new(out: Out<*mut mton_progress>) -> mton_status {
    guard(|| out.create(|| Ok(mton_progress(Progress::new()))))
}

/// Here and below, `level` may be a map.
#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_get(
    progress: Option<&mton_progress>,
    level: Option<&mton_ref>,
    out: Out<mton_record>,
    size: usize,
) -> mton_status {
    guard(|| {
        let progress = &need(progress, "progress")?.0;
        let record = with_stage!(level => progress.get(&level));
        out.put(
            size,
            mton_record {
                best_solution: record.best_solution.into(),
                best_moves: record.best_moves.map_or(-1, i64::from),
                is_completed: record.completed,
                is_outdated: record.outdated,
            },
        )
    })
}

/// `is_best`, which may be null, tells whether this win is the new record.
#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_record_win(
    progress: Option<&mut mton_progress>,
    level: Option<&mton_ref>,
    moves: u32,
    solution: Text,
    is_best: Out<bool>,
) -> mton_status {
    guard(|| {
        let (progress, solution) = (&mut need(progress, "progress")?.0, solution.get("solution")?);
        is_best.offer(with_stage!(level => progress.record_win(&level, moves, solution)));
        Ok(())
    })
}

/// For a win that should set no record.
#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_mark_completed(
    progress: Option<&mut mton_progress>,
    level: Option<&mton_ref>,
) -> mton_status {
    guard(|| {
        with_stage!(level => need(progress, "progress")?.0.mark_completed(&level));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_forget(
    progress: Option<&mut mton_progress>,
    level: Option<&mton_ref>,
) -> mton_status {
    guard(|| {
        with_stage!(level => need(progress, "progress")?.0.forget(&level));
        Ok(())
    })
}

/// Adds the wins of `other`, which is another handle, and keeps the better best of each level.
#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_merge(
    progress: Option<&mut mton_progress>,
    other: Option<&mton_progress>,
) -> mton_status {
    guard(|| {
        need(progress, "progress")?.0.merge(need(other, "other")?.0.clone());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_progress_free(progress: Option<Box<mton_progress>>) {
    close(progress);
}
