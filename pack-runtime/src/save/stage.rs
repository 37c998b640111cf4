use std::ops::Deref;

use crate::Level;
use crate::identity::Identity;

/// What a save keeps records for: a [`Level`].
pub trait Stage: sealed::Identified {}

pub(super) mod sealed {
    pub trait Identified {
        fn identify(&self) -> crate::identity::Identity<'_>;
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
