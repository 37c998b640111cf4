//! `--write`: sets `par:` and `solution:` lines, and leaves every other byte of the file as it was.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use lbp_save::__private::sync;
use level_tools::files::LevelForm;
use level_tools::{Answer, Outcome};
use levels_text::{Level, Span};

use super::inputs::{Input, Task};
use crate::diagnostic::Diagnostic;
use crate::import::levels;
use crate::source::paths::folder_of;

/// Returns how many levels changed.
pub fn store(input: &Input, answers: &[(&Task, Answer)]) -> Result<usize, Diagnostic> {
    let (file, path) = (&input.file, input.path());
    if file.form != LevelForm::Native {
        let warning =
            Diagnostic::warning("this form of level file has no place for a par, so it is left as it is");
        return Err(warning.with_help("`--write` is for .lvl files").in_file(path));
    }
    if encoding_rs::Encoding::for_bom(&input.named.bytes)
        .is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
    {
        let error = Diagnostic::error("`--write` changes only UTF-8 files, and this one is UTF-16");
        return Err(error.with_help("save it as UTF-8").in_file(path));
    }
    let text = RawText::new(&input.named.bytes);
    let line_of = |span: &Span| file.file.excerpt(span.clone(), "").line - 1;
    let mut wanted: Vec<Level> = file.levels.iter().map(|parsed| parsed.level.clone()).collect();
    let (mut edits, mut changed) = (Vec::new(), 0);
    for (task, answer) in answers {
        let Outcome::Solved(moves) = &answer.outcome else { continue };
        let (level, places) = (&mut wanted[task.position], &file.levels[task.position].places);
        let Some(grid) = places.grid_key.as_ref().or(places.rows.first()) else { continue };
        let mut set = |key, value: &str, line: &Option<Span>, before: &Span| match line {
            Some(line) => edits.push(text.set_value(line_of(line), value)),
            None => edits.push(text.insert_line(line_of(before), &format!("{key}: {value}"))),
        };
        // An author's own solution stays, if it is as good.
        let (par, has_best) = (moves.len() as u32, answer.is_stored_shortest);
        changed += usize::from(level.par != Some(par) || !has_best);
        if level.par.replace(par) != Some(par) {
            set("par", &par.to_string(), &places.par_key, places.solution_key.as_ref().unwrap_or(grid));
        }
        if !has_best {
            set("solution", level.solution.insert(String::from_iter(moves)), &places.solution_key, grid);
        }
    }
    if changed == 0 {
        return Ok(0);
    }
    let bytes = text.edited(edits);
    let reread = levels::parse(&input.named.source, &bytes)?;
    if !reread.levels.iter().map(|parsed| &parsed.level).eq(&wanted) {
        let error =
            Diagnostic::error("adding the answers would change how this file reads, so it is left as it is");
        return Err(error.with_help("type the `par:` and `solution:` lines yourself").in_file(path));
    }
    replace(path, &input.named.bytes, &bytes).map_err(|error| error.in_file(path))?;
    Ok(changed)
}

/// Whole or not at all, through any link, and with the permissions that the file had.
fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<bool> {
        let path = path.canonicalize()?;
        let permissions = path.metadata()?.permissions();
        if permissions.readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // Its name is hidden, so that `watch` never takes it for a source.
        let mut staged = tempfile::NamedTempFile::new_in(folder_of(&path))?;
        staged.write_all(new)?;
        staged.as_file().set_permissions(permissions)?;
        sync(staged.as_file(), fs::File::sync_all)?;
        if fs::read(&path)? != old {
            return Ok(false);
        }
        staged.persist(&path)?;
        Ok(true)
    };
    if write().map_err(|error| Diagnostic::io("write it", &error))? {
        return Ok(());
    }
    Err(Diagnostic::error("the file was saved during the search, so it is left as it is")
        .with_help("solve it again"))
}

/// A file as it is stored. Decoding keeps its lines, but not the places in them, so edits go by line.
struct RawText<'a> {
    bytes: &'a [u8],
    /// Without their endings.
    lines: Vec<Range<usize>>,
}

/// These bytes give way to this text.
type Edit = (Range<usize>, String);

impl<'a> RawText<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let mut start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let mut lines = Vec::new();
        while start < bytes.len() {
            let end =
                (start..bytes.len()).find(|&at| !ending(&bytes[at..]).is_empty()).unwrap_or(bytes.len());
            lines.push(start..end);
            start = end + ending(&bytes[end..]).len();
        }
        Self { bytes, lines }
    }

    fn ascii(&self, at: usize) -> Option<char> {
        Some(char::from(self.bytes[at])).filter(char::is_ascii)
    }

    /// Keeps the spaces round the old value, and any comment.
    fn set_value(&self, line: usize, value: &str) -> Edit {
        let mut rest = self.lines[line].clone();
        rest.find(|&at| self.ascii(at) == Some(':'));
        let before_comment = rest.clone().take_while(|&at| self.ascii(at) != Some(';'));
        let mut marks = before_comment.filter(|&at| self.ascii(at).is_some_and(|c| c.is_ascii_graphic()));
        match marks.next() {
            Some(first) => (first..marks.last().unwrap_or(first) + 1, value.to_owned()),
            None => (rest.start..rest.start, format!(" {value}")),
        }
    }

    /// Indents it like the line that it goes before, and ends it like the file's first.
    fn insert_line(&self, before: usize, text: &str) -> Edit {
        let line = self.lines[before].clone();
        let indent: String =
            line.clone().map_while(|at| self.ascii(at).filter(|c| matches!(c, ' ' | '\t'))).collect();
        let ending =
            Some(ending(&self.bytes[self.lines[0].end..])).filter(|it| !it.is_empty()).unwrap_or("\n");
        (line.start..line.start, format!("{indent}{text}{ending}"))
    }

    fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut out, mut copied) = (Vec::new(), 0);
        for (span, text) in edits {
            out.extend(&self.bytes[copied..span.start]);
            out.extend(text.as_bytes());
            copied = span.end;
        }
        out.extend(&self.bytes[copied..]);
        out
    }
}

/// The line ending that these bytes start with, or nothing.
fn ending(bytes: &[u8]) -> &'static str {
    let starts_with = |ending: &&str| bytes.starts_with(ending.as_bytes());
    ["\n", "\r\n", "\r\r\n", "\r"].into_iter().find(starts_with).unwrap_or("")
}
