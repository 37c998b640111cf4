//! Starting on a web page. `web/page/main.js` calls these as its downloads end.

use std::cell::RefCell;

use anyhow::Result;
use pack_runtime::save::{MemoryStorage, Slots};
use pack_runtime::{LiveStack, Pack};
use wasm_bindgen::prelude::*;

use crate::args::Args;
use crate::profile::GAME;
use crate::window::{self, App};

thread_local! {
    /// Packs that have come since the last frame.
    static ARRIVED: RefCell<Vec<Result<Pack>>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

pub fn main() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

/// Opens the game on its first pack, where the player last was.
#[wasm_bindgen]
pub fn start(bytes: Vec<u8>) -> Result<(), JsError> {
    let app = open(bytes).and_then(prepare).map_err(|error| JsError::new(&format!("{error:#}")))?;
    window::show(app);
    Ok(())
}

/// Lays another pack over the running game's.
#[wasm_bindgen]
pub fn mount(name: &str, bytes: Vec<u8>) {
    let pack = open(bytes).map_err(|error| error.context(format!("{name} is left out")));
    ARRIVED.with_borrow_mut(|arrived| arrived.push(pack));
}

/// Tells the player of a pack that never came.
#[wasm_bindgen]
pub fn miss(problem: String) {
    ARRIVED.with_borrow_mut(|arrived| arrived.push(Err(anyhow::Error::msg(problem))));
}

pub fn take_arrived() -> Vec<Result<Pack>> {
    ARRIVED.take()
}

fn open(bytes: Vec<u8>) -> Result<Pack> {
    let pack = Pack::from_bytes(bytes)?;
    pack.verify()?;
    Ok(pack)
}

fn prepare(pack: Pack) -> Result<App> {
    window::check_art(&pack)?;
    let slots = Slots::in_user_folder(GAME)?;
    // A player whose browser blocks storage can still play, for as long as the page is open.
    let blocked = slots.list::<crate::profile::Summary>().err();
    let slots = if blocked.is_some() { Slots::in_storage(GAME, MemoryStorage::new()) } else { slots };
    let mut app = App::new(&Args::default(), LiveStack::new(pack.into()), slots)?;
    match blocked {
        Some(error) => app.warn_of_storage(format!("Your progress will not be kept: {error}.")),
        None => app.resume(),
    }
    Ok(app)
}
