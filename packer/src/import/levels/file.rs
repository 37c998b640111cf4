//! Level files to checked, encoded levels.

use levels_text::{Cell, Diagnostic as Finding, Parsed, ParsedLevel, editor, native, sokoban};
use puzzle_rules::{Problem, Subject};

use super::encode;
use crate::config::SourceKind;
use crate::diagnostic::Diagnostic;
use crate::import::product::Ready;
use crate::import::reference::{Reference, Target};
use crate::import::source::Source;
use crate::source::names::without_extension;
use crate::source::text::{BadBytes, TextFile};

const EDITOR_LEVELS_CANNOT_SLIDE: &str = "the editor's files have only floor, which the slide rules can't use; write `rules = \"none\"` under `[levels]` in pack.toml";

/// A parsed file, before any game's rules have seen it.
pub struct LevelFile {
    /// Empty for the editor's binary form.
    pub file: TextFile,
    pub levels: Vec<ParsedLevel>,
    pub diagnostics: Vec<Diagnostic>,
    pub kind: SourceKind,
}

impl LevelFile {
    pub fn parse(source: &Source, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let Source { name, path, settings, .. } = source;
        let (kind, dialect) = (settings.kind, &settings.levels.dialect);
        if bytes.is_empty() {
            let error = Diagnostic::error("the file is empty").with_help("write a level in it, or remove it");
            return Err(error.in_file(path));
        }
        let is_binary = kind == SourceKind::Editor && settings.extension != "json";
        let file = match kind {
            SourceKind::Sokoban => TextFile::decode_xml(path, bytes)?,
            _ => TextFile::decode(path, if is_binary { b"" } else { bytes })?,
        };
        let id = without_extension(name);
        let stem = id.rsplit('/').next().unwrap_or(id);
        let Parsed { levels, diagnostics, .. } = match kind {
            SourceKind::Editor if is_binary => editor::parse_binary(bytes, id, dialect),
            SourceKind::Editor => editor::parse_json(&file.text, id, dialect),
            SourceKind::Sokoban if is_xml(&file.text) => sokoban::parse_xml(&file.text, stem),
            SourceKind::Sokoban => sokoban::parse(&file.text, stem),
            _ => native::parse(&file.text, id, dialect),
        };
        let diagnostics = diagnostics.into_iter().map(|found| file.locate(found)).collect();
        let mut parsed = Self { file, levels, diagnostics, kind };
        parsed.refuse_bad_bytes();
        Ok(parsed)
    }

    fn refuse_bad_bytes(&mut self) {
        let mut places = self.file.bad_bytes();
        let suspects = if places.is_empty() { &mut [] } else { &mut self.levels[..] };
        for parsed in suspects {
            let payload = encode::encode(&parsed.level);
            parsed.has_errors |= BadBytes::are_in(&payload);
            self.diagnostics.extend(BadBytes::take_packed(&mut places, &payload).map(BadBytes::error));
        }
    }

    /// Names and encodes the levels, and adds what their rules find wrong to the diagnostics.
    pub fn encode_and_check(&mut self, file_name: &str) -> Vec<(String, Ready)> {
        let mut encoded = Vec::with_capacity(self.levels.len());
        for parsed in &self.levels {
            let level = encoded_level(parsed);
            let room = levels_text::limits::MAX_DIAGNOSTICS.saturating_sub(self.diagnostics.len());
            for problem in puzzle_rules::check(&level.view()).into_iter().take(room.max(1)) {
                let diagnostic = self.about_problem(parsed, problem);
                if room > 0 || diagnostic.is_error() && !self.diagnostics.iter().any(Diagnostic::is_error) {
                    self.diagnostics.push(diagnostic);
                }
            }
            encoded.push((self.name_of(parsed, file_name), level));
        }
        self.diagnostics.sort_by_key(Diagnostic::position);
        encoded
    }

    /// The levels and assets that this file's levels name.
    pub fn references(&self) -> impl Iterator<Item = Reference> {
        self.levels.iter().flat_map(|parsed| &parsed.references).map(|named| {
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
            let if_missing = self.file.locate(named.span.clone().into_iter().fold(error, Finding::at));
            Reference { target, if_missing }
        })
    }

    /// A level's name as an asset.
    pub fn name_of(&self, parsed: &ParsedLevel, file_name: &str) -> String {
        match (self.kind, &parsed.places.header) {
            (SourceKind::Sokoban, _) => format!("{file_name}#{}", parsed.number),
            (_, Some(_)) => format!("{file_name}#{}", parsed.level.id),
            (_, None) => file_name.to_owned(),
        }
    }

    pub fn about_problem(&self, parsed: &ParsedLevel, problem: Problem) -> Diagnostic {
        let make = if problem.is_error() { Finding::error } else { Finding::warning };
        let help = match self.kind {
            SourceKind::Editor => EDITOR_LEVELS_CANNOT_SLIDE.to_owned(),
            _ => parsed.doubt.iter().fold(problem.help, |help, doubt| format!("{help}; or, {doubt}")),
        };
        let diagnostic = self.about(parsed, problem.subject, make(problem.message).help(help));
        match problem.subject {
            Subject::Solution | Subject::Par => diagnostic.about_outdated_answer(),
            _ => diagnostic,
        }
    }

    /// Points a diagnostic at a part of one of this file's levels.
    pub fn about(&self, parsed: &ParsedLevel, subject: Subject, diagnostic: Finding) -> Diagnostic {
        let places = &parsed.places;
        let span = match subject {
            Subject::Cell(x, y) if self.kind == SourceKind::Levels => {
                places.cell(&self.file.text, Cell { x: x as u16, y: y as u16 })
            }
            Subject::Solution => places.solution.clone(),
            Subject::Par => places.par.clone(),
            _ => None,
        };
        self.file.locate(match span.or_else(|| places.level()) {
            Some(span) => diagnostic.at(span),
            None => diagnostic,
        })
    }
}

pub fn encoded_level(ParsedLevel { level, places, .. }: &ParsedLevel) -> Ready {
    let former_ids = places.former_ids.iter().cloned().map(Some);
    let id_spans = [places.header.clone()].into_iter().chain(former_ids).collect();
    Ready::new(pack_runtime::Kind::Level, encode::encode(level), id_spans)
}

/// Collections in either form are handed round under each other's extensions.
fn is_xml(text: &str) -> bool {
    ["<?xml", "<!DOCTYPE", "<!--", "<SokobanLevels"].iter().any(|start| text.trim_start().starts_with(start))
}
