//! Takes a schema from code, by running each type's `save` function on a default value.

use std::any::{TypeId, type_name};
use std::collections::HashMap;
use std::ops::Range;

use super::bind::no_default;
use super::{Field, Name, Record, Schema, Type, TypeIndex, Variant, tag};
use crate::value::record::Fields;
use crate::{Archive, Error, ErrorKind, Result, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// For the game's present version, which no field's history may run ahead of.
    Writing,
    /// For the version of a save, which may be long past.
    Reading,
}

impl Schema {
    /// The schema that the code gives `T` at a data version.
    pub fn of<T: Value>(version: u32, purpose: Purpose) -> Result<Self> {
        let mut describer = Describer { version, purpose, types: Vec::new(), indexes: HashMap::new() };
        describer.index_of::<T>()?;
        Ok(Self { types: describer.types })
    }
}

/// Collects the types that a value is made of.
pub struct Describer {
    version: u32,
    purpose: Purpose,
    types: Vec<Type>,
    indexes: HashMap<TypeId, TypeIndex>,
}

impl Describer {
    pub(crate) fn index_of<T: Value>(&mut self) -> Result<TypeIndex> {
        if let Some(&index) = self.indexes.get(&TypeId::of::<T>()) {
            return Ok(index);
        }
        // The place is taken first, so that a recursive type finds itself.
        let index = self.types.len();
        self.indexes.insert(TypeId::of::<T>(), index);
        self.types.push(Type::Tuple(Vec::new()));
        self.types[index] = T::describe_type(self)?;
        Ok(index)
    }

    pub(crate) fn struct_or_enum<T: Fields>(&mut self) -> Result<Type> {
        let owner = short_name::<T>();
        if T::VARIANTS.is_empty() {
            return self.record(T::blank_variant(0), owner.to_owned()).map(Type::Struct);
        }
        let variants = T::VARIANTS.iter().enumerate().map(|(index, variant)| {
            let owner = format!("{owner}::{}", variant.name);
            let name = checked_name(variant.name, variant.aliases).map_err(|e| e.at(&owner))?;
            Ok(Variant { name, record: self.record(T::blank_variant(index), owner)? })
        });
        variants.collect::<Result<_>>().map(Type::Enum)
    }

    fn record<T: Fields>(&mut self, mut blank: T, owner: String) -> Result<Record> {
        let mut record = Record { owner, tagged: T::TAGGED, fields: Vec::new() };
        blank.save(&mut Archive::describing::<T>(self.version, self, &mut record))?;
        check_names_differ(&record)?;
        Ok(record)
    }

    /// Adds a field to `record` if it is there in this version. `until` is `None` while it lives.
    pub(crate) fn field<T: Value>(
        &mut self,
        record: &mut Record,
        (since, until): (u32, Option<u32>),
        name: &'static str,
        aliases: &'static [&'static str],
    ) -> Result<()> {
        let blame = |error: Error| error.in_field(&record.owner, name);
        self.check_history(since, until).map_err(blame)?;
        if since <= self.version && until.is_none_or(|until| self.version < until) {
            let name = checked_name(name, aliases).map_err(blame)?;
            let ty = self.index_of::<T>()?;
            record.fields.push(Field { name, ty, rust_type: Some(TypeId::of::<T>()), is_required: false });
        }
        Ok(())
    }

    /// Notes that the field that was just named has no value but the save's.
    pub(crate) fn require(&self, record: &mut Record, since: u32, name: &'static str) -> Result<()> {
        match record.fields.last_mut() {
            Some(field) if since <= self.version => field.is_required = true,
            _ => return Err(no_default(self.version).in_field(&record.owner, name)),
        }
        Ok(())
    }

    fn check_history(&self, since: u32, until: Option<u32>) -> Result<()> {
        if let Some(versions) = until.map(|until| since..until).filter(Range::is_empty) {
            return Err(misuse(format_args!(
                "it lived in no version, as {versions:?} is empty; \
                 end the range at the first version without the field"
            )));
        }
        let changed = until.unwrap_or(since);
        if self.purpose == Purpose::Writing && changed > self.version {
            return Err(misuse(format_args!(
                "it changes in version {changed}, but the game's data version is {}; \
                 raise the version given to `Game::new`",
                self.version
            )));
        }
        Ok(())
    }
}

fn checked_name(text: &'static str, aliases: &'static [&'static str]) -> Result<Name> {
    if !Name::is_valid(text) {
        return Err(misuse("a name must be 1 to 255 bytes with no control character; rename it"));
    }
    Ok(Name { text: text.into(), aliases })
}

/// The derive checks this when compiling; hand-written functions are checked here.
fn check_names_differ(record: &Record) -> Result<()> {
    let mut names = HashMap::new();
    for name in record.fields.iter().flat_map(|field| field.name.spellings()) {
        let key = if record.tagged { (tag(name), "") } else { (0, name) };
        let problem = match names.insert(key, name) {
            None => continue,
            Some(other) if other == name => "two fields have this name".to_owned(),
            Some(other) => format!("its name has the same hash as `{other}`"),
        };
        return Err(misuse(format_args!("{problem}; rename one")).in_field(&record.owner, name));
    }
    Ok(())
}

fn misuse(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Misuse, message)
}

/// A type's name without its path or parameters.
pub(crate) fn short_name<T: ?Sized>() -> &'static str {
    let full = type_name::<T>();
    let path = full.split('<').next().unwrap_or(full);
    path.rsplit("::").next().unwrap_or(path)
}
