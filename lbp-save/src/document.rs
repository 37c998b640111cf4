//! A table of types followed by a value: the content of a save's summary and of its body.

use crate::schema::{Purpose, Schema, Strictness, bind};
use crate::wire::Input;
use crate::{Result, Value};

pub(crate) fn write<T: Value>(value: &mut T, version: u32, out: &mut Vec<u8>) -> Result<()> {
    let schema = Schema::of::<T>(version, Purpose::Writing)?;
    schema.write(out);
    T::write_value(value, out, bind(&schema, &schema, version, Strictness::Loadable)?.root())
}

pub(crate) fn read<T: Value>(bytes: &[u8], version: u32) -> Result<T> {
    read_with_skipped(bytes, version).map(|(value, _)| value)
}

pub(crate) fn read_with_skipped<T: Value>(bytes: &[u8], version: u32) -> Result<(T, Vec<String>)> {
    let mut input = Input::new(bytes);
    let saved = Schema::read(&mut input)?;
    let plan = bind(&Schema::of::<T>(version, Purpose::Reading)?, &saved, version, Strictness::Loadable)?;
    let mut value = T::blank_value();
    T::read_value(&mut value, &mut input, plan.root())?;
    input.finish().map(|()| (value, plan.skipped_fields))
}
