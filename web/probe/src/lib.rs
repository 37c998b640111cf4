//! Lets the browser's tests call the runtime, with every feature on.

use std::cell::RefCell;

use pack_runtime::save::{self, Game, Loaded, Slot, Slots};
use pack_runtime::{Encoding, Kind, Pack, Stack};
use wasm_bindgen::prelude::*;

thread_local!(static STACK: RefCell<Stack> = RefCell::default());

/// Opens copies until some have been aligned and some not, and gives how many were not.
#[wasm_bindgen]
pub fn open_at_each_alignment(bytes: &[u8]) -> Result<usize, JsError> {
    let copies: Vec<Vec<u8>> = (0..16).map(|spare| [bytes, &[0; 128][..spare * 8]].concat()).collect();
    let misaligned = copies.iter().filter(|copy| !(copy.as_ptr() as usize).is_multiple_of(16)).count();
    for mut copy in copies {
        copy.truncate(bytes.len());
        let pack = Pack::from_bytes(copy)?;
        pack.verify()?;
        pack.sounds().try_for_each(|sound| sound.stream().map(drop))?;
    }
    Ok(misaligned)
}

#[wasm_bindgen]
pub fn mount(bytes: Vec<u8>) -> Result<(), JsError> {
    Ok(STACK.with_borrow_mut(|stack| stack.mount_bytes(bytes))?)
}

/// What `packer cat` prints of an asset in the stack.
#[wasm_bindgen]
pub fn unpack(name: &str) -> Result<Vec<u8>, JsError> {
    let stack = STACK.with_borrow(Stack::clone);
    Ok(stack.find_asset(name).ok_or(JsError::new("no such asset"))?.open()?.as_slice().to_vec())
}

/// Plays each streamed sound to its end, and gives the number of samples.
#[wasm_bindgen]
pub fn play(bytes: Vec<u8>) -> Result<usize, JsError> {
    let (pack, mut buffer, mut total) = (Pack::from_bytes(bytes)?, [0; 4096], 0);
    for asset in pack.assets().filter(|it| it.kind() == Kind::Sound && it.encoding() == Encoding::Streamed) {
        let mut stream = pack.sound(asset.index())?.stream()?;
        while let count @ 1.. = stream.read(&mut buffer)? {
            total += count;
        }
    }
    Ok(total)
}

#[wasm_bindgen]
pub struct Saves(Slot);

#[wasm_bindgen]
impl Saves {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self(Slots::in_user_folder(Game::new("probe", 1))?.open(1)))
    }

    pub fn save(&mut self, mut text: String) -> String {
        self.0.save(&mut text).map_or_else(kinds, |()| "Saved".to_owned())
    }

    pub fn load(&mut self) -> String {
        match self.0.load::<String>() {
            Ok(Loaded::Missing) => "Missing".to_owned(),
            Ok(Loaded::Latest(text)) => format!("Latest {text}"),
            Ok(Loaded::Recovered { value, .. }) => format!("Recovered {value}"),
            Err(error) => kinds(error),
        }
    }
}

fn kinds(error: save::Error) -> String {
    format!("{:?} {:?}", error.kind(), error.io_kind())
}
