//! Lays saved entities over today's level.

use std::cell::RefCell;
use std::collections::HashSet;

use super::Codec;
use super::blocks::{ABSENT_MARK, Block, Blocks};
use crate::schema::{Plan, Purpose, Strictness, bind};
use crate::wire::Input;
use crate::{Error, ErrorKind, Game, Result, Uid, UidRange, World};

/// The game's part in [restoring a world](crate::SavedWorld::restore).
/// A game that spawns nothing and rebuilds nothing passes `&mut ()`, which refuses a spawned entity.
///
/// ```
/// # use lbp_save::{Entity, LoadContext, Result, Save, Uid, World};
/// # use std::collections::HashMap;
/// # #[derive(Save, Default)]
/// # struct Rat { #[save] cell: (u8, u8) }
/// # impl Entity for Rat { fn kind(&self) -> &str { "rat" } }
/// struct Grid(HashMap<(u8, u8), Uid>);
///
/// impl LoadContext<Rat> for Grid {
///     fn create(&mut self, kind: &str) -> Option<Rat> {
///         (kind == "rat").then(Rat::default)
///     }
///
///     fn after_load(&mut self, world: &mut World<Rat>) -> Result<()> {
///         self.0 = world.iter().map(|(uid, rat)| (rat.cell, uid)).collect();
///         Ok(())
///     }
/// }
/// ```
pub trait LoadContext<E> {
    /// Makes a dynamic entity with its unsaved fields filled in; the saved ones are laid over it.
    /// `None` drops it, for a kind that the game no longer has.
    fn create(&mut self, kind: &str) -> Option<E>;

    /// Whether a uid that this world lacks is alive somewhere else, so that a reference to it does
    /// not dangle. By default every global uid is.
    fn exists_elsewhere(&self, uid: Uid) -> bool {
        uid.range() == Some(UidRange::Global)
    }

    /// Rebuilds what was not saved. It runs last, when every entity exists.
    ///
    /// # Errors
    ///
    /// Any, such as [`Error::custom`](crate::Error::custom), to fail the load.
    fn after_load(&mut self, world: &mut World<E>) -> Result<()> {
        let _ = world;
        Ok(())
    }

    /// False for `()`, so that forgetting the factory is an error and not a loss.
    #[doc(hidden)]
    fn has_factory(&self) -> bool {
        true
    }
}

impl<E> LoadContext<E> for () {
    fn create(&mut self, _: &str) -> Option<E> {
        None
    }

    fn has_factory(&self) -> bool {
        false
    }
}

/// What could not be restored just as it was saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport {
    /// Whether the level plays differently from the one that was saved.
    pub level_changed: bool,
    /// Entities that today's level has and the save does not. They are as the level made them.
    pub added: Vec<Uid>,
    /// Saved entities that the author removed, or that [`LoadContext::create`] declined. The state of the first
    /// kind stays in the save, for a version of the level that has them.
    pub dropped: Vec<Uid>,
    /// Entities that are of another kind in today's level. They start afresh.
    pub changed_kind: Vec<Uid>,
    /// Unnamed entities of a changed level. They start afresh even if they had been destroyed,
    /// since they may not be the ones that the player met.
    pub reset: Vec<Uid>,
    /// Saved references that resolve to nothing.
    pub dangling: Vec<DanglingReference>,
    /// As [`Slot::skipped_fields`](crate::Slot::skipped_fields), for the entities' types.
    pub skipped_fields: Vec<String>,
}

impl LoadReport {
    /// Whether there is nothing to report.
    pub fn is_clean(&self) -> bool {
        *self == Self::default()
    }
}

/// A saved [`Uid`] whose entity is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DanglingReference {
    /// The entity that holds the reference.
    pub from: Uid,
    /// What it refers to.
    pub to: Uid,
}

pub(super) fn lay_over<E>(
    codec: &impl Codec<E>,
    saved: &Blocks<'_>,
    game: Game,
    world: &mut World<E>,
    context: &mut impl LoadContext<E>,
) -> Result<LoadReport> {
    game.check_version(saved.data_version)?;
    let code = codec.schema(saved.data_version, Purpose::Reading)?;
    let mut overlay = Overlay {
        codec,
        plan: bind(&code, &saved.schema, saved.data_version, Strictness::Loadable)?,
        report: LoadReport::default(),
        references: Vec::new(),
        scratch: RefCell::default(),
    };
    overlay.report.level_changed = saved.gameplay_hash != world.gameplay_hash
        && !world
            .play
            .as_ref()
            .is_some_and(|play| (play.matches)(saved.play_hash.unwrap_or(saved.gameplay_hash)));
    let mut unsaved: HashSet<Uid> = world.iter().map(|(uid, _)| uid).collect();
    for block in &saved.blocks {
        unsaved.remove(&block.uid);
        match block.uid.range() {
            Some(UidRange::Dynamic) => overlay.dynamic(block, world, context)?,
            _ => overlay.placed(block, world)?,
        }
    }
    world.highest_dynamic = world.highest_dynamic.max(saved.highest_dynamic);

    let Overlay { mut report, mut references, plan, .. } = overlay;
    report.skipped_fields = plan.skipped_fields;
    report.added = world.iter().map(|(uid, _)| uid).filter(|uid| unsaved.contains(uid)).collect();
    references.retain(|&DanglingReference { to, .. }| {
        to != Uid::INVALID && !world.contains(to) && !context.exists_elsewhere(to)
    });
    report.dangling = references;
    Ok(report)
}

struct Overlay<'a, C> {
    codec: &'a C,
    plan: Plan,
    report: LoadReport,
    /// Every reference read so far. Which of them dangle is known only at the end.
    references: Vec<DanglingReference>,
    scratch: RefCell<Vec<Uid>>,
}

impl<C> Overlay<'_, C> {
    fn placed<E>(&mut self, block: &Block<'_>, world: &mut World<E>) -> Result<()>
    where
        C: Codec<E>,
    {
        let Some(today) = world.resident_mut(block.uid) else { return self.absent(block, world) };
        if C::kind(&today.entity) != block.kind && !C::was_kind(&today.entity, block.kind) {
            self.report.changed_kind.push(block.uid);
        } else if self.report.level_changed && !today.named {
            self.report.reset.push(block.uid);
        } else if let Some(fields) = block.fields {
            self.read(block.uid, fields, &mut today.entity)?;
        } else {
            world.remove(block.uid);
        }
        Ok(())
    }

    fn absent<E>(&mut self, block: &Block<'_>, world: &mut World<E>) -> Result<()>
    where
        C: Codec<E>,
    {
        self.report.dropped.extend((!block.is_absent).then_some(block.uid));
        if block.uid.range() != Some(UidRange::Static) || world.destroyed.contains_key(&block.uid) {
            return Ok(());
        }
        let mut entity = block.fields.map(|_| self.codec.blank()).transpose()?;
        if let (Some(entity), Some(fields)) = (&mut entity, block.fields)
            && self.codec.read(entity, &mut Input::new(fields), self.plan.root()).is_err()
        {
            // The game has given up that kind of entity too.
            return Ok(());
        }
        world.absent.insert(block.uid, (world.kinds.index(&format!("{ABSENT_MARK}{}", block.kind)), entity));
        Ok(())
    }

    fn dynamic<E>(
        &mut self,
        block: &Block<'_>,
        world: &mut World<E>,
        context: &mut impl LoadContext<E>,
    ) -> Result<()>
    where
        C: Codec<E>,
    {
        let Some(fields) = block.fields else { return Ok(()) };
        if !context.has_factory() {
            let message = format_args!(
                "the save has a spawned `{}`; restore it with a `LoadContext` in place of `()`",
                block.kind
            );
            return Err(Error::new(ErrorKind::Misuse, message));
        }
        let Some(mut entity) = context.create(block.kind) else {
            self.report.dropped.push(block.uid);
            return Ok(());
        };
        self.read(block.uid, fields, &mut entity)?;
        world.admit(block.uid, entity, true, C::kind)
    }

    fn read<E>(&mut self, from: Uid, fields: &[u8], entity: &mut E) -> Result<()>
    where
        C: Codec<E>,
    {
        let mut input = Input::new(fields);
        input.references = Some(&self.scratch);
        self.codec.read(entity, &mut input, self.plan.root())?;
        input.finish()?;
        self.references.extend(self.scratch.get_mut().drain(..).map(|to| DanglingReference { from, to }));
        Ok(())
    }
}
