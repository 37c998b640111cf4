//! The checks that opening leaves out, because they read payloads.

use std::collections::HashSet;

use crate::format::{self, Entry};
use crate::layer::Layer;
use crate::{Asset, Blob, Encoding, ErrorKind, Kind, Pack, Result, Sound, texture};

impl Pack {
    /// Reads every byte of the pack, of its overlay, and of a stack's other packs. Fails at the first damage, naming the asset.
    ///
    /// ```no_run
    /// let pack = pack_runtime::Pack::open("game.mton")?;
    /// pack.verify()?;
    /// # Ok::<(), pack_runtime::Error>(())
    /// ```
    pub fn verify(&self) -> Result<()> {
        self.members().try_for_each(|pack| pack.layers().try_for_each(|layer| pack.verify_layer(layer)))
    }

    /// Stops checking each asset's CRC on its first use, in this pack, its overlay and its clones. A damaged asset
    /// then gives wrong bytes, not an error. It suits a game that reads only a little of large assets.
    pub fn skip_checks(&self) {
        self.members().flat_map(Pack::layers).for_each(Layer::skip_checks);
    }

    /// Checks the sections that opening doesn't: the source keys, and a huge pack's names.
    #[doc(hidden)]
    pub fn verify_sections(&self) -> Result<()> {
        self.members().flat_map(Pack::layers).try_for_each(|layer| layer.check_sections(|_| true))
    }

    pub(crate) fn verify_layer(&self, layer: &Layer) -> Result<()> {
        // An empty stack has no file to check.
        if layer.bytes().is_empty() {
            return Ok(());
        }
        // A sprite's page is found as it would be outside any stack.
        let alone = Pack { mounts: None, ..self.clone() };
        let assets = || alone.records(layer);
        // Layout first: once ranges are known not to overlap, each byte is read a bounded number of times.
        let later = layer.later_records()?;
        verify_layout(layer, assets().map(|asset| asset.entry).chain(later.iter().copied()))?;
        layer.check_sections(|_| true)?;
        let mut checked = HashSet::new();
        for asset in assets() {
            asset.verify_record()?;
            if checked.insert((asset.kind(), asset.offset(), asset.stored_size(), asset.crc32())) {
                asset.verify_payload()?;
            }
            layer.note_passed(asset.kind(), asset.record);
        }
        // Of a kind that this reader doesn't know, only the CRCs can be checked.
        let mut checked = HashSet::new();
        for entry in later {
            if checked.insert((entry.offset, entry.size, entry.crc)) {
                layer.checked_payload(entry)?;
            }
        }
        Ok(())
    }
}

impl Asset<'_> {
    /// Checks this asset alone, or an atlas sprite's page. Fails if it is damaged.
    pub fn verify(&self) -> Result<()> {
        self.verify_record()?;
        match self.encoding() {
            Encoding::Atlas => texture::locate(self)?.0.asset().verify(),
            _ => self.verify_payload(),
        }
    }

    fn verify_record(&self) -> Result<()> {
        if self.layer.name(self.entry).is_none() {
            return Err(self.damaged("its name is not readable"));
        }
        let agreement = match (self.kind(), self.encoding()) {
            (Kind::Texture | Kind::Page, _) => texture::unpacked_len(self).map(drop),
            (Kind::Blob, _) => Blob::new(*self).unpacked_len().map(drop),
            (Kind::Sound, Encoding::Raw) => {
                self.unchecked_bytes().and_then(|it| Sound::new(*self).as_samples(it)).map(drop)
            }
            (Kind::Sound, Encoding::Compressed) => Sound::new(*self).unpacked_len().map(drop),
            _ => Ok(()),
        };
        // A form that this reader lacks is not damage, and its CRC can still be checked.
        agreement.or_else(|error| {
            if matches!(error.kind(), ErrorKind::Unsupported { .. } | ErrorKind::FeatureOff { .. }) {
                Ok(())
            } else {
                Err(error)
            }
        })
    }

    fn verify_payload(&self) -> Result<()> {
        self.checked_bytes()?;
        self.layer.note_passed(self.kind, self.record);
        if self.encoding() == Encoding::Raw && !self.is_consistent() {
            return Err(self.damaged("its parts contradict each other"));
        }
        Ok(())
    }
}

/// Payloads and sections must be identical or apart, with only zeros between them.
fn verify_layout<'a>(layer: &Layer, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
    let mut ranges: Vec<_> =
        layer.outer_sections().map(|section| (section.offset.get(), section.size.get())).collect();
    for entry in entries.filter(|entry| entry.size > 0) {
        layer.payload(entry)?;
        if !entry.offset.get().is_multiple_of(format::ALIGNMENT) {
            return Err(layer.damaged(entry, "it is not aligned"));
        }
        ranges.push((entry.offset.get(), entry.size.get()));
    }
    ranges.push((layer.header.file_size.get(), 0));
    ranges.sort_unstable();
    ranges.dedup();
    let mut end = layer.table_end();
    for (offset, size) in ranges {
        let gap = offset.checked_sub(end).and_then(|gap| format::slice(layer.bytes(), end, gap));
        match gap {
            None => return Err(layer.error(ErrorKind::damaged("payloads overlap"))),
            Some(gap) if gap.iter().any(|&byte| byte != 0) => {
                return Err(layer.error(ErrorKind::damaged("the padding between assets is not zero")));
            }
            Some(_) => end = offset + size,
        }
    }
    Ok(())
}
