use std::collections::HashMap;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use crate::limits::{MAX_SIDE, MAX_TILE_NAMES};
use crate::{Diagnostic, FieldType, Value};

/// The name of the rules of a level that only its game knows how to play.
pub const NO_RULES: &str = "none";

/// One level, whichever form it was read from.
///
/// ```
/// use levels_text::{Dialect, Grid, Level, native};
///
/// let level = Level::new("made", "none", Grid::new(3, 1, ["#", "@", "#"]).unwrap());
/// assert_eq!(native::write_bare(&level, &Dialect::new("none"))?, "grid:\n#@#\n");
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its identity in saves.
    pub id: String,
    /// The ids that it had before.
    pub former_ids: Vec<String>,
    /// What players see it called.
    pub title: String,
    /// Who made it.
    pub author: Option<String>,
    /// The name of the rules that it is played by.
    pub rules: String,
    /// The least number of moves that wins, as its author states it.
    pub par: Option<u32>,
    /// Winning moves, each one character.
    pub solution: Option<String>,
    /// Its tiles.
    pub grid: Grid,
    /// Its entities, by row and then by column.
    pub entities: Vec<Entity>,
    /// Its ropes, each from one end to the other.
    pub ropes: Vec<Vec<Cell>>,
    /// Its properties in declared order, defaults filled in.
    pub properties: Vec<Property>,
    /// Its further grids in declared order, each the size of [`grid`](Self::grid).
    pub layers: Vec<Layer>,
    /// What its file says of all its levels.
    pub collection: Collection,
}

/// A further grid of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Its declared name.
    pub name: String,
    /// Its tiles.
    pub grid: Grid,
}

/// A file of levels, as players see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// What it is called.
    pub name: Option<String>,
    /// Whom it is owed to.
    pub credit: Option<String>,
}

/// A position, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// A rectangle of named tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u16,
    height: u16,
    names: Vec<String>,
    codes: Vec<u8>,
}

/// Something that stands on the grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Its kind, such as `player`.
    pub kind: String,
    /// The name that the author gave it.
    pub id: Option<String>,
    /// Where it starts.
    pub cell: Cell,
    /// Its fields in declared order. A `ref` that was not given is left out.
    pub properties: Vec<Property>,
}

/// One field of an entity, or one property of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Property {
    /// The field's name.
    pub name: String,
    /// Its declared type.
    pub field_type: FieldType,
    /// Its value.
    pub value: Value,
}

impl Level {
    /// A level with nothing on its grid, titled by its id.
    pub fn new(id: impl Into<String>, rules: impl Into<String>, grid: Grid) -> Self {
        let id = id.into();
        let (former_ids, entities, ropes, properties, layers, collection) = Default::default();
        Self {
            title: id.clone(),
            id,
            former_ids,
            author: None,
            rules: rules.into(),
            par: None,
            solution: None,
            grid,
            entities,
            ropes,
            properties,
            layers,
            collection,
        }
    }

    /// Each entity's uid, in order. That is its [own](Entity::uid), except that unnamed entities of one
    /// kind in one cell are numbered from the second on.
    pub fn uids(&self) -> Vec<u64> {
        uids(&self.entities)
    }

    /// A hash of the tiles, entities, ropes and layers. Saves hold it, so it is the same in every release.
    pub fn gameplay_hash(&self) -> u64 {
        self.gameplay_hash_of(&|_, _| true)
    }

    /// As if entities had only the fields for whose kind and name this is true.
    pub fn gameplay_hash_of(&self, is_kept: &dyn Fn(&str, &str) -> bool) -> u64 {
        let mut out = HashInput::default();
        // Only these names were ever hashed. Any other counts as none, so naming a game's rules outdates no record.
        out.text(["slide", "sokoban"].into_iter().find(|name| *name == self.rules).unwrap_or(NO_RULES));
        out.cell(Cell { x: self.grid.width, y: self.grid.height });
        out.list(&self.grid.names, |out, name| out.text(name));
        out.0.extend(&self.grid.codes);
        let entities: Vec<_> = self.entities.iter().zip(self.uids()).collect();
        out.list(&entities, |out, (entity, uid)| {
            out.0.extend(uid.to_le_bytes());
            out.text(&entity.kind);
            out.cell(entity.cell);
            // By name, so that reordering a kind's declared fields outdates no record.
            let mut properties: Vec<_> =
                entity.properties.iter().filter(|it| is_kept(&entity.kind, &it.name)).collect();
            properties.sort_by_key(|property| &property.name);
            out.list(&properties, |out, property| {
                out.text(&property.name);
                out.value(&property.value);
            });
        });
        out.list(&self.ropes, |out, rope| out.list(rope, |out, &cell| out.cell(cell)));
        // With no count before them, so that a level without layers keeps the hash that it always had.
        let mut layers: Vec<_> = self.layers.iter().collect();
        layers.sort_by_key(|layer| &layer.name);
        for Layer { name, grid } in layers {
            out.text(name);
            out.list(&grid.names, |out, name| out.text(name));
            out.0.extend(&grid.codes);
        }
        xxh3_64(&out.0)
    }

    /// Refuses what a level made in code may have, and text would lose.
    pub(crate) fn check_writable(&self) -> Result<(), Diagnostic> {
        let title = (self.title != self.id).then_some(&self.title);
        let Collection { name, credit } = &self.collection;
        let mut texts = title.into_iter().chain(&self.author).chain(name).chain(credit);
        if texts.any(|text| text.contains(['\n', '\r'])) {
            let message = format!("the title, author or collection of `{}` has several lines", self.id);
            return Err(Diagnostic::error(message).help("keep each to one line"));
        }
        let size = |grid: &Grid| (grid.width, grid.height);
        if let Some(layer) = self.layers.iter().find(|layer| size(&layer.grid) != size(&self.grid)) {
            let message = format!("the layer `{}` of `{}` is not the size of its grid", layer.name, self.id);
            return Err(Diagnostic::error(message).help("make them equal"));
        }
        match self.entities.iter().find(|it| self.grid.tile(it.cell.x, it.cell.y).is_none()) {
            Some(stray) => {
                let message =
                    format!("the `{}` at {} is off the grid of `{}`", stray.kind, stray.cell, self.id);
                Err(Diagnostic::error(message).help("move it, or enlarge the grid"))
            }
            None => Ok(()),
        }
    }
}

impl Grid {
    /// Takes the tiles row by row. `None` if they don't fill the size, or pass the [limits](crate::limits).
    pub fn new<'a>(width: usize, height: usize, tiles: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return None;
        }
        // Names are numbered as they first appear, so equal grids are equal in every field.
        let (mut names, mut codes) = (Vec::<String>::new(), Vec::with_capacity(width * height));
        for tile in tiles.into_iter().take(width * height + 1) {
            let code = names.iter().position(|name| name == tile).unwrap_or_else(|| {
                names.push(tile.to_owned());
                names.len() - 1
            });
            if code >= MAX_TILE_NAMES {
                return None;
            }
            codes.push(code as u8);
        }
        (codes.len() == width * height).then_some(Self {
            width: width as u16,
            height: height as u16,
            names,
            codes,
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The tile in a cell, or `None` off the grid.
    pub fn tile(&self, x: u16, y: u16) -> Option<&str> {
        let code = self.codes.get(usize::from(y) * usize::from(self.width) + usize::from(x));
        code.filter(|_| x < self.width).map(|&code| self.names[usize::from(code)].as_str())
    }

    /// The tiles that the grid uses, in order of first appearance.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The grid row by row, as positions in [`names`](Self::names).
    pub fn codes(&self) -> &[u8] {
        &self.codes
    }
}

impl Entity {
    /// An entity with no id and no fields.
    pub fn new(kind: impl Into<String>, cell: Cell) -> Self {
        Self { kind: kind.into(), id: None, cell, properties: Vec::new() }
    }

    /// Its static uid, from its id or else from its kind and cell. Saves hold it, so it is the same in
    /// every release. Where a cell may hold several of a kind, use [`Level::uids`].
    pub fn uid(&self) -> u64 {
        self.numbered_uid(1)
    }

    fn numbered_uid(&self, number: usize) -> u64 {
        match &self.id {
            Some(id) => uid_of_id(id),
            None if number == 1 => static_uid(&format!("at {} {}", self.cell, self.kind)),
            None => static_uid(&format!("at {} {} {number}", self.cell, self.kind)),
        }
    }
}

/// The static uid of a level's entity, or of a map's object, that has this id.
pub fn uid_of_id(id: &str) -> u64 {
    static_uid(&format!("id {id}"))
}

fn static_uid(source: &str) -> u64 {
    const STATIC_RANGE: u64 = 0b10 << 62;
    STATIC_RANGE | xxh3_64(source.as_bytes()) >> 2
}

/// Takes entities in which those of one cell are together.
pub(crate) fn uids(entities: &[Entity]) -> Vec<u64> {
    let mut uids = Vec::with_capacity(entities.len());
    for together in entities.chunk_by(|a, b| a.cell == b.cell) {
        let mut counts = HashMap::new();
        uids.extend(together.iter().map(|entity| {
            if together.len() == 1 || entity.id.is_some() {
                return entity.uid();
            }
            entity.numbered_uid(*counts.entry(&entity.kind).and_modify(|count| *count += 1).or_insert(1))
        }));
    }
    uids
}

impl Layer {
    /// A grid with its name.
    pub fn new(name: impl Into<String>, grid: Grid) -> Self {
        Self { name: name.into(), grid }
    }
}

impl Property {
    /// A field with its value.
    pub fn new(name: impl Into<String>, field_type: FieldType, value: Value) -> Self {
        Self { name: name.into(), field_type, value }
    }

    /// A hash of its value, which is the same in every release.
    pub fn digest(&self) -> u64 {
        let mut out = HashInput::default();
        out.value(&self.value);
        xxh3_64(&out.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Every part has its length before it, so that different levels never give the same bytes.
#[derive(Default)]
struct HashInput(Vec<u8>);

impl HashInput {
    fn list<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T)) {
        self.0.extend((items.len() as u32).to_le_bytes());
        items.iter().for_each(|item| each(self, item));
    }

    fn text(&mut self, text: &str) {
        self.list(text.as_bytes(), |out, &byte| out.0.push(byte));
    }

    fn cell(&mut self, cell: Cell) {
        self.0.extend([cell.x, cell.y].into_iter().flat_map(u16::to_le_bytes));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Bool(value) => self.0.push(u8::from(*value)),
            Value::Integer(value) => self.0.extend(value.to_le_bytes()),
            Value::Float(value) => self.0.extend(value.to_le_bytes()),
            Value::Text(text) => self.text(text),
            Value::List(items) => self.list(items, Self::value),
        }
    }
}
