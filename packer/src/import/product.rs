//! One asset that a source gives, as the first pass finds it.

use levels_text::Span;
use pack_runtime::Kind;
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
    /// The importer's version, if earlier ones misread this very file. A patch then carries the correction,
    /// and leaves out the files that were always read rightly.
    pub corrected_in: Option<u32>,
    /// Whether it is a picture that its Exif data has turned.
    pub is_turned: bool,
    /// Equal keys mean equal payloads. The survey fills it in.
    pub key: u128,
    pub cutout: Option<Cutout>,
    /// Of a level or a map that has fields or a legend.
    pub note: Option<Box<Note>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    Picture(Picture),
    Sound(Sound),
    Level(EncodedLevel),
    Blob { size: u64 },
    Sheet(#[serde(with = "serde_bytes")] Vec<u8>),
    Map(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EncodedLevel {
    #[serde(with = "serde_bytes")]
    pub payload: Vec<u8>,
    /// Where its id, and then each former id, is written.
    pub id_spans: Vec<Option<Span>>,
}

impl Product {
    pub fn new(form: Form) -> Self {
        Self {
            name: None,
            form,
            notes: Vec::new(),
            corrected_in: None,
            is_turned: false,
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

    /// The bytes that the second pass writes.
    pub fn size(&self) -> u64 {
        match &self.form {
            Form::Picture(picture) => picture.size(),
            Form::Sound(sound) => sound.stored_size(),
            Form::Level(level) => level.payload.len() as u64,
            Form::Blob { size } => *size,
            Form::Sheet(payload) | Form::Map(payload) => payload.len() as u64,
        }
    }
}

impl Form {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Picture(_) => Kind::Texture,
            Self::Sound(_) => Kind::Sound,
            Self::Level(_) => Kind::Level,
            Self::Blob { .. } => Kind::Blob,
            Self::Sheet(_) => Kind::Sheet,
            Self::Map(_) => Kind::Map,
        }
    }
}

impl EncodedLevel {
    pub fn view(&self) -> pack_runtime::Level<'_> {
        pack_runtime::Level::from_payload(&self.payload)
    }
}
