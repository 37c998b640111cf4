use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::cache::{Cache, Results};
use crate::source::{Listing, Tracker};
use crate::workers::Workers;

/// What the first passes of one survey share.
pub struct Surroundings<'a> {
    pub root: &'a Path,
    pub files: &'a Listing<'a>,
    /// The names of Tiled's projects and worlds, in order. They speak of maps that don't link to them.
    pub tiled_files: &'a [String],
    pub tracker: &'a Tracker<'a>,
    pub workers: &'a Workers,
    pub cache: Option<&'a Cache>,
    /// Where converters' results are kept. `None` unless programs may be started.
    pub results: Option<&'a Results>,
    /// What levels are checked by.
    pub rule_sets: level_tools::RuleSets,
    pub memo: Memo,
    /// Takes a picture's name and path. It is given here, since importers don't know each other.
    pub picture_size: fn(&str, PathBuf) -> Option<[u32; 2]>,
    #[cfg_attr(not(feature = "text"), expect(dead_code, reason = "only fonts need it"))]
    pub decode_picture: PictureDecoder,
}

/// Takes a file's extension and bytes, and gives its size and pixels.
type PictureDecoder = fn(&str, &[u8]) -> Result<([u32; 2], Vec<u8>), crate::diagnostic::Diagnostic>;

type Slot = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

/// What many sources need of one file, by its type and that file's name.
#[derive(Default)]
pub struct Memo(Mutex<HashMap<(TypeId, String), Slot>>);

impl Memo {
    /// The first caller works it out, and any others wait for that.
    pub fn once<T: Any + Clone + Send + Sync>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let key = (TypeId::of::<T>(), name.to_owned());
        let slot = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        let value: &T =
            slot.get_or_init(|| Box::new(work())).downcast_ref().expect("it is kept under its own type");
        value.clone()
    }
}
