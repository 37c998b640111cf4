//! What a `save` function talks to.
//!
//! An archive lives for one struct or variant. Everything here is inlined into the function that
//! makes it, where the direction is known, so the compiler keeps only that direction's code.
//! Debug builds don't inline it: their stack frames would be too large for a deep value.

mod fields;

use std::any::TypeId;
use std::fmt;
use std::ops::Range;

use fields::{FieldReader, FieldWriter};

use crate::schema::{Describer, Place, Record, RecordPlan};
use crate::value::record::Fields;
use crate::wire::Input;
use crate::{Error, ErrorKind, Result, Value};

/// Reads or writes the fields that a [`Save`](crate::Save) function names.
///
/// For a given [`version`](Self::version) the function must name the same fields in the same
/// order whatever the value holds. A field that is only sometimes there is an [`Option`].
/// See [`Save`](crate::Save) for an example.
pub struct Archive<'a> {
    version: u32,
    mode: Mode<'a>,
}

enum Mode<'a> {
    /// The `TypeId` is that of the type being described.
    Describe(&'a mut Describer, &'a mut Record, TypeId),
    Write(FieldWriter<'a>),
    Read(FieldReader<'a>),
}

impl<'a> Archive<'a> {
    /// Saves or loads a field that has been there since the data version `since`.
    /// Loading an older save leaves `value` as it is.
    ///
    /// # Errors
    ///
    /// Pass them on with `?`. They name the field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add<T: Value>(&mut self, since: u32, name: &'static str, value: &mut T) -> Result<()> {
        self.add_renamed(since, name, &[], value)
    }

    /// Like [`add`](Self::add), for a field that older saves know by one of its `aliases`.
    ///
    /// # Errors
    ///
    /// Pass them on with `?`. They name the field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_renamed<T: Value>(
        &mut self,
        since: u32,
        name: &'static str,
        aliases: &'static [&'static str],
        value: &mut T,
    ) -> Result<()> {
        self.add_field(since, name, aliases, value).map(drop)
    }

    /// Like [`add_renamed`](Self::add_renamed), and tells whether a save that lacks the field is being loaded.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_field<T: Value>(
        &mut self,
        since: u32,
        name: &'static str,
        aliases: &'static [&'static str],
        value: &mut T,
    ) -> Result<bool> {
        match &mut self.mode {
            Mode::Describe(describer, record, _) => {
                describer.field::<T>(record, (since, None), name, aliases).map(|()| false)
            }
            Mode::Write(writer) => writer.field(name, value).map(|()| false),
            Mode::Read(_) if self.version < since => Ok(true),
            Mode::Read(reader) => reader.field(name, value).map(|is_there| !is_there),
        }
    }

    /// Like [`add_field`](Self::add_field), for a value that is saved as an `S`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_converted<T, S: Value>(
        &mut self,
        since: u32,
        name: &'static str,
        aliases: &'static [&'static str],
        value: &mut T,
        to_saved: impl FnOnce(&T) -> Result<S>,
        from_saved: impl FnOnce(S, &T) -> Result<T>,
    ) -> Result<bool> {
        let owner = match &self.mode {
            Mode::Describe(..) => return self.add_field(since, name, aliases, &mut S::blank_value()),
            Mode::Write(writer) => writer.owner(),
            Mode::Read(reader) => reader.owner(),
        };
        let blame = move |error: Error| error.in_field(owner, name);
        // Loading starts from the present value too, so that what an older `S` lacks is kept.
        let mut saved = to_saved(value).map_err(blame)?;
        let is_lacking = self.add_field(since, name, aliases, &mut saved)?;
        if self.is_loading() && !is_lacking {
            *value = from_saved(saved, value).map_err(blame)?;
        }
        Ok(is_lacking)
    }

    /// Follows a field that starts from a blank. If its type has no default, a save must have it.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn require_unless_defaulted<T: Value>(&mut self, since: u32, name: &'static str) -> Result<()> {
        match &mut self.mode {
            Mode::Describe(describer, record, _) if T::LACKS_DEFAULT => {
                describer.require(record, since, name)
            }
            _ => Ok(()),
        }
    }

    /// Stands where a removed field stood. Gives its value when loading a save that has it,
    /// and `None` otherwise. `1..3` is a field that came in version 1 and is gone in version 3.
    ///
    /// # Errors
    ///
    /// Pass them on with `?`. They name the field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rem<T: Value>(&mut self, versions: Range<u32>, name: &'static str) -> Result<Option<T>> {
        self.rem_renamed(versions, name, &[])
    }

    /// Like [`rem`](Self::rem), for a field that also went by its `aliases` while it lived.
    ///
    /// # Errors
    ///
    /// Pass them on with `?`. They name the field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rem_renamed<T: Value>(
        &mut self,
        versions: Range<u32>,
        name: &'static str,
        aliases: &'static [&'static str],
    ) -> Result<Option<T>> {
        match &mut self.mode {
            Mode::Describe(describer, record, _) => {
                let life = (versions.start, Some(versions.end));
                describer.field::<T>(record, life, name, aliases).map(|()| None)
            }
            Mode::Read(reader) if versions.contains(&self.version) => {
                let mut value = T::blank_value();
                Ok(reader.field(name, &mut value)?.then_some(value))
            }
            Mode::Read(_) | Mode::Write(_) => Ok(None),
        }
    }

    /// The data version of the save being loaded, or the game's when saving.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Whether values come from a save. Use it to check or repair them, never to choose fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_loading(&self) -> bool {
        matches!(self.mode, Mode::Read(_))
    }

    /// An enum's function names only fields. Run on another type's archive, it would lose the variant.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check_is_for_enum<T: Fields>(&self) -> Result<()> {
        match &self.mode {
            Mode::Describe(_, record, owner) if *owner != TypeId::of::<T>() => {
                let message = "it calls an enum's `save` directly; pass the enum to `archive.add`";
                Err(Error::new(ErrorKind::Misuse, message).at(&record.owner))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn describing<T: Fields>(
        version: u32,
        describer: &'a mut Describer,
        record: &'a mut Record,
    ) -> Self {
        Self { version, mode: Mode::Describe(describer, record, TypeId::of::<T>()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write<T: Fields>(
        value: &mut T,
        out: &'a mut Vec<u8>,
        place: Place<'a>,
        plan: &'a RecordPlan,
    ) -> Result<()> {
        let writer = FieldWriter::new(out, place, plan, T::TAGGED, T::DERIVED);
        let mut archive = Self { version: place.version(), mode: Mode::Write(writer) };
        value.save(&mut archive)?;
        match archive.mode {
            Mode::Write(writer) => writer.finish(),
            _ => unreachable!("an archive keeps its direction"),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<T: Fields>(
        value: &mut T,
        input: &mut Input<'a>,
        place: Place<'a>,
        plan: &'a RecordPlan,
    ) -> Result<()> {
        // Positional records are the ones chosen for speed, so they get a copy with no tag checks.
        *input = if T::TAGGED || plan.tagged {
            Self::read_apart(value, *input, place, plan)?
        } else {
            Self::read_with(value, FieldReader::new(*input, place, plan, false, T::DERIVED), place)?
        };
        Ok(())
    }

    #[inline(never)]
    fn read_apart<T: Fields>(
        value: &mut T,
        input: Input<'a>,
        place: Place<'a>,
        plan: &'a RecordPlan,
    ) -> Result<Input<'a>> {
        Self::read_with(value, FieldReader::new(input, place, plan, plan.tagged, T::DERIVED), place)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_with<T: Fields>(value: &mut T, reader: FieldReader<'a>, place: Place<'a>) -> Result<Input<'a>> {
        let mut archive = Self { version: place.version(), mode: Mode::Read(reader) };
        value.save(&mut archive)?;
        match archive.mode {
            Mode::Read(reader) => reader.finish(),
            _ => unreachable!("an archive keeps its direction"),
        }
    }
}

impl fmt::Debug for Archive<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive")
            .field("version", &self.version)
            .field("is_loading", &self.is_loading())
            .finish_non_exhaustive()
    }
}
