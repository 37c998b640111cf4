//! Finding at start-up that a pack needs a cargo feature, and not when one of its assets is first used.

use crate::format::KINDS;
use crate::{Encoding, ErrorKind, Pack, Result};

/// Block formats aren't here, since a GPU takes them as they are.
const NEEDS: [(Encoding, &str, bool); 2] = [
    (Encoding::Compressed, "compress", cfg!(feature = "compress")),
    (Encoding::Streamed, "stream", cfg!(feature = "stream")),
];

impl Pack {
    pub(crate) fn check_features(&self) -> Result<()> {
        for (encoding, feature, _) in NEEDS.into_iter().filter(|&(.., is_on)| !is_on) {
            let mut all = KINDS.into_iter().flat_map(|kind| self.entries(kind));
            if let Some(asset) = all.find(|asset| asset.encoding() == encoding) {
                return Err(asset.error(ErrorKind::FeatureOff { asset: asset.name().to_owned(), feature }));
            }
        }
        Ok(())
    }
}
