//! Grid levels: the native notation, Sokoban collections and the editor's files.

pub mod ids;
mod loose;
pub mod named;
mod process;
mod program;

use level_tools::files::{LevelFile, LevelForm};
use level_tools::payload::encode;
use level_tools::{Problem, RuleSets};
use levels_text::{Diagnostic as Finding, Dialect, ParsedLevel};
pub use loose::LooseLevels;
pub use named::parse;
pub use program::{HOW_TO_NAME_RULES, Rulebook};

use super::importer::{Format, Importer};
use super::input::Input;
use super::note::{FieldValue, Note};
use super::product::{Form, Product, Ready};
use super::reference::{Reference, Target};
use crate::config::SourceKind;
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_TEXT_FILE;

pub const NATIVE: Format = Format {
    name: "levels",
    kind: SourceKind::Levels(LevelForm::Native),
    extensions: &["lvl"],
    signatures: &[],
    importer: &Levels,
};

pub const SOKOBAN: Format = Format {
    name: "Sokoban",
    kind: SourceKind::Levels(LevelForm::Sokoban),
    extensions: &["xsb", "sok", "slc"],
    ..NATIVE
};
pub const EDITOR: Format =
    Format { name: "editor", kind: SourceKind::Levels(LevelForm::Editor), extensions: &[], ..NATIVE };

struct Levels;

impl Importer for Levels {
    fn version(&self) -> u32 {
        3
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        const PARSED_BYTES_PER_BYTE: u64 = 32;
        let source = input.source;
        let mut file = parse(source, &input.whole(MAX_TEXT_FILE, PARSED_BYTES_PER_BYTE)?)?;
        let levels = encode_and_check(
            &mut file,
            input.surroundings.map_or(&source.settings.levels.rule_sets, |it| &it.rule_sets),
        )?;
        input.references.extend(references(&file));
        input.diagnostics.append(&mut file.diagnostics);
        let product = |(level, parsed)| {
            let product = Product::new(Form::Ready(level)).named(file.name_of(parsed, &source.name));
            product.with_note(note(parsed, &source.settings.levels.dialect))
        };
        Ok(levels.into_iter().zip(&file.levels).map(product).collect())
    }
}

/// Adds what the levels' rules find wrong to the file's diagnostics. Fails if the rules do, since that says nothing of
/// the file, and so must not be remembered.
pub fn encode_and_check(file: &mut LevelFile, rule_sets: &RuleSets) -> Result<Vec<Ready>, Diagnostic> {
    let levels: Vec<Ready> = file.levels.iter().map(encoded_level).collect();
    for (at, level) in levels.iter().enumerate() {
        let mut problems = rule_sets.check(&level.view());
        if let Some(failure) = problems.pop_if(|problem| Problem::is_in_rules(problem)) {
            // A mistake that is known already is the likelier cause.
            if file.levels[at].has_errors {
                continue;
            }
            return Err(file.about_problem(&file.levels[at], failure));
        }
        file.report(at, problems);
    }
    file.diagnostics.sort_by_key(Diagnostic::position);
    Ok(levels)
}

pub fn encoded_level(ParsedLevel { level, places, .. }: &ParsedLevel) -> Ready {
    let former_ids = places.former_ids.iter().cloned().map(Some);
    let id_spans = [places.header.clone()].into_iter().chain(former_ids).collect();
    Ready::new(pack_runtime::Kind::Level, encode(level), id_spans)
}

/// The levels and assets that a file's levels name.
fn references(file: &LevelFile) -> impl Iterator<Item = Reference> {
    file.levels.iter().flat_map(|parsed| &parsed.references).map(|named| {
        let name = named.name.clone();
        let error = Finding::error(format!("there is no {} `{name}` in the pack", named.target.name()));
        let target = match named.target {
            levels_text::Target::Level => Target::Level(name),
            levels_text::Target::Texture => Target::Texture(name),
            levels_text::Target::Sound => Target::Sound(name),
            levels_text::Target::Sheet => Target::Sheet(name),
            levels_text::Target::Blob => Target::Blob(name),
            _ => Target::Asset(name),
        };
        Reference {
            target,
            if_missing: file.file.locate(named.span.clone().into_iter().fold(error, Finding::at)),
        }
    })
}

fn note(ParsedLevel { level, legend, .. }: &ParsedLevel, dialect: &Dialect) -> Option<Note> {
    let values = level.entities.iter().zip(level.uids()).flat_map(|(entity, uid)| {
        entity.properties.iter().map(move |property| {
            let (is_prose, is_default) = dialect.is_prose_and_default(&entity.kind, property);
            FieldValue {
                kind: &entity.kind,
                name: &property.name,
                uid,
                digest: property.digest(),
                is_prose,
                is_default,
            }
        })
    });
    let note = Note::new(values, |is_kept| level.gameplay_hash_of(is_kept));
    let note = note.or_else(|| (!legend.is_empty()).then(|| Note::plain(level.gameplay_hash())))?;
    Some(Note { legend: legend.clone(), ..note })
}
