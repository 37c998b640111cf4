//! A level file of any form, and the places in it that problems point at.

use std::path::Path;

use levels_text::{Cell, Diagnostic as Finding, Dialect, Parsed, ParsedLevel, editor, native, sokoban};

use crate::payload::encode;
use crate::source::Diagnostic;
use crate::source::names::{self, without_extension};
use crate::source::text::{BadBytes, TextFile};
use crate::{Problem, Subject};

/// How a file's levels are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum LevelForm {
    /// The `.lvl` notation.
    Native,
    /// A Sokoban collection, as text or XML.
    Sokoban,
    /// The editor's JSON or binary form.
    Editor,
}

/// A parsed file.
pub struct LevelFile {
    /// Empty for the editor's binary form.
    pub file: TextFile,
    /// Those that could be read.
    pub levels: Vec<ParsedLevel>,
    /// Its mistakes so far.
    pub diagnostics: Vec<Diagnostic>,
    /// Its form.
    pub form: LevelForm,
    has_assumed_rules: bool,
}

impl LevelForm {
    pub(super) fn of_kind(kind: &str) -> Option<Self> {
        let kinds = [("levels", Self::Native), ("sokoban", Self::Sokoban), ("editor", Self::Editor)];
        kinds.into_iter().find(|(name, _)| *name == kind).map(|(_, form)| form)
    }

    /// Of a file that somebody has asked for by name. Fails unless a rule or its extension makes it a level file.
    pub fn of_named_file(path: &Path, by_rule: Option<Self>) -> Result<Self, Diagnostic> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(misnamed) = names::added_txt(&name).filter(|_| by_rule.is_none()) {
            return Err(misnamed.into_error().in_file(path));
        }
        let by_extension = match &*names::extension(&name) {
            "lvl" => Some(Self::Native),
            "xsb" | "sok" | "slc" | "txt" => Some(Self::Sokoban),
            "json" | "bin" => Some(Self::Editor),
            _ => None,
        };
        let help = "give a .lvl, .xsb, .sok, .slc, .json or .bin file, or set its `kind` with a rule in pack.toml; \
                    to check a map or anything else, give its source folder";
        by_rule
            .or(by_extension)
            .ok_or_else(|| Diagnostic::error("this is not a level file").with_help(help).in_file(path))
    }
}

impl LevelFile {
    /// Takes the file's name in the pack, and its format's extension. Fails if it isn't text of that form at all.
    pub fn parse(
        path: &Path,
        (name, extension): (&str, &str),
        form: LevelForm,
        bytes: &[u8],
        dialect: &Dialect,
    ) -> Result<Self, Diagnostic> {
        if bytes.is_empty() {
            let error = Diagnostic::error("the file is empty").with_help("write a level in it, or remove it");
            return Err(error.in_file(path));
        }
        let is_binary = form == LevelForm::Editor && extension != "json";
        let file = match form {
            LevelForm::Sokoban => TextFile::decode_xml(path, bytes)?,
            _ => TextFile::decode(path, if is_binary { b"" } else { bytes })?,
        };
        let id = without_extension(name);
        let stem = id.rsplit('/').next().unwrap_or(id);
        let Parsed { levels, diagnostics, .. } = match form {
            LevelForm::Editor if is_binary => editor::parse_binary(bytes, id, dialect),
            LevelForm::Editor => editor::parse_json(&file.text, id, dialect),
            LevelForm::Sokoban if is_xml(&file.text) => sokoban::parse_xml(&file.text, stem),
            LevelForm::Sokoban => sokoban::parse(&file.text, stem),
            _ => native::parse(&file.text, id, dialect),
        };
        let diagnostics = diagnostics.into_iter().map(|found| file.locate(found)).collect();
        let mut parsed =
            Self { file, levels, diagnostics, form, has_assumed_rules: dialect.assumed_game().is_some() };
        parsed.refuse_bad_bytes();
        Ok(parsed)
    }

    fn refuse_bad_bytes(&mut self) {
        let mut places = self.file.bad_bytes();
        let suspects = if places.is_empty() { &mut [] } else { &mut self.levels[..] };
        for parsed in suspects {
            let payload = encode(&parsed.level);
            parsed.has_errors |= BadBytes::are_in(&payload);
            self.diagnostics.extend(BadBytes::take_packed(&mut places, &payload).map(BadBytes::error));
        }
    }

    /// Adds what the rules find wrong with the level at this place to the diagnostics.
    pub fn report(&mut self, at: usize, problems: Vec<Problem>) {
        let room = levels_text::limits::MAX_DIAGNOSTICS.saturating_sub(self.diagnostics.len());
        for problem in problems.into_iter().take(room.max(1)) {
            let diagnostic = self.about_problem(&self.levels[at], problem);
            if room > 0 || diagnostic.is_error() && !self.diagnostics.iter().any(Diagnostic::is_error) {
                self.diagnostics.push(diagnostic);
            }
        }
    }

    /// A level's name as an asset.
    pub fn name_of(&self, parsed: &ParsedLevel, file_name: &str) -> String {
        match (self.form, &parsed.places.header) {
            (LevelForm::Sokoban, _) => format!("{file_name}#{}", parsed.number),
            (_, Some(_)) => format!("{file_name}#{}", parsed.level.id),
            (_, None) => file_name.to_owned(),
        }
    }

    /// A problem with its place in this file.
    pub fn about_problem(&self, parsed: &ParsedLevel, problem: Problem) -> Diagnostic {
        let make = if problem.is_error() { Finding::error } else { Finding::warning };
        let help = match (self.form, &parsed.doubt) {
            _ if problem.is_in_rules() => problem.help.clone(),
            (LevelForm::Editor, _) if self.has_assumed_rules => format!(
                "the editor's files have only floor, which the {} rules can't use; write `rules = \"none\"` under `[levels]` in pack.toml",
                parsed.level.rules
            ),
            (_, Some(doubt)) => format!("{}; or, {doubt}", problem.help),
            (_, None) => problem.help.clone(),
        };
        let diagnostic = self.about(parsed, problem.subject, make(&problem.message).help(help));
        let diagnostic = diagnostic.quoting(problem.output().iter().map(String::as_str));
        if problem.is_about_solution_or_par() { diagnostic.about_outdated_answer() } else { diagnostic }
    }

    /// Points a diagnostic at a part of one of this file's levels.
    pub fn about(&self, parsed: &ParsedLevel, subject: Subject, diagnostic: Finding) -> Diagnostic {
        let places = &parsed.places;
        let span = match subject {
            Subject::Cell(x, y) if self.form == LevelForm::Native => {
                let cell = u16::try_from(x).ok().zip(u16::try_from(y).ok());
                cell.and_then(|(x, y)| places.cell(&self.file.text, Cell { x, y }))
            }
            Subject::Rope(rope, point) => {
                places.ropes.get(rope).and_then(|points| points.get(point)).cloned()
            }
            Subject::Solution => places.solution.clone(),
            Subject::Move(number) => places.solution.clone().and_then(|span| {
                let letters =
                    self.file.text[span.clone()].char_indices().filter(|(_, it)| !it.is_whitespace());
                let (at, letter) = letters.into_iter().nth(number)?;
                Some(span.start + at..span.start + at + letter.len_utf8())
            }),
            Subject::Par => places.par.clone(),
            _ => None,
        };
        self.file.locate(match span.or_else(|| places.level()) {
            Some(span) => diagnostic.at(span),
            None => diagnostic,
        })
    }
}

/// Collections in either form are handed round under each other's extensions.
fn is_xml(text: &str) -> bool {
    ["<?xml", "<!DOCTYPE", "<!--", "<SokobanLevels"].iter().any(|start| text.trim_start().starts_with(start))
}
