//! The first pass over one source: its hash, and what it holds.

use levels_text::Dialect;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::config::SourceKind;
use crate::error::Failure;
use crate::levels::{EncodedLevel, LevelFile};
use crate::scan::Source;
use crate::source_reader::{SourceReader, read_sized, unreadable};
use crate::texture::{self, Picture};
use crate::workers::MemoryBudget;
use crate::{Diagnostic, atlas, limits, sniff, sound};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probe {
    pub size: u64,
    pub hash: u128,
    pub settings_hash: u128,
    pub contents: Contents,
    /// Errors here are those of a level file that still has levels to check against the others.
    #[serde(with = "crate::diagnostic::stored")]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Contents {
    Texture(Picture),
    /// With a hash of its pixels, so that equal pictures share a rectangle whatever their files.
    Sprite(Picture, u128),
    Sound(Box<sound::Sound>),
    Levels(Vec<EncodedLevel>),
    Blob,
}

impl Probe {
    pub fn take(source: &Source, dialect: &Dialect, memory: &MemoryBudget) -> Result<Self, Diagnostic> {
        let (size, mut diagnostics) = (source.stamp.size, Vec::new());
        let (hash, contents) = match source.settings.kind {
            SourceKind::Texture => probe_texture(source, memory, &mut diagnostics)?,
            SourceKind::Levels | SourceKind::Sokoban | SourceKind::Editor => {
                probe_levels(source, dialect, memory, &mut diagnostics)?
            }
            kind => {
                let mut reader = SourceReader::open(&source.path)?;
                sniff::refuse_lfs_pointer(reader.peek(sniff::HEAD)?)?;
                let contents = match kind {
                    SourceKind::Sound => Contents::Sound(Box::new(sound::inspect(
                        &mut reader,
                        &source.settings,
                        &mut diagnostics,
                    )?)),
                    _ => Contents::Blob,
                };
                (reader.finish(size)?, contents)
            }
        };
        let diagnostics =
            diagnostics.into_iter().map(|diagnostic| diagnostic.in_file(&source.path)).collect();
        Ok(Self { size, hash, settings_hash: source.settings.hash(), contents, diagnostics })
    }

    /// Equal keys mean equal payloads. A level's key is the hash of its payload instead.
    pub fn source_key(&self) -> u128 {
        let contents = if let Contents::Sprite(_, pixels) = self.contents { pixels } else { self.hash };
        xxh3_128([contents, self.settings_hash].map(u128::to_le_bytes).as_flattened())
    }
}

fn probe_texture(
    source: &Source,
    memory: &MemoryBudget,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(u128, Contents), Diagnostic> {
    let reservation = memory.reserve(source.stamp.size * 2);
    let bytes = read_sized(&source.path, source.stamp.size, limits::MAX_TEXTURE_FILE)?;
    let (hash, picture) = (xxh3_128(&bytes), texture::inspect(&bytes, &source.settings, warnings)?);
    let Some((atlas, rule)) = &source.settings.atlas else { return Ok((hash, Contents::Texture(picture))) };
    atlas::check_fits(picture, atlas, rule)?;

    drop((bytes, reservation));
    let _reservation = memory.reserve(picture.working_memory(source));
    let mut hasher = Xxh3Default::new();
    hasher.update(&picture.width.to_le_bytes());
    match texture::decode(source, hash, picture, &mut hasher) {
        Ok(()) => Ok((hash, Contents::Sprite(picture, hasher.digest128()))),
        Err(Failure::Source(error)) => Err(error),
        Err(Failure::Output(error)) => Err(unreadable(error)),
    }
}

fn probe_levels(
    source: &Source,
    dialect: &Dialect,
    memory: &MemoryBudget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(u128, Contents), Diagnostic> {
    const PARSED_BYTES_PER_BYTE: u64 = 32;
    let _reservation = memory.reserve(source.stamp.size.saturating_mul(PARSED_BYTES_PER_BYTE));
    let bytes = read_sized(&source.path, source.stamp.size, limits::MAX_TEXT_FILE)?;
    let mut file = LevelFile::parse(&source.name, &source.path, &bytes, source.settings.kind, dialect)?;
    let levels = file.encode_and_check(&source.name, |_| true);
    diagnostics.append(&mut file.diagnostics);
    Ok((xxh3_128(&bytes), Contents::Levels(levels)))
}
