//! A spreadsheet with a column of ids and one for each language, as Godot reads it.

use levels_text::Span;
use pack_runtime::format::strings::{CONTEXT_END, serves};

use super::catalog::{Catalog, Entry};
use super::plural::PluralRule;
use crate::config::{is_well_known, language_tag};
use crate::diagnostic::Diagnostic;
use crate::import::placeholders::short;
use crate::limits::MAX_LANGUAGES;
use crate::source::text::TextFile;

const HEADINGS: &str =
    "start with a row like `id,en,de,pt-BR`; a column whose heading starts with `_` is for notes";

/// Each language has its own copy of each id, so a small file could ask for any amount.
const MOST_BYTES: usize = 256 << 20;
const BYTES_PER_ENTRY: usize = 64;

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

/// There is at least one.
pub fn catalogs(file: &TextFile) -> Result<Vec<Catalog>, Diagnostic> {
    let mut rows = rows(file);
    let headings =
        rows.next().ok_or_else(|| Diagnostic::error("the file is empty").with_help(HEADINGS))??;
    let (columns, mut catalogs) = read_headings(file, &headings)?;
    let is_spaced = headings.cells.iter().any(|heading| heading.starts_with(' '));
    let (mut has_rules, mut bytes) = (false, 0);
    for row in rows {
        let mut row = row?;
        // As in `A,Hello, world,`, whose last cell is empty.
        let is_shifted =
            row.cells.len() > headings.cells.len() && row.cells.iter().any(|cell| cell.starts_with(' '));
        if is_spaced {
            row.cells.trim();
        }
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
        if is_shifted {
            return Err(fail(
                "this row has more cells than the headings".to_owned(),
                "put \"quotes\" round a text that has the separator in it",
            ));
        }
        let texts = columns.languages.iter().map(|&at| (unescape(cell(at)), row.span.clone()));
        let optional =
            |column: Option<usize>| column.map(|at| cell(at).trim()).filter(|text| !text.is_empty());
        match cell(0).trim() {
            "?pluralrule" if std::mem::replace(&mut has_rules, true) => {
                return Err(fail("this is a second row of plural rules".to_owned(), "keep one"));
            }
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
            id => {
                let id = unescape(id);
                let key = optional(columns.context)
                    .map_or(id.clone(), |context| format!("{context}{CONTEXT_END}{id}"));
                let plural = optional(columns.plural).map(unescape);
                bytes +=
                    (BYTES_PER_ENTRY + key.len() + plural.as_ref().map_or(0, String::len)) * catalogs.len();
                if bytes > MOST_BYTES {
                    return Err(fail(
                        "its ids, once for each language, are over the limit of 256 MiB".to_owned(),
                        "split it",
                    ));
                }
                let entry = Entry { key, key_span: row.span.clone(), plural, ..Entry::default() };
                for (catalog, form) in catalogs.iter_mut().zip(texts) {
                    let forms = Vec::from_iter(Some(form).filter(|(text, _)| !text.trim().is_empty()));
                    catalog.entries.push(Entry { forms, ..entry.clone() });
                }
            }
        }
    }
    for catalog in catalogs.iter().filter(|it| it.rule.is_none() && !serves("en", &it.language)) {
        if let Some(entry) =
            catalog.entries.iter().find(|entry| entry.plural.is_some() && !entry.forms.is_empty())
        {
            let error = Diagnostic::error(format!(
                "no rule chooses among the forms of this plural in `{}`",
                catalog.language
            ));
            let help = "add a row with the id `?pluralrule`, and a rule like `nplurals=2; plural=n != 1;` in that column";
            return Err(file.point(error.with_help(help), entry.key_span.clone(), ""));
        }
    }
    Ok(catalogs)
}

fn read_headings(file: &TextFile, headings: &Row) -> Result<(Columns, Vec<Catalog>), Diagnostic> {
    let fail = |message: String| {
        file.point(Diagnostic::error(message).with_help(HEADINGS), headings.span.clone(), "")
    };
    let (mut columns, mut catalogs) = (Columns::default(), Vec::<Catalog>::new());
    // With no column of ids, the first language's texts serve as them.
    let has_ids = language_tag(&headings.cells[0]).is_none_or(|tag| tag == "id" || !is_well_known(&tag));
    for (at, heading) in headings.cells.iter().map(str::trim).enumerate().skip(has_ids.into()) {
        match heading {
            _ if heading == "ID" || heading.eq_ignore_ascii_case("id") && !has_ids => {
                return Err(fail(format!(
                    "`{heading}` is not the first column; if it means Indonesian, write `id-ID`"
                )));
            }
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
                catalogs.push(Catalog { language, is_source: false, rule: None, entries: Vec::new() });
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
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
        reader.read_record(&mut cells).ok().filter(|&has_read| has_read)?;
        let end = reader.position().byte() as usize;
        Some(Row { cells, span: end - text[start..end].trim_start_matches(['\r', '\n']).len()..end })
    });
    let is_excels_hint = move |row: &Row| row.span.start == 0 && text.starts_with("sep=");
    rows.filter(move |row| !row.cells.as_slice().trim().is_empty() && !is_excels_hint(row)).map(move |row| {
        if !is_well_quoted(&text[row.span.clone()], separator.into()) {
            let error =
                Diagnostic::error("a cell in this row starts with a quote, which is never closed at its end");
            let help = "put quotes round the whole cell, and write a quote within it as `\"\"`";
            return Err(file.point(error.with_help(help), row.span, ""));
        }
        file.bad_bytes_in(row.span.clone()).map_or(Ok(row), |bad| Err(bad.error()))
    })
}

/// The crate reads any quotes somehow, and would take in the next rows after an open one.
fn is_well_quoted(mut row: &str, separator: char) -> bool {
    loop {
        let mut is_quoted = false;
        // A doubled quote reads as one that closes and one that opens.
        while let Some(inside) = row.strip_prefix('"') {
            let Some((_, after)) = inside.split_once('"') else { return false };
            (row, is_quoted) = (after, true);
        }
        let (rest_of_cell, next) = row.split_once(separator).unwrap_or((row, ""));
        if is_quoted && !rest_of_cell.trim().is_empty() {
            return false;
        } else if next.is_empty() {
            return true;
        }
        row = next;
    }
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
