//! One record of the table for each asset.

use std::borrow::Cow;

use pack_runtime::format::{self, BlobInfo, KINDS, SoundInfo, TextureInfo};
use pack_runtime::{Kind, Level};
use zerocopy::IntoBytes;

use super::payload::{Payload, Recipe};
use crate::config::Settings;
use crate::diagnostic::Diagnostic;
use crate::import::{Form, Origin, levels};
use crate::process::atlas::{Page, Sprite};
use crate::survey::{Survey, keys};

pub struct Record<'a> {
    pub name: &'a str,
    pub key: u128,
    pub flags: u8,
    pub info: Info,
    pub sprite: Option<Sprite<'a>>,
    /// Until the plan moves it to its own list.
    pub(super) payload: Option<Payload<'a>>,
}

/// The part of a record that is particular to its kind.
pub enum Info {
    Picture(TextureInfo),
    Sound(SoundInfo),
    Blob(BlobInfo),
    None,
}

impl Info {
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Picture(info) => info.as_bytes(),
            Self::Sound(info) => info.as_bytes(),
            Self::Blob(info) => info.as_bytes(),
            Self::None => &[],
        }
    }
}

pub fn from_survey<'a>(
    survey: &'a Survey,
    diagnostics: &mut Vec<Diagnostic>,
) -> [Vec<Record<'a>>; KINDS.len()] {
    let mut records: [Vec<Record>; KINDS.len()] = Default::default();
    let (mut level_names, mut all_levels) = (Vec::new(), Vec::new());
    for origin in survey.products() {
        let (kind, record) = match &origin.product.form {
            &Form::Picture(picture) => {
                let mut record = Record::imported(origin, picture_info(picture.width, picture.height));
                if let Some((atlas, _)) = &origin.source.settings.picture.atlas {
                    (record.sprite, record.payload) = (Some(Sprite { origin, picture, atlas }), None);
                }
                (Kind::Texture, record)
            }
            Form::Sound(sound) => {
                let looped = sound.loop_range.clone().unwrap_or_default();
                let info = SoundInfo {
                    channels: sound.channels.into(),
                    sample_rate: sound.sample_rate.into(),
                    frames: sound.frames.into(),
                    loop_start: looped.start.into(),
                    loop_end: looped.end.into(),
                    ..SoundInfo::default()
                };
                (Kind::Sound, Record::imported(origin, Info::Sound(info)))
            }
            &Form::Blob { size } => {
                (Kind::Blob, Record::imported(origin, Info::Blob(BlobInfo { unpacked_size: size.into() })))
            }
            // Levels wait until their ids have been checked against each other.
            Form::Level(level) => {
                level_names.push(origin.name());
                all_levels.push((&*origin.source.path, level));
                continue;
            }
        };
        records[kind as usize].push(record);
    }
    let payloads = levels::ids::resolve(&all_levels, diagnostics);
    records[Kind::Level as usize] =
        level_names.into_iter().zip(payloads).map(|(name, bytes)| Record::ready(name, bytes)).collect();
    records
}

impl<'a> Record<'a> {
    fn imported(origin: Origin<'a>, info: Info) -> Self {
        let (key, settings) = (origin.product.key, &origin.source.settings);
        let payload =
            Some(Payload::new(key, Recipe::Import(origin), origin.product.size(), settings.compress));
        Self { name: origin.name(), key, flags: flags(settings), info, sprite: None, payload }
    }

    /// Only until the plan has taken the payload.
    pub(super) fn level(&self) -> Option<Level<'_>> {
        let Recipe::Ready(bytes) = &self.payload.as_ref()?.recipe else { return None };
        Some(Level::from_payload(bytes))
    }

    fn ready(name: &'a str, bytes: Cow<'a, [u8]>) -> Self {
        let (key, size) = (keys::of_bytes(&bytes), bytes.len() as u64);
        let payload = Some(Payload::new(key, Recipe::Ready(bytes), size, false));
        Self { name, key, flags: 0, info: Info::None, sprite: None, payload }
    }

    pub(super) fn page(page: Page<'a>) -> Self {
        let settings = || page.sprites.iter().map(|(sprite, ..)| &sprite.origin.source.settings);
        let flags = settings().map(flags).fold(u8::MAX, |all, one| all & one);
        let (key, size, compress) =
            (page.source_key(), page.size(), settings().any(|settings| settings.compress));
        let (name, info) = (&page.atlas.name, picture_info(page.width, page.height));
        Self {
            name,
            key,
            flags,
            info,
            sprite: None,
            payload: Some(Payload::new(key, Recipe::Page(page), size, compress)),
        }
    }
}

/// The limits keep sides within 16 bits.
fn picture_info(width: u32, height: u32) -> Info {
    Info::Picture(TextureInfo {
        width: (width as u16).into(),
        height: (height as u16).into(),
        ..TextureInfo::default()
    })
}

fn flags(settings: &Settings) -> u8 {
    match (settings.picture.premultiply, settings.picture.bleed) {
        (true, _) => format::PREMULTIPLIED,
        (false, true) => format::BLED,
        (false, false) => 0,
    }
}
