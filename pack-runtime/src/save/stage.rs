use std::ops::Deref;

use crate::identity::Identity;
use crate::{Entity, Level, Map};

/// What a save keeps records for: a [`Level`] or a [`Map`].
pub trait Stage: sealed::Identified {}

/// A [`Stage`] whose entities live as long as its pack, which is what [`build_world`](super::build_world) takes.
pub trait Populated<'a>: Stage + sealed::Placed<'a> {}

pub(super) mod sealed {
    pub trait Identified {
        fn identify(&self) -> crate::identity::Identity<'_>;
    }

    pub trait Placed<'a> {
        fn placed(&self) -> impl Iterator<Item = crate::Entity<'a>>;
    }
}

impl Stage for Level<'_> {}

impl sealed::Identified for Level<'_> {
    fn identify(&self) -> Identity<'_> {
        self.identity()
    }
}

impl<T: Deref<Target: Stage>> Stage for T {}

impl<T: Deref<Target: Stage>> sealed::Identified for T {
    fn identify(&self) -> Identity<'_> {
        self.deref().identify()
    }
}

impl Stage for Map<'_> {}

impl sealed::Identified for Map<'_> {
    fn identify(&self) -> Identity<'_> {
        self.identity()
    }
}

impl<'a, T: Stage + sealed::Placed<'a>> Populated<'a> for T {}

impl<'a> sealed::Placed<'a> for Level<'a> {
    fn placed(&self) -> impl Iterator<Item = Entity<'a>> {
        self.entities()
    }
}

impl<'a> sealed::Placed<'a> for Map<'a> {
    fn placed(&self) -> impl Iterator<Item = Entity<'a>> {
        self.objects().map(|object| object.entity())
    }
}

impl<'a, T: Deref<Target: sealed::Placed<'a>>> sealed::Placed<'a> for T {
    fn placed(&self) -> impl Iterator<Item = Entity<'a>> {
        self.deref().placed()
    }
}
