//! Ranges, bounds and results: the standard library's structs and enums with values inside.

use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

use super::record::{Fields, VariantName, value_from_fields};
use crate::{Archive, Error, ErrorKind, Result, Value};

// An end that is included is saved as `last`, so that changing `..` to `..=` is noticed.
macro_rules! range {
    ($($range:ident { $($field:ident: $name:literal),+ }, lacks_default = $lacks:expr;)*) => {$(
        impl<T: Value> Fields for $range<T> {
            #[inline(always)]
            fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
                $(archive.add(0, $name, &mut self.$field)?;)+
                Ok(())
            }

            fn blank_variant(_: usize) -> Self {
                Self { $($field: T::blank_value()),+ }
            }
        }

        value_from_fields!([<T: Value>] $range<T>, [], lacks_default = $lacks, blank = 0);
    )*};
}

range! {
    Range { start: "start", end: "end" }, lacks_default = T::LACKS_DEFAULT;
    RangeFrom { start: "start" }, lacks_default = true;
    RangeTo { end: "end" }, lacks_default = true;
    RangeToInclusive { end: "last" }, lacks_default = true;
}

impl<T: Value + Clone> Fields for RangeInclusive<T> {
    #[inline]
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        // Iterating to the end sets a private flag, which shows only here and cannot be set again.
        if !archive.is_loading() && matches!(self.end_bound(), Bound::Excluded(_)) {
            let message = "the `..=` range has been iterated to its end, and would load with an item left; \
                           use a `..` range";
            return Err(Error::new(ErrorKind::Misuse, message));
        }
        let (mut start, mut last) = self.clone().into_inner();
        archive.add(0, "start", &mut start)?;
        archive.add(0, "last", &mut last)?;
        *self = start..=last;
        Ok(())
    }

    fn blank_variant(_: usize) -> Self {
        T::blank_value()..=T::blank_value()
    }
}

value_from_fields!([<T: Value + Clone>] RangeInclusive<T>, [], lacks_default = true, blank = 0);

impl<T: Value> Fields for Bound<T> {
    const VARIANTS: &'static [VariantName] =
        &[VariantName::new("Included"), VariantName::new("Excluded"), VariantName::new("Unbounded")];

    #[inline(always)]
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        match self {
            Self::Included(limit) | Self::Excluded(limit) => archive.add(0, "0", limit),
            Self::Unbounded => Ok(()),
        }
    }

    fn variant_index(bound: &Self) -> usize {
        match bound {
            Self::Included(_) => 0,
            Self::Excluded(_) => 1,
            Self::Unbounded => 2,
        }
    }

    fn blank_variant(index: usize) -> Self {
        match index {
            0 => Self::Included(T::blank_value()),
            1 => Self::Excluded(T::blank_value()),
            _ => Self::Unbounded,
        }
    }
}

value_from_fields!([<T: Value>] Bound<T>, [], lacks_default = true, blank = 2);

impl<T: Value, E: Value> Fields for Result<T, E> {
    const VARIANTS: &'static [VariantName] = &[VariantName::new("Ok"), VariantName::new("Err")];

    #[inline(always)]
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        match self {
            Ok(value) => archive.add(0, "0", value),
            Err(error) => archive.add(0, "0", error),
        }
    }

    fn variant_index(result: &Self) -> usize {
        result.is_err().into()
    }

    fn blank_variant(index: usize) -> Self {
        if index == 0 { Ok(T::blank_value()) } else { Err(E::blank_value()) }
    }
}

value_from_fields!([<T: Value, E: Value>] Result<T, E>, [], lacks_default = true, blank = 0);
