//! Starting on a web page, which has downloaded the first pack by now.

use anyhow::Result;
use macroquad_mton::Assets;
use pack_runtime::save::{MemoryStorage, Slots};

use crate::args::Args;
use crate::profile::{GAME, Summary};
use crate::window::{self, App};
use crate::words::explain;

pub fn main() {
    prepare().map_or_else(|error| macroquad_mton::fail(format_args!("{error:#}")), window::show);
}

/// Opens the game where the player last was.
fn prepare() -> Result<App> {
    let assets = Assets::open("game.mton")?.checked(window::check_art)?;
    let slots = Slots::in_user_folder(GAME)?;
    // A player whose browser blocks storage can still play, for as long as the page is open.
    let blocked = slots.list::<Summary>().err();
    let slots = if blocked.is_some() { Slots::in_storage(GAME, MemoryStorage::new()) } else { slots };
    let mut app = App::new(&Args::default(), assets, slots)?;
    match blocked {
        Some(error) => {
            app.warn_of_storage(format!("Your progress will not be kept: {}.", explain(&error.into())))
        }
        None => app.resume(),
    }
    Ok(app)
}
