//! Saves. A C function is run three ways: on zeros for its `Layout`, on a value to gather a `Tree`, and on a copy
//! of the value to apply one. `lbp_save::dynamic` does the rest.

mod archive;
mod field;
mod memory;
mod names;
mod progress;
mod slots;
mod value;
mod world;

use std::ffi::c_void;

use lbp_save::{Game, dynamic};

use self::value::{Root, Type, mton_type};
use crate::boundary::*;

/// Whose saves these are. The `id` never changes. Raise `version` in each release that changes what is saved.
#[repr(C)]
pub struct mton_game {
    id: Text,
    version: u32,
}

impl mton_game {
    fn get(&self) -> Result<Game> {
        Ok(Game::new(names::keep(self.id.get("game.id")?).whole, self.version))
    }
}

/// Makes a whole save, to keep or send without slots.
#[unsafe(no_mangle)]
pub extern "C" fn mton_save_to_bytes(
    game: mton_game,
    r#type: mton_type,
    value: *mut c_void,
    out: Out<*mut mton_bytes>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let game = game.get()?;
            let gathered = Root::new(r#type, value)?.gather(game.data_version())?;
            Ok(mton_bytes(Box::new(dynamic::to_bytes(game, gathered, None)?)))
        })
    })
}

/// Loads a save of this or any earlier version, as mton_slot_load() does.
#[unsafe(no_mangle)]
pub extern "C" fn mton_load_from_bytes(
    game: mton_game,
    bytes: Input,
    length: usize,
    r#type: mton_type,
    value: *mut c_void,
) -> mton_status {
    guard(|| {
        let root = Root::new(r#type, value)?;
        let (body, version) = dynamic::body(game.get()?, bytes.get(length)?)?;
        Ok(root.load(body, version).map(drop)?)
    })
}

/// For a test. Fails with MTON_MISMATCH, naming the field, if the type no longer agrees with a released version.
/// `folder` has a snapshot for each version. The present one's is written if it is missing; commit it. Where the
/// environment variable CI is set, a missing one is an error instead.
#[unsafe(no_mangle)]
pub extern "C" fn mton_check_history(game: mton_game, r#type: mton_type, folder: Text) -> mton_status {
    guard(|| {
        let (game, ty) = (game.get()?, Type::new(r#type).map_err(Failure::argument)?);
        Ok(dynamic::check_history(game, folder.get("folder")?.as_ref(), |it| ty.describe(it, 0))?)
    })
}
