//! One record of the table for each asset.

use std::borrow::Cow;

use pack_runtime::format::{self, BlobInfo, KINDS, SoundInfo, TextureInfo};
use pack_runtime::{Kind, Level};
use xxhash_rust::xxh3::xxh3_128;

use super::{Payload, Recipe};
use crate::atlas::{Page, Sprite};
use crate::config::Settings;
use crate::probe::{Contents, Probe};
use crate::scan::Source;
use crate::survey::Survey;
use crate::{Diagnostic, levels};

pub struct Record<'a> {
    pub name: &'a str,
    pub key: u128,
    pub flags: u8,
    pub info: Info,
    pub sprite: Option<Sprite<'a>>,
    /// Until the plan moves it to its own list.
    pub(super) payload: Option<Payload<'a>>,
}

pub enum Info {
    Picture(TextureInfo),
    Sound(SoundInfo),
    Level,
    Blob(BlobInfo),
}

pub fn from_survey<'a>(
    survey: &'a Survey,
    diagnostics: &mut Vec<Diagnostic>,
) -> [Vec<Record<'a>>; KINDS.len()] {
    let mut records: [Vec<Record>; KINDS.len()] = Default::default();
    let mut all_levels = Vec::new();
    for (source, probe) in &survey.sources {
        match &probe.contents {
            Contents::Levels(levels) => all_levels.extend(levels.iter().map(|level| (&*source.path, level))),
            Contents::Texture(_) | Contents::Sprite(..) => {
                records[Kind::Texture as usize].push(Record::file(source, probe))
            }
            Contents::Sound(_) => records[Kind::Sound as usize].push(Record::file(source, probe)),
            Contents::Blob => records[Kind::Blob as usize].push(Record::file(source, probe)),
        }
    }
    let payloads = levels::ids::resolve(&all_levels, diagnostics);
    let level_records =
        all_levels.iter().zip(payloads).map(|((_, level), payload)| Record::of_level(&level.name, payload));
    records[Kind::Level as usize] = level_records.collect();
    records
}

impl<'a> Record<'a> {
    fn file(source: &'a Source, probe: &'a Probe) -> Self {
        let (info, size, sprite) = match &probe.contents {
            &Contents::Texture(picture) | &Contents::Sprite(picture, _) => {
                let sprite =
                    source.settings.atlas.as_ref().map(|(atlas, _)| Sprite { source, probe, picture, atlas });
                (picture_info(picture.width, picture.height), picture.size(), sprite)
            }
            Contents::Sound(sound) => {
                let looped = sound.loop_range.clone().unwrap_or_default();
                let info = SoundInfo {
                    channels: sound.channels.into(),
                    sample_rate: sound.sample_rate.into(),
                    frames: sound.frames.into(),
                    loop_start: looped.start.into(),
                    loop_end: looped.end.into(),
                    ..SoundInfo::default()
                };
                (Info::Sound(info), sound.stored_size(), None)
            }
            Contents::Blob | Contents::Levels(_) => {
                (Info::Blob(BlobInfo { unpacked_size: probe.size.into() }), probe.size, None)
            }
        };
        let key = probe.source_key();
        let payload = sprite
            .is_none()
            .then(|| Payload::new(key, Recipe::File(source, probe), size, source.settings.compress));
        Self { name: &source.name, key, flags: flags(&source.settings), info, sprite, payload }
    }

    /// Only until the plan has taken the payload.
    pub(super) fn level(&self) -> Option<Level<'_>> {
        let Recipe::Level(bytes) = &self.payload.as_ref()?.recipe else { return None };
        Some(Level::from_payload(bytes))
    }

    fn of_level(name: &'a str, bytes: Cow<'a, [u8]>) -> Self {
        // Hashed twice, so that it can't be the key of any other kind.
        let (key, size) = (xxh3_128(&xxh3_128(&bytes).to_le_bytes()), bytes.len() as u64);
        let payload = Some(Payload::new(key, Recipe::Level(bytes), size, false));
        Self { name, key, flags: 0, info: Info::Level, sprite: None, payload }
    }

    pub(super) fn page(page: Page<'a>) -> Self {
        let settings = || page.sprites.iter().map(|(sprite, ..)| &sprite.source.settings);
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
    match (settings.premultiply, settings.bleed) {
        (true, _) => format::PREMULTIPLIED,
        (false, true) => format::BLED,
        (false, false) => 0,
    }
}
