//! The fuzz targets' way into parsers that the API reaches only through files.

use std::sync::Arc;

use crate::config::{Codec, RulePlace, Settings};
use crate::sound::{self, Codecs};
use crate::source_reader::SourceReader;

/// Takes a sound through both passes in each way. Panics if the second gives other than the first promised.
pub fn sound(bytes: &[u8]) {
    const SMALL: u64 = 1 << 20;
    let streamed = Some(Arc::new(RulePlace::default()));
    for (codec, stream) in [(Codec::default(), None), (Codec::Lewton, None), (Codec::Lewton, streamed)] {
        let (settings, mut payload) = (Settings { codec, stream, ..Settings::default() }, Vec::new());
        let reader = || SourceReader::new(bytes);
        let Ok(found) = sound::inspect(&mut reader(), &settings, &mut Vec::new()) else { return };
        if found.stored_size() < SMALL
            && sound::write(&mut reader(), &found, &settings, &mut Codecs::default(), &mut payload).is_ok()
        {
            assert_eq!(payload.len() as u64, found.stored_size());
        }
    }
}
