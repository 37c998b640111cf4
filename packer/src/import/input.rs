//! What an importer is given.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dependencies::Dependencies;
use super::id3::Tag;
use super::links::Linked;
use super::product::Product;
use super::reference::Reference;
use super::source::Source;
use super::surroundings::Surroundings;
use crate::diagnostic::{Diagnostic, Failure};
use crate::source::SourceReader;
use crate::workers::Reservation;

pub struct Input<'a> {
    pub source: &'a Source,
    pub reader: SourceReader<'a>,
    /// Warnings, and errors that leave products worth checking further. The second pass's are dropped.
    pub diagnostics: Vec<Diagnostic>,
    /// From before the format's own bytes.
    pub tag: Tag,
    pub scratch: &'a mut Scratch,
    pub dependencies: Dependencies,
    /// Checked once every source has been read.
    pub references: Vec<Reference>,
    pub linked: Vec<Arc<Linked>>,
    /// `None` in the second pass.
    pub surroundings: Option<&'a Surroundings<'a>>,
    reservation: Option<Reservation<'a>>,
}

/// What a thread keeps from one source to the next, such as decoders: one value of each type.
#[derive(Default)]
pub struct Scratch {
    values: HashMap<TypeId, Box<dyn Any>>,
    /// The latest source, by its path and hash, if its importer kept it open.
    pub(super) opened: Option<((PathBuf, u128), Box<dyn Opened>)>,
}

/// A source that has been read and parsed once, for all of its products.
pub trait Opened {
    fn write(&self, product: &Product, out: &mut dyn Write) -> Result<(), Failure>;
}

impl<'a> Input<'a> {
    pub fn new(
        source: &'a Source,
        reader: SourceReader<'a>,
        scratch: &'a mut Scratch,
        surroundings: Option<&'a Surroundings<'a>>,
    ) -> Self {
        let (diagnostics, dependencies, references) = Default::default();
        Self {
            source,
            reader,
            diagnostics,
            scratch,
            dependencies,
            references,
            linked: Vec::new(),
            tag: Tag::default(),
            surroundings,
            reservation: None,
        }
    }

    /// The whole file, unless it is over `limit`. Waits until there is memory for `copies` of it.
    pub fn whole(&mut self, limit: u64, copies: u64) -> Result<Vec<u8>, Diagnostic> {
        level_tools::source::check_file_size(self.reader.size(), limit)?;
        // A thread may hold only one reservation.
        self.reservation = None;
        self.reservation = self.surroundings.map(|it| it.workers.memory.reserve(self.reader.size() * copies));
        self.reader.whole(limit)
    }

    /// Depends on the file of exactly this name, found or not. Gives its whole path, and its path below the source folder.
    pub fn link(&mut self, name: &str) -> Option<(&'a Path, &'a Path)> {
        let around = self.surroundings?;
        let found = around.files.find(name).filter(|file| file.name == name).map(|file| &*file.path);
        let below = found.and_then(|path| path.strip_prefix(around.root).ok());
        self.dependencies.add(below.unwrap_or(Path::new(name)), around.tracker);
        found.zip(below)
    }

    /// In the second pass, once the file is read: has this write the products that the thread is given next, as
    /// long as they are this source's.
    pub fn keep_open(&mut self, opened: impl Opened + 'static) -> &dyn Opened {
        let identity = (self.source.path.clone(), self.reader.finish().unwrap_or_default());
        &*self.scratch.opened.insert((identity, Box::new(opened))).1
    }
}

impl Scratch {
    /// Frees what an importer [kept open](Input::keep_open).
    pub fn close(&mut self) {
        self.opened = None;
    }

    pub fn get<T: Any + Default>(&mut self) -> &mut T {
        let kept = self.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut().expect("each value is kept under its own type")
    }
}
