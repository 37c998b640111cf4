//! Structs and enums, with or without `Default`.

use crate::schema::{Describer, Place, Type};
use crate::wire::{Input, out_of_range, put_count};
use crate::{Archive, Result, Save};

/// [`Save`] without its need for `Default`.
pub trait Fields: Sized + 'static {
    /// As [`Save::TAGGED`].
    const TAGGED: bool = false;
    /// Whether the function is known to name the same fields every time.
    const DERIVED: bool = true;
    /// Empty for a struct.
    const VARIANTS: &'static [VariantName] = &[];

    /// As [`Save::save`].
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()>;

    /// The position in [`VARIANTS`](Self::VARIANTS), or 0 for a struct.
    fn variant_index(_value: &Self) -> usize {
        0
    }

    /// A value of that variant to load into.
    fn blank_variant(index: usize) -> Self;
}

/// What the derive knows of a variant.
#[derive(Debug)]
pub struct VariantName {
    /// Its name in saves.
    pub name: &'static str,
    /// Its former names.
    pub aliases: &'static [&'static str],
}

impl VariantName {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name, aliases: &[] }
    }
}

impl<T: Save> Fields for T {
    const TAGGED: bool = <T as Save>::TAGGED;
    const DERIVED: bool = <T as Save>::DERIVED;
    const VARIANTS: &'static [VariantName] = <T as Save>::VARIANTS;

    #[inline(always)]
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        Save::save(self, archive)
    }

    #[inline(always)]
    fn variant_index(value: &Self) -> usize {
        <T as Save>::variant_index(value)
    }

    #[inline(always)]
    fn blank_variant(index: usize) -> Self {
        <T as Save>::blank_variant(index)
    }
}

/// Gives its entry in the table of types.
pub fn describe<T: Fields>(describer: &mut Describer) -> Result<Type> {
    describer.struct_or_enum::<T>()
}

/// Writes its variant, if it has any, and its fields.
#[inline(always)]
pub fn write<T: Fields>(value: &mut T, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
    let index = T::variant_index(value);
    let plan = &place.records()?[index];
    if !T::VARIANTS.is_empty() {
        put_count(out, index);
    } else if plan.stored_fields == 0 {
        out.push(0);
    }
    Archive::write(value, out, place, plan)
}

/// Loads it in place, unless the save has another variant.
#[inline(always)]
pub fn read<'a, T: Fields>(value: &mut T, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
    let is_enum = !T::VARIANTS.is_empty();
    let stored_index: usize = if is_enum { input.number()? } else { 0 };
    let plan = place.records()?.get(stored_index).ok_or_else(out_of_range)?;
    if is_enum {
        let index = plan.variant.ok_or_else(|| plan.unknown_variant())?;
        if index != T::variant_index(value) {
            *value = T::blank_variant(index);
        }
    } else if plan.stored_fields == 0 {
        input.filler()?;
    }
    Archive::read(value, input, place, plan)
}

/// Implements `Value` for a type that has [`Fields`] and no `Default`.
#[doc(hidden)]
#[macro_export]
macro_rules! __value_from_fields {
    ([$($parameters:tt)*] $ty:ty, [$($bounds:tt)*], lacks_default = $lacks:expr, blank = $variant:expr) => {
        impl $($parameters)* $crate::Value for $ty $($bounds)* {
            const LACKS_DEFAULT: bool = $lacks;

            #[inline]
            fn blank_value() -> Self {
                $crate::__private::Fields::blank_variant($variant)
            }

            fn describe_type(
                describer: &mut $crate::__private::Describer,
            ) -> $crate::Result<$crate::__private::Type> {
                $crate::__private::record::describe::<Self>(describer)
            }

            #[inline]
            fn write_value(
                value: &mut Self,
                out: &mut ::std::vec::Vec<u8>,
                place: $crate::__private::Place<'_>,
            ) -> $crate::Result<()> {
                $crate::__private::record::write(value, out, place)
            }

            #[inline]
            fn read_value<'a>(
                value: &mut Self,
                input: &mut $crate::__private::Input<'a>,
                place: $crate::__private::Place<'a>,
            ) -> $crate::Result<()> {
                $crate::__private::record::read(value, input, place)
            }
        }
    };
}
pub use __value_from_fields as value_from_fields;
