use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::format::name_index::Hashed;
use crate::format::{self, NAMED_KINDS, name_index};
use crate::id::sealed::{Points, Target};
use crate::layer::Layer;
use crate::overlay::Overlay;
use crate::stack::Mounts;
use crate::{
    Animation, AnimationId, Asset, AssetIndex, Blob, BlobId, Error, ErrorKind, Font, FontId, Iter, Kind,
    Level, LevelId, Map, MapId, Page, PageId, Result, Sheet, SheetId, Sound, SoundId, Strings, StringsId,
    Texture, TextureId, storage,
};

/// An open pack. It is `Send + Sync`, and a clone shares the same bytes.
///
/// ```no_run
/// let pack = pack_runtime::Pack::open("game.mton")?;
/// let rgba = pack.texture("sprites/wall.png")?.pixels()?;
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Pack {
    pub(crate) base: Arc<Layer>,
    pub(crate) overlay: Option<Arc<Overlay>>,
    /// The packs above this one, if it is the view of a [`Stack`](crate::Stack).
    pub(crate) mounts: Option<Arc<Mounts>>,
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

    /// Opens a pack that is a part of a file, as in an APK or at the end of a program. It is mapped if it starts at a
    /// multiple of 16, and otherwise read. It has no [`path`](Self::path), so live reload leaves it alone.
    pub fn open_range(path: impl AsRef<Path>, range: Range<u64>) -> Result<Self> {
        Self::whole(Layer::load_range(path.as_ref(), range)?)
    }

    /// Reads a whole pack into memory, after which the file is not needed.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::whole(Layer::load(path.as_ref(), storage::read)?)
    }

    /// Uses bytes that are already in memory, such as a download. A `Vec<u8>` may have any alignment; anything
    /// else is refused unless it is aligned to 16.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::whole(Layer::new(storage::adopt(bytes)?, None)?)
    }

    /// Maps an overlay and lays it over this pack, in place of any that is mounted. Indexes of the base
    /// stay valid, and an overlay built for another base is refused. To add more packs, such as a DLC or
    /// mods, use a [`Stack`](crate::Stack).
    ///
    /// ```no_run
    /// let pack = pack_runtime::Pack::open("game.mton")?.with_overlay("patch.mton")?;
    /// # Ok::<(), pack_runtime::Error>(())
    /// ```
    pub fn with_overlay(&self, path: impl AsRef<Path>) -> Result<Self> {
        self.patched(Layer::load(path.as_ref(), storage::map)?)
    }

    /// As [`with_overlay`](Self::with_overlay), but reads the overlay into memory, so that its file is not
    /// needed afterwards.
    pub fn read_overlay(&self, path: impl AsRef<Path>) -> Result<Self> {
        self.patched(Layer::load(path.as_ref(), storage::read)?)
    }

    /// As [`with_overlay`](Self::with_overlay), from bytes such as [`from_bytes`](Self::from_bytes) takes.
    pub fn with_overlay_bytes(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        self.patched(Layer::new(storage::adopt(bytes)?, None)?)
    }

    pub(crate) fn whole(layer: Layer) -> Result<Self> {
        if layer.header.is_overlay() {
            return Err(layer.error(ErrorKind::IsOverlay));
        }
        Ok(Self::of(layer))
    }

    pub(crate) fn of(layer: Layer) -> Self {
        Self { base: Arc::new(layer), overlay: None, mounts: None }
    }

    pub(crate) fn patched(&self, layer: Layer) -> Result<Self> {
        let overlay = Some(Arc::new(Overlay::mount(layer, &self.base)?));
        let mut patched = Self { overlay, ..self.without_overlay() };
        Mounts::add(&mut patched, self.members().skip(1));
        Ok(patched)
    }

    /// The pack's file, unless it was given as bytes.
    pub fn path(&self) -> Option<&Path> {
        self.base.path.as_deref()
    }

    /// This pack, and then those above it.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.mounts.iter().flat_map(|mounts| mounts.packs()))
    }

    /// The one at this place among the [members](Self::members).
    pub(crate) fn member(&self, origin: u16) -> &Self {
        self.mounts.as_ref().filter(|_| origin > 0).map_or(self, |mounts| mounts.pack(origin))
    }

    /// Every record of one of its files, hidden or not.
    pub(crate) fn records<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = Asset<'a>> {
        let of_kind =
            move |kind| (0..layer.count(kind)).filter_map(move |at| Asset::new(self, layer, kind, at, at));
        format::KINDS.into_iter().flat_map(of_kind)
    }

    /// The base, and then the overlay if there is one.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&*self.base].into_iter().chain(self.overlay.as_ref().map(|overlay| &overlay.layer))
    }

    /// The version of the format that the pack was written in.
    pub fn format_version(&self) -> u32 {
        self.base.header.version.get()
    }
}

/// Fetching by key, by name, by typed id or by plain index. Each fails if there is no such asset, with an
/// error that names it.
impl Pack {
    /// A texture. A sheet's name gives its first frame.
    #[inline]
    pub fn texture(&self, index: impl AssetIndex<TextureId>) -> Result<Texture<'_>> {
        self.fetch(Kind::Texture, index).map(Texture::new)
    }

    /// A sound.
    pub fn sound(&self, index: impl AssetIndex<SoundId>) -> Result<Sound<'_>> {
        self.fetch(Kind::Sound, index).map(Sound::new)
    }

    /// A level. Also fails if its parts don't lie within it.
    pub fn level(&self, index: impl AssetIndex<LevelId>) -> Result<Level<'_>> {
        self.fetch(Kind::Level, index)?.in_bounds().map(Level::new)
    }

    /// A blob.
    pub fn blob(&self, index: impl AssetIndex<BlobId>) -> Result<Blob<'_>> {
        self.fetch(Kind::Blob, index).map(Blob::new)
    }

    /// An atlas page, by [`PageId`] or plain index.
    pub fn page(&self, index: impl AssetIndex<PageId>) -> Result<Page<'_>> {
        self.fetch(Kind::Page, index).map(Page::new)
    }

    /// A sheet. Also fails if its parts don't lie within it.
    pub fn sheet(&self, index: impl AssetIndex<SheetId>) -> Result<Sheet<'_>> {
        self.fetch(Kind::Sheet, index)?.in_bounds().map(Sheet::new)
    }

    /// A map. Also fails if its parts don't lie within it.
    pub fn map(&self, index: impl AssetIndex<MapId>) -> Result<Map<'_>> {
        self.fetch(Kind::Map, index)?.in_bounds().map(Map::new)
    }

    /// A font. Also fails if its parts don't lie within it, or a texture of it is missing.
    pub fn font(&self, index: impl AssetIndex<FontId>) -> Result<Font<'_>> {
        let font = Font::new(self.fetch(Kind::Font, index)?.in_bounds()?);
        font.textures().try_for_each(|texture| texture.map(drop)).map(|()| font)
    }

    /// One file's strings in one language. Most games want a whole [`language`](Self::language).
    pub fn strings(&self, index: impl AssetIndex<StringsId>) -> Result<Strings<'_>> {
        self.fetch(Kind::Strings, index)?.in_bounds().map(Strings::new)
    }

    /// An animation, by its generated key or id. Also fails if its sheet no longer has it.
    pub fn animation(&self, id: AnimationId<impl AssetIndex<SheetId> + Copy>) -> Result<Animation<'_>> {
        self.sheet(id.sheet())?.animation(id.name())
    }

    #[inline]
    fn fetch(&self, kind: Kind, index: impl Points) -> Result<Asset<'_>> {
        match index.target() {
            Target::Index(index) => self.fetch_at(kind, index),
            Target::Name(name, id) => self.fetch_named(kind, name, id),
        }
    }

    #[inline]
    pub(crate) fn fetch_named(&self, kind: Kind, name: Hashed, id: Option<&str>) -> Result<Asset<'_>> {
        match self.asset_named(kind, name) {
            Some(asset) => Ok(asset),
            None => self.fetch_otherwise(kind, name.text, id),
        }
    }

    #[cold]
    fn fetch_otherwise(&self, kind: Kind, name: &str, id: Option<&str>) -> Result<Asset<'_>> {
        let by_id = id.and_then(|id| self.asset_with_id(kind, id));
        by_id.or_else(|| self.stand_in(kind, name)).ok_or_else(|| self.miss(&self.base, kind, name))
    }

    /// A sheet's first frame answers for it where a texture is wanted.
    pub(crate) fn stand_in(&self, kind: Kind, name: &str) -> Option<Asset<'_>> {
        let sheet = self.asset_named(Kind::Sheet, Hashed::new(name)).filter(|_| kind == Kind::Texture)?;
        self.asset_named(kind, Hashed::new(Sheet::new(sheet).frames().next()?.texture_name()))
    }

    /// The file of the mounted pack that has taken this name, if one has.
    pub(crate) fn usurper(&self, name: &str) -> Option<&Layer> {
        self.find_asset(name).filter(|asset| asset.origin > 0).map(|asset| asset.layer)
    }

    /// The error for a name that wasn't found. That is the fault of `asker`, unless names are damaged, or a mounted
    /// pack has it as another kind.
    pub(crate) fn miss(&self, asker: &Layer, kind: Kind, name: &str) -> Error {
        match self.members().flat_map(Self::layers).find(|layer| !layer.has_sound_names()) {
            Some(damaged) => damaged.error(ErrorKind::damaged("the CRC of its names does not match")),
            None => {
                let other_kind =
                    self.find_asset(name).map(|asset| asset.kind()).filter(|&other| other != kind);
                let missing = ErrorKind::NoSuchName { kind, name: name.to_owned(), other_kind };
                self.usurper(name).unwrap_or(asker).error(missing)
            }
        }
    }

    fn fetch_at(&self, kind: Kind, index: i128) -> Result<Asset<'_>> {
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
        match &self.mounts {
            Some(mounts) => mounts.asset_at(self, kind, index),
            None => self.own_asset_at(kind, index),
        }
    }

    #[inline]
    pub(crate) fn asset_named(&self, kind: Kind, name: Hashed) -> Option<Asset<'_>> {
        if let Some(mounts) = &self.mounts
            && let Some(place) = mounts.find(name)
        {
            return mounts.asset(self, place).filter(|_| place.kind == kind);
        }
        match self.overlay {
            Some(_) => self.own_asset_at(kind, self.find_own(kind, name)?),
            None => {
                self.base.find(kind, name).and_then(|index| Asset::new(self, &self.base, kind, index, index))
            }
        }
    }

    /// "Own" leaves out the packs above this one.
    pub(crate) fn own_asset_at(&self, kind: Kind, index: u32) -> Option<Asset<'_>> {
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
    /// The texture with a name such as `sprites/wall.png`, or the first frame of the sheet with that name.
    pub fn find_texture(&self, name: &str) -> Option<TextureId> {
        let first_frame = || Some(self.stand_in(Kind::Texture, name)?.index());
        self.find(Kind::Texture, name).or_else(first_frame).map(TextureId::new)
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

    /// The map with a name such as `maps/cave.tmx` or `game.ldtk#Level_0`.
    pub fn find_map(&self, name: &str) -> Option<MapId> {
        self.find(Kind::Map, name).map(MapId::new)
    }

    /// The asset with this name, whatever its kind.
    pub fn find_asset(&self, name: &str) -> Option<Asset<'_>> {
        let name = Hashed::new(name);
        NAMED_KINDS.into_iter().find_map(|kind| self.asset_named(kind, name))
    }

    /// The level that has this [id](Level::id), or that [had it](Level::former_ids).
    pub fn find_level_by_id(&self, id: &str) -> Option<LevelId> {
        self.find_by_id(Kind::Level, id).map(LevelId::new)
    }

    /// The map that has this [id](Map::id), or that [had it](Map::former_ids).
    pub fn find_map_by_id(&self, id: &str) -> Option<MapId> {
        self.find_by_id(Kind::Map, id).map(MapId::new)
    }

    /// The assets of one kind, in order of index.
    pub fn entries(&self, kind: Kind) -> Iter<'_, Asset<'_>> {
        Iter::new(self, kind, |asset| asset)
    }

    /// The level or the map that has this id, or had it.
    pub fn asset_with_id(&self, kind: Kind, id: &str) -> Option<Asset<'_>> {
        self.asset_at(kind, self.find_by_id(kind, id)?)
    }

    pub(crate) fn find_by_id(&self, kind: Kind, id: &str) -> Option<u32> {
        let answers = |index| self.asset_at(kind, index).is_some_and(|asset| asset.answers_to(id));
        let in_mounts = self.mounts.as_ref().and_then(|mounts| mounts.find_by_id(kind, id, answers));
        in_mounts.or_else(|| self.find_own_by_id(kind, id, answers))
    }

    pub(crate) fn find_own_by_id(&self, kind: Kind, id: &str, answers: impl Fn(u32) -> bool) -> Option<u32> {
        let id = Hashed::new(id);
        let in_overlay = self.overlay.as_ref().and_then(|overlay| {
            let target = |record: u32| overlay.targets(kind).get(record as usize).map(|index| index.get());
            let slots = overlay.layer.id_index(kind);
            name_index::find(slots, id, |record| target(record).is_some_and(&answers)).and_then(target)
        });
        in_overlay.or_else(|| name_index::find(self.base.id_index(kind), id, answers))
    }

    #[inline]
    pub(crate) fn find(&self, kind: Kind, name: &str) -> Option<u32> {
        let name = Hashed::new(name);
        match self.mounts.as_ref().and_then(|mounts| mounts.find(name)) {
            Some(place) => (place.kind == kind).then_some(place.index),
            None => self.find_own(kind, name),
        }
    }

    #[inline]
    pub(crate) fn find_own(&self, kind: Kind, name: Hashed) -> Option<u32> {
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

/// For the packer's tools.
#[doc(hidden)]
impl Pack {
    /// Maps a pack or an overlay. An overlay shows only its own records, counted from 0.
    pub fn open_single_file(path: &Path) -> Result<Self> {
        Layer::load(path, storage::map).map(Self::of)
    }

    /// As `open_single_file`, but leaves the file free to be replaced.
    pub fn read_single_file(path: &Path) -> Result<Self> {
        Layer::load(path, storage::read).map(Self::of)
    }

    pub fn without_overlay(&self) -> Self {
        Self { base: Arc::clone(&self.base), overlay: None, mounts: None }
    }

    /// Of its base, and of its overlay if it has one.
    pub fn file_ids(&self) -> impl Iterator<Item = u128> {
        self.layers().map(|layer| layer.header.pack_id.get())
    }

    pub fn header(&self) -> &format::Header {
        &self.base.header
    }

    pub fn section_numbers(&self, tag: [u8; 4]) -> &[format::U32] {
        self.base.numbers(&self.base.range(tag))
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
