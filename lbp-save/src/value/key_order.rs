//! Sorts keys by what is saved of them, so that a hash map gives the same bytes whatever its key.
//!
//! The order is the one that `#[derive(Ord)]` gives, so a `HashMap` and a `BTreeMap` agree.

use std::ops::Range;

use super::Primitive;
use crate::schema::{Place, RecordPlan, Scalar, Shape};
use crate::wire::Input;
use crate::{Error, ErrorKind, Result, Uid, Value};

/// Encoded keys, each with whatever goes with it.
pub(super) struct SortedKeys<V> {
    encoded: Vec<u8>,
    entries: Vec<Entry<V>>,
}

struct Entry<V> {
    key: Range<usize>,
    rank: Range<usize>,
    value: V,
}

impl<V> SortedKeys<V> {
    pub fn new<'k, K: Value + Clone>(
        pairs: impl Iterator<Item = (&'k K, V)>,
        place: Place<'_>,
    ) -> Result<Self> {
        let (mut encoded, mut ranks, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (key, value) in pairs {
            let (key_start, rank_start) = (encoded.len(), ranks.len());
            K::write_value(&mut key.clone(), &mut encoded, place)?;
            put_rank(&mut ranks, &mut Input::new(&encoded[key_start..]), place)?;
            entries.push(Entry { key: key_start..encoded.len(), rank: rank_start..ranks.len(), value });
        }
        entries.sort_unstable_by_key(|entry| &ranks[entry.rank.clone()]);
        Ok(Self { encoded, entries })
    }

    /// Refuses keys that loading could not tell apart.
    pub fn distinct<'k, K: Value + Clone>(
        pairs: impl Iterator<Item = (&'k K, V)>,
        place: Place<'_>,
    ) -> Result<Self> {
        let sorted = Self::new(pairs, place)?;
        let key = |entry: &Entry<V>| &sorted.encoded[entry.key.clone()];
        if sorted.entries.windows(2).any(|pair| key(&pair[0]) == key(&pair[1])) {
            let message = "two keys would load as the same key, so one would be lost; \
                           save every field that tells keys apart";
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        Ok(sorted)
    }

    pub fn write(self, out: &mut Vec<u8>) -> Result<()> {
        self.write_each_then(out, |_, _| Ok(()))
    }

    pub fn write_each_then(
        self,
        out: &mut Vec<u8>,
        mut write_value: impl FnMut(V, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        self.entries.into_iter().try_for_each(|entry| {
            out.extend_from_slice(&self.encoded[entry.key]);
            write_value(entry.value, out)
        })
    }
}

/// Reads a value, and writes its rank: bytes that compare as the value does.
fn put_rank(rank: &mut Vec<u8>, input: &mut Input<'_>, place: Place<'_>) -> Result<()> {
    let put_parts = |rank: &mut Vec<u8>, input: &mut Input<'_>| {
        (0..place.part_count()).try_for_each(|part| put_rank(rank, input, place.part(part)?))
    };
    match place.shape() {
        Shape::Scalar(scalar) => put_scalar_rank(rank, input, scalar),
        // An option is a count of 0 or 1 and its items.
        Shape::Counted => {
            for _ in 0..input.count()? {
                rank.push(1);
                put_parts(rank, input)?;
            }
            rank.push(0);
            Ok(())
        }
        Shape::Repeated(0) => input.filler(),
        Shape::Repeated(times) => (0..times).try_for_each(|_| put_parts(rank, input)),
        Shape::Struct => match &place.records()?[0] {
            empty if empty.steps.is_empty() => input.filler(),
            record => put_fields_rank(rank, input, place, record),
        },
        Shape::Enum => {
            let variant: u32 = input.number()?;
            rank.extend(variant.to_be_bytes());
            put_fields_rank(rank, input, place, &place.records()?[variant as usize])
        }
    }
}

fn put_fields_rank(
    rank: &mut Vec<u8>,
    input: &mut Input<'_>,
    place: Place<'_>,
    record: &RecordPlan,
) -> Result<()> {
    record.steps.iter().try_for_each(|step| {
        if record.tagged {
            input.count()?;
        }
        put_rank(rank, input, place.inner(step.node))
    })
}

fn put_scalar_rank(rank: &mut Vec<u8>, input: &mut Input<'_>, scalar: Scalar) -> Result<()> {
    match scalar {
        Scalar::Bool | Scalar::U8 => rank.push(input.byte()?),
        Scalar::U16 | Scalar::U32 | Scalar::U64 | Scalar::Char => rank.extend(input.varint()?.to_be_bytes()),
        Scalar::U128 => rank.extend(u128::get(input)?.to_be_bytes()),
        Scalar::Uid => rank.extend(Uid::get(input)?.to_bits().to_be_bytes()),
        // Flipping the sign bit puts negative numbers first.
        Scalar::I8 => rank.extend((i8::get(input)? ^ i8::MIN).to_be_bytes()),
        Scalar::I16 | Scalar::I32 | Scalar::I64 => rank.extend((i64::get(input)? ^ i64::MIN).to_be_bytes()),
        Scalar::I128 => rank.extend((i128::get(input)? ^ i128::MIN).to_be_bytes()),
        Scalar::F32 => rank.extend(f32::get(input)?.to_be_bytes()),
        Scalar::F64 => rank.extend(f64::get(input)?.to_be_bytes()),
        // UTF-8 has no byte 255, which leaves 0 free to end the text.
        Scalar::String => rank.extend(input.run()?.rest().iter().map(|byte| byte + 1).chain([0])),
        Scalar::World => rank.extend(input.run()?.rest().iter().flat_map(|&byte| [1, byte]).chain([0])),
    }
    Ok(())
}
