//! A table of types followed by a value: the content of a save's summary and of its body.

use crate::schema::{Plan, Purpose, Schema, Strictness, bind};
use crate::wire::Input;
use crate::{Result, Value};

/// Writes the table for `T`, and gives the plan by which to write its values.
pub(crate) fn write_table<T: Value>(version: u32, out: &mut Vec<u8>) -> Result<(Schema, Plan)> {
    let schema = Schema::of::<T>(version, Purpose::Writing)?;
    schema.write(out);
    let plan = bind(&schema, &schema, version, Strictness::Loadable)?;
    Ok((schema, plan))
}

/// The plan by which to read values of `T` that were saved with the given table.
pub(crate) fn reading_plan<T: Value>(saved: &Schema, version: u32) -> Result<Plan> {
    bind(&Schema::of::<T>(version, Purpose::Reading)?, saved, version, Strictness::Loadable)
}

pub(crate) fn write<T: Value>(value: &mut T, version: u32, out: &mut Vec<u8>) -> Result<()> {
    let (_, plan) = write_table::<T>(version, out)?;
    T::write_value(value, out, plan.root())
}

pub(crate) fn read<T: Value>(bytes: &[u8], version: u32) -> Result<T> {
    let mut input = Input::new(bytes);
    let plan = reading_plan::<T>(&Schema::read(&mut input)?, version)?;
    let mut value = T::blank_value();
    T::read_value(&mut value, &mut input, plan.root())?;
    input.finish().map(|()| value)
}
