//! What an importer is given.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use super::dependencies::Dependencies;
use super::source::Source;
use super::surroundings::Surroundings;
use crate::diagnostic::Diagnostic;
use crate::source::SourceReader;
use crate::workers::Reservation;

pub struct Input<'a> {
    pub source: &'a Source,
    pub reader: SourceReader<'a>,
    /// Warnings, and errors that leave products worth checking further. The second pass's are dropped.
    pub diagnostics: Vec<Diagnostic>,
    pub scratch: &'a mut Scratch,
    pub dependencies: Dependencies,
    /// `None` in the second pass.
    pub surroundings: Option<&'a Surroundings<'a>>,
    reservation: Option<Reservation<'a>>,
}

/// What a thread keeps from one source to the next, such as decoders: one value of each type.
#[derive(Default)]
pub struct Scratch(HashMap<TypeId, Box<dyn Any>>);

impl<'a> Input<'a> {
    pub fn new(
        source: &'a Source,
        reader: SourceReader<'a>,
        scratch: &'a mut Scratch,
        surroundings: Option<&'a Surroundings<'a>>,
    ) -> Self {
        let (diagnostics, dependencies) = Default::default();
        Self { source, reader, diagnostics, scratch, dependencies, surroundings, reservation: None }
    }

    /// The whole file, unless it is over `limit`. Waits until there is memory for `copies` of it.
    pub fn whole(&mut self, limit: u64, copies: u64) -> Result<Vec<u8>, Diagnostic> {
        self.reader.check_size(limit)?;
        // A thread may hold only one reservation.
        self.reservation = None;
        self.reservation = self.surroundings.map(|it| it.workers.memory.reserve(self.reader.size() * copies));
        self.reader.whole(limit)
    }
}

impl Scratch {
    pub fn get<T: Any + Default>(&mut self) -> &mut T {
        let kept = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut().expect("each value is kept under its own type")
    }
}
