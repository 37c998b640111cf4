//! The library through its public API. One binary, to link once.

mod damage;
mod history;
mod round_trip;
mod sample;
mod slots;
mod tagged;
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

#[track_caller]
fn assert_blames<T>(result: Result<T>, kind: ErrorKind, field: &str) -> Error {
    let error = result.err().expect("an error");
    assert_eq!((error.kind(), error.field()), (kind, Some(field)), "{error}");
    error
}

#[test]
fn the_derive_explains_what_it_refuses() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
