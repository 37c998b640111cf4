//! Values of a fixed shape. They load in place, so what is unsaved inside them is kept.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::num::{Saturating, Wrapping};
use std::sync::{Mutex, PoisonError, RwLock, atomic};

use super::stand_in::value_from_content;
use crate::schema::{Describer, Place, Type};
use crate::wire::Input;
use crate::{Archive, Result, Save, Value};

impl<T: Value> Value for Option<T> {
    #[inline(always)]
    fn blank_value() -> Self {
        None
    }

    fn describe_type(describer: &mut Describer) -> Result<Type> {
        describer.index_of::<T>().map(Type::Option)
    }

    #[inline]
    fn write_value(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        out.push(value.is_some().into());
        value.as_mut().map_or(Ok(()), |inner| T::write_value(inner, out, place.part(0)?))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_value<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
        if input.flag()? {
            return T::read_value(value.get_or_insert_with(T::blank_value), input, place.part(0)?);
        }
        *value = None;
        Ok(())
    }
}

/// A box is saved exactly as its content is.
impl<T: Value + Default> Save for Box<T> {
    /// Reached only by a direct call, which lends the content to the caller as a field.
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        archive.add(0, "boxed", &mut **self)
    }

    fn describe_record(describer: &mut Describer) -> Result<Type> {
        T::describe_type(describer)
    }

    #[inline]
    fn write_record(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        T::write_value(value, out, place)
    }

    #[inline]
    fn read_record<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
        T::read_value(value, input, place)
    }
}

macro_rules! holders {
    ($($holder:ident: $wrap:expr, |$value:ident| $reach:expr;)*) => {$(
        value_from_content!([<T: Value>] $holder<T>, [], T, $wrap, |$value| $reach);
    )*};
}

holders! {
    Cell: Self::new, |cell| cell.get_mut();
    RefCell: Self::new, |cell| cell.get_mut();
    // A panic elsewhere is no reason to leave the player's progress unsaved.
    Mutex: Self::new, |lock| lock.get_mut().unwrap_or_else(PoisonError::into_inner);
    RwLock: Self::new, |lock| lock.get_mut().unwrap_or_else(PoisonError::into_inner);
    Reverse: Self, |reversed| &mut reversed.0;
    Saturating: Self, |number| &mut number.0;
    Wrapping: Self, |number| &mut number.0;
}

macro_rules! atomics {
    ($($width:literal: $($atomic:ident $content:ty),+;)*) => {$($(
        #[cfg(target_has_atomic = $width)]
        value_from_content!([] atomic::$atomic, [], $content, Self::new, |atomic| atomic.get_mut());
    )+)*};
}

atomics! {
    "8": AtomicBool bool, AtomicU8 u8, AtomicI8 i8;
    "16": AtomicU16 u16, AtomicI16 i16;
    "32": AtomicU32 u32, AtomicI32 i32;
    "64": AtomicU64 u64, AtomicI64 i64;
    "ptr": AtomicUsize usize, AtomicIsize isize;
}

impl<T: Value, const N: usize> Value for [T; N] {
    const LACKS_DEFAULT: bool = T::LACKS_DEFAULT;

    #[inline]
    fn blank_value() -> Self {
        std::array::from_fn(|_| T::blank_value())
    }

    fn describe_type(describer: &mut Describer) -> Result<Type> {
        Ok(Type::Array(describer.index_of::<T>()?, N, !T::LACKS_DEFAULT))
    }

    #[inline]
    fn write_value(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        if N == 0 {
            return Value::write_value(&mut (), out, place);
        }
        let place = place.part(0)?;
        value.iter_mut().try_for_each(|item| T::write_value(item, out, place))
    }

    #[inline]
    fn read_value<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
        let length = place.saved_length();
        if length == 0 {
            return input.filler();
        }
        let place = place.part(0)?;
        value.iter_mut().take(length).try_for_each(|item| T::read_value(item, input, place))
    }
}

impl Value for () {
    fn blank_value() {}

    fn describe_type(_: &mut Describer) -> Result<Type> {
        Ok(Type::Tuple(Vec::new()))
    }

    fn write_value((): &mut Self, out: &mut Vec<u8>, _: Place<'_>) -> Result<()> {
        out.push(0);
        Ok(())
    }

    fn read_value((): &mut Self, input: &mut Input<'_>, _: Place<'_>) -> Result<()> {
        input.filler()
    }
}

macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $index:tt $part:ident $($rest:tt)*) => {
        tuples!(@one $($done)* $index $part);
        tuples!([$($done)* $index $part] $($rest)*);
    };
    (@one $($index:tt $part:ident)+) => {
        impl<$($part: Value),+> Value for ($($part,)+) {
            const LACKS_DEFAULT: bool = $($part::LACKS_DEFAULT)||+;

            #[inline]
            fn blank_value() -> Self {
                ($($part::blank_value(),)+)
            }

            fn describe_type(describer: &mut Describer) -> Result<Type> {
                Ok(Type::Tuple(vec![$(describer.index_of::<$part>()?),+]))
            }

            #[inline]
            fn write_value(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
                $($part::write_value(&mut value.$index, out, place.part($index)?)?;)+
                Ok(())
            }

            #[inline]
            fn read_value<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
                $($part::read_value(&mut value.$index, input, place.part($index)?)?;)+
                Ok(())
            }
        }
    };
}

tuples!([] 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L);
