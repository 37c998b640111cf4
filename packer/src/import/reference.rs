//! What a source names that another source, or a mounted pack, must provide.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    pub target: Target,
    /// The error or the warning to give, with its place, if nothing provides it. The survey adds the cause and the remedy.
    pub if_missing: Diagnostic,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    /// By name, whatever its kind.
    Asset(String),
    /// A sheet will do, since its first frame stands in for it.
    Texture(String),
    /// The whole of a picture's file, which a sheet that is cut from it is not. `clear` is a colour that is to be
    /// made clear in it.
    Picture {
        name: String,
        clear: Option<[u8; 3]>,
    },
    /// Any file or folder, packed or not.
    File(String),
    Sound(String),
    Sheet(String),
    Blob(String),
    /// By its id, or by one that it had.
    Level(String),
}
