//! One asset that a source gives, as the first pass finds it.

use std::sync::Arc;

use levels_text::Span;
use pack_runtime::format::KINDS;
use pack_runtime::map::SharedTiles;
use pack_runtime::{Kind, Map};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::note::Note;
use super::picture::{Cutout, Picture};
use super::sound::Sound;
use crate::diagnostic::{Diagnostic, changed_during_build};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Product {
    /// `None` if it goes by the source's own name.
    pub name: Option<String>,
    pub form: Form,
    /// What the importer wants to know again in the second pass.
    #[serde(with = "serde_bytes")]
    notes: Vec<u8>,
    /// Whether it is a picture that its Exif data has turned.
    pub is_turned: bool,
    /// Of a picture whose file gives them.
    pub pivot: Option<[f32; 2]>,
    pub nine_slice: Option<[u32; 4]>,
    /// Equal keys mean equal payloads. The survey fills it in.
    pub key: u128,
    pub cutout: Option<Cutout>,
    /// Of a level or a map that has fields or a legend.
    pub note: Option<Box<Note>>,
}

/// The notes of a file of strings, for the checks that need other files too.
#[derive(Default, Serialize, Deserialize)]
pub struct StringNotes {
    /// Each one's line, and whether it is flagged as having no placeholders.
    pub entries: Vec<(usize, bool)>,
    /// For each form of a plural. "One coin" needs no number.
    pub may_omit: Vec<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    Picture(Picture),
    Sound(Sound),
    Blob { size: u64 },
    Ready(Ready),
}

/// The finished payload of a kind that is parsed, such as a level, a sheet or a map.
#[derive(Clone, Debug, Deserialize)]
pub struct Ready {
    /// Its place among the kinds.
    kind: u8,
    #[serde(with = "serde_bytes")]
    pub payload: Vec<u8>,
    /// Where a level's id, and then each former id, is written.
    pub id_spans: Vec<Option<Span>>,
    /// For each of a map's tilesets.
    #[serde(skip)]
    pub tiles: Vec<Option<Arc<SharedTiles>>>,
}

/// A map may be large, so the state file leaves it to the pack.
impl Serialize for Ready {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let payload = if self.kind == Kind::Map as u8 { &[] } else { &*self.payload };
        (self.kind, serde_bytes::Bytes::new(payload), &self.id_spans).serialize(to)
    }
}

impl Product {
    pub fn new(form: Form) -> Self {
        Self {
            name: None,
            form,
            notes: Vec::new(),
            is_turned: false,
            pivot: None,
            nine_slice: None,
            key: 0,
            cutout: None,
            note: None,
        }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn with_note(self, note: Option<Note>) -> Self {
        Self { note: note.map(Box::new), ..self }
    }

    pub fn with_notes(self, notes: &impl Serialize) -> Self {
        Self { notes: postcard::to_stdvec(notes).unwrap_or_default(), ..self }
    }

    pub fn notes<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        postcard::from_bytes(&self.notes).map_err(|_| changed_during_build())
    }

    /// `None` if it has no notes.
    pub fn hash_of_notes(&self) -> Option<u128> {
        (!self.notes.is_empty()).then(|| xxhash_rust::xxh3::xxh3_128(&self.notes))
    }

    /// The bytes that the second pass writes.
    pub fn size(&self) -> u64 {
        match &self.form {
            Form::Picture(picture) => picture.size(),
            Form::Sound(sound) => sound.stored_size(),
            Form::Blob { size } => *size,
            Form::Ready(ready) => ready.payload.len() as u64,
        }
    }
}

impl Form {
    pub fn ready(kind: Kind, payload: Vec<u8>) -> Self {
        Self::Ready(Ready::new(kind, payload, Vec::new()))
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Picture(_) => Kind::Texture,
            Self::Sound(_) => Kind::Sound,
            Self::Blob { .. } => Kind::Blob,
            Self::Ready(ready) => KINDS[usize::from(ready.kind)],
        }
    }

    pub fn payload_of(&self, kind: Kind) -> Option<&[u8]> {
        self.ready_of(kind).map(|ready| &*ready.payload)
    }

    pub fn level(&self) -> Option<&Ready> {
        self.ready_of(Kind::Level)
    }

    pub fn map(&self) -> Option<Map<'_>> {
        self.ready_of(Kind::Map).map(Ready::as_map)
    }

    /// What saves know it by, and its gameplay hash, if it is a level or a map.
    pub fn id_and_hash(&self) -> Option<(&str, u64)> {
        let level = self.level().map(|level| (level.view().id(), level.view().gameplay_hash()));
        level.or_else(|| self.map().map(|map| (map.id(), map.gameplay_hash())))
    }

    pub fn ready_of(&self, kind: Kind) -> Option<&Ready> {
        if let Self::Ready(ready) = self { Some(ready).filter(|_| self.kind() == kind) } else { None }
    }
}

impl Ready {
    pub fn new(kind: Kind, payload: Vec<u8>, id_spans: Vec<Option<Span>>) -> Self {
        Self { kind: kind as u8, payload, id_spans, tiles: Vec::new() }
    }

    pub fn of_map(payload: Vec<u8>, tiles: Vec<Option<Arc<SharedTiles>>>) -> Self {
        Self { tiles, ..Self::new(Kind::Map, payload, Vec::new()) }
    }

    pub fn as_map(&self) -> Map<'_> {
        Map::from_parts(&self.payload, &self.tiles)
    }

    /// For one that is a level.
    pub fn view(&self) -> pack_runtime::Level<'_> {
        pack_runtime::Level::from_payload(&self.payload)
    }
}
