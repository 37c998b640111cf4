//! The derive works for a game that depends on `pack-runtime` alone.

#![cfg(feature = "save")]

// Hides the real crate, so that generated code which names it fails to compile.
extern crate core as lbp_save;

use pack_runtime::save::{Game, Progress, Save};

#[derive(Save, Debug, Default, PartialEq)]
#[save(all)]
struct Profile<T> {
    progress: Progress,
    hat: T,
}

#[derive(Save, Debug, Default, PartialEq)]
enum Hat {
    #[default]
    None,
    Tall(u8),
}

#[test]
fn a_profile_round_trips_at_any_data_version() {
    for version in [0, 1, u32::MAX] {
        let mut profile = Profile { progress: Progress::new(), hat: Hat::Tall(3) };
        let bytes = Game::new("test", version).to_bytes(&mut profile).unwrap();
        assert_eq!(Game::new("test", u32::MAX).from_bytes::<Profile<Hat>>(&bytes).unwrap(), profile);
    }
}
