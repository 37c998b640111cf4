//! Entities by uid, remembering what a save needs to know of them.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::kinds::Kinds;
use crate::{Entity, Error, ErrorKind, Result, Uid, UidCounter, UidRange};

/// A level's entities. Resolving a uid takes constant time, and iteration is in order of insertion.
///
/// ```
/// use lbp_save::{Entity, Save, Uid, UidCounter, World};
///
/// #[derive(Save, Default)]
/// struct Rat { #[save] target: Uid }
///
/// impl Entity for Rat {
///     fn kind(&self) -> &str { "rat" }
/// }
///
/// let (mut world, mut uids) = (World::new(0), UidCounter::default());
/// let first = world.spawn(&mut uids, Rat::default())?;
/// let second = world.spawn(&mut uids, Rat { target: first })?;
/// world.remove(first);
/// assert!(world.get(world.get(second).unwrap().target).is_none());
/// # Ok::<(), lbp_save::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World<E> {
    pub(super) gameplay_hash: u64,
    pub(super) play: Option<Play>,
    /// Removal leaves a gap, to keep the order.
    pub(super) residents: Vec<Option<Resident<E>>>,
    positions: HashMap<Uid, usize>,
    /// The static and global entities that are gone, with their kinds.
    pub(super) destroyed: BTreeMap<Uid, usize>,
    /// Saved entities that this version of the level lacks, kept for one that has them. `None` was destroyed.
    pub(super) absent: BTreeMap<Uid, (usize, Option<E>)>,
    pub(super) kinds: Kinds,
    pub(super) highest_dynamic: u64,
}

#[derive(Clone)]
pub(super) struct Play {
    pub hash: u64,
    pub matches: Arc<dyn Fn(u64) -> bool + Send + Sync + RefUnwindSafe>,
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.hash)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Resident<E> {
    pub uid: Uid,
    pub entity: E,
    /// Whether the uid means the same entity even after the level is edited.
    pub named: bool,
    /// What a static or global entity began as. Play may turn it into something else, and that
    /// must not look like the author's doing.
    pub placed_kind: Option<usize>,
}

impl<E> World<E> {
    /// An empty world. `gameplay_hash` is any number that changes when the level's layout does.
    pub fn new(gameplay_hash: u64) -> Self {
        Self {
            gameplay_hash,
            play: None,
            absent: BTreeMap::new(),
            residents: Vec::new(),
            positions: HashMap::new(),
            destroyed: BTreeMap::new(),
            kinds: Kinds::default(),
            highest_dynamic: 0,
        }
    }

    /// Gives it a second hash that fewer edits change, and says which saved ones stand for this same play.
    #[doc(hidden)]
    #[must_use]
    pub fn with_play(
        self,
        hash: u64,
        matches: impl Fn(u64) -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self { play: Some(Play { hash, matches: Arc::new(matches) }), ..self }
    }

    /// The entity, unless it is gone or was never here.
    pub fn get(&self, uid: Uid) -> Option<&E> {
        Some(&self.residents[*self.positions.get(&uid)?].as_ref()?.entity)
    }

    /// The entity, to change it.
    pub fn get_mut(&mut self, uid: Uid) -> Option<&mut E> {
        self.resident_mut(uid).map(|resident| &mut resident.entity)
    }

    /// Whether the uid resolves.
    pub fn contains(&self, uid: Uid) -> bool {
        self.positions.contains_key(&uid)
    }

    /// Destroys an entity. One that the level placed stays destroyed after saving and loading.
    pub fn remove(&mut self, uid: Uid) -> Option<E> {
        let resident = self.residents[self.positions.remove(&uid)?].take()?;
        self.destroyed.extend(resident.placed_kind.map(|kind| (uid, kind)));
        if self.positions.len() < self.residents.len() / 2 {
            self.residents.retain(Option::is_some);
            let uids = self.residents.iter().flatten().map(|resident| resident.uid);
            self.positions.extend(uids.zip(0..));
        }
        Some(resident.entity)
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Every entity, with its uid.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Uid, &E)> {
        self.residents.iter().flatten().map(|resident| (resident.uid, &resident.entity))
    }

    /// Every entity, to change it.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (Uid, &mut E)> {
        self.residents.iter_mut().flatten().map(|resident| (resident.uid, &mut resident.entity))
    }

    pub(super) fn resident_mut(&mut self, uid: Uid) -> Option<&mut Resident<E>> {
        self.residents[*self.positions.get(&uid)?].as_mut()
    }
}

impl<E: Entity> World<E> {
    /// Adds an entity that has a uid already: an unnamed one of the level's, a global one, or a
    /// dynamic one that comes from another world. This also undoes a [`remove`](Self::remove).
    ///
    /// # Errors
    ///
    /// [`Misuse`](ErrorKind::Misuse) if the uid is invalid or taken.
    pub fn insert(&mut self, uid: Uid, entity: E) -> Result<()> {
        self.admit(uid, entity, false, E::kind)
    }

    /// Adds an entity that the level's author gave an id. Unlike an unnamed one, it keeps its
    /// saved state when the level's gameplay has changed.
    ///
    /// # Errors
    ///
    /// [`Misuse`](ErrorKind::Misuse) if the uid is invalid or taken.
    pub fn insert_named(&mut self, uid: Uid, entity: E) -> Result<()> {
        self.admit(uid, entity, true, E::kind)
    }

    /// Adds an entity under a new dynamic uid.
    ///
    /// # Errors
    ///
    /// [`Limit`](ErrorKind::Limit) after 2⁶² uids.
    pub fn spawn(&mut self, counter: &mut UidCounter, entity: E) -> Result<Uid> {
        let uid = self.next_uid(counter)?;
        self.insert(uid, entity).map(|()| uid)
    }
}

impl<E> World<E> {
    pub(crate) fn next_uid(&self, counter: &mut UidCounter) -> Result<Uid> {
        counter.next(self.highest_dynamic)
    }

    pub(crate) fn admit(&mut self, uid: Uid, entity: E, has_id: bool, kind: fn(&E) -> &str) -> Result<()> {
        let named = has_id || uid.range() != Some(UidRange::Static);
        if uid.range().is_none() || self.contains(uid) {
            let message = format_args!(
                "the uid {uid} of a {:?} is invalid or taken; give each entity its own, \
                 from the level, `Uid::new_global` or `World::spawn`",
                kind(&entity)
            );
            return Err(Error::new(ErrorKind::Misuse, message));
        }
        let placed_kind = match uid.dynamic_number() {
            Some(number) => {
                self.highest_dynamic = self.highest_dynamic.max(number);
                None
            }
            None => self.destroyed.remove(&uid).or_else(|| Some(self.kinds.index(kind(&entity)))),
        };
        self.absent.remove(&uid);
        self.positions.insert(uid, self.residents.len());
        self.residents.push(Some(Resident { uid, entity, named, placed_kind }));
        Ok(())
    }
}
