//! Sorts one level's lines into keys, legend and rows, then puts the level together.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Spacing;
use super::keys::{Key, Keys, given_twice};
use super::{entities, grid, layers, plain, rope};
use crate::allowance::Allowance;
use crate::dialect::EMPTY_CELL;
use crate::limits::MAX_SIDE;
use crate::symbol::{self, Symbol};
use crate::text::{Piece, composed, is_blank};
use crate::{Collection, Diagnostic, Dialect, Layer, Level, Parsed, ParsedLevel, Places, Span, properties};

/// A level's own legend. A definition with a mistake has no symbol, and causes no further errors.
pub(super) type Legend = BTreeMap<char, (Option<Symbol>, Span)>;

pub(super) struct Section<'a> {
    id: String,
    header: Option<Span>,
    /// Whether the rows come after a `grid:` line.
    pub expects_grid_key: bool,
    keys: Keys<'a>,
    legend: Legend,
    rows: Vec<Piece<'a>>,
    layers: Vec<layers::Rows<'a>>,
    /// Whether rows go to the last of the layers.
    is_in_layer: bool,
    grid: GridState,
    lost_rows: bool,
}

#[derive(PartialEq)]
enum GridState {
    NotBegun,
    Open,
    EndedBy(&'static str),
}

impl<'a> Section<'a> {
    pub fn new(id: &str, header: Option<Span>) -> Self {
        let id = composed(id).into_owned();
        let (keys, legend, rows, layers) = Default::default();
        let (grid, expects_grid_key) = (GridState::NotBegun, header.is_some());
        Self {
            id,
            header,
            expects_grid_key,
            keys,
            legend,
            rows,
            layers,
            is_in_layer: false,
            grid,
            lost_rows: false,
        }
    }

    pub fn in_collection(mut self, collection: &Collection) -> Self {
        self.keys.collection = collection.clone();
        self
    }

    fn open_rows(&mut self) -> &mut Vec<Piece<'a>> {
        self.layers.last_mut().filter(|_| self.is_in_layer).map_or(&mut self.rows, |layer| &mut layer.rows)
    }

    /// The id and the former ids, with their places.
    pub fn ids(&self) -> impl Iterator<Item = (&str, Span)> {
        let former = self.keys.former_ids.iter().map(|(id, span)| (id.as_str(), span.clone()));
        self.header.clone().map(|span| (&*self.id, span)).into_iter().chain(former)
    }

    /// Takes any line but a header.
    pub fn read_line(&mut self, indented: Piece<'a>, dialect: &'a Dialect, parsed: &mut Parsed) {
        let line = indented.trim();
        if self.is_plain_row(indented, dialect) {
            if plain::is_doubtful(indented) {
                return self.push_row(indented);
            }
            return self.row(indented).unwrap_or_else(|error| parsed.report(error));
        }
        if line.text.starts_with(';') {
            return;
        }
        let separator = line.text.chars().find(|c| matches!(c, ':' | '=' | ';'));
        let outcome = match separator.and_then(|c| Some((c, line.split_once(c)?))) {
            Some((':' | '=', _)) if self.is_mistyped_row(line, dialect) => self.row(line.without_comment()),
            Some((':', (key, value))) => self.key(key.trim(), value.trim(), dialect),
            Some(('=', (character, meaning))) => self.define(line, character.trim(), meaning, dialect),
            _ if line.is_empty() => return self.end_grid("a blank line"),
            _ => self.row(line.without_comment()),
        };
        outcome.unwrap_or_else(|error| parsed.report(error));
    }

    /// Whether a line is a row of a grid that may hold spaces and the notation's own signs.
    fn is_plain_row(&self, indented: Piece, dialect: &Dialect) -> bool {
        let line = indented.trim();
        let is_in_grid = self.grid == GridState::Open;
        let is_key = |(name, _): (Piece, Piece)| plain::is_key(name.trim(), is_in_grid, dialect);
        (dialect.defines_signs() || dialect.is_plain() && self.legend.is_empty())
            && (is_in_grid || self.grid == GridState::NotBegun && !self.expects_grid_key)
            && !indented.is_empty()
            && !line.text.starts_with("; ")
            && !line.split_once(':').is_some_and(is_key)
            && !line.split_once('=').is_some_and(|(left, right)| plain::is_definition(left, right))
    }

    /// Decides what only the whole level can tell: which lines are rows, and what a space is. With no legend, each
    /// character stands for the tile of that name.
    fn settle_rows(&mut self, dialect: &Dialect, parsed: &mut Parsed) -> Result<Spacing, Diagnostic> {
        let mut all_rows = Vec::new();
        for rows in [&mut self.rows].into_iter().chain(self.layers.iter_mut().map(|layer| &mut layer.rows)) {
            // Past the limit, lines have been dropped, and the level is refused as it stands.
            if (dialect.is_plain() || dialect.defines_signs()) && rows.len() <= MAX_SIDE + 1 {
                *rows = plain::rows_of(rows)?;
            }
            all_rows.extend(rows.iter().copied());
        }
        if !dialect.is_plain() || !self.legend.is_empty() {
            if let Some(tile) = dialect.empty_cell() {
                self.legend.entry(EMPTY_CELL).or_insert((Some(Symbol { tile, entities: Vec::new() }), 0..0));
            }
            let is_space_a_tile = dialect.legend.contains_key(&' ');
            return if is_space_a_tile { plain::spacing(&all_rows, true) } else { Ok(Spacing::Ignored) };
        }
        let spacing = plain::spacing(&all_rows, false)?;
        for (span, c) in all_rows.iter().flat_map(|row| spacing.cells(*row).take(MAX_SIDE)) {
            self.legend.entry(c).or_insert_with(|| {
                let tile = symbol::allowed_tile(&c.to_string(), dialect);
                let tile = tile.map_err(|error| parsed.report(error.at(span.clone()))).ok();
                (tile.map(|tile| Symbol { tile, entities: Vec::new() }), span)
            });
        }
        Ok(spacing)
    }

    /// A row with one `:` or `=` among its tiles. Read as a key or a legend line, it would be lost.
    fn is_mistyped_row(&mut self, line: Piece, dialect: &Dialect) -> bool {
        let Some(above) = self.open_rows().last().copied().filter(|_| self.grid == GridState::Open) else {
            return false;
        };
        let marks = line.without_comment().marks().map(|(_, c)| c);
        let is_tile =
            |c: &char| *c == EMPTY_CELL || self.legend.contains_key(c) || dialect.legend.contains_key(c);
        // A legend with many letters can spell a real key, or a real tile's name.
        let is_key = |key: Piece| {
            Key::from_name(key.text).is_some()
                || dialect.property(key.text).is_some()
                || layers::name_in(key).is_some_and(|name| layers::find_declared(name, dialect).is_ok())
        };
        let is_meant = line.split_once(':').is_some_and(|(key, _)| is_key(key.trim()))
            || line.split_once('=').is_some_and(|(left, right)| {
                let is_word = right.trim().text.starts_with(|c: char| c.is_alphabetic() && c.is_lowercase());
                is_word
                    && symbol::character(left.trim().text).is_ok()
                    && Symbol::parse(right, dialect).is_ok()
            });
        !is_meant
            && marks.clone().filter(|c| !is_tile(c)).count() == 1
            && marks.count() == above.marks().take(MAX_SIDE + 1).count()
    }

    fn end_grid(&mut self, cause: &'static str) {
        if self.open_rows().iter().all(|row| plain::is_doubtful(*row)) {
            self.open_rows().clear();
        } else if self.grid == GridState::Open {
            self.grid = GridState::EndedBy(cause);
        }
    }

    fn key(&mut self, name: Piece<'a>, value: Piece<'a>, dialect: &'a Dialect) -> Result<(), Diagnostic> {
        self.end_grid("a `key:` line");
        if let Some(layer) = layers::name_in(name) {
            return self.begin_layer(layer, value, dialect);
        }
        if self.header.is_some() && Key::in_dialect(name.text, dialect).is_some_and(Key::is_the_files) {
            let error =
                Diagnostic::error(format!("`{}` is said of a whole file, not of one level", name.text));
            return Err(error.at(name.span()).help("move this line above the first `[level]` header"));
        }
        // A misspelt `grid:` needs only one error, so its rows are read too.
        let spelling: String = name.text.chars().take(8).collect();
        let is_grid = strsim::osa_distance(&spelling.to_lowercase(), "grid") <= 1;
        if is_grid && self.rows.is_empty() && dialect.property(name.text).is_none() {
            (self.grid, self.is_in_layer) = (GridState::Open, false);
        }
        self.keys.set(name, value, dialect)
    }

    /// The rows under a line with a mistake are read too, so that it needs only one error.
    fn begin_layer(&mut self, name: Piece<'a>, value: Piece, dialect: &Dialect) -> Result<(), Diagnostic> {
        let declared = layers::find_declared(name, dialect).and_then(|declared| {
            match self.layers.iter().find(|layer| layer.declared == Some(declared)) {
                Some(first) => Err(given_twice(name, &first.name.span())),
                None if value.without_comment().is_empty() => Ok(declared),
                None => Err(Diagnostic::error("a layer's rows start on the next line")
                    .at(value.span())
                    .help("move this to a line of its own")),
            }
        });
        self.layers.push(layers::Rows { name, declared: declared.clone().ok(), rows: Vec::new() });
        (self.grid, self.is_in_layer) = (GridState::Open, true);
        declared.map(drop)
    }

    fn define(
        &mut self,
        line: Piece,
        left: Piece,
        meaning: Piece,
        dialect: &Dialect,
    ) -> Result<(), Diagnostic> {
        self.end_grid("a legend line");
        let character = symbol::character(left.text).map_err(|error| match Key::from_name(left.text) {
            Some(_) => error.at(left.span()).help(format!("a key takes a colon: `{}:`", left.text)),
            None => error.at(left.span()),
        })?;
        if let Some((_, first)) = self.legend.get(&character) {
            return Err(Diagnostic::error(format!("`{character}` is defined twice in this level"))
                .label(left.span(), "defined again here")
                .label(first.clone(), "first defined here")
                .help("use another character for one of them"));
        }
        let symbol = Symbol::parse(meaning, dialect);
        self.legend.insert(character, (symbol.as_ref().ok().cloned(), line.span()));
        symbol.map(drop)
    }

    fn row(&mut self, row: Piece<'a>) -> Result<(), Diagnostic> {
        // Chinese and Japanese keyboards type a wide colon.
        let text = row.trim().text;
        let first_word = text.split(|c| is_blank(c) || c == '：').next().unwrap_or_default();
        if Key::from_name(first_word).is_some() && (self.grid != GridState::Open || first_word != text) {
            if Key::from_name(first_word) == Some(Key::Grid) && self.rows.is_empty() {
                (self.grid, self.is_in_layer) = (GridState::Open, false);
            }
            let error = Diagnostic::error("this key has no colon").at(row.span());
            return Err(error.help(format!("write `{first_word}:`, with a plain `:`")));
        }
        let error = match self.grid {
            GridState::NotBegun if self.header.is_some() => {
                Diagnostic::error("this row has no `grid:` line above it")
                    .help("put `grid:` on the line before the first row, or a `;` before a comment")
            }
            GridState::NotBegun | GridState::Open => {
                self.grid = GridState::Open;
                self.push_row(row);
                return Ok(());
            }
            GridState::EndedBy(cause) => Diagnostic::error(format!(
                "this row comes after the grid, which {cause} ended"
            ))
            .help("keep a grid's rows together, and start each level with a header such as `[level two]`"),
        };
        if std::mem::replace(&mut self.lost_rows, true) { Ok(()) } else { Err(error.at(row.span())) }
    }

    fn push_row(&mut self, row: Piece<'a>) {
        // One row past the limit shows the mistake, and the latest helps to read the next line.
        self.open_rows().truncate(MAX_SIDE + 1);
        self.open_rows().push(row);
    }

    /// `None` if the level can't be put together, in which case the cause has been reported.
    pub fn finish(
        mut self,
        number: usize,
        dialect: &Dialect,
        allowance: &mut Allowance,
        parsed: &mut Parsed,
    ) -> Option<ParsedLevel> {
        let mut own_characters: Vec<char> = self.legend.keys().copied().collect();
        let spacing = self.settle_rows(dialect, parsed).map_err(|error| parsed.report(error)).ok()?;
        if self.rows.is_empty() {
            if !self.lost_rows {
                let error = Diagnostic::error(format!("level `{}` has no grid", self.id));
                parsed.report(error.at(self.header.unwrap_or(0..0)).help("write `grid:` and then its rows"));
            }
            return None;
        }
        let cells =
            grid::read(&self.rows, spacing, &self.legend, dialect, parsed).filter(|_| !self.lost_rows)?;
        self.layers.sort_by_key(|layer| layer.declared);
        let layers: Vec<_> =
            self.layers.iter().map(|it| it.read(&cells, &self.legend, dialect, parsed)).collect();
        let layers: Vec<_> = layers.into_iter().collect::<Option<_>>()?;

        let earlier_diagnostics = parsed.diagnostics.len();
        let mut level = Level::new(self.id, dialect.rules(), cells.grid(parsed)?);
        for (name, cells) in &layers {
            level.layers.push(Layer::new(*name, cells.grid(parsed)?));
        }
        let grids: Vec<_> = [&cells].into_iter().chain(layers.iter().map(|(_, cells)| cells)).collect();
        let (placed, mut references) = entities::place(&grids, &self.legend, dialect, allowance, parsed)?;
        level.entities = placed;
        let (ropes, rope_places) = rope::read_all(&self.keys.ropes, &level, parsed);
        level.ropes = ropes;
        if parsed.diagnostics[earlier_diagnostics..].iter().any(Diagnostic::is_error) || parsed.is_full() {
            return None;
        }

        if !own_characters.is_empty() {
            let used: BTreeSet<char> =
                grids.iter().flat_map(|cells| cells.iter()).map(|(_, c, _)| c).collect();
            own_characters.retain(|c| used.contains(c));
        }
        let line = |c: char| {
            let Symbol { tile, entities } = self.legend[&c].0.as_ref()?;
            Some(format!("{c} = {}\n", symbol::describe(tile, entities, dialect)))
        };
        let legend = own_characters.into_iter().filter_map(line).collect();

        let rows = self.rows.iter().map(|row| row.span()).collect();
        let has_space_cells = spacing != Spacing::Ignored;
        let mut places =
            Places { header: self.header, rows, ropes: rope_places, has_space_cells, ..Places::default() };
        let given = std::mem::take(&mut self.keys.properties);
        references.extend(properties::fill(&mut level, given, places.level(), dialect, parsed));
        if let Err(error) = allowance.spend_on_level(&level.properties) {
            parsed.report(error.at(places.level()?));
            return None;
        }
        self.keys.fill(&mut level, &mut places);
        Some(ParsedLevel { references, legend, ..ParsedLevel::new(level, places, number) })
    }
}
