//! One record of the table for each asset.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use pack_runtime::format::strings::{StringsHeader, StringsInfo};
use pack_runtime::format::{self, BlobInfo, Chain, KINDS, SoundInfo, TextureInfo, TextureShape, encoding};
use pack_runtime::map::SharedTiles;
use pack_runtime::{Kind, Map};
use zerocopy::{FromBytes, IntoBytes};

use super::payload::{Payload, Recipe};
use crate::config::{Filter, PictureSettings, Settings, Storage};
use crate::diagnostic::Diagnostic;
use crate::import::picture::Picture;
use crate::import::{Form, Note, Origin, levels, map_ids};
use crate::process;
use crate::process::atlas::{Page, Sprite};
use crate::survey::{Survey, keys};

/// By kind, in order of index.
pub type Records<'a> = [Vec<Record<'a>>; KINDS.len()];

pub struct Record<'a> {
    pub name: &'a str,
    pub key: u128,
    pub flags: u8,
    pub info: Info,
    pub sprite: Option<Sprite<'a>>,
    pub(super) note: Option<&'a Note>,
    /// For each of a map's tilesets.
    pub(super) tiles: &'a [Option<Arc<SharedTiles>>],
    /// Until the plan moves it to its own list.
    pub(super) payload: Option<Payload<'a>>,
}

/// The part of a record that is particular to its kind.
pub enum Info {
    Picture(TextureInfo, Option<TextureShape>),
    Sound(SoundInfo),
    Blob(BlobInfo),
    Strings(StringsInfo),
    None,
}

impl Info {
    /// In two parts, of which the second is there only if the asset needs it.
    pub fn as_bytes(&self) -> [&[u8]; 2] {
        match self {
            Self::Picture(info, shape) => [info.as_bytes(), shape.as_slice().as_bytes()],
            Self::Sound(info) => [info.as_bytes(), &[]],
            Self::Blob(info) => [info.as_bytes(), &[]],
            Self::Strings(info) => [info.as_bytes(), &[]],
            Self::None => [&[], &[]],
        }
    }
}

pub fn from_survey<'a>(survey: &'a Survey, diagnostics: &mut Vec<Diagnostic>) -> Records<'a> {
    let mut records: Records = Default::default();
    let (mut level_origins, mut all_levels) = (Vec::new(), Vec::new());
    let displaced: HashSet<&str> =
        map_ids::displaced(survey.products()).iter().map(|(it, _)| it.name()).collect();
    for origin in survey.products() {
        let (kind, record) = match &origin.product.form {
            &Form::Picture(picture) => (Kind::Texture, Record::texture(origin, picture)),
            Form::Sound(sound) => {
                let sound = process::sound::target(sound, &origin.source.settings.sound);
                let looped = sound.loop_range.clone().unwrap_or_default();
                let info = SoundInfo {
                    channels: sound.channels.into(),
                    sample_rate: sound.sample_rate.into(),
                    frames: sound.frames.into(),
                    loop_start: looped.start.into(),
                    loop_end: looped.end.into(),
                    ..SoundInfo::default()
                };
                (Kind::Sound, Record::imported(origin, Info::Sound(info), sound.stored_size()))
            }
            &Form::Blob { size } => (
                Kind::Blob,
                Record::imported(origin, Info::Blob(BlobInfo { unpacked_size: size.into() }), size),
            ),
            // Levels wait until their ids have been checked against each other.
            Form::Ready(level) if origin.product.form.kind() == Kind::Level => {
                level_origins.push(origin);
                all_levels.push((&*origin.source.path, level));
                continue;
            }
            Form::Ready(ready) if origin.product.form.kind() == Kind::Strings => {
                let info = StringsHeader::read_from_prefix(&ready.payload).unwrap_or_default().0.info;
                (
                    Kind::Strings,
                    Record {
                        info: Info::Strings(info),
                        ..Record::ready(origin, Cow::Borrowed(&ready.payload))
                    },
                )
            }
            Form::Ready(ready) => {
                let payload = map_ids::with_id(ready, displaced.get(origin.name()).copied());
                (origin.product.form.kind(), Record { tiles: &ready.tiles, ..Record::ready(origin, payload) })
            }
        };
        records[kind as usize].push(record);
    }
    let payloads = levels::ids::resolve(&all_levels, diagnostics);
    let maps = records[Kind::Map as usize].iter().map(|record| Map::from_payload(record.ready_bytes()));
    let origins = survey.products().filter(|origin| origin.product.form.kind() == Kind::Map);
    diagnostics.extend(map_ids::clashes(origins.zip(maps), survey.products()));
    records[Kind::Level as usize] =
        level_origins.into_iter().zip(payloads).map(|(origin, bytes)| Record::ready(origin, bytes)).collect();
    records
}

impl<'a> Record<'a> {
    fn imported(origin: Origin<'a>, info: Info, size: u64) -> Self {
        let (key, settings) = (origin.product.key, &origin.source.settings);
        let compress = settings.compress.filter(|_| !process::sound::is_streamed(origin));
        let payload = Some(Payload::new(key, Recipe::Import(origin), size, compress));
        Self {
            name: origin.name(),
            key,
            flags: flags(settings),
            info,
            sprite: None,
            tiles: &[],
            note: None,
            payload,
        }
    }

    fn texture(origin: Origin<'a>, picture: Picture) -> Self {
        let (settings, sizes) = (origin.picture_settings(), process::picture::sizes(origin, picture));
        let PictureSettings { trim, pivot, nine_slice, .. } = &settings.resized(sizes);
        // A sprite's page has its format and its mips.
        let chain = origin.product.cutout.map_or(settings.storage(), |_| Storage::default()).chain(sizes.to);
        let kept = origin.product.cutout.filter(|_| *trim).map(|cutout| cutout.kept);
        // The limits keep sides within 16 bits.
        let narrow = |sides: Option<[u32; 4]>| sides.unwrap_or_default().map(|side| (side as u16).into());
        let shape = TextureShape {
            kept: narrow(kept),
            pivot: pivot.unwrap_or_default().map(Into::into),
            nine_slice: narrow(*nine_slice),
        };
        let has_shape = kept.is_some() || pivot.is_some() || nine_slice.is_some();
        let mut record = Self::imported(
            origin,
            Info::Picture(picture_info(chain), has_shape.then_some(shape)),
            chain.total_bytes(),
        );
        record.flags |=
            pivot.map_or(0, |_| format::HAS_PIVOT) | nine_slice.map_or(0, |_| format::HAS_NINE_SLICE);
        if let (Some(cutout), Some((atlas, _))) =
            (origin.product.cutout, &origin.source.settings.picture.atlas)
        {
            (record.sprite, record.payload) = (Some(Sprite { origin, picture, cutout, atlas }), None);
        }
        record
    }

    /// The encoding of a record that has no payload.
    pub fn sprite_encoding(&self) -> Option<u8> {
        self.sprite.map(|it| {
            if it.origin.source.settings.picture.trim { encoding::TRIMMED } else { encoding::ATLAS }
        })
    }

    /// Only until the plan has taken the payload.
    pub(super) fn ids(&self, kind: Kind) -> Vec<&str> {
        self.payload.as_ref().map_or_else(Vec::new, |payload| payload.ids(kind))
    }

    /// Likewise.
    pub(super) fn ready_bytes(&self) -> &[u8] {
        if let Some(Payload { recipe: Recipe::Ready(bytes), .. }) = &self.payload { bytes } else { &[] }
    }

    fn ready(origin: Origin<'a>, bytes: Cow<'a, [u8]>) -> Self {
        let (name, note) = (origin.name(), origin.product.note.as_deref());
        let (key, size) = (keys::of_bytes(&bytes), bytes.len() as u64);
        let payload = Some(Payload::new(key, Recipe::Ready(bytes), size, None));
        Self { name, key, flags: 0, info: Info::None, sprite: None, tiles: &[], note, payload }
    }

    pub(super) fn page(page: Page<'a>) -> Self {
        let settings = || page.sprites.iter().map(|(sprite, ..)| &sprite.origin.source.settings);
        let flags = settings().map(flags).fold(u8::MAX, |all, one| all & one);
        let chain = page.settings().storage().chain(page.sides());
        let (key, size, compress) =
            (page.source_key(), chain.total_bytes(), settings().find_map(|settings| settings.compress));
        let info = TextureInfo { clean_mips: page.cells.clean_mips as u8, ..picture_info(chain) };
        let (name, info) = (&page.atlas.name, Info::Picture(info, None));
        Self {
            name,
            key,
            flags,
            info,
            sprite: None,
            tiles: &[],
            note: None,
            payload: Some(Payload::new(key, Recipe::Page(page), size, compress)),
        }
    }
}

fn picture_info(chain: Chain) -> TextureInfo {
    let [width, height] = chain.size.map(|side| (side as u16).into());
    TextureInfo {
        width,
        height,
        pixel_format: chain.format as u8,
        extra_mips: chain.levels as u8 - 1,
        ..TextureInfo::default()
    }
}

fn flags(settings: &Settings) -> u8 {
    let edges = match (settings.picture.premultiply, settings.picture.bleed) {
        (true, _) => format::PREMULTIPLIED,
        (false, true) => format::BLED,
        (false, false) => 0,
    };
    edges | if settings.picture.filter == Filter::Nearest { format::NEAREST } else { 0 }
}
