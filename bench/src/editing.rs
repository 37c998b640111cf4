//! What a developer waits for after an edit, beside a full build.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pack_runtime::LivePack;

use crate::measure::{duration, heading, medians, output, ratio, row, time};
use crate::workshop::{Workshop, files, is_ogg, write_png};

const ROUNDS: usize = 11;

pub fn run(workshop: &Workshop) -> Result<()> {
    let sources = workshop.sources("fillets-ng", "", |_| true)?;
    let sprite = files(&sources).into_iter().find(|file| !is_ogg(file)).context("no picture")?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut edit_sprite = || write_png(&sprite, (64, 64), &mut random);
    let mut lengths = 1..;
    let mut edit_level = || {
        Ok(fs::write(sources.join("level.lvl"), format!("1{}G\n", ".".repeat(lengths.next().unwrap_or(0))))?)
    };
    edit_level()?;

    let build = || time(|| output(&mut workshop.build_command(&sources, &[])));
    let [full, no_op, one_edit, copying] = medians(
        ROUNDS,
        [
            &mut || workshop.time_fresh(&mut workshop.build_command(&sources, &["--force"])),
            &mut || build(),
            &mut || edit_sprite().and_then(|()| build()),
            &mut || workshop.time_copy(),
        ],
    )?;

    let mut watch = workshop
        .packer("watch", &sources)
        .arg("-o")
        .arg(workshop.pack_path())
        .stdout(Stdio::null())
        .spawn()?;
    let latencies = LivePack::open(workshop.pack_path()).map_err(anyhow::Error::from).and_then(|live| {
        let live = std::cell::RefCell::new(live);
        let reach = |edit: &mut dyn FnMut() -> Result<()>| {
            std::thread::sleep(Duration::from_millis(300));
            time(|| edit().and_then(|()| wait_for_change(&mut live.borrow_mut())))
        };
        medians(
            ROUNDS,
            [&mut || reach(&mut edit_level), &mut || reach(&mut edit_sprite), &mut || {
                time(|| Ok(live.borrow_mut().poll()?))
            }],
        )
    });
    watch.kill().and_then(|()| watch.wait())?;
    let [level, sprite, poll] = latencies?;

    heading(&["on fillets-ng", "time", "faster than a full build"]);
    row("full build", &[duration(full), String::new()]);
    for (label, seconds) in [
        ("build with nothing to do", no_op),
        ("build after one sprite changes", one_edit),
        ("copying and syncing the pack, and nothing else", copying),
        ("saved level to a running reader, through `watch`", level),
        ("saved sprite to a running reader, through `watch`", sprite),
    ] {
        row(label, &[duration(seconds), ratio(full, seconds)]);
    }
    row("`LivePack::poll` with nothing new", &[duration(poll), String::new()]);
    Ok(())
}

fn wait_for_change(live: &mut LivePack) -> Result<()> {
    let started = Instant::now();
    while live.poll()?.is_none_or(|changes| changes.assets().is_empty()) {
        ensure!(started.elapsed() < Duration::from_secs(60), "the edit never arrived");
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}
