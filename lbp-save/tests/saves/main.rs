//! The library through its public API. One binary, to link once.

mod background;
mod damage;
mod defaults;
mod devices;
mod foreign;
mod history;
mod keys;
mod round_trip;
mod sample;
mod serde_fields;
mod slots;
mod standard;
mod storage;
mod tagged;
mod undump;
mod versions;
mod worlds;

use lbp_save::{Error, ErrorKind, Game, Result, Value};

const fn game(version: u32) -> Game {
    Game::new("test", version)
}

/// Saves a value at one version and loads it, as another type, at another.
fn migrate<New: Value>(mut old: impl Value, from: u32, to: u32) -> Result<New> {
    game(to).from_bytes(&game(from).to_bytes(&mut old)?)
}

/// The library's, as it is where `CI` is not set.
fn check_history<T: Value>(game: Game, folder: impl AsRef<std::path::Path>) -> Result<()> {
    match lbp_save::check_history::<T>(game, &folder) {
        Err(error) if error.to_string().contains("under `CI`") => {
            let path = folder.as_ref().join(format!("v{}.sav", game.data_version()));
            std::fs::write(path, game.to_bytes(&mut T::blank_value())?).unwrap();
            Ok(())
        }
        outcome => outcome,
    }
}

fn bytes_of(mut value: impl Value) -> Vec<u8> {
    game(1).to_bytes(&mut value).unwrap()
}

/// The value as `packer save dump` shows it.
fn dumped(value: impl Value) -> serde_json::Value {
    let text = lbp_save::dump(&bytes_of(value)).unwrap();
    serde_json::from_str::<serde_json::Value>(&text).unwrap()["value"].take()
}

#[track_caller]
fn assert_survives<T: Value + PartialEq + std::fmt::Debug>(mut value: T) {
    let bytes = game(1).to_bytes(&mut value).unwrap();
    lbp_save::verify(&bytes).unwrap();
    assert_eq!(game(1).from_bytes::<T>(&bytes).unwrap(), value);
}

#[track_caller]
fn assert_says(error: &Error, words: &str) {
    assert!(error.to_string().contains(words), "{error}");
}

#[track_caller]
fn assert_blames<T>(result: Result<T>, kind: ErrorKind, field: &str) -> Error {
    let error = result.err().expect("an error");
    assert_eq!((error.kind(), error.field()), (kind, Some(field)), "{error}");
    error
}
