//! Reads any save by its own table of types, with no game code.

#[cfg(feature = "dump")]
mod choices;
#[cfg(feature = "dump")]
mod from_json;
#[cfg(feature = "dump")]
mod json;
#[cfg(feature = "dump")]
mod node;
mod walk;

#[cfg(feature = "dump")]
pub use from_json::undump;
#[cfg(feature = "dump")]
pub use json::dump;
use walk::{Sink, Token};

use crate::{Header, Result};

/// Checks any game's save whole: its checksums, and every value and entity against its type.
///
/// ```
/// let mut bytes = lbp_save::Game::new("demo", 3).to_bytes(&mut 7u32)?;
/// assert_eq!(lbp_save::verify(&bytes)?.data_version, 3);
///
/// bytes.pop();
/// assert!(lbp_save::verify(&bytes).is_err());
/// # Ok::<(), lbp_save::Error>(())
/// ```
///
/// # Errors
///
/// [`Corrupt`](crate::ErrorKind::Corrupt), [`Limit`](crate::ErrorKind::Limit), or
/// [`TooNew`](crate::ErrorKind::TooNew) for a later file format.
pub fn verify(bytes: &[u8]) -> Result<Header> {
    walk::save(bytes, &mut Discard)
}

struct Discard;

impl Sink for Discard {
    fn put(&mut self, _: Token<'_>) -> Result<()> {
        Ok(())
    }
}
