//! The paths that a map writes to its pictures.

use crate::source::names;

/// From the folder of `file` to the picture that gives `texture`.
pub fn path_to(texture: &str, file: &str) -> String {
    let sheet = texture.strip_suffix("#0").filter(|it| matches!(&*names::extension(it), "aseprite" | "ase"));
    let (to, from): (Vec<&str>, Vec<&str>) =
        (sheet.unwrap_or(texture).split('/').collect(), file.split('/').collect());
    let shared = to[..to.len() - 1].iter().zip(&from[..from.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/")
}
