//! A spreadsheet with a column of ids and one for each language, as Godot reads it.

use levels_text::Span;
use pack_runtime::format::strings::CONTEXT_END;

use super::catalog::{Catalog, Entry};
use super::plural::PluralRule;
use crate::config::language_tag;
use crate::diagnostic::Diagnostic;
use crate::import::placeholders::short;
use crate::limits::MAX_LANGUAGES;
use crate::source::text::TextFile;

const HEADINGS: &str =
    "start with a row like `id,en,de,pt-BR`; a column whose heading starts with `_` is for notes";

/// Languages times rows. Short rows would let a small file ask for any number.
const MOST_CELLS: usize = 4_000_000;

struct Row {
    cells: csv::StringRecord,
    span: Span,
}

#[derive(Default)]
struct Columns {
    context: Option<usize>,
    plural: Option<usize>,
    /// For each catalog.
    languages: Vec<usize>,
}

/// The first is the source.
pub fn catalogs(file: &TextFile) -> Result<Vec<Catalog>, Diagnostic> {
    let mut rows = rows(file);
    let headings =
        rows.next().ok_or_else(|| Diagnostic::error("the file is empty").with_help(HEADINGS))??;
    let (columns, mut catalogs) = read_headings(file, &headings)?;
    for row in rows {
        let row = row?;
        let fail = |message: String, help: &str| {
            file.point(Diagnostic::error(message).with_help(help), row.span.clone(), "")
        };
        let cell = |column: usize| row.cells.get(column).unwrap_or_default();
        if let Some(stray) =
            (1..row.cells.len()).find(|&at| !cell(at).trim().is_empty() && headings.is_blank_at(at))
        {
            let message = format!("`{}` is in a column that has no heading", short(cell(stray)));
            return Err(fail(
                message,
                "put \"quotes\" round a text that has the separator in it, or head the column",
            ));
        }
        let texts = columns.languages.iter().map(|&at| (unescape(cell(at)), row.span.clone()));
        let optional =
            |column: Option<usize>| column.map(|at| cell(at).trim()).filter(|text| !text.is_empty());
        match cell(0).trim() {
            "?pluralrule" => {
                for (catalog, (rule, _)) in
                    catalogs.iter_mut().zip(texts).filter(|(_, (rule, _))| !rule.trim().is_empty())
                {
                    let help = "write it like `nplurals=2; plural=n != 1;`";
                    let explain =
                        |fault| fail(format!("the plural rule for `{}` {fault}", catalog.language), help);
                    catalog.rule = Some(PluralRule::parse(&rule).map_err(explain)?);
                }
            }
            "" if columns.languages.iter().all(|&at| row.is_blank_at(at)) => {}
            "" => {
                for (catalog, form) in catalogs.iter_mut().zip(texts) {
                    let plural = catalog.entries.last_mut().filter(|entry| entry.plural.is_some());
                    let entry = plural
                        .ok_or_else(|| fail("this row has texts, but no id".to_owned(), "give it one"))?;
                    entry.forms.extend(Some(form).filter(|(text, _)| !text.is_empty()));
                }
            }
            _ if catalogs[0].entries.len() * catalogs.len() > MOST_CELLS => {
                return Err(fail(format!("it has more than the limit of {MOST_CELLS} cells"), "split it"));
            }
            id => {
                let id = unescape(id);
                let key = optional(columns.context)
                    .map_or(id.clone(), |context| format!("{context}{CONTEXT_END}{id}"));
                let plural = optional(columns.plural).map(unescape);
                let entry = Entry { key, key_span: row.span.clone(), plural, ..Entry::default() };
                for (catalog, form) in catalogs.iter_mut().zip(texts) {
                    let forms = Vec::from_iter(Some(form).filter(|(text, _)| !text.trim().is_empty()));
                    catalog.entries.push(Entry { forms, ..entry.clone() });
                }
            }
        }
    }
    Ok(catalogs)
}

fn read_headings(file: &TextFile, headings: &Row) -> Result<(Columns, Vec<Catalog>), Diagnostic> {
    let fail = |message: String| {
        file.point(Diagnostic::error(message).with_help(HEADINGS), headings.span.clone(), "")
    };
    let (mut columns, mut catalogs) = (Columns::default(), Vec::<Catalog>::new());
    for (at, heading) in headings.cells.iter().map(str::trim).enumerate().skip(1) {
        match heading {
            "?context" => columns.context = Some(at),
            "?plural" => columns.plural = Some(at),
            _ if heading.is_empty() || heading.starts_with('_') => {}
            _ => {
                let language = language_tag(heading);
                let language = language.ok_or_else(|| {
                    fail(format!("the heading `{}` is not a language's tag", short(heading)))
                })?;
                if catalogs.iter().any(|other| other.language == language) {
                    return Err(fail(format!("two columns are headed `{language}`")));
                } else if catalogs.len() == MAX_LANGUAGES {
                    return Err(fail(format!("it has more than the limit of {MAX_LANGUAGES} languages")));
                }
                catalogs.push(Catalog {
                    language,
                    is_source: catalogs.is_empty(),
                    rule: None,
                    entries: Vec::new(),
                });
                columns.languages.push(at);
            }
        }
    }
    if catalogs.is_empty() {
        Err(fail("no column is headed by a language".to_owned()))
    } else {
        Ok((columns, catalogs))
    }
}

/// Those that aren't blank. Spreadsheets separate cells with `;` where a comma is the decimal mark.
fn rows(file: &TextFile) -> impl Iterator<Item = Result<Row, Diagnostic>> {
    let text = file.text.trim_end_matches('\u{1a}');
    let separator = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    // An open quote takes in all that follows, and so this mark. No text has it.
    let reader = std::io::Read::chain(text.as_bytes(), &b"\n\0"[..]);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(reader);
    let rows = std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
        reader.read_record(&mut cells).ok().filter(|&has_read| has_read && cells.as_slice() != "\0")?;
        let end = text.len().min(reader.position().byte() as usize);
        Some(Row { cells, span: end - text[start.min(end)..end].trim_start_matches(['\r', '\n']).len()..end })
    });
    let is_excels_hint = move |row: &Row| row.span.start == 0 && text.starts_with("sep=");
    rows.filter(move |row| !row.cells.as_slice().trim().is_empty() && !is_excels_hint(row)).map(move |row| {
        // A quote that is closed only by the next cell's opening one leaves an odd number in the row.
        let written = &text[row.span.clone()];
        let is_run_on = row.cells.as_slice().contains(['\r', '\n']) && written.matches('"').count() % 2 == 1;
        if row.cells.as_slice().contains('\0') || is_run_on {
            let error = Diagnostic::error("a quote in this row is never closed");
            return Err(file.point(
                error.with_help("close it, and write a quote within a cell as `\"\"`"),
                row.span,
                "",
            ));
        }
        file.bad_bytes_in(row.span.clone()).map_or(Ok(row), |bad| Err(bad.error()))
    })
}

impl Row {
    fn is_blank_at(&self, column: usize) -> bool {
        self.cells.get(column).is_none_or(|cell| cell.trim().is_empty())
    }
}

/// Any other backslash stays as it is.
fn unescape(cell: &str) -> String {
    let cell = cell.replace("\r\n", "\n").replace('\r', "\n");
    Vec::from_iter(cell.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\t", "\t"))).join("\\")
}
