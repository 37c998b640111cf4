//! Any serde type as a field, by way of a tree of plain values that holds its names.

mod from_tree;
mod problem;
mod to_tree;
mod tree;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tree::Tree;

use crate::value::derived::{SerdeField, value_from_content};
use crate::{Archive, ErrorKind, Result};

/// A serde value as a `#[save(serde)]` field holds it. Name this type to remove such a field, or
/// to save one by hand.
///
/// ```
/// use lbp_save::{Game, Serialized};
///
/// let bytes = Game::new("demo", 1).to_bytes(&mut Serialized::new(&("volume", 7))?)?;
/// let saved: Serialized = Game::new("demo", 1).from_bytes(&bytes)?;
/// assert_eq!(saved.get::<(String, u8)>()?, ("volume".into(), 7));
/// # Ok::<(), lbp_save::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Serialized(Tree);

value_from_content!([] Serialized, [], Tree, Self, |value| &mut value.0);

impl Serialized {
    /// Takes what serde gives of a value.
    ///
    /// # Errors
    ///
    /// [`Custom`](ErrorKind::Custom) if its `Serialize` fails.
    pub fn new<T: Serialize + ?Sized>(value: &T) -> Result<Self> {
        let remedy = "change the value, or mark that part `#[serde(skip)]`";
        to_tree::of(value).map(Self).map_err(|problem| problem.into_error(ErrorKind::Custom, remedy))
    }

    /// Makes a value from it, by serde's own rules.
    ///
    /// # Errors
    ///
    /// [`Mismatch`](ErrorKind::Mismatch) if it does not fit `T`.
    pub fn get<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(from_tree::unlabelled(&self.0)).map_err(problem::Problem::into_mismatch)
    }

    /// Like [`get`](Self::get), but a field that serde misses keeps what it has in `present`.
    ///
    /// Only serde knows which absent fields it has a default or an alias for, so it is asked first.
    fn lay_over<T: Serialize + DeserializeOwned>(mut self, present: &T) -> Result<T> {
        let mut defaults = None;
        loop {
            let problem = match T::deserialize(from_tree::unlabelled(&self.0)) {
                Ok(value) => return Ok(value),
                Err(problem) => problem,
            };
            let defaults = match &mut defaults {
                Some(defaults) => defaults,
                none => none.insert(Self::new(present)?.0),
            };
            if problem.added_field().and_then(|path| self.0.copy_field(defaults, &path)).is_none() {
                return Err(problem.into_mismatch());
            }
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> SerdeField for T {
    fn add_to(
        &mut self,
        archive: &mut Archive<'_>,
        since: u32,
        name: &'static str,
        aliases: &'static [&'static str],
    ) -> Result<bool> {
        let is_loading = archive.is_loading();
        let to_saved =
            |value: &T| if is_loading { Ok(Serialized::default()) } else { Serialized::new(value) };
        archive.add_converted(since, name, aliases, self, to_saved, Serialized::lay_over)
    }
}
