//! What a stranger's pack may hold.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use crate::format::{BlobInfo, KINDS, Span, TextureInfo};
use crate::layer::Layer;
use crate::{Asset, Encoding, Error, ErrorKind, Kind, Pack, Result, Sound, mips, storage};

/// For each asset allowed. Names and ids may overlap in a file, so its size doesn't bound them.
const NAME_BYTES: u64 = 256;
/// What keeping a name or an id costs beyond its bytes.
const OVERHEAD: u64 = 64;

/// The most that [`Stack::mount`](crate::Stack::mount) takes in one file: by default 2 GiB and 250,000 assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MountLimits {
    bytes: u64,
    assets: u64,
    is_copied: bool,
}

impl MountLimits {
    /// Sets the limit on the file's size, and on that of all that is compressed in it once that is unpacked.
    #[must_use]
    pub fn with_bytes(self, bytes: u64) -> Self {
        Self { bytes, ..self }
    }

    /// Sets the limit on the number of assets. Their names and ids may take about 200 bytes for each one allowed.
    #[must_use]
    pub fn with_assets(self, assets: u32) -> Self {
        Self { assets: assets.into(), ..self }
    }

    /// Maps each file itself, not a copy of it. Nothing may then [write to it](crate#the-mapping-contract).
    #[must_use]
    pub fn without_copying(self) -> Self {
        Self { is_copied: false, ..self }
    }

    pub(crate) fn load(&self, path: &Path) -> Result<Layer> {
        self.check_size(path.metadata().map_or(0, |metadata| metadata.len()), Some(path))?;
        Layer::load(path, if self.is_copied { storage::copy } else { storage::map })
    }

    pub(crate) fn check_size(&self, size: u64, path: Option<&Path>) -> Result<()> {
        if size > self.bytes {
            return Err(Error::new(path, ErrorKind::OverLimit { what: "bytes", limit: self.bytes }));
        }
        Ok(())
    }

    /// Checks the limits, which keeps the rest quick, and then every byte.
    pub(crate) fn admit(&self, pack: &Pack, layer: &Layer) -> Result<()> {
        let over = |what, limit| Err(layer.error(ErrorKind::OverLimit { what, limit }));
        if KINDS.map(|kind| u64::from(layer.count(kind))).iter().sum::<u64>() > self.assets {
            return over("assets", self.assets);
        }
        let (mut unpacked, mut names) = (0_u64, 0);
        for asset in pack.records(layer) {
            unpacked = unpacked.saturating_add(unpacked_size(&asset));
            names += name_bytes(&asset);
            if unpacked > self.bytes {
                return over("bytes once unpacked", self.bytes);
            }
            if names > self.assets * NAME_BYTES {
                return over("bytes of names", self.assets * NAME_BYTES);
            }
        }
        layer.room.store(self.bytes - unpacked, Relaxed);
        pack.verify_layer(layer)
    }
}

impl Default for MountLimits {
    fn default() -> Self {
        Self { bytes: 2 << 30, assets: 250_000, is_copied: true }
    }
}

fn unpacked_size(asset: &Asset) -> u64 {
    match asset.kind() {
        Kind::Texture | Kind::Page => {
            let TextureInfo { width, height, .. } = asset.info();
            let levels = mips::chain(asset).map_or(0, |chain| chain.total_bytes());
            levels.max(u64::from(width.get()) * u64::from(height.get()) * 4)
        }
        Kind::Blob => asset.info::<BlobInfo>().unpacked_size.get(),
        Kind::Sound if asset.encoding() == Encoding::Compressed => Sound::new(*asset).stated_size(),
        // A streamed sound counts only if it is decoded whole, when that is asked for.
        _ => asset.stored_size(),
    }
}

fn name_bytes(asset: &Asset) -> u64 {
    let cost = |id: &Span| OVERHEAD + u64::from(id.count.get());
    let ids =
        asset.identity().map(|it| it.payload.items(it.former_ids).iter().chain([&it.id]).map(cost).sum());
    OVERHEAD + u64::from(asset.entry.name_len.get()) + ids.unwrap_or(0)
}
