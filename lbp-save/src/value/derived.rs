//! What the derive's output leans on. Most of it is here to give a compile error its words.

use crate::{Archive, Result};

pub use super::stand_in::value_from_content;

/// Asked of a type that derives `Save`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` derives `Save` but has no `Default`",
    label = "loading starts from a default value",
    note = "derive `Default`, or mark the type `#[save(no_default)]`"
)]
pub trait TypeDefault {}

#[diagnostic::do_not_recommend]
impl<T: Default> TypeDefault for T {}

/// Asked of a field that loading has to make, and that has no blank of its own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Default`, so loading cannot make this field",
    label = "needs a value to start from",
    note = "mark the field `#[save(default = expression)]`"
)]
pub trait FieldDefault: Sized {
    /// Its `Default`.
    fn field_default() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> FieldDefault for T {
    #[inline]
    fn field_default() -> Self {
        T::default()
    }
}

/// Implemented again for each `no_default` type, so that one with `Default` gets a conflict by this name.
pub trait HasDefaultSoRemoveNoDefault {}

impl<T: Default> HasDefaultSoRemoveNoDefault for T {}

/// Asked of a `#[save(serde)]` field.
#[cfg_attr(
    feature = "serde",
    diagnostic::on_unimplemented(
        message = "`#[save(serde)]` needs `{Self}` to have serde's `Serialize` and `Deserialize`",
        label = "not a serde type",
        note = "derive both, turn on its crate's `serde` feature, or use `#[save(with = module)]`"
    )
)]
#[cfg_attr(
    not(feature = "serde"),
    diagnostic::on_unimplemented(
        message = "`#[save(serde)]` needs the cargo feature `serde`",
        note = "in Cargo.toml, add `features = [\"serde\"]` to `pack-runtime` or `lbp-save`"
    )
)]
pub trait SerdeField {
    /// As [`Archive::add_field`].
    fn add_to(
        &mut self,
        archive: &mut Archive<'_>,
        since: u32,
        name: &'static str,
        aliases: &'static [&'static str],
    ) -> Result<bool>;
}
