use std::fmt;

use super::{Payload, Value};
use crate::format::Span;
use crate::format::level::{EntityRecord, PropertyRecord, TYPE_NAMES};
use crate::format::map::value_type;
use crate::map::Object;

/// Something that stands on a level's grid, as the author placed it, or one of a map's [objects](Self::object).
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
    pub(crate) record: &'a EntityRecord,
    pub(crate) payload: Payload<'a>,
    pub(crate) object: Option<Object<'a>>,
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

    /// In a map, the object with its exact place and shape. [`x`](Self::x) and [`y`](Self::y) are then the cell
    /// that it is in, held between 0 and 65,535.
    pub fn object(&self) -> Option<Object<'a>> {
        self.object
    }

    /// Its fields in declared order, defaults filled in. A `ref` that was not given is left out.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        Property::all(self.payload, self.record.properties)
    }

    /// The value of the field with this name.
    pub fn property(&self, name: &str) -> Option<Value<'a>> {
        Property::find(self.payload, self.record.properties, name)
    }
}

impl<'a> Property<'a> {
    pub(crate) fn all(payload: Payload<'a>, list: Span) -> impl ExactSizeIterator<Item = Self> + Clone {
        payload.items(list).iter().map(move |record| Self { record, payload })
    }

    pub(crate) fn find(payload: Payload<'a>, list: Span, name: &str) -> Option<Value<'a>> {
        Self::all(payload, list).find(|property| property.name() == name).map(|property| property.value())
    }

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
        let name = match self.record.value_type.checked_sub(value_type::NULL) {
            Some(at) => value_type::NAMES.get(usize::from(at)),
            None => TYPE_NAMES.get(usize::from(self.record.value_type)),
        };
        name.unwrap_or(&"unknown")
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
