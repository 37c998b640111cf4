use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use heck::ToPascalCase;

use crate::choice::Choice;
use crate::cursor::Cursor;
use crate::limits::MAX_LAYERS;
use crate::symbol::{self, Symbol};
use crate::text::{Piece, composed};
use crate::{Diagnostic, Entity, FieldType, NO_RULES, Notation, Property, Reference, Scalar, Span, Value};

/// A project's rules, kinds of entity, levels' properties, layers and legend. Rules that have a [`Notation`]
/// bring their own, and others start with none.
///
/// ```
/// let mut dialect = levels_text::Dialect::new("none");
/// dialect.declare_actor("crate", Some(1))?;
/// dialect.declare_field("crate", "weight: u8 = 3")?;
/// dialect.define("c", "floor + crate weight=5")?;
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dialect {
    rules: String,
    /// Of all the rules that a file may name.
    pub(crate) notations: Arc<[Notation]>,
    /// Whether the rules are the first notation's only because nobody has named any.
    pub(crate) are_rules_assumed: bool,
    /// The characters that the project has defined, as against those that came with the rules.
    own_characters: Vec<char>,
    pub(crate) actors: Vec<Actor>,
    pub(crate) legend: BTreeMap<char, Symbol>,
    pub(crate) properties: Vec<Field>,
    pub(crate) layers: Vec<String>,
    /// `None` if a tile may have any name.
    pub(crate) tiles: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub kind: String,
    pub code: Option<u8>,
    pub fields: Vec<Field>,
    /// Whether it came with the rules, and the project has said nothing of it.
    is_built_in: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub field_type: FieldType,
    pub default: Option<Value>,
    pub choice: Option<Choice>,
}

/// The words that begin a level's own lines, and so can't name a property.
const KEY_WORDS: [&str; 10] =
    ["title", "name", "author", "par", "solution", "was", "grid", "layer", "collection", "credit"];

pub(crate) const EMPTY_CELL: char = '.';

/// Only a project's legend can define these, and only for a game with rules of its own.
pub(crate) const SIGNS: [char; 5] = [' ', ';', ':', '=', '['];

impl Dialect {
    /// For rules that bring no tiles, kinds or legend.
    pub fn new(rules: &str) -> Self {
        Self {
            rules: rules.to_owned(),
            notations: Arc::default(),
            are_rules_assumed: false,
            own_characters: Vec::new(),
            actors: Vec::new(),
            legend: BTreeMap::new(),
            properties: Vec::new(),
            layers: Vec::new(),
            tiles: None,
        }
    }

    /// For rules that may be among those of these notations, any of which a file may name instead. With `None`,
    /// the first are assumed, and errors tell another game's author what to write.
    pub fn among(rules: Option<&str>, notations: impl Into<Arc<[Notation]>>) -> Self {
        let notations = notations.into();
        let first = notations.first().map(|it| it.dialect.rules());
        let name = rules.or(first).unwrap_or(NO_RULES);
        let own = notations.iter().find(|it| it.dialect.rules == name);
        let are_rules_assumed = rules.is_none() && own.is_some();
        let start = own.map_or_else(|| Self::new(name), |own| own.dialect.clone());
        Self { notations, are_rules_assumed, ..start }
    }

    pub(crate) fn into_built_in(mut self) -> Self {
        self.own_characters.clear();
        self.actors.iter_mut().for_each(|actor| actor.is_built_in = true);
        self
    }

    /// That of its own rules.
    pub(crate) fn notation(&self) -> Option<&Notation> {
        self.notations.iter().find(|it| it.dialect.rules == self.rules)
    }

    /// For a file that names its own rules. It keeps what the project has declared, if those rules can use it.
    pub(crate) fn under(&self, rules: &str) -> Cow<'_, Self> {
        if rules == self.rules && !self.are_rules_assumed {
            return Cow::Borrowed(self);
        }
        let mut dialect = Self { rules: rules.to_owned(), are_rules_assumed: false, ..self.clone() };
        if dialect.notation().is_none() {
            dialect.tiles = None;
            dialect.actors.retain(|actor| !actor.is_built_in);
            dialect.legend.retain(|character, _| self.own_characters.contains(character));
        } else if rules != self.rules {
            let fresh = Self::among(Some(rules), dialect.notations);
            dialect = Self { properties: dialect.properties, layers: dialect.layers, ..fresh };
        }
        Cow::Owned(dialect)
    }

    /// Whether each character is the tile of that name, in a level that defines none.
    pub(crate) fn is_plain(&self) -> bool {
        self.legend.is_empty()
    }

    /// Whether the legend has a space, or one of the notation's own signs.
    pub(crate) fn defines_signs(&self) -> bool {
        SIGNS.iter().any(|sign| self.legend.contains_key(sign))
    }

    /// The tile of a `.` that a legend doesn't define, under any rules. The editor's files have no other.
    pub(crate) fn empty_cell(&self) -> Option<String> {
        symbol::allowed_tile("floor", self).ok().filter(|_| !self.legend.contains_key(&EMPTY_CELL))
    }

    /// The name of the rules that its levels are played by.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// A name for rules, spelt as they are if they are known.
    ///
    /// # Errors
    ///
    /// If it isn't a plain word.
    #[doc(hidden)]
    pub fn rules_called(&self, name: &str) -> Result<String, Diagnostic> {
        let name = composed(name);
        let mut known = self.notations.iter().map(|it| it.dialect.rules()).chain([NO_RULES, self.rules()]);
        let spelling = known.find(|known| known.eq_ignore_ascii_case(&name)).unwrap_or(&name);
        check_name(spelling).map(|()| spelling.to_owned()).map_err(|_| {
            Diagnostic::error(format!("`{name}` cannot name a game's rules"))
                .help("write `none`, or one word of letters, digits, `_` and `-` that starts with a letter")
        })
    }

    /// What messages call the game whose rules are assumed, if nobody has named any.
    #[doc(hidden)]
    pub fn assumed_game(&self) -> Option<&'static str> {
        self.notation().filter(|_| self.are_rules_assumed).map(|notation| notation.game)
    }

    /// Whether entities of this kind are known, and have a field of this name if one is given.
    pub fn knows(&self, kind: &str, field: Option<&str>) -> bool {
        self.actor(kind).is_some_and(|actor| field.is_none_or(|field| actor.field(field).is_some()))
    }

    /// Whether an entity's field holds text for people to read, and whether it has its default.
    #[doc(hidden)]
    pub fn is_prose_and_default(&self, kind: &str, property: &Property) -> (bool, bool) {
        let Some(field) = self.actor(kind).and_then(|actor| actor.field(&property.name)) else {
            return (false, false);
        };
        (field.is_prose(), field.fallback(kind).is_ok_and(|it| it.as_ref() == Some(&property.value)))
    }

    /// Adds a kind of entity, or gives a default kind a `code`: its type byte in the editor's files.
    ///
    /// # Errors
    ///
    /// If the name isn't a plain word, or if it or the code could be taken for another kind's.
    pub fn declare_actor(&mut self, kind: &str, code: Option<u8>) -> Result<(), Diagnostic> {
        let kind = &*composed(kind);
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
            Some(actor) => (actor.code, actor.is_built_in) = (code, false),
            None => self.actors.push(Actor { code, ..Actor::new(kind) }),
        }
        Ok(())
    }

    /// Adds a field, written as `name: type` or `name: type = default`, to a declared kind.
    ///
    /// # Errors
    ///
    /// If it isn't in that form, or the name is taken. The error's places are within `declaration`.
    pub fn declare_field(&mut self, kind: &str, declaration: &str) -> Result<(), Diagnostic> {
        let actor = self.actors.iter_mut().find(|actor| actor.kind == composed(kind));
        let actor = actor.ok_or_else(|| {
            Diagnostic::error(format!("`{kind}` is not a declared kind")).help("declare it first")
        })?;
        let reserved: &[&str] = if actor.code.is_some() { &["id", "type", "row", "column"] } else { &["id"] };
        let field = Field::declare(declaration, |name| {
            let mut taken = reserved.iter().copied().chain(actor.fields.iter().map(|it| it.name.as_str()));
            let is_taken = taken.any(|taken| same_word(taken, name));
            is_taken.then(|| format!("`{kind}` already has a field called `{name}`"))
        })?;
        actor.fields.push(field);
        Ok(())
    }

    /// Gives every level a property, declared as a field is. A level sets it with a line such as `time: 90`.
    ///
    /// ```
    /// let mut dialect = levels_text::Dialect::new("none");
    /// dialect.declare_property("weather: enum(clear, fog) = clear")?;
    /// let parsed = levels_text::native::parse("weather: fog\n1.G", "intro", &dialect);
    /// assert_eq!(parsed.levels[0].level.properties[0].value.to_string(), "fog");
    /// # Ok::<(), levels_text::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`declare_field`](Self::declare_field).
    pub fn declare_property(&mut self, declaration: &str) -> Result<(), Diagnostic> {
        let field = Field::declare(declaration, |name| {
            let own_words = KEY_WORDS.into_iter().chain(self.notation().map(|_| "rope"));
            let mut taken = own_words.chain(self.properties.iter().map(|it| it.name.as_str()));
            let is_taken = taken.any(|taken| same_word(taken, name));
            is_taken.then(|| format!("levels already have a line called `{name}`"))
        })?;
        self.properties.push(field);
        Ok(())
    }

    /// Lets levels have a further grid, under a line such as `layer decor:`.
    ///
    /// # Errors
    ///
    /// If the name isn't a plain word or is taken, or there are too many layers.
    pub fn declare_layer(&mut self, name: &str) -> Result<(), Diagnostic> {
        let name = &*composed(name);
        check_name(name)?;
        if self.layers.iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
            return Err(Diagnostic::error(format!("the layer `{name}` is declared twice")).help("keep one"));
        }
        if self.layers.len() == MAX_LAYERS {
            let error = Diagnostic::error(format!("there are more than the limit of {MAX_LAYERS} layers"));
            return Err(error.help("merge some of them"));
        }
        self.layers.push(name.to_owned());
        Ok(())
    }

    /// Makes any other tile an error, and forgets the characters that stand for one.
    ///
    /// # Errors
    ///
    /// Under rules that have a [`Notation`], whose tiles are fixed.
    pub fn allow_tiles<'a>(&mut self, tiles: impl IntoIterator<Item = &'a str>) -> Result<(), Diagnostic> {
        if self.notation().is_some() {
            let error = Diagnostic::error(format!("the {} rules have their own tiles", self.rules));
            return Err(error.help("remove this list, or write `rules = \"none\"`"));
        }
        let tiles: Vec<String> = tiles.into_iter().map(|tile| composed(tile).into_owned()).collect();
        self.legend.retain(|_, symbol| tiles.contains(&symbol.tile));
        self.tiles = Some(tiles);
        Ok(())
    }

    /// Gives a character a meaning, such as `floor + door id=exit`, in every level.
    ///
    /// # Errors
    ///
    /// If the character can't stand in a grid or the meaning has a mistake. The error's places
    /// are within `meaning`.
    pub fn define(&mut self, character: &str, meaning: &str) -> Result<(), Diagnostic> {
        let sign = character.parse().ok().filter(|it| self.notation().is_none() && SIGNS.contains(it));
        let character = sign.map_or_else(|| symbol::character(character), Ok)?;
        let symbol = Symbol::parse(Piece::whole(meaning), self)?;
        self.legend.insert(character, symbol);
        self.own_characters.push(character);
        Ok(())
    }

    /// The levels and assets that an entity's fields name.
    pub(crate) fn references(&self, entity: &Entity, span: impl Fn() -> Option<Span>) -> Vec<Reference> {
        let fields = self.actor(&entity.kind).map_or(&[][..], |actor| &actor.fields);
        entity.properties.iter().flat_map(|property| references(fields, property, &span)).collect()
    }

    /// The declared kind that an undeclared one may be a misspelling of.
    pub(crate) fn kind_like(&self, kind: &str) -> Option<&str> {
        const LENGTHS: std::ops::Range<usize> = 4..64;
        let is_near = |other: &&str| strsim::osa_distance(&other.to_lowercase(), &kind.to_lowercase()) == 1;
        let declared = self.actors.iter().map(|actor| actor.kind.as_str());
        declared.filter(|other| LENGTHS.contains(&other.len()) && LENGTHS.contains(&kind.len())).find(is_near)
    }

    pub(crate) fn property(&self, name: &str) -> Option<&Field> {
        named(&self.properties, name)
    }

    pub(crate) fn actor(&self, kind: &str) -> Option<&Actor> {
        let kind = composed(kind);
        self.actors.iter().find(|actor| actor.kind.eq_ignore_ascii_case(&kind))
    }
}

impl Actor {
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), code: None, fields: Vec::new(), is_built_in: false }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        named(&self.fields, name)
    }
}

fn named<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    let name = composed(name);
    fields.iter().find(|field| field.name.eq_ignore_ascii_case(&name))
}

/// What a property names, if its declaration among `fields` makes it a reference.
pub(crate) fn references(
    fields: &[Field],
    property: &Property,
    span: impl Fn() -> Option<Span>,
) -> Vec<Reference> {
    let choice = fields.iter().find(|field| field.name == property.name).and_then(|it| it.choice.as_ref());
    choice.map_or(Vec::new(), |choice| choice.references(&property.value, &span()))
}

impl Field {
    /// Reads `name: type` or `name: type = default`. `refuse` says why a name is taken, if it is.
    fn declare(declaration: &str, refuse: impl Fn(&str) -> Option<String>) -> Result<Self, Diagnostic> {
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
        let spelling = composed(name.text);
        check_name(&spelling).map_err(|error| error.at(name.span()))?;
        if let Some(message) = refuse(&spelling) {
            return Err(Diagnostic::error(message).at(name.span()).help("choose another name"));
        }
        let (field_type, choice) = FieldType::parse_name(&mut cursor)?;
        let mut field = Self { name: spelling.into_owned(), field_type, default: None, choice };
        field.default = cursor.eat('=').then(|| field.parse_value(&mut cursor)).transpose()?;
        if !cursor.is_done() {
            return Err(misshapen(&cursor));
        }
        Ok(field)
    }

    pub fn parse_value(&self, cursor: &mut Cursor) -> Result<Value, Diagnostic> {
        let start = cursor.here();
        let value = self.field_type.parse_value(cursor)?;
        if self.is_prose() && cursor.cuts_word() {
            let error = Diagnostic::error("this `;` could be part of the text, or start a comment");
            return Err(error
                .at(cursor.here())
                .help("put \"quotes\" round the text, or a space before the comment"));
        }
        self.checked(value).map_err(|error| error.at(start))
    }

    /// Says what is wrong with the ids that a `ref` gives. `kinds` has the kind of each entity that has an id.
    pub fn check_ids(&self, value: &Value, kinds: &BTreeMap<&str, &str>) -> Result<(), Diagnostic> {
        let name = &self.name;
        let wanted = if let Some(Choice::Entity(kind)) = &self.choice { Some(kind) } else { None };
        let is_wanted = |kind: &str| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(kind));
        let what = wanted.map_or("an entity".to_owned(), |kind| format!("a {kind}"));
        let mut ids = value.texts().filter(|_| self.field_type.scalar == Scalar::Ref);
        ids.try_for_each(|id| match kinds.get(id) {
            Some(kind) if is_wanted(kind) => Ok(()),
            Some(kind) => {
                Err(Diagnostic::error(format!("`{name}` must name {what}, but `{id}` is a {kind}"))
                    .help(format!("give the id of {what}")))
            }
            None => Err(Diagnostic::error(format!(
                "`{name}` names `{id}`, but no entity in this level has that id"
            ))
            .help(format!("give {what} `id={}`", crate::cursor::quote(id)))
            .suggest(id, kinds.iter().filter(|(_, kind)| is_wanted(kind)).map(|(id, _)| *id))),
        })
    }

    /// Whether it holds text for people to read, and not a name.
    pub fn is_prose(&self) -> bool {
        self.field_type.scalar == Scalar::String && self.choice.is_none()
    }

    /// The value as it is kept, if it is one that this field may have.
    pub fn checked(&self, value: Value) -> Result<Value, Diagnostic> {
        let value = if self.is_prose() { value } else { value.as_names() };
        self.choice.as_ref().map_or(Ok(()), |choice| choice.check(&self.name, &value))?;
        Ok(value)
    }

    /// The value of a field that wasn't given: its default, or nothing for a `ref`.
    pub fn fallback(&self, kind: &str) -> Result<Option<Value>, Diagnostic> {
        match (&self.default, self.field_type) {
            (Some(default), _) => Ok(Some(default.clone())),
            (None, FieldType { is_list: true, .. }) => Ok(Some(Value::List(Vec::new()))),
            (None, FieldType { scalar: Scalar::Ref, .. }) => Ok(None),
            (None, _) if matches!(self.choice, Some(Choice::Names(_))) => {
                Ok(Some(Value::Text(String::new())))
            }
            (None, _) => Err(Diagnostic::error(format!("this `{kind}` needs a value for `{}`", self.name))
                .help(format!("give it a {}, or declare a default in pack.toml", self.field_type))),
        }
    }
}

/// Equal as the editor's JSON would spell them, letter case aside.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    a.to_pascal_case().eq_ignore_ascii_case(&b.to_pascal_case())
}

pub(crate) fn check_name(name: &str) -> Result<(), Diagnostic> {
    if name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
    {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{name}` cannot name a kind, a field or a layer"))
        .help("start with a letter, and use only letters, digits, `_` and `-`"))
}
