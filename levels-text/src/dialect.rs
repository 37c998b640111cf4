use std::collections::BTreeMap;

use heck::ToPascalCase;

use crate::cursor::Cursor;
use crate::symbol::{self, Symbol};
use crate::text::Piece;
use crate::{Diagnostic, FieldType, Rules, Scalar, Value};

/// A project's rules, kinds of entity and legend. It starts as the default notation.
///
/// ```
/// use levels_text::{Dialect, Rules};
///
/// let mut dialect = Dialect::new(Rules::None);
/// dialect.declare_actor("crate", Some(1))?;
/// dialect.declare_field("crate", "weight: u8 = 3")?;
/// dialect.define("c", "floor + crate weight=5")?;
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dialect {
    rules: Rules,
    pub(crate) actors: Vec<Actor>,
    pub(crate) legend: BTreeMap<char, Symbol>,
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub kind: String,
    pub code: Option<u8>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub field_type: FieldType,
    pub default: Option<Value>,
}

const DEFAULT_KINDS: [(&str, Option<&str>); 6] = [
    ("player", None),
    ("roll", None),
    ("door", None),
    ("plate", Some("opens: ref")),
    ("rope", None),
    ("passable", Some("solid: bool = true")),
];

const DEFAULT_LEGEND: [(&str, &str); 11] = [
    ("W", "wall"),
    (".", "floor"),
    ("#", "snow"),
    ("G", "goal"),
    ("1", "floor + player"),
    ("S", "floor + roll"),
    ("D", "floor + door"),
    ("R", "floor + plate"),
    ("r", "floor + rope"),
    ("P", "floor + passable solid=true"),
    ("p", "floor + passable solid=false"),
];

impl Dialect {
    /// The default kinds and legend, under these rules.
    pub fn new(rules: Rules) -> Self {
        let mut dialect = Self { rules, actors: Vec::new(), legend: BTreeMap::new() };
        let mut fill = || {
            for (kind, field) in DEFAULT_KINDS {
                dialect.declare_actor(kind, None)?;
                field.map_or(Ok(()), |field| dialect.declare_field(kind, field))?;
            }
            DEFAULT_LEGEND.into_iter().try_for_each(|(character, meaning)| dialect.define(character, meaning))
        };
        fill().expect("the defaults are valid");
        dialect
    }

    /// Forgets what every character means, for a game whose tiles are all its own.
    pub fn clear_legend(&mut self) {
        self.legend.clear();
    }

    /// The rules that its levels are played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether entities of this kind are known, and have a field of this name if one is given.
    pub fn knows(&self, kind: &str, field: Option<&str>) -> bool {
        self.actor(kind).is_some_and(|actor| field.is_none_or(|field| actor.field(field).is_some()))
    }

    /// Adds a kind of entity, or gives a default kind a `code`: its type byte in the editor's files.
    ///
    /// # Errors
    ///
    /// If the name isn't a plain word, or if it or the code could be taken for another kind's.
    pub fn declare_actor(&mut self, kind: &str, code: Option<u8>) -> Result<(), Diagnostic> {
        check_name(kind)?;
        let mut others = self.actors.iter().filter(|other| other.kind != kind);
        if let Some(other) = others.clone().find(|other| same_word(&other.kind, kind)) {
            return Err(Diagnostic::error(format!("`{kind}` is too like the kind `{}`", other.kind))
                .help("rename it"));
        }
        if let Some(other) = others.find(|other| code.is_some() && other.code == code) {
            let message = format!("`{kind}` has the same code as `{}`", other.kind);
            return Err(Diagnostic::error(message).help("give each kind a code of its own"));
        }
        match self.actors.iter_mut().find(|actor| actor.kind == kind) {
            Some(actor) => actor.code = code,
            None => self.actors.push(Actor { kind: kind.to_owned(), code, fields: Vec::new() }),
        }
        Ok(())
    }

    /// Adds a field, written as `name: type` or `name: type = default`, to a declared kind.
    ///
    /// # Errors
    ///
    /// If it isn't in that form, or the name is taken. The error's places are within `declaration`.
    pub fn declare_field(&mut self, kind: &str, declaration: &str) -> Result<(), Diagnostic> {
        let actor = self.actors.iter_mut().find(|actor| actor.kind == kind);
        let actor = actor.ok_or_else(|| {
            Diagnostic::error(format!("`{kind}` is not a declared kind")).help("declare it first")
        })?;
        let misshapen = |cursor: &Cursor| {
            Diagnostic::error("a field is declared as `name: type` or `name: type = default`")
                .at(cursor.here())
                .help("write it like `weight: u8 = 3`")
        };
        let mut cursor = Cursor::new(Piece::whole(declaration));
        let name = cursor.word();
        if !cursor.eat(':') {
            return Err(misshapen(&cursor));
        }
        check_name(name.text).map_err(|error| error.at(name.span()))?;
        let reserved: &[&str] = if actor.code.is_some() { &["id", "type", "row", "column"] } else { &["id"] };
        let mut taken = reserved.iter().copied().chain(actor.fields.iter().map(|field| field.name.as_str()));
        if taken.any(|taken| same_word(taken, name.text)) {
            let message = format!("`{kind}` already has a field called `{}`", name.text);
            return Err(Diagnostic::error(message).at(name.span()).help("choose another name"));
        }
        let field_type = FieldType::parse_name(&mut cursor)?;
        let default = cursor.eat('=').then(|| field_type.parse_value(&mut cursor)).transpose()?;
        if !cursor.is_done() {
            return Err(misshapen(&cursor));
        }
        actor.fields.push(Field { name: name.text.to_owned(), field_type, default });
        Ok(())
    }

    /// Gives a character a meaning, such as `floor + door id=exit`, in every level.
    ///
    /// # Errors
    ///
    /// If the character can't stand in a grid or the meaning has a mistake. The error's places
    /// are within `meaning`.
    pub fn define(&mut self, character: &str, meaning: &str) -> Result<(), Diagnostic> {
        let character = symbol::character(character)?;
        let symbol = Symbol::parse(Piece::whole(meaning), self)?;
        self.legend.insert(character, symbol);
        Ok(())
    }

    pub(crate) fn actor(&self, kind: &str) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.kind.eq_ignore_ascii_case(kind))
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Actor {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }
}

impl Field {
    /// The value of a field that wasn't given: its default, or nothing for a `ref`.
    pub fn fallback(&self, kind: &str) -> Result<Option<Value>, Diagnostic> {
        match (&self.default, self.field_type) {
            (Some(default), _) => Ok(Some(default.clone())),
            (None, FieldType { is_list: true, .. }) => Ok(Some(Value::List(Vec::new()))),
            (None, FieldType { scalar: Scalar::Ref, .. }) => Ok(None),
            (None, _) => Err(Diagnostic::error(format!("this `{kind}` needs a value for `{}`", self.name))
                .help(format!("give it a {}, or declare a default in pack.toml", self.field_type))),
        }
    }
}

/// Equal as the editor's JSON would spell them, letter case aside.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    a.to_pascal_case().eq_ignore_ascii_case(&b.to_pascal_case())
}

fn check_name(name: &str) -> Result<(), Diagnostic> {
    if name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
    {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{name}` cannot name a kind or a field"))
        .help("start with a letter, and use only letters, digits, `_` and `-`"))
}
