//! Lists, sets and maps. Loading replaces their content. Sets and maps are written in key order.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};

use super::key_order::SortedKeys;
use super::stand_in::read_new;
use crate::schema::{Describer, Place, Scalar, Shape, Type};
use crate::wire::{Input, put_count};
use crate::{Error, ErrorKind, Result, Value};

/// An item can be far larger in memory than in the file, so a count alone reserves no more.
const MAX_RESERVED_BYTES: usize = 16 << 20;

/// Implements `Value` from three closure-like bodies, which are all that collections differ in.
macro_rules! collection {
    (
        [$($generics:tt)*] $ty:ty,
        |$describer:ident| $describe:expr,
        |$value:ident, $out:ident, $place:ident| $write:expr,
        |$input:ident| $read:expr $(,)?
    ) => {
        impl<$($generics)*> Value for $ty {
            #[inline(always)]
            fn blank_value() -> Self {
                Self::default()
            }

            fn describe_type($describer: &mut Describer) -> Result<Type> {
                Ok($describe)
            }

            #[inline]
            fn write_value($value: &mut Self, $out: &mut Vec<u8>, $place: Place<'_>) -> Result<()> {
                put_count($out, $value.len());
                $write
            }

            #[inline]
            fn read_value<'a>($value: &mut Self, $input: &mut Input<'a>, $place: Place<'a>) -> Result<()> {
                $read
            }
        }
    };
}

collection!(
    [T: Value] Vec<T>,
    |describer| Type::List(describer.index_of::<T>()?),
    |list, out, place| write_items(list.iter_mut(), out, place),
    |input| read_items(list, input, place),
);
collection!(
    [T: Value] Box<[T]>,
    |describer| Type::List(describer.index_of::<T>()?),
    |list, out, place| write_items(list.iter_mut(), out, place),
    |input| read_list::<T, _>(list, input, place),
);
collection!(
    [T: Value] VecDeque<T>,
    |describer| Type::List(describer.index_of::<T>()?),
    |list, out, place| write_items(list.iter_mut(), out, place),
    |input| read_list::<T, _>(list, input, place),
);
collection!(
    [T: Value] LinkedList<T>,
    |describer| Type::List(describer.index_of::<T>()?),
    |list, out, place| write_items(list.iter_mut(), out, place),
    |input| read_list::<T, _>(list, input, place),
);
collection!(
    [T: Value + Ord + Clone] BinaryHeap<T>,
    |describer| Type::List(describer.index_of::<T>()?),
    |heap, out, place| SortedKeys::new(heap.iter().map(|item| (item, ())), place.part(0)?)?.write(out),
    |input| read_list::<T, _>(heap, input, place),
);
collection!(
    [T: Value + Ord + Clone] BTreeSet<T>,
    |describer| Type::Set(describer.index_of::<T>()?),
    |set, out, place| write_keys(set.iter(), out, place),
    |input| {
        set.clear();
        read_keys(input, place, |key| set.insert(key))
    },
);
collection!(
    [T: Value + Eq + Hash + Clone, S: BuildHasher + Default + 'static] HashSet<T, S>,
    |describer| Type::Set(describer.index_of::<T>()?),
    |set, out, place| SortedKeys::distinct(set.iter().map(|key| (key, ())), place.part(0)?)?.write(out),
    |input| {
        set.clear();
        read_keys(input, place, |key| set.insert(key))
    },
);
collection!(
    [K: Value + Ord + Clone, V: Value] BTreeMap<K, V>,
    |describer| Type::Map(describer.index_of::<K>()?, describer.index_of::<V>()?),
    |map, out, place| if is_text_in_another_order::<K>(place.part(0)?) {
        sort_and_write_entries(map.iter_mut(), out, place)
    } else {
        write_entries(map.iter_mut(), out, place)
    },
    |input| {
        map.clear();
        read_entries(input, place, |key, value| map.insert(key, value))
    },
);
collection!(
    [K: Value + Eq + Hash + Clone, V: Value, S: BuildHasher + Default + 'static] HashMap<K, V, S>,
    |describer| Type::Map(describer.index_of::<K>()?, describer.index_of::<V>()?),
    |map, out, place| sort_and_write_entries(map.iter_mut(), out, place),
    |input| {
        map.clear();
        read_entries(input, place, |key, value| map.insert(key, value))
    },
);

/// The format keeps text keys in the order of their bytes, which is not how paths, say, compare.
fn is_text_in_another_order<K: Value>(key: Place<'_>) -> bool {
    matches!(key.shape(), Shape::Scalar(Scalar::String)) && TypeId::of::<K>() != TypeId::of::<String>()
}

#[inline]
fn write_items<'v, T: Value>(
    mut items: impl Iterator<Item = &'v mut T>,
    out: &mut Vec<u8>,
    place: Place<'_>,
) -> Result<()> {
    let place = place.part(0)?;
    items.try_for_each(|item| T::write_value(item, out, place))
}

#[inline]
fn read_items<'a, T: Value>(list: &mut Vec<T>, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
    let (count, place) = (input.count()?, place.part(0)?);
    list.clear();
    list.reserve_exact(count.min(MAX_RESERVED_BYTES / size_of::<T>().max(1)));
    for _ in 0..count {
        T::read_value(list.push_mut(T::blank_value()), input, place)?;
    }
    Ok(())
}

fn read_list<'a, T: Value, List: FromIterator<T>>(
    list: &mut List,
    input: &mut Input<'a>,
    place: Place<'a>,
) -> Result<()> {
    read_new::<Vec<T>>(input, place).map(|items| *list = items.into_iter().collect())
}

// `save` takes `&mut self`, which a collection never grants for a key: hence the clones.

fn write_keys<'v, T: Value + Clone>(
    keys: impl IntoIterator<Item = &'v T>,
    out: &mut Vec<u8>,
    place: Place<'_>,
) -> Result<()> {
    let place = place.part(0)?;
    keys.into_iter().try_for_each(|key| T::write_value(&mut key.clone(), out, place))
}

fn write_entries<'v, K: Value + Clone, V: Value>(
    entries: impl IntoIterator<Item = (&'v K, &'v mut V)>,
    out: &mut Vec<u8>,
    place: Place<'_>,
) -> Result<()> {
    let (key_place, value_place) = (place.part(0)?, place.part(1)?);
    entries.into_iter().try_for_each(|(key, value)| {
        K::write_value(&mut key.clone(), out, key_place)?;
        V::write_value(value, out, value_place)
    })
}

fn sort_and_write_entries<'v, K: Value + Clone, V: Value>(
    entries: impl Iterator<Item = (&'v K, &'v mut V)>,
    out: &mut Vec<u8>,
    place: Place<'_>,
) -> Result<()> {
    let (keys, value_place) = (SortedKeys::distinct(entries, place.part(0)?)?, place.part(1)?);
    keys.write_each_then(out, |value, out| V::write_value(value, out, value_place))
}

fn read_keys<'a, T: Value>(
    input: &mut Input<'a>,
    place: Place<'a>,
    mut insert: impl FnMut(T) -> bool,
) -> Result<()> {
    let place = place.part(0)?;
    for _ in 0..input.count()? {
        if !insert(read_new(input, place)?) {
            return Err(repeated_key());
        }
    }
    Ok(())
}

fn read_entries<'a, K: Value, V: Value>(
    input: &mut Input<'a>,
    place: Place<'a>,
    mut insert: impl FnMut(K, V) -> Option<V>,
) -> Result<()> {
    let (key_place, value_place) = (place.part(0)?, place.part(1)?);
    for _ in 0..input.count()? {
        if insert(read_new(input, key_place)?, read_new(input, value_place)?).is_some() {
            return Err(repeated_key());
        }
    }
    Ok(())
}

fn repeated_key() -> Error {
    let message = "two keys of the save load as the same key, so one would be lost; \
                   save every field that tells keys apart";
    Error::new(ErrorKind::Mismatch, message)
}
