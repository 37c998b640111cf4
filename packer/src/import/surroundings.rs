use std::path::Path;

use crate::cache::{Cache, Results};
use crate::source::{Listing, Tracker};
use crate::workers::Workers;

/// What the first passes of one survey share.
pub struct Surroundings<'a> {
    pub root: &'a Path,
    pub files: &'a Listing<'a>,
    pub tracker: &'a Tracker<'a>,
    pub workers: &'a Workers,
    pub cache: Option<&'a Cache>,
    /// Where converters' results are kept. `None` unless programs may be started.
    pub results: Option<&'a Results>,
}
