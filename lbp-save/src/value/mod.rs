//! The two traits: [`Save`], which games implement, and [`Value`], which is all that can be saved.

mod collections;
pub(crate) mod derived;
#[cfg(feature = "glam")]
mod glam;
mod key_order;
#[cfg(feature = "mint")]
mod mint;
mod ranges;
pub mod record;
mod scalars;
mod stand_in;
mod standard;
#[cfg(feature = "uuid")]
mod uuid;
mod wrappers;

#[cfg(feature = "mint")]
pub use mint::via_mint;
use record::VariantName;
pub(crate) use scalars::Primitive;

use crate::schema::{Describer, Place, Type};
use crate::wire::Input;
use crate::{Archive, Result};

/// A type with one function that both saves and loads it.
///
/// The function lists every field that the type has ever had, with the data versions in which it
/// lived. Fields that it leaves out are not saved, and keep their value on loading.
/// [The derive](macro@crate::Save) writes the function for structs and enums.
///
/// ```
/// use lbp_save::{Archive, Game, Result, Save};
///
/// #[derive(Default)]
/// struct Score {
///     best: u32,
/// }
///
/// impl Save for Score {
///     fn save(&mut self, archive: &mut Archive) -> Result<()> {
///         if let Some(tries) = archive.rem::<Vec<u32>>(1..2, "tries")? {
///             self.best = tries.into_iter().max().unwrap_or(0);
///         }
///         archive.add(2, "best", &mut self.best)
///     }
/// }
///
/// # #[derive(Save, Default)]
/// # struct Old { #[save] tries: Vec<u32> }
/// # let version_1 = Game::new("demo", 1).to_bytes(&mut Old { tries: vec![3, 9, 4] })?;
/// let score: Score = Game::new("demo", 2).from_bytes(&version_1)?;
/// assert_eq!(score.best, 9);
/// # Ok::<(), lbp_save::Error>(())
/// ```
pub trait Save: Default + 'static {
    /// Whether fields are matched by a hash of their name, and not by order and version.
    /// Tagged fields can be added, dropped and reordered freely, for a byte more each.
    const TAGGED: bool = false;

    /// Names each field to the archive, which reads or writes it.
    ///
    /// This also runs on a default value, to learn the fields, so it should touch only `self`.
    ///
    /// # Errors
    ///
    /// The archive's, or [`Error::custom`](crate::Error::custom) to refuse a value.
    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()>;

    #[doc(hidden)]
    const DERIVED: bool = false;

    /// Empty for a struct.
    #[doc(hidden)]
    const VARIANTS: &'static [VariantName] = &[];

    #[doc(hidden)]
    fn variant_index(_value: &Self) -> usize {
        0
    }

    #[doc(hidden)]
    fn blank_variant(_index: usize) -> Self {
        Self::default()
    }

    // Coherence lets `Box` be a `Value` only by way of this trait. It overrides these three, so
    // that boxing a field changes nothing in the file.

    #[doc(hidden)]
    fn describe_record(describer: &mut Describer) -> Result<Type> {
        record::describe::<Self>(describer)
    }

    #[doc(hidden)]
    #[inline]
    fn write_record(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        record::write(value, out, place)
    }

    #[doc(hidden)]
    #[inline]
    fn read_record<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
        record::read(value, input, place)
    }
}

/// Anything that can be a field, or a whole save.
///
/// | what | types |
/// |---|---|
/// | your own | every [`Save`] type, and every type derived with `#[save(no_default)]` |
/// | numbers | `bool`, `char`, floats, all integers, `NonZero`, `Wrapping`, `Saturating`, atomics |
/// | text | `String`, `Box<str>`, `Rc<str>`, `Arc<str>`, `Cow<'static, str>`, `PathBuf`, `OsString` |
/// | time and network | `Duration`, `SystemTime`, IP and socket addresses |
/// | shapes | `Option`, `Result`, tuples, arrays, ranges, `Bound`, `PhantomData` |
/// | holders | `Box`, `Cell`, `RefCell`, `Mutex`, `RwLock`, `Reverse` |
/// | collections | `Vec`, `Box<[T]>`, `VecDeque`, `LinkedList`, `BinaryHeap`, maps and sets |
/// | this library's | [`Uid`](crate::Uid), [`SavedWorld`](crate::SavedWorld) |
///
/// [Cargo features](crate#cargo-features) add other crates' types, and [the derive](macro@crate::Save)
/// has attributes for any other. The trait is sealed: implement [`Save`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    label = "not a saveable type",
    note = "for a type of your own, derive `Save`, with `#[save(no_default)]` if it has no `Default`",
    note = "for another crate's, mark the field `#[save(with = module)]` or `#[save(serde)]`",
    note = "glam 0.32, mint and uuid need only the cargo feature of that name",
    note = "to leave the field out, mark it `#[save(skip)]`"
)]
pub trait Value: Sized + 'static {
    /// Whether the type has no default, so that its blank must never stand for a missing field.
    #[doc(hidden)]
    const LACKS_DEFAULT: bool = false;

    /// A value to load into.
    #[doc(hidden)]
    fn blank_value() -> Self;

    #[doc(hidden)]
    fn describe_type(describer: &mut Describer) -> Result<Type>;

    /// Writes at least one byte, so that the length of a file bounds the work of reading it.
    #[doc(hidden)]
    fn write_value(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()>;

    #[doc(hidden)]
    fn read_value<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()>;
}

#[diagnostic::do_not_recommend]
impl<T: Save> Value for T {
    #[inline(always)]
    fn blank_value() -> Self {
        T::default()
    }

    fn describe_type(describer: &mut Describer) -> Result<Type> {
        T::describe_record(describer)
    }

    #[inline(always)]
    fn write_value(value: &mut Self, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        T::write_record(value, out, place)
    }

    #[inline(always)]
    fn read_value<'a>(value: &mut Self, input: &mut Input<'a>, place: Place<'a>) -> Result<()> {
        T::read_record(value, input, place)
    }
}
