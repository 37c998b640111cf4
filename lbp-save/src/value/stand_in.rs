//! Two ways for a type to be saved exactly as another is, so that the format needs no code for it.

use std::fmt::Display;

use crate::schema::Place;
use crate::wire::Input;
use crate::{Error, ErrorKind, Result, Value};

/// Implements `Value` by converting to and from `$saved`. Either conversion may use `?`.
macro_rules! stand_in {
    (
        [$($generics:tt)*] $ty:ty as $saved:ty,
        $(default: $default:expr,)? $(placeholder: $placeholder:expr,)?
        |$value:ident| $to_saved:expr,
        |$loaded:pat_param| $from_saved:expr $(,)?
    ) => {
        impl<$($generics)*> $crate::Value for $ty {
            const LACKS_DEFAULT: bool = !stringify!($($placeholder)?).is_empty();

            #[inline]
            fn blank_value() -> Self {
                $($default)? $($placeholder)?
            }

            fn describe_type(describer: &mut $crate::schema::Describer) -> $crate::Result<$crate::schema::Type> {
                <$saved as $crate::Value>::describe_type(describer).map($crate::schema::Type::of_fixed_length)
            }

            #[inline]
            fn write_value(
                $value: &mut Self,
                out: &mut Vec<u8>,
                place: $crate::schema::Place<'_>,
            ) -> $crate::Result<()> {
                <$saved as $crate::Value>::write_value(&mut $to_saved, out, place)
            }

            #[inline]
            fn read_value<'a>(
                value: &mut Self,
                input: &mut $crate::wire::Input<'a>,
                place: $crate::schema::Place<'a>,
            ) -> $crate::Result<()> {
                let $loaded = $crate::value::stand_in::read_new::<$saved>(input, place)?;
                *value = $from_saved;
                Ok(())
            }
        }
    };
}
pub(super) use stand_in;

/// Implements `Value` for a holder of one `$content`, which loads in place.
#[doc(hidden)]
#[macro_export]
macro_rules! __value_from_content {
    ([$($parameters:tt)*] $ty:ty, [$($bounds:tt)*], $content:ty, $wrap:expr, |$value:ident| $reach:expr) => {
        impl $($parameters)* $crate::Value for $ty $($bounds)* {
            const LACKS_DEFAULT: bool = <$content as $crate::Value>::LACKS_DEFAULT;

            #[inline]
            fn blank_value() -> Self {
                $wrap(<$content as $crate::Value>::blank_value())
            }

            fn describe_type(
                describer: &mut $crate::__private::Describer,
            ) -> $crate::Result<$crate::__private::Type> {
                <$content as $crate::Value>::describe_type(describer)
            }

            #[inline]
            fn write_value(
                $value: &mut Self,
                out: &mut ::std::vec::Vec<u8>,
                place: $crate::__private::Place<'_>,
            ) -> $crate::Result<()> {
                <$content as $crate::Value>::write_value($reach, out, place)
            }

            #[inline]
            fn read_value<'a>(
                $value: &mut Self,
                input: &mut $crate::__private::Input<'a>,
                place: $crate::__private::Place<'a>,
            ) -> $crate::Result<()> {
                <$content as $crate::Value>::read_value($reach, input, place)
            }
        }
    };
}
pub use __value_from_content as value_from_content;

#[inline]
pub(super) fn read_new<'a, T: Value>(input: &mut Input<'a>, place: Place<'a>) -> Result<T> {
    let mut value = T::blank_value();
    T::read_value(&mut value, input, place).map(|()| value)
}

/// The save is sound, so this is no reason to fall back on the backup.
#[cold]
pub(super) fn does_not_fit(saved: impl Display, problem: &str, wider_type: &str) -> Error {
    let message =
        format_args!("the save has {saved}, which {problem}; give the field the type `{wider_type}`");
    Error::new(ErrorKind::Mismatch, message)
}
