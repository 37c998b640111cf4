//! Where packs come from and where problems go, on the page that the web builder writes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::path::Path;

use pack_runtime::{Pack, Result};
use wasm_bindgen::prelude::*;

thread_local!(static DOWNLOADS: RefCell<VecDeque<Pack>> = RefCell::default());

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    pub fn note(problem: &str);

    #[wasm_bindgen(js_namespace = mton, js_name = fail)]
    fn cover_the_game(problem: &str);
}

/// The page hands over each pack as its download ends. The first comes before `main` runs.
#[wasm_bindgen]
pub fn deliver(bytes: Vec<u8>) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| note(&panic.to_string())));
    let pack = Pack::from_bytes(bytes)?;
    pack.verify()?;
    DOWNLOADS.with_borrow_mut(|packs| packs.push_back(pack));
    Ok(())
}

pub fn open(path: &Path) -> Result<Pack> {
    DOWNLOADS.with_borrow_mut(VecDeque::pop_front).map_or_else(|| Pack::open(path), Ok)
}

pub fn take_downloads() -> Vec<Pack> {
    DOWNLOADS.take().into()
}

/// Says why the game can't go on. A program prints that and exits with 1, and a web page shows it in the game's place.
pub fn fail(problem: impl Display) {
    cover_the_game(&problem.to_string());
}
