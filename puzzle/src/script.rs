//! `--moves` and `--status`: the game without a window.

use std::io::{self, Write};

use anyhow::{Context, Result};
use pack_runtime::save::Slots;
use pack_runtime::{Level, Pack};
use serde_json::{Value, json};

use crate::advice::{Adviser, Hint};
use crate::args::{Args, Moves, Order};
use crate::catalog::Catalog;
use crate::run::{Run, Step};
use crate::session::Session;

pub fn run(args: &Args, pack: &Pack, slots: &Slots) -> Result<()> {
    let catalog = Catalog::open(pack, args)?;
    let named = catalog.asked_for(args)?;
    let slot = slots.open(args.slot_or_first());
    let mut session = if args.status { Session::load(slot)? } else { Session::load_or_start_over(slot)? };
    let level = named.or(session.last_played(catalog.levels()));
    let current = match (&args.moves, level) {
        (None, None) => Value::Null,
        (None, Some(level)) => describe(&level, &session.look_at(&level)?),
        (Some(moves), _) => {
            let level = level.or(catalog.levels().next()).with_context(|| {
                format!("{}: the pack has no levels; add a `.lvl` file and build it", args.pack.display())
            })?;
            let run = play(&mut session, &level, moves)?;
            session.save(pack).context("the moves were not saved")?;
            describe(&level, &run)
        }
    };
    session.notices.iter().for_each(|notice| eprintln!("note: {notice}"));
    let levels = catalog.levels().map(|level| {
        let done = session.profile.progress.get(&level);
        json!({"id": level.id(), "completed": done.completed, "best_moves": done.best_moves})
    });
    print(&json!({"levels": levels.collect::<Value>(), "current": current}))
}

fn play(session: &mut Session, level: &Level, Moves(orders): &Moves) -> Result<Run> {
    let mut run = session.enter(level)?;
    let mut adviser = Adviser::default();
    for (done, &order) in orders.iter().enumerate() {
        if run.play().is_won() {
            let unplayed = orders.len() - done;
            session.notices.push(format!("The level was won with {unplayed} of the moves left unplayed."));
            break;
        }
        match order {
            Order::Take(step) => _ = run.take(step),
            Order::Undo => _ = run.undo(),
            Order::Redo => _ = run.last_undone().map(|step| run.take(step)),
            Order::FollowHint => match adviser.ask_and_wait(run.play()) {
                Hint::Go(direction, _) => _ = run.take(Step::Go(direction)),
                other => session.notices.extend(other.words(&crate::words::Words(None))),
            },
        }
    }
    session.keep(level, &run)?;
    Ok(run)
}

fn describe(level: &Level, run: &Run) -> Value {
    let entities =
        level.entities().zip(run.play().rules().placements(run.play().state())).map(|(entity, now)| {
            let uid = format!("{:016x}", entity.uid());
            json!({"uid": uid, "id": entity.id(), "kind": entity.kind(), "x": now.x, "y": now.y})
        });
    json!({"id": level.id(), "moves": run.move_count(), "entities": entities.collect::<Value>()})
}

fn print(status: &Value) -> Result<()> {
    match writeln!(io::stdout(), "{status:#}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot print the status"),
    }
}
