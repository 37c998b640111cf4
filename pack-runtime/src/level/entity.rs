use std::fmt;

use super::{Payload, Value};
use crate::format::level::{EntityRecord, PropertyRecord, TYPE_NAMES};

/// Something that stands on a level's grid, as the author placed it.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let level = pack.level(0)?;
/// for plate in level.entities().filter(|entity| entity.kind() == "plate") {
///     let door = plate.property("opens").and_then(|id| level.find_entity(id.as_str()?));
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(super) record: &'a EntityRecord,
    pub(super) payload: Payload<'a>,
}

/// One field of an entity, or one property of a level.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub(super) record: &'a PropertyRecord,
    pub(super) payload: Payload<'a>,
}

impl<'a> Entity<'a> {
    /// Its static uid, unique within the level. It derives from the entity's [`id`](Self::id), or from its
    /// kind and starting cell if it has none. Several of a kind in one cell are told apart by their order.
    pub fn uid(&self) -> u64 {
        self.record.uid.get()
    }

    /// The name that the author gave it.
    pub fn id(&self) -> Option<&'a str> {
        self.payload.optional_text(self.record.id)
    }

    /// Its kind, such as `player`.
    pub fn kind(&self) -> &'a str {
        self.payload.text(self.record.kind)
    }

    /// The column that it starts in.
    pub fn x(&self) -> u32 {
        self.record.x.get().into()
    }

    /// The row that it starts in.
    pub fn y(&self) -> u32 {
        self.record.y.get().into()
    }

    /// Its fields in declared order, defaults filled in. A `ref` that was not given is left out.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        let payload = self.payload;
        payload.items(self.record.properties).iter().map(move |record| Property { record, payload })
    }

    /// The value of the field with this name.
    pub fn property(&self, name: &str) -> Option<Value<'a>> {
        self.properties().find(|property| property.name() == name).map(|property| property.value())
    }
}

impl<'a> Property<'a> {
    /// The field's name.
    pub fn name(&self) -> &'a str {
        self.payload.text(self.record.name)
    }

    /// The field's value.
    pub fn value(&self) -> Value<'a> {
        Value::read(self.record, self.payload)
    }

    /// The declared type, such as `i16`; for a list, that of its items.
    pub fn type_name(&self) -> &'static str {
        TYPE_NAMES.get(usize::from(self.record.value_type)).unwrap_or(&"unknown")
    }
}

impl fmt::Debug for Entity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {},{}", self.kind(), self.x(), self.y())
    }
}

impl fmt::Debug for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={:?}", self.name(), self.value())
    }
}
