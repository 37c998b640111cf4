//! How a world's entities are read and written, whether their type is Rust's or another language's.

use crate::schema::{Place, Purpose, Schema};
use crate::wire::Input;
use crate::{Entity, Result, Value};

pub(crate) trait Codec<E> {
    fn schema(&self, version: u32, purpose: Purpose) -> Result<Schema>;
    /// One to hold the state of an entity that the level lacks.
    fn blank(&self) -> Result<E>;
    fn kind(entity: &E) -> &str;
    fn was_kind(entity: &E, name: &str) -> bool;
    fn write(&self, entity: &mut E, out: &mut Vec<u8>, place: Place<'_>) -> Result<()>;
    fn read<'a>(&self, entity: &mut E, input: &mut Input<'a>, place: Place<'a>) -> Result<()>;
}

pub(super) struct Typed;

impl<E: Entity> Codec<E> for Typed {
    fn schema(&self, version: u32, purpose: Purpose) -> Result<Schema> {
        Schema::of::<E>(version, purpose)
    }

    fn blank(&self) -> Result<E> {
        Ok(E::blank_value())
    }

    fn kind(entity: &E) -> &str {
        entity.kind()
    }

    fn was_kind(entity: &E, name: &str) -> bool {
        entity.was_kind(name)
    }

    #[inline]
    fn write(&self, entity: &mut E, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        E::write_value(entity, out, place)
    }

    #[inline]
    fn read<'a>(&self, entity: &mut E, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
        E::read_value(entity, input, place)
    }
}
