//! Names from C, kept for good, since `lbp_save` takes its names as constants. A game has only so many.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy)]
pub struct Kept {
    pub whole: &'static str,
    /// Of `name|former|former`.
    pub names: lbp_save::dynamic::Names,
}

pub fn keep(text: &str) -> Kept {
    static KEPT: Mutex<BTreeMap<&str, Kept>> = Mutex::new(BTreeMap::new());
    let mut all = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&kept) = all.get(text) {
        return kept;
    }
    let whole: &'static str = String::from(text).leak();
    let parts: &'static [&str] = whole.split('|').map(str::trim).collect::<Vec<_>>().leak();
    *all.entry(whole).or_insert(Kept { whole, names: (parts[0], &parts[1..]) })
}
