//! Where a game's saves go on the player's machine.

use super::Slots;
use crate::{Error, ErrorKind, Game, Result};

pub(super) fn slots(game: Game) -> Result<Slots> {
    check_id(game.id(), cfg!(windows))?;
    platforms_own(game)
}

std::cfg_select! {
    not(all(target_family = "wasm", target_os = "unknown")) => {
        use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

        fn platforms_own(game: Game) -> Result<Slots> {
            let strategy = choose_native_strategy().map_err(|cause| {
                let message = format_args!("no folder for saves: {cause}; set `HOME`, or name a folder");
                Error::new(ErrorKind::Io, message)
            })?;
            Ok(Slots::new(game, strategy.data_dir().join(game.id()).join("saves")))
        }
    }
    feature = "web" => {
        fn platforms_own(game: Game) -> Result<Slots> {
            let storage = crate::storage::browser::Browser::new(&format!("{}/saves/", game.id()));
            Ok(Slots::in_storage(game, storage))
        }
    }
    _ => {
        fn platforms_own(_: Game) -> Result<Slots> {
            Err(Error::new(ErrorKind::Io, "a browser has no folder for saves; turn on the cargo feature `web`"))
        }
    }
}

/// Devices' names are refused only on Windows, since games elsewhere may have saves under them.
fn check_id(id: &str, is_windows: bool) -> Result<()> {
    let is_reserved = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let problem = if id.is_empty() || id.contains(is_reserved) || id.ends_with(['.', ' ']) {
        "; use letters, digits, `-` and inner dots"
    } else if is_windows && is_device(id) {
        ", as Windows reserves that name for a device; choose another id, or name a folder with `Slots::new`"
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Misuse, format_args!("the game id {id:?} cannot name a folder{problem}")))
}

/// Windows ignores case, and whatever follows the first dot.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ').to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    matches!(port, Some("com" | "lpt"))
        || matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_devices_name_is_refused_on_windows_only() {
        for id in ["con", "CON", "Nul.game", "aux .x.y", "prn", "com1", "LPT9", "com²", "conout$"] {
            let error = check_id(id, true).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Misuse);
            assert!(error.to_string().contains("Windows reserves"), "{error}");
            check_id(id, false).unwrap();
        }
        for id in ["conquest", "com", "com10", "com.studio.game", "my.con", "con-1", "lpté"] {
            check_id(id, true).unwrap();
        }
    }
}
