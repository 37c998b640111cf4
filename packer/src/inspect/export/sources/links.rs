//! The paths that a map writes to its pictures.

use std::collections::HashSet;

use pack_runtime::{Map, Pack};

use crate::diagnostic::Diagnostic;
use crate::source::names;

/// From the folder of `file` to the picture that gives `texture`.
pub fn path_to(texture: &str, file: &str) -> String {
    let sheet = texture.strip_suffix("#0").filter(|it| matches!(&*names::extension(it), "aseprite" | "ase"));
    let (to, from): (Vec<&str>, Vec<&str>) =
        (sheet.unwrap_or(texture).split('/').collect(), file.split('/').collect());
    let shared = to[..to.len() - 1].iter().zip(&from[..from.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/")
}

/// A game follows a tileset's picture that has been scaled, but an LDtk project can't be written for one.
pub fn check_sizes(pack: &Pack, map: Map, extracted_files: &HashSet<&str>) -> Result<(), Diagnostic> {
    for set in map.tilesets() {
        let Some(texture) = set.texture_name().and_then(|name| pack.texture(name).ok()) else { continue };
        let [width, height] = set.record().picture.size.map(|side| side.get());
        if texture.width() != width
            && texture.height() != height
            && extracted_files.contains(texture.asset().file())
        {
            let (name, now) = (texture.name(), format!("{}×{}", texture.width(), texture.height()));
            let error = Diagnostic::error(format!(
                "`{name}` is {now}, but the map `{}` was made for {width}×{height}",
                map.name()
            ));
            return Err(error.with_help(
                "extract them from a pack that has the picture at that size, or extract only one of the two",
            ));
        }
    }
    Ok(())
}
