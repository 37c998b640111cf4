//! From a tree to a serde type.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor,
};
use serde::forward_to_deserialize_any;

use super::problem::Problem;
use super::tree::Tree;

type Result<T> = std::result::Result<T, Problem>;

/// Deserializes a tree, and puts its label into the path of any problem.
pub(super) struct Part<'t, Label> {
    tree: &'t Tree,
    label: Option<Label>,
}

pub(super) fn unlabelled(tree: &Tree) -> Part<'_, &str> {
    Part { tree, label: None }
}

fn labelled<Label>((label, tree): (Label, &Tree)) -> Part<'_, Label> {
    Part { tree, label: Some(label) }
}

impl<Label: Display> Part<'_, Label> {
    fn locate<T>(&self, result: Result<T>) -> Result<T> {
        match &self.label {
            Some(label) => result.map_err(|problem| problem.inside(label)),
            None => result,
        }
    }
}

impl<'de, Label: Display> IntoDeserializer<'de, Problem> for Part<'_, Label> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de, Label: Display> Deserializer<'de> for Part<'_, Label> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.locate(match self.tree {
            Tree::Unit => visitor.visit_unit(),
            Tree::Bool(value) => visitor.visit_bool(*value),
            Tree::Unsigned(value) => visitor.visit_u64(*value),
            Tree::Signed(value) => visitor.visit_i64(*value),
            Tree::WideUnsigned(value) => visitor.visit_u128(*value),
            Tree::WideSigned(value) => visitor.visit_i128(*value),
            Tree::F32(value) => visitor.visit_f32(*value),
            Tree::F64(value) => visitor.visit_f64(*value),
            Tree::Text(value) => visitor.visit_str(value),
            Tree::Bytes(value) => visitor.visit_bytes(value),
            Tree::Option(None) => visitor.visit_none(),
            Tree::Option(Some(content)) => visitor.visit_some(unlabelled(content)),
            Tree::List(items) => {
                SeqDeserializer::new(items.iter().enumerate().map(labelled)).deserialize_any(visitor)
            }
            Tree::Object(fields) => visit_object(fields, visitor),
            Tree::Pairs(pairs) => {
                let pairs = pairs.iter().enumerate();
                MapDeserializer::new(
                    pairs.map(|(at, (key, value))| (labelled((at, key)), labelled((at, value)))),
                )
                .deserialize_any(visitor)
            }
        })
    }

    /// A field that has become optional still loads.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.tree {
            Tree::Option(_) => self.deserialize_any(visitor),
            other => self.locate(visitor.visit_some(unlabelled(other))),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.locate(visitor.visit_newtype_struct(unlabelled(self.tree)))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, known: &[&str], visitor: V) -> Result<V::Value> {
        let Tree::Object(fields) = self.tree else { return self.deserialize_any(visitor) };
        self.locate(visit_object(fields, visitor).map_err(|problem| {
            match fields.keys().find(|name| !known.contains(&name.as_str())) {
                Some(unknown) => problem.beside_unknown_field(unknown),
                None => problem,
            }
        }))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self.tree {
            Tree::Text(variant) => self.locate(visitor.visit_enum(variant.as_str().into_deserializer())),
            Tree::Object(object)
                if object.len() == 1
                    && let Some((name, content)) = object.first_key_value() =>
            {
                self.locate(visitor.visit_enum(Variant { name, content }))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier
    }
}

fn visit_object<'de, V: Visitor<'de>>(fields: &BTreeMap<String, Tree>, visitor: V) -> Result<V::Value> {
    // A key goes through a tree, since it may stand for a newtype or an enum.
    let keys: Vec<Tree> = fields.keys().cloned().map(Tree::Text).collect();
    MapDeserializer::new(keys.iter().map(unlabelled).zip(fields.iter().map(labelled)))
        .deserialize_any(visitor)
}

struct Variant<'t> {
    name: &'t str,
    content: &'t Tree,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Problem;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(IntoDeserializer::<Problem>::into_deserializer(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Problem;

    fn unit_variant(self) -> Result<()> {
        Deserialize::deserialize(labelled((self.name, self.content)))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(labelled((self.name, self.content)))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        labelled((self.name, self.content)).deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, known: &'static [&'static str], visitor: V) -> Result<V::Value> {
        labelled((self.name, self.content)).deserialize_struct("", known, visitor)
    }
}
