//! The game in a window.

mod animator;
mod app;
mod art;
mod audio;
mod autosave;
mod backdrop;
mod board;
mod canvas;
mod input;
mod keys;
mod motion;
mod notices;
mod pointer;
mod rating;
mod screens;
mod theme;
#[cfg(target_family = "wasm")]
mod transfer;

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use macroquad::prelude::*;
use macroquad_mton::Assets;
use pack_runtime::save::Slots;

pub use self::app::App;
#[cfg(target_family = "wasm")]
pub use self::art::check as check_art;
use self::input::{Command, Input};
use crate::args::Args;
use crate::content;
use crate::mods::Mods;

pub const TITLE: &str = "Cold Rolls";

/// In seconds. A hidden window may not wait for the display, and would otherwise spin.
const SHORTEST_FRAME: f64 = 0.004;

static HAS_OPENED: AtomicBool = AtomicBool::new(false);

/// Runs until the player quits.
pub fn open(args: Args, mut mods: Mods, slots: Slots) -> Result<()> {
    mods.keep_passing(art::check);
    let assets = Assets::new(mods.stack).checked(art::check).map_err(|problem| {
        content::with_build_advice(format_args!("{}: {problem:#}", args.pack.display()), &args.pack)
    })?;
    let mut app = App::new(&args, assets, slots)?;
    mods.left_out.into_iter().for_each(|notice| app.post(notice));
    // macroquad reports a missing display or GL driver by panicking.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| show(app))) {
        Ok(()) => Ok(()),
        Err(panic) if HAS_OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
            Err(anyhow!("cannot open a window ({cause}); run on a desktop with OpenGL, or use `--moves`"))
        }
    }
}

/// On a web page this returns at once, and the page then calls for each frame.
pub fn show(app: App) {
    let conf = Conf {
        window_title: TITLE.to_owned(),
        window_width: 960,
        window_height: 720,
        high_dpi: true,
        icon: None,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, run(app));
}

async fn run(mut app: App) {
    HAS_OPENED.store(true, Ordering::Relaxed);
    // Closing the window becomes a command, so that the game can save first.
    prevent_quit();
    let mut input = Input::new();
    set_default_filter_mode(FilterMode::Nearest);
    app.start_sound();
    while !app.has_quit() {
        let started = get_time();
        input.gather();
        if is_quit_requested() {
            app.obey(Command::Quit);
        }
        app.update(get_frame_time(), &mut input.commands);
        app.draw(&input.pointer);
        next_frame().await;
        if cfg!(not(target_family = "wasm")) {
            std::thread::sleep(Duration::from_secs_f64(
                (started + SHORTEST_FRAME - get_time()).clamp(0.0, SHORTEST_FRAME),
            ));
        }
    }
}
