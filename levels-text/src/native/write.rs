//! Levels back to the native notation.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use super::is_section_id;
use super::keys::write_prose;
use crate::cursor::quote;
use crate::dialect::{EMPTY_CELL, SIGNS};
use crate::symbol::{character, describe};
use crate::{Cell, Collection, Diagnostic, Dialect, Entity, Grid, Level, properties, sokoban};

/// Writes levels, each under a `[level]` header. Parsing the text with the same dialect gives them back.
///
/// ```
/// use levels_text::{Dialect, native};
///
/// let parsed = native::parse("1.G", "intro", &Dialect::new("none"));
/// let text = native::write([&parsed.levels[0].level], &Dialect::new("none"))?;
/// assert_eq!(text, "[level intro]\ngrid:\n1.G\n");
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If an id can't stand in a header, if the levels are of different collections, and as for [`write_bare`].
pub fn write<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
    dialect: &Dialect,
) -> Result<String, Diagnostic> {
    write_with_legends(levels.into_iter().map(|level| (level, "")), dialect)
}

/// As [`write()`], using the characters of each level's [legend](crate::ParsedLevel::legend) where they fit.
///
/// # Errors
///
/// As [`write()`].
pub fn write_with_legends<'a>(
    levels: impl IntoIterator<Item = (&'a Level, &'a str)>,
    dialect: &Dialect,
) -> Result<String, Diagnostic> {
    let mut levels = levels.into_iter().peekable();
    let collection = levels.peek().map(|(first, _)| first.collection.clone()).unwrap_or_default();
    let rules = levels.peek().map_or(dialect.rules(), |(first, _)| &first.rules);
    let section = |(level, legend): (&Level, &str)| {
        if level.collection != collection || level.rules != rules {
            let error = Diagnostic::error(format!(
                "`{}` is of another collection than the first level, or has other rules",
                level.id
            ));
            return Err(error.help("write each collection to a file of its own"));
        }
        if !is_section_id(&level.id) {
            let error = Diagnostic::error(format!("the id {:?} cannot be written in a header", level.id));
            return Err(error.help("an id cannot be empty or hold white space, `#` or `]`"));
        }
        Ok(format!("[level {}]\n{}", level.id, write_body(level, legend, dialect)?))
    };
    let preamble = Some(write_preamble(rules, &collection, dialect)).filter(|text| !text.is_empty());
    Ok(preamble.map(Ok).into_iter().chain(levels.map(section)).collect::<Result<Vec<_>, _>>()?.join("\n"))
}

fn write_preamble(rules: &str, collection: &Collection, dialect: &Dialect) -> String {
    let line = |key, text: &Option<String>| Some(format!("{key}: {}\n", write_prose(text.as_ref()?)));
    let rules = (rules != dialect.rules()).then(|| rules.to_owned());
    let lines =
        [line("rules", &rules), line("collection", &collection.name), line("credit", &collection.credit)];
    lines.into_iter().flatten().collect()
}

/// Writes one level with no header, for a file whose path gives its id. [`Level`] has an example.
///
/// # Errors
///
/// If it is a Sokoban level, its title or author has several lines, or an entity is off its grid.
pub fn write_bare(level: &Level, dialect: &Dialect) -> Result<String, Diagnostic> {
    write_bare_with_legend(level, "", dialect)
}

/// As [`write_bare`], using the characters of the level's [legend](crate::ParsedLevel::legend) where they fit.
///
/// # Errors
///
/// As [`write_bare`].
pub fn write_bare_with_legend(level: &Level, legend: &str, dialect: &Dialect) -> Result<String, Diagnostic> {
    Ok(write_preamble(&level.rules, &level.collection, dialect) + &write_body(level, legend, dialect)?)
}

fn write_body(level: &Level, legend: &str, dialect: &Dialect) -> Result<String, Diagnostic> {
    if level.rules == sokoban::RULES {
        let error = Diagnostic::error(format!("`{}` is a Sokoban level", level.id));
        return Err(error.help("write it as a Sokoban file"));
    }
    level.check_writable()?;
    let dialect = &*dialect.under(&level.rules);
    let mut text = String::new();
    let mut key = |key: &str, value: Option<String>| value.map(|value| writeln!(text, "{key}: {value}"));
    key("title", (level.title != level.id).then(|| write_prose(&level.title)));
    key("author", level.author.as_deref().map(write_prose));
    key("par", level.par.map(|par| par.to_string()));
    key("solution", level.solution.clone());
    for id in &level.former_ids {
        key("was", Some(quote(id)));
    }
    for property in level.properties.iter().filter(|it| !properties::is_default(it, dialect)) {
        key(&property.name, Some(property.value.to_string()));
    }
    match plain_grids(level, dialect) {
        Some(grids) => text += &grids,
        // A row of signs could be read as a comment, a key or a blank line.
        None => write_grids(level, legend, dialect, &SIGNS, &mut text)?,
    }
    for rope in &level.ropes {
        let _ = writeln!(text, "rope: {}", rope.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "));
    }
    Ok(text)
}

/// The character that stands for each cell of the level's grid, row by row. `legend` has the lines of its own.
pub fn characters(level: &Level, legend: &str, dialect: &Dialect) -> Option<Vec<char>> {
    let dialect = &*dialect.under(&level.rules);
    let own: Option<Vec<char>> = level.grid.names().iter().map(|name| name.parse().ok()).collect();
    if let Some(own) = own.filter(|_| dialect.is_plain() && level.entities.is_empty()) {
        return Some(level.grid.codes().iter().map(|&code| own[usize::from(code)]).collect());
    }
    let mut text = String::new();
    write_grids(level, legend, dialect, &[], &mut text).ok()?;
    let rows = text.lines().skip_while(|line| *line != "grid:").skip(1).take(level.grid.height().into());
    Some(rows.flat_map(str::chars).collect())
}

/// Each grid with its key.
fn grids(level: &Level) -> impl Iterator<Item = (String, &Grid)> {
    let layers = level.layers.iter().map(|layer| (format!("layer {}", layer.name), &layer.grid));
    [("grid".to_owned(), &level.grid)].into_iter().chain(layers)
}

/// The grids with each tile as its own character, if they are read back as they are.
fn plain_grids(level: &Level, dialect: &Dialect) -> Option<String> {
    if !dialect.is_plain() || !level.entities.is_empty() {
        return None;
    }
    let mut text = String::new();
    for (key, grid) in grids(level) {
        let _ = writeln!(text, "{key}:");
        for y in 0..grid.height() {
            text.extend((0..grid.width()).filter_map(|x| grid.tile(x, y)).chain(["\n"]));
        }
    }
    let mut bare = dialect.clone();
    bare.properties.clear();
    bare.layers = level.layers.iter().map(|layer| layer.name.clone()).collect();
    let read = super::parse_by(&text, "", &bare).levels.pop()?.level;
    (read.grid == level.grid && read.layers == level.layers).then_some(text)
}

/// Writes a legend line for each kind of cell that the dialect has no character for, then the rows.
fn write_grids(
    level: &Level,
    legend: &str,
    dialect: &Dialect,
    avoided: &[char],
    text: &mut String,
) -> Result<(), Diagnostic> {
    let mut standing: HashMap<Cell, Vec<&Entity>> = HashMap::new();
    level.entities.iter().for_each(|entity| standing.entry(entity.cell).or_default().push(entity));
    let mut characters: HashMap<String, char> = dialect
        .legend
        .iter()
        .rev()
        .filter(|(c, _)| !avoided.contains(c))
        .map(|(&c, symbol)| (describe(&symbol.tile, &symbol.entities, dialect), c))
        .collect();
    // With no legend at all, a `.` would be the tile of that name.
    if let Some(tile) = dialect.empty_cell().filter(|_| !dialect.is_plain()) {
        characters.entry(tile).or_insert(EMPTY_CELL);
    }
    let lines = legend.lines().filter_map(|line| line.split_once(" = "));
    let own: BTreeMap<char, &str> =
        lines.filter_map(|(c, meaning)| Some((character(c).ok()?, meaning))).collect();
    let own_by_meaning: HashMap<&str, char> = own.iter().map(|(&c, &meaning)| (meaning, c)).collect();
    characters.retain(|meaning, c| !own.contains_key(c) && !own_by_meaning.contains_key(&**meaning));
    // Letters first, then ideographs and private-use characters, none of which normalisation changes.
    let spare = ('a'..='z')
        .chain('A'..='Z')
        .chain('2'..='9')
        .chain('\u{4e00}'..='\u{9fff}')
        .chain('\u{f0000}'..=char::MAX);
    let mut spare = spare.filter(|c| !dialect.legend.contains_key(c) && !own.contains_key(c));

    let mut rows = String::new();
    let grids: Vec<(String, &Grid)> = grids(level).collect();
    for (key, grid, y) in grids.iter().flat_map(|(key, grid)| (0..grid.height()).map(move |y| (key, grid, y)))
    {
        if y == 0 {
            let _ = writeln!(rows, "{key}:");
        }
        for x in 0..grid.width() {
            // Taking them out leaves none for the layers.
            let entities = standing.remove(&Cell { x, y }).into_iter().flatten();
            let meaning = describe(grid.tile(x, y).unwrap_or_default(), entities, dialect);
            if !characters.contains_key(&meaning) {
                let c = own_by_meaning.get(&*meaning).copied().or_else(|| spare.next()).ok_or_else(|| {
                    Diagnostic::error(format!(
                        "`{}` has more kinds of cell than there are characters",
                        level.id
                    ))
                })?;
                let _ = writeln!(text, "{c} = {meaning}");
                characters.insert(meaning.clone(), c);
            }
            rows.push(characters[&meaning]);
        }
        rows.push('\n');
    }
    text.push_str(&rows);
    Ok(())
}
