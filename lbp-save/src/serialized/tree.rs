//! serde's data model as an ordinary saved enum, which any reader of the format can walk.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::value::record::VariantName;
use crate::{Archive, Result, Save, Value};

macro_rules! tree {
    ($($(#[$doc:meta])* $index:literal $name:literal $variant:ident($content:ty),)*) => {
        /// Enums are laid out as in JSON: a variant's name, or an object of its name and its content.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) enum Tree {
            #[default]
            Unit,
            $($(#[$doc])* $variant($content),)*
        }

        // By hand, for the names' mark.
        impl Save for Tree {
            const VARIANTS: &'static [VariantName] = &[VariantName::new("$unit"), $(VariantName::new($name)),*];

            fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
                match self {
                    Self::Unit => Ok(()),
                    $(Self::$variant(content) => archive.add(0, "0", content),)*
                }
            }

            fn variant_index(tree: &Self) -> usize {
                match tree {
                    Self::Unit => 0,
                    $(Self::$variant(_) => $index,)*
                }
            }

            fn blank_variant(index: usize) -> Self {
                match index {
                    $($index => Self::$variant(Value::blank_value()),)*
                    _ => Self::Unit,
                }
            }
        }
    };
}

// Saves and snapshots hold these, so they are part of every game's history and must not change.
tree! {
    1 "$bool" Bool(bool),
    2 "$u64" Unsigned(u64),
    3 "$i64" Signed(i64),
    4 "$u128" WideUnsigned(u128),
    5 "$i128" WideSigned(i128),
    6 "$f32" F32(f32),
    7 "$f64" F64(f64),
    8 "$text" Text(String),
    9 "$bytes" Bytes(Vec<u8>),
    10 "$option" Option(Option<Box<Tree>>),
    11 "$list" List(Vec<Tree>),
    /// A struct, or a map whose keys are text in order.
    12 "$object" Object(BTreeMap<String, Tree>),
    /// Any other map, in its own order.
    13 "$pairs" Pairs(Vec<(Tree, Tree)>),
}

impl Tree {
    /// A total order, which floats keep from being derived.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Unsigned(a), Self::Unsigned(b)) => a.cmp(b),
            (Self::Signed(a), Self::Signed(b)) => a.cmp(b),
            (Self::WideUnsigned(a), Self::WideUnsigned(b)) => a.cmp(b),
            (Self::WideSigned(a), Self::WideSigned(b)) => a.cmp(b),
            (Self::F32(a), Self::F32(b)) => a.total_cmp(b),
            (Self::F64(a), Self::F64(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Bytes(a), Self::Bytes(b)) => a.cmp(b),
            (Self::Option(a), Self::Option(b)) => by_items(a.iter(), b.iter(), |a, b| a.compare(b)),
            (Self::List(a), Self::List(b)) => by_items(a.iter(), b.iter(), Self::compare),
            (Self::Object(a), Self::Object(b)) => {
                by_items(a.iter(), b.iter(), |a, b| a.0.cmp(b.0).then_with(|| a.1.compare(b.1)))
            }
            (Self::Pairs(a), Self::Pairs(b)) => {
                by_items(a.iter(), b.iter(), |a, b| a.0.compare(&b.0).then_with(|| a.1.compare(&b.1)))
            }
            _ => Self::variant_index(self).cmp(&Self::variant_index(other)),
        }
    }

    /// Copies the field at `path` from `other`. `None` if `other` lacks it too, or this has it already.
    pub fn copy_field(&mut self, other: &mut Self, path: &[&str]) -> Option<()> {
        let (fields, others) = (self.fields()?, other.fields()?);
        match path {
            [] => None,
            [name] => fields.insert((*name).to_owned(), others.get(*name)?.clone()).is_none().then_some(()),
            [name, rest @ ..] => fields.get_mut(*name)?.copy_field(others.get_mut(*name)?, rest),
        }
    }

    fn fields(&mut self) -> Option<&mut BTreeMap<String, Self>> {
        match self {
            Self::Object(fields) => Some(fields),
            Self::Option(content) => content.as_mut()?.fields(),
            _ => None,
        }
    }
}

fn by_items<I: ExactSizeIterator>(a: I, b: I, compare: impl Fn(I::Item, I::Item) -> Ordering) -> Ordering {
    let by_length = a.len().cmp(&b.len());
    a.zip(b).map(|(a, b)| compare(a, b)).find(|order| order.is_ne()).unwrap_or(by_length)
}
