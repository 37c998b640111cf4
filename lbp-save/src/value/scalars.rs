//! The values that have no parts.

use crate::schema::{Describer, Place, Scalar, Type};
use crate::wire::{Input, out_of_range, put_run, put_varint};
use crate::{Result, Uid, Value};

/// A scalar's bytes, shared by typed loading and by inspection.
pub(crate) trait Primitive: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn get(input: &mut Input<'_>) -> Result<Self>;
}

macro_rules! scalar {
    ($ty:ty, $scalar:ident, |$value:ident, $out:ident| $put:expr, |$input:ident| $get:expr) => {
        impl Primitive for $ty {
            #[inline(always)]
            fn put(&self, $out: &mut Vec<u8>) {
                let $value = self;
                $put
            }

            #[inline(always)]
            fn get($input: &mut Input<'_>) -> Result<Self> {
                $get
            }
        }

        impl Value for $ty {
            #[inline(always)]
            fn blank_value() -> Self {
                Self::default()
            }

            fn describe_type(_: &mut Describer) -> Result<Type> {
                Ok(Type::Scalar(Scalar::$scalar))
            }

            #[inline(always)]
            fn write_value(value: &mut Self, out: &mut Vec<u8>, _: Place<'_>) -> Result<()> {
                value.put(out);
                Ok(())
            }

            #[inline(always)]
            fn read_value(value: &mut Self, input: &mut Input<'_>, _: Place<'_>) -> Result<()> {
                *value = <Self as Primitive>::get(input)?;
                Ok(())
            }
        }
    };
}

macro_rules! fixed_width {
    ($($ty:ty: $scalar:ident),*) => {$(
        scalar!($ty, $scalar, |value, out| out.extend_from_slice(&value.to_le_bytes()), |input| {
            input.array().map(Self::from_le_bytes)
        });
    )*};
}

macro_rules! unsigned {
    ($($ty:ty: $scalar:ident),*) => {$(
        scalar!($ty, $scalar, |value, out| put_varint(out, (*value).into()), |input| input.number());
    )*};
}

macro_rules! signed {
    ($($ty:ty: $scalar:ident),*) => {$(
        scalar!($ty, $scalar, |value, out| put_varint(out, zigzag((*value).into())), |input| {
            narrow(unzigzag(input.varint()?))
        });
    )*};
}

fixed_width!(u8: U8, i8: I8, u128: U128, i128: I128, f32: F32, f64: F64);
unsigned!(u16: U16, u32: U32, u64: U64);
signed!(i16: I16, i32: I32, i64: I64);
scalar!(bool, Bool, |value, out| out.push((*value).into()), |input| input.flag());
scalar!(char, Char, |value, out| put_varint(out, (*value).into()), |input| {
    char::from_u32(input.number()?).ok_or_else(out_of_range)
});
scalar!(String, String, |value, out| put_run(out, value.as_bytes()), |input| {
    input.text().map(str::to_owned)
});
// The range bits go to the bottom, so that the small numbers of counted uids stay short.
scalar!(Uid, Uid, |value, out| put_varint(out, value.to_bits().rotate_left(2)), |input| {
    let uid = Uid::from_bits(input.varint()?.rotate_right(2));
    if let Some(references) = input.references {
        references.borrow_mut().push(uid);
    }
    Ok(uid)
});

/// Interleaves the signs, so that small negative numbers stay short.
#[inline(always)]
fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)).cast_unsigned()
}

#[inline(always)]
fn unzigzag(number: u64) -> i64 {
    (number >> 1).cast_signed() ^ -(number & 1).cast_signed()
}

#[inline(always)]
fn narrow<T: TryFrom<i64>>(number: i64) -> Result<T> {
    T::try_from(number).map_err(|_| out_of_range())
}
