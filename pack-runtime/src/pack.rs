use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::format::{self, NAMED_KINDS, name_index};
use crate::id::sealed::Number;
use crate::layer::Layer;
use crate::overlay::Overlay;
use crate::{
    Animation, AnimationId, Asset, AssetIndex, Blob, BlobId, ErrorKind, Iter, Kind, Level, LevelId, Page,
    PageId, Result, Sheet, SheetId, Sound, SoundId, Texture, TextureId, storage,
};

/// An open pack. It is `Send + Sync`, and a clone shares the same bytes.
///
/// ```no_run
/// let pack = pack_runtime::Pack::open("game.mton")?;
/// if let Some(id) = pack.find_texture("sprites/wall.png") {
///     let rgba = pack.texture(id)?.pixels()?;
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Pack {
    pub(crate) base: Arc<Layer>,
    pub(crate) overlay: Option<Arc<Overlay>>,
}

/// Embeds a pack in the program, aligned, and opens it. The path is as for `include_bytes!`.
///
/// ```ignore
/// let pack = pack_runtime::include_pack!(concat!(env!("OUT_DIR"), "/game.mton"))?;
/// ```
#[macro_export]
macro_rules! include_pack {
    ($path:expr $(,)?) => {{
        static PACK: &$crate::format::Aligned<[u8]> =
            &$crate::format::Aligned(*::core::include_bytes!($path));
        $crate::Pack::from_bytes(&PACK.0)
    }};
}

/// Opening and mounting. Each fails if the file is missing, not a pack, too new, truncated, or damaged in
/// its header or table.
impl Pack {
    /// Maps a pack. The file must not be changed in place while it is open; see the
    /// [contract](crate#the-mapping-contract).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::whole(Layer::load(path.as_ref(), storage::map)?)
    }

    /// Reads a whole pack into memory, after which the file is not needed.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::whole(Layer::load(path.as_ref(), storage::read)?)
    }

    /// Uses bytes that are already in memory, and refuses them unless they are aligned to 16.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::whole(Layer::new(Box::new(bytes), None)?)
    }

    /// Maps an overlay and lays it over this pack, in place of any that is mounted. Indexes of the base
    /// stay valid, and an overlay built for another base is refused.
    ///
    /// ```no_run
    /// let pack = pack_runtime::Pack::open("game.mton")?.with_overlay("patch.mton")?;
    /// # Ok::<(), pack_runtime::Error>(())
    /// ```
    pub fn with_overlay(&self, path: impl AsRef<Path>) -> Result<Self> {
        self.mount(Layer::load(path.as_ref(), storage::map)?)
    }

    /// As [`with_overlay`](Self::with_overlay), but reads the overlay into memory, so that its file is not
    /// needed afterwards.
    pub fn read_overlay(&self, path: impl AsRef<Path>) -> Result<Self> {
        self.mount(Layer::load(path.as_ref(), storage::read)?)
    }

    /// As [`with_overlay`](Self::with_overlay), from bytes that are aligned to 16.
    pub fn with_overlay_bytes(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        self.mount(Layer::new(Box::new(bytes), None)?)
    }

    fn whole(layer: Layer) -> Result<Self> {
        if layer.header.is_overlay() {
            return Err(layer.error(ErrorKind::IsOverlay));
        }
        Ok(Self { base: Arc::new(layer), overlay: None })
    }

    fn mount(&self, layer: Layer) -> Result<Self> {
        let overlay = Overlay::mount(layer, &self.base)?;
        Ok(Self { base: Arc::clone(&self.base), overlay: Some(Arc::new(overlay)) })
    }

    /// The version of the format that the pack was written in.
    pub fn format_version(&self) -> u32 {
        self.base.header.version.get()
    }
}

/// Fetching by index. Each fails if there is no such index, or if an overlay removes it.
impl Pack {
    /// A texture, by [`TextureId`] or plain index.
    pub fn texture(&self, index: impl AssetIndex<TextureId>) -> Result<Texture<'_>> {
        self.fetch(Kind::Texture, index).map(Texture::new)
    }

    /// A sound, by [`SoundId`] or plain index.
    pub fn sound(&self, index: impl AssetIndex<SoundId>) -> Result<Sound<'_>> {
        self.fetch(Kind::Sound, index).map(Sound::new)
    }

    /// A level, by [`LevelId`] or plain index. Also fails if its parts don't lie within it.
    pub fn level(&self, index: impl AssetIndex<LevelId>) -> Result<Level<'_>> {
        let asset = self.fetch(Kind::Level, index)?;
        let level = Level::new(asset);
        asset.raw_bytes("a newer reader")?;
        level.is_in_bounds().then_some(level).ok_or_else(|| asset.damaged("its parts lie outside it"))
    }

    /// A blob, by [`BlobId`] or plain index.
    pub fn blob(&self, index: impl AssetIndex<BlobId>) -> Result<Blob<'_>> {
        self.fetch(Kind::Blob, index).map(Blob::new)
    }

    /// An atlas page, by [`PageId`] or plain index.
    pub fn page(&self, index: impl AssetIndex<PageId>) -> Result<Page<'_>> {
        self.fetch(Kind::Page, index).map(Page::new)
    }

    /// A sheet, by [`SheetId`] or plain index. Also fails if its parts don't lie within it.
    pub fn sheet(&self, index: impl AssetIndex<SheetId>) -> Result<Sheet<'_>> {
        let asset = self.fetch(Kind::Sheet, index)?;
        let sheet = Sheet::new(asset);
        asset.raw_bytes("a newer reader")?;
        sheet.is_in_bounds().then_some(sheet).ok_or_else(|| asset.damaged("its parts lie outside it"))
    }

    /// An animation, by its generated id. Also fails if its sheet no longer has it.
    pub fn animation(&self, id: AnimationId) -> Result<Animation<'_>> {
        self.sheet(id.sheet())?.animation(id.name())
    }

    pub(crate) fn fetch_named(&self, kind: Kind, name: &str) -> Result<Asset<'_>> {
        let asset = self.find(kind, name).and_then(|index| self.asset_at(kind, index));
        asset.ok_or_else(|| self.base.error(ErrorKind::NoSuchName { kind, name: name.to_owned() }))
    }

    fn fetch(&self, kind: Kind, index: impl Number) -> Result<Asset<'_>> {
        let index = index.number();
        let small = u32::try_from(index).ok();
        small.and_then(|index| self.asset_at(kind, index)).ok_or_else(|| {
            let removed = small.and_then(|index| Asset::new(self, &self.base, kind, index, index));
            self.base.error(match removed {
                Some(asset) => ErrorKind::Removed { asset: asset.name().to_owned() },
                None => ErrorKind::NoSuchIndex { kind, index },
            })
        })
    }

    pub(crate) fn asset_at(&self, kind: Kind, index: u32) -> Option<Asset<'_>> {
        if let Some(overlay) = &self.overlay {
            if let Some(record) = overlay.record_at(kind, index) {
                return Asset::new(self, &overlay.layer, kind, record, index);
            }
            if overlay.removes(kind, index) {
                return None;
            }
        }
        Asset::new(self, &self.base, kind, index, index)
    }
}

/// Finding by name: the path below the source folder, with `/`, in NFC, extension kept.
impl Pack {
    /// The texture with a name such as `sprites/wall.png`.
    pub fn find_texture(&self, name: &str) -> Option<TextureId> {
        self.find(Kind::Texture, name).map(TextureId::new)
    }

    /// The sound with a name such as `sounds/win.ogg`.
    pub fn find_sound(&self, name: &str) -> Option<SoundId> {
        self.find(Kind::Sound, name).map(SoundId::new)
    }

    /// The level with a name such as `world1.lvl#first-door`.
    pub fn find_level(&self, name: &str) -> Option<LevelId> {
        self.find(Kind::Level, name).map(LevelId::new)
    }

    /// The blob with a name such as `fonts/small.ttf`.
    pub fn find_blob(&self, name: &str) -> Option<BlobId> {
        self.find(Kind::Blob, name).map(BlobId::new)
    }

    /// The sheet with a name such as `sprites/hero.aseprite`.
    pub fn find_sheet(&self, name: &str) -> Option<SheetId> {
        self.find(Kind::Sheet, name).map(SheetId::new)
    }

    /// The asset with this name, whatever its kind.
    pub fn find_asset(&self, name: &str) -> Option<Asset<'_>> {
        NAMED_KINDS.into_iter().find_map(|kind| self.asset_at(kind, self.find(kind, name)?))
    }

    /// The level that has this [id](Level::id), or that [had it](Level::former_ids).
    pub fn find_level_by_id(&self, id: &str) -> Option<LevelId> {
        let answers = |index| {
            let level = self.asset_at(Kind::Level, index).map(Level::new);
            level.is_some_and(|level| level.id() == id || level.former_ids().any(|former| former == id))
        };
        let in_overlay = self.overlay.as_ref().and_then(|overlay| {
            let target =
                |record: u32| overlay.targets(Kind::Level).get(record as usize).map(|index| index.get());
            let slots = overlay.layer.numbers(&overlay.layer.level_id_index);
            name_index::find(slots, id, |record| target(record).is_some_and(answers)).and_then(target)
        });
        let in_base = || name_index::find(self.base.numbers(&self.base.level_id_index), id, answers);
        in_overlay.or_else(in_base).map(LevelId::new)
    }

    #[inline]
    pub(crate) fn find(&self, kind: Kind, name: &str) -> Option<u32> {
        let Some(overlay) = &self.overlay else { return self.base.find(kind, name) };
        match overlay.layer.find(kind, name) {
            Some(record) => overlay.targets(kind).get(record as usize).map(|index| index.get()),
            // A record that takes the index under another name ends the old name too.
            None => self
                .base
                .find(kind, name)
                .filter(|&index| !overlay.removes(kind, index) && overlay.record_at(kind, index).is_none()),
        }
    }
}

/// Listing, in order of index. What an overlay removes is skipped.
impl Pack {
    /// Every texture, atlas sprites included.
    pub fn textures(&self) -> Iter<'_, Texture<'_>> {
        Iter::new(self, Kind::Texture, Texture::new)
    }

    /// Every sound.
    pub fn sounds(&self) -> Iter<'_, Sound<'_>> {
        Iter::new(self, Kind::Sound, Sound::new)
    }

    /// Every level. The parts of a damaged one read as empty; [`Pack::verify`] tells.
    pub fn levels(&self) -> Iter<'_, Level<'_>> {
        Iter::new(self, Kind::Level, Level::new)
    }

    /// Every level, in the order of the sources. That differs from [`levels`](Self::levels) only where
    /// an overlay inserts or reorders levels, since an overlay never moves an index.
    pub fn levels_in_play_order(&self) -> Iter<'_, Level<'_>> {
        self.levels().in_order(self.overlay.as_ref().map_or(&[], |overlay| overlay.play_order()))
    }

    /// Every blob.
    pub fn blobs(&self) -> Iter<'_, Blob<'_>> {
        Iter::new(self, Kind::Blob, Blob::new)
    }

    /// Every sheet. The parts of a damaged one read as empty; [`Pack::verify`] tells.
    pub fn sheets(&self) -> Iter<'_, Sheet<'_>> {
        Iter::new(self, Kind::Sheet, Sheet::new)
    }

    /// Every atlas page.
    pub fn pages(&self) -> Iter<'_, Page<'_>> {
        Iter::new(self, Kind::Page, Page::new)
    }

    /// Every texture, sound, level, blob and sheet, in that order, as what they have in common.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        NAMED_KINDS.into_iter().flat_map(|kind| self.entries(kind))
    }
}

/// For the packer's tools.
#[doc(hidden)]
impl Pack {
    /// Maps a pack or an overlay. An overlay shows only its own records, counted from 0.
    pub fn open_single_file(path: &Path) -> Result<Self> {
        Ok(Self { base: Arc::new(Layer::load(path, storage::map)?), overlay: None })
    }

    /// As `open_single_file`, but leaves the file free to be replaced.
    pub fn read_single_file(path: &Path) -> Result<Self> {
        Ok(Self { base: Arc::new(Layer::load(path, storage::read)?), overlay: None })
    }

    pub fn without_overlay(&self) -> Self {
        Self { base: Arc::clone(&self.base), overlay: None }
    }

    pub fn header(&self) -> &format::Header {
        &self.base.header
    }

    pub fn section_numbers(&self, tag: [u8; 4]) -> &[format::U32] {
        self.base.numbers(&self.base.range(tag))
    }

    pub fn entries(&self, kind: Kind) -> Iter<'_, Asset<'_>> {
        Iter::new(self, kind, |asset| asset)
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack")
            .field("path", &self.base.path)
            .field("has_overlay", &self.overlay.is_some())
            .finish_non_exhaustive()
    }
}
