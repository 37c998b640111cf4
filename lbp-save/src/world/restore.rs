//! Lays saved entities over today's level.

use std::cell::RefCell;
use std::collections::HashSet;

use super::blocks::{Block, Blocks};
use crate::document::reading_plan;
use crate::schema::Plan;
use crate::wire::Input;
use crate::{Entity, Error, ErrorKind, Game, Result, Uid, UidRange, Value, World};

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
    /// Whether the level's gameplay hash differs from the saved one.
    pub level_changed: bool,
    /// Entities that today's level has and the save does not. They are as the level made them.
    pub added: Vec<Uid>,
    /// Saved entities that the author removed, or that [`LoadContext::create`] declined.
    pub dropped: Vec<Uid>,
    /// Entities that are of another kind in today's level. They start afresh.
    pub changed_kind: Vec<Uid>,
    /// Unnamed entities of a changed level. They start afresh even if they had been destroyed,
    /// since they may not be the ones that the player met.
    pub reset: Vec<Uid>,
    /// Saved references that resolve to nothing.
    pub dangling: Vec<DanglingReference>,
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

pub(super) fn lay_over<E: Entity>(
    saved: &Blocks<'_>,
    game: Game,
    world: &mut World<E>,
    context: &mut impl LoadContext<E>,
) -> Result<LoadReport> {
    game.check_version(saved.data_version)?;
    let mut overlay = Overlay {
        plan: reading_plan::<E>(&saved.schema, saved.data_version)?,
        report: LoadReport::default(),
        references: Vec::new(),
        scratch: RefCell::default(),
    };
    overlay.report.level_changed = saved.gameplay_hash != world.gameplay_hash;
    let mut unsaved: HashSet<Uid> = world.iter().map(|(uid, _)| uid).collect();
    for block in &saved.blocks {
        unsaved.remove(&block.uid);
        match block.uid.range() {
            Some(UidRange::Dynamic) => overlay.dynamic(block, world, context)?,
            _ => overlay.placed(block, world)?,
        }
    }
    world.highest_dynamic = world.highest_dynamic.max(saved.highest_dynamic);

    let Overlay { mut report, mut references, .. } = overlay;
    report.added = world.iter().map(|(uid, _)| uid).filter(|uid| unsaved.contains(uid)).collect();
    references.retain(|&DanglingReference { to, .. }| {
        to != Uid::INVALID && !world.contains(to) && !context.exists_elsewhere(to)
    });
    report.dangling = references;
    Ok(report)
}

struct Overlay {
    plan: Plan,
    report: LoadReport,
    /// Every reference read so far. Which of them dangle is known only at the end.
    references: Vec<DanglingReference>,
    scratch: RefCell<Vec<Uid>>,
}

impl Overlay {
    fn placed<E: Entity>(&mut self, block: &Block<'_>, world: &mut World<E>) -> Result<()> {
        let Some(today) = world.resident_mut(block.uid) else {
            self.report.dropped.push(block.uid);
            return Ok(());
        };
        if today.entity.kind() != block.kind && !today.entity.was_kind(block.kind) {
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

    fn dynamic<E: Entity>(
        &mut self,
        block: &Block<'_>,
        world: &mut World<E>,
        context: &mut impl LoadContext<E>,
    ) -> Result<()> {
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
        world.insert(block.uid, entity)
    }

    fn read<E: Entity>(&mut self, from: Uid, fields: &[u8], entity: &mut E) -> Result<()> {
        let mut input = Input::new(fields);
        input.references = Some(&self.scratch);
        E::read_value(entity, &mut input, self.plan.root())?;
        input.finish()?;
        self.references.extend(self.scratch.get_mut().drain(..).map(|to| DanglingReference { from, to }));
        Ok(())
    }
}
