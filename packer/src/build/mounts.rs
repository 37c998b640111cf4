//! The packs that `--mount` names.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pack_runtime::{MountLimits, Stack};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::source::Stamp;

/// The tools hold one asset at a time, so they can take more than a game would.
const MOST_BYTES: u64 = 64 << 30;

/// Fails with every pack that can't be mounted.
pub fn mount_all(stack: Stack, paths: &[PathBuf]) -> Result<Stack> {
    let limits = MountLimits::default().with_bytes(MOST_BYTES).with_assets(1_000_000).without_copying();
    let mut stack = stack.with_limits(limits);
    Error::unless_only_warnings(
        paths.iter().filter_map(|path| stack.mount(path).err().map(Diagnostic::from)).collect(),
    )?;
    Ok(stack)
}

/// The same packs, checked again only once one has changed, since checking reads every byte.
#[derive(Default)]
pub struct Mounted(Mutex<(Vec<Option<Stamp>>, Stack)>);

impl Mounted {
    pub fn get(&self, paths: &[PathBuf]) -> Result<Stack> {
        let stamps: Vec<_> = paths.iter().map(|path| Stamp::at(path)).collect();
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.0 != stamps {
            *known = (stamps, mount_all(Stack::new(), paths)?);
        }
        Ok(known.1.clone())
    }
}
