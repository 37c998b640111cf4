use std::path::Path;

use crate::cache::{Cache, Results};
use crate::source::Tracker;
use crate::workers::Workers;

/// What the first passes of one survey share.
pub struct Surroundings<'a> {
    pub root: &'a Path,
    pub tracker: &'a Tracker<'a>,
    pub workers: &'a Workers,
    pub cache: Option<&'a Cache>,
    /// Where converters' results are kept. `None` unless programs may be started.
    pub results: Option<&'a Results>,
}
