//! From a serde type to a tree.

use std::collections::BTreeMap;

use serde::ser::{self, Error as _, Serialize};

use super::problem::Problem;
use super::tree::Tree;
use crate::schema::short_name;

type Result<T> = std::result::Result<T, Problem>;

pub(super) fn of<T: Serialize + ?Sized>(value: &T) -> Result<Tree> {
    value.serialize(Serializer)
}

struct Serializer;

macro_rules! scalars {
    ($($method:ident($ty:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $ty) -> Result<Tree> {
            Ok(Tree::$variant(value.into()))
        }
    )*};
}

impl ser::Serializer for Serializer {
    type Ok = Tree;
    type Error = Problem;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeTupleStruct = Items;
    type SerializeTupleVariant = Items;
    type SerializeMap = Entries;
    type SerializeStruct = Fields;
    type SerializeStructVariant = Fields;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_u8(u8) => Unsigned,
        serialize_u16(u16) => Unsigned,
        serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned,
        serialize_u128(u128) => WideUnsigned,
        serialize_i8(i8) => Signed,
        serialize_i16(i16) => Signed,
        serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed,
        serialize_i128(i128) => WideSigned,
        serialize_f32(f32) => F32,
        serialize_f64(f64) => F64,
        serialize_char(char) => Text,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_none(self) -> Result<Tree> {
        Ok(Tree::Option(None))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Tree> {
        Ok(Tree::Option(Some(Box::new(of(value)?))))
    }

    fn serialize_unit(self) -> Result<Tree> {
        Ok(Tree::Unit)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Tree> {
        Ok(Tree::Unit)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Tree> {
        Ok(Tree::Text(variant.to_owned()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<Tree> {
        of(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<Tree> {
        Ok(in_variant(Some(variant), of(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Items> {
        Ok(Items { variant: Some(variant), items: Vec::new() })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Entries> {
        Ok(Entries::default())
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Fields> {
        Ok(Fields::default())
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Fields> {
        Ok(Fields { variant: Some(variant), fields: BTreeMap::new() })
    }

    // Only a type's name tells a hashed collection, which is sorted to give the same bytes each
    // time, from one whose order is part of its value.

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, collection: I) -> Result<Tree> {
        let mut list = Items::default();
        collection.into_iter().try_for_each(|item| list.push(&item))?;
        if short_name::<I>() == "HashSet" {
            list.items.sort_by(Tree::compare);
        }
        Ok(Tree::List(list.items))
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(self, map: I) -> Result<Tree> {
        let pair = |(key, value)| Ok((of(&key)?, of(&value)?));
        let mut pairs = map.into_iter().map(pair).collect::<Result<Vec<_>>>()?;
        if short_name::<I>() == "HashMap" {
            pairs.sort_by(|(a, _), (b, _)| a.compare(b));
        }
        Ok(from_pairs(pairs))
    }
}

fn in_variant(variant: Option<&str>, content: Tree) -> Tree {
    match variant {
        Some(variant) => Tree::Object([(variant.to_owned(), content)].into()),
        None => content,
    }
}

/// An object reads better in a dump, but would sort the keys.
fn from_pairs(pairs: Vec<(Tree, Tree)>) -> Tree {
    let names: Option<Vec<String>> = pairs
        .iter()
        .map(|(key, _)| if let Tree::Text(name) = key { Some(name.clone()) } else { None })
        .collect();
    match names {
        Some(names) if names.is_sorted_by(|a, b| a < b) => {
            Tree::Object(names.into_iter().zip(pairs).map(|(name, (_, value))| (name, value)).collect())
        }
        _ => Tree::Pairs(pairs),
    }
}

#[derive(Default)]
struct Items {
    variant: Option<&'static str>,
    items: Vec<Tree>,
}

impl Items {
    fn push<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.items.push(of(item).map_err(|problem| problem.inside(self.items.len()))?);
        Ok(())
    }
}

macro_rules! lists {
    ($($list:ident::$method:ident),*) => {$(
        impl ser::$list for Items {
            type Ok = Tree;
            type Error = Problem;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                self.push(item)
            }

            fn end(self) -> Result<Tree> {
                Ok(in_variant(self.variant, Tree::List(self.items)))
            }
        }
    )*};
}

lists!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

#[derive(Default)]
struct Fields {
    variant: Option<&'static str>,
    fields: BTreeMap<String, Tree>,
}

macro_rules! records {
    ($($record:ident),*) => {$(
        impl ser::$record for Fields {
            type Ok = Tree;
            type Error = Problem;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
                let value = of(value).map_err(|problem| problem.inside(name))?;
                match self.fields.insert(name.to_owned(), value) {
                    None => Ok(()),
                    Some(_) => Err(Problem::custom(format_args!("two fields are called `{name}`"))),
                }
            }

            fn end(self) -> Result<Tree> {
                Ok(in_variant(self.variant, Tree::Object(self.fields)))
            }
        }
    )*};
}

records!(SerializeStruct, SerializeStructVariant);

#[derive(Default)]
struct Entries {
    key: Tree,
    pairs: Vec<(Tree, Tree)>,
}

impl ser::SerializeMap for Entries {
    type Ok = Tree;
    type Error = Problem;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        of(key).map(|key| self.key = key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        of(value).map(|value| self.pairs.push((std::mem::take(&mut self.key), value)))
    }

    fn end(self) -> Result<Tree> {
        Ok(from_pairs(self.pairs))
    }
}
