//! What a C save function talks to.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lbp_save::dynamic::{FieldLayout, Names, Tree, blame, inconstant};
use lbp_save::{Error, Result};

use super::field::Field;
use super::memory::{Memory, Pending};
use super::names::keep;
use super::value::{Type, misuse, mton_type, text};
use crate::boundary::Text;

/// Reads or writes the fields that a save function names. It lasts for that call. It remembers its first error and
/// then does nothing, so the function need check for none.
pub struct mton_archive<'a> {
    owner: &'static str,
    version: u32,
    pass: Pass<'a>,
    error: Option<Error>,
}

type Entry = (&'static str, Option<Tree>);

pub enum Pass<'a> {
    /// With how deep the struct is.
    Describe(&'a mut Vec<FieldLayout>, u32),
    Gather(&'a mut Vec<Entry>),
    Apply(std::vec::IntoIter<Entry>, &'a mut Pending),
}

impl<'a> mton_archive<'a> {
    pub fn run(
        owner: &'static str,
        version: u32,
        pass: Pass<'a>,
        function: extern "C" fn(*mut mton_archive, *mut c_void),
        value: Memory,
    ) -> Result<()> {
        let mut archive = Self { owner, version, pass, error: None };
        function(&raw mut archive, value.address());
        match (archive.error, archive.pass) {
            (Some(error), _) => Err(error),
            (None, Pass::Apply(mut rest, _)) => {
                rest.next().map_or(Ok(()), |(name, _)| Err(blame(inconstant(), owner, name)))
            }
            (None, _) => Ok(()),
        }
    }

    /// Tells whether the field was loaded.
    fn visit(
        &mut self,
        names: Names,
        since: u32,
        until: Option<u32>,
        ty: &Type,
        field: &Field,
    ) -> Result<bool> {
        let version = self.version;
        match &mut self.pass {
            Pass::Describe(fields, depth) => {
                fields.push(FieldLayout {
                    names,
                    since,
                    until,
                    layout: field.describe(ty, ty.describe(version, *depth)?),
                });
            }
            _ if version < since || until.is_some_and(|until| until <= version) => {}
            Pass::Gather(fields) => fields.push((names.0, Some(field.gather(ty, version)?))),
            Pass::Apply(fields, pending) => {
                let (_, saved) = fields.next().filter(|(name, _)| *name == names.0).ok_or_else(inconstant)?;
                if let Some(saved) = saved {
                    return field.apply(ty, saved, version, pending).map(|()| true);
                }
            }
        }
        Ok(false)
    }
}

/// The body of each exported kind of field. No panic gets past it.
fn name_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    field: impl FnOnce(&Type) -> Result<Field>,
) -> bool {
    let Some(archive) = archive.filter(|archive| archive.error.is_none()) else { return false };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let names = keep(text(&name, "name")?).names;
        let until = (until != 0).then_some(until);
        let visited = Type::new(r#type).and_then(|ty| archive.visit(names, since, until, &ty, &field(&ty)?));
        visited.map_err(|error| blame(error, archive.owner, names.0))
    }));
    let outcome =
        outcome.unwrap_or_else(|_| Err(misuse("libmton has a bug; please report what it printed to stderr")));
    outcome.map_err(|error| archive.error = Some(error)).unwrap_or(false)
}

/// `size` bytes of the game's, which must be exactly one value or, for `many`, a whole number of them.
fn values(ty: &Type, start: *mut c_void, size: usize, many: bool) -> Result<Memory> {
    if size != ty.size && !(many && size.is_multiple_of(ty.size)) {
        return Err(misuse(format_args!(
            "it has {size} bytes, but its type has {}; give the type that it is declared with",
            ty.size
        )));
    }
    // SAFETY: the caller passes a field and its size, and the result ends with that call.
    unsafe { Memory::new(start, size) }
}

fn one<T>(start: *mut T) -> Result<Memory> {
    // SAFETY: the caller passes the address of a `T`, and the result ends with that call.
    unsafe { Memory::new(start.cast(), size_of::<T>()) }
}

/// Names a field that came in version `since`, and is gone in `until`, or never if that is 0. A renamed field is
/// "name|former". `size` is the field's, in bytes. Gives true if it has just been loaded from a save.
#[unsafe(no_mangle)]
pub extern "C" fn mton_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    value: *mut c_void,
    size: usize,
) -> bool {
    name_field(archive, since, until, name, r#type, |ty| values(ty, value, size, false).map(Field::One))
}

/// The same for an array that is saved whole: Rust's [T; N]. It may be longer than in a save, and the rest then keeps
/// its values.
#[unsafe(no_mangle)]
pub extern "C" fn mton_array_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    items: *mut c_void,
    size: usize,
) -> bool {
    name_field(archive, since, until, name, r#type, |ty| {
        Ok(Field::Array(values(ty, items, size, true)?, true))
    })
}

/// The same for an array of arrays, which is saved as one. It can't grow, since its rows would shift.
#[unsafe(no_mangle)]
pub extern "C" fn mton_grid_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    items: *mut c_void,
    size: usize,
) -> bool {
    name_field(archive, since, until, name, r#type, |ty| {
        Ok(Field::Array(values(ty, items, size, true)?, false))
    })
}

/// The same for the first `count` items of an array: Rust's Vec. Loading zeroes the array first.
#[unsafe(no_mangle)]
pub extern "C" fn mton_list_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    items: *mut c_void,
    size: usize,
    count: *mut u32,
) -> bool {
    name_field(archive, since, until, name, r#type, |ty| {
        Ok(Field::List { items: values(ty, items, size, true)?, count: one(count)? })
    })
}

/// The same for a list of any length. `pointer` is the address of your pointer to it. Loading sets that to memory
/// from calloc(), or null, which is yours to free() once the load has succeeded. It doesn't free what was there.
#[unsafe(no_mangle)]
pub extern "C" fn mton_heap_list_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    pointer: *mut c_void,
    item_size: usize,
    count: *mut u32,
) -> bool {
    name_field(archive, since, until, name, r#type, |ty| {
        values(ty, pointer, item_size, false)?;
        Ok(Field::HeapList { pointer: one(pointer.cast::<*mut c_void>())?, count: one(count)? })
    })
}

/// The same for a value that may be absent: Rust's Option.
#[unsafe(no_mangle)]
pub extern "C" fn mton_option_field(
    archive: Option<&mut mton_archive>,
    since: u32,
    until: u32,
    name: Text,
    r#type: mton_type,
    value: *mut c_void,
    size: usize,
    is_present: *mut bool,
) -> bool {
    name_field(archive, since, until, name, r#type, |ty| {
        Ok(Field::Option { value: values(ty, value, size, false)?, is_present: one(is_present)? })
    })
}

/// The version of the save being loaded, or the game's when saving.
#[unsafe(no_mangle)]
pub extern "C" fn mton_archive_version(archive: Option<&mton_archive>) -> u32 {
    archive.map_or(0, |archive| archive.version)
}

/// Whether values come from a save. Use it to check or repair them, never to choose fields.
#[unsafe(no_mangle)]
pub extern "C" fn mton_archive_is_loading(archive: Option<&mton_archive>) -> bool {
    archive.is_some_and(|archive| matches!(archive.pass, Pass::Apply(..)) && archive.error.is_none())
}

/// Refuses the value, so that the load or save ends with MTON_REFUSED and this message.
#[unsafe(no_mangle)]
pub extern "C" fn mton_archive_refuse(archive: Option<&mut mton_archive>, message: Text) {
    // The zeros that the fields are learnt from are no value of the game's.
    if let Some(archive) = archive.filter(|archive| !matches!(archive.pass, Pass::Describe(..))) {
        archive
            .error
            .get_or_insert_with(|| text(&message, "message").map_or_else(|error| error, Error::custom));
    }
}
