//! A world as a field of a profile.

use std::fmt;

use super::codec::Typed;
use super::{Blocks, Codec, blocks, restore};
use crate::schema::{Describer, Place, Scalar, Type};
use crate::wire::{Input, put_count, put_run};
use crate::{Entity, Game, LoadContext, LoadReport, Result, Uid, UidRange, Value, World};

/// The state of a [`World`], ready to be a field of the profile. The default holds nothing.
///
/// It stays encoded, with the data version it was captured in, until it is restored. So levels
/// that the player is not in cost little, and pass through any number of updates untouched.
///
/// ```
/// use lbp_save::{Entity, Game, Save, SavedWorld, Uid, World};
///
/// const GAME: Game = Game::new("demo", 1);
/// const GATE: Uid = Uid::new_static(1);
///
/// #[derive(Save, Default)]
/// struct Door {
///     #[save]
///     open: bool,
///     sign: &'static str,
/// }
///
/// impl Entity for Door {
///     fn kind(&self) -> &str { "door" }
/// }
///
/// fn level(sign: &'static str) -> lbp_save::Result<World<Door>> {
///     let mut world = World::new(0);
///     world.insert_named(GATE, Door { open: false, sign })?;
///     Ok(world)
/// }
///
/// let mut world = level("Keep otu")?;
/// world.get_mut(GATE).unwrap().open = true;
/// let saved = SavedWorld::capture(GAME, &mut world)?;
///
/// let (world, report) = saved.restore(GAME, level("Keep out")?, &mut ())?;
/// let gate = world.get(GATE).unwrap();
/// assert!(gate.open && gate.sign == "Keep out" && report.is_clean());
/// # Ok::<(), lbp_save::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct SavedWorld {
    bytes: Vec<u8>,
}

impl SavedWorld {
    /// Records every entity's saved fields, and which of the level's entities are destroyed.
    ///
    /// # Errors
    ///
    /// As [`Game::to_bytes`].
    pub fn capture<E: Entity>(game: Game, world: &mut World<E>) -> Result<Self> {
        Self::capture_by(&Typed, game, world)
    }

    pub(crate) fn capture_by<E>(codec: &impl Codec<E>, game: Game, world: &mut World<E>) -> Result<Self> {
        Ok(Self { bytes: blocks::write(codec, world, game.data_version())? })
    }

    /// Lays the saved state over `fresh`, a world just built from today's level, then runs the
    /// context's [`after_load`](LoadContext::after_load). [`LoadReport`] gives the rules.
    ///
    /// # Errors
    ///
    /// As [`Game::from_bytes`], or the context's own. Only `fresh` is lost by a failure.
    pub fn restore<E: Entity>(
        &self,
        game: Game,
        fresh: World<E>,
        context: &mut impl LoadContext<E>,
    ) -> Result<(World<E>, LoadReport)> {
        self.restore_by(&Typed, game, fresh, context)
    }

    pub(crate) fn restore_by<E>(
        &self,
        codec: &impl Codec<E>,
        game: Game,
        mut fresh: World<E>,
        context: &mut impl LoadContext<E>,
    ) -> Result<(World<E>, LoadReport)> {
        let report = if self.is_empty() {
            LoadReport::default()
        } else {
            restore::lay_over(codec, &Blocks::read(&self.bytes)?, game, &mut fresh, context)?
        };
        context.after_load(&mut fresh)?;
        Ok((fresh, report))
    }

    /// That of the level that it was captured in, unless it is empty.
    #[doc(hidden)]
    pub fn play_hash(&self) -> Option<u64> {
        Blocks::read(&self.bytes).ok().map(|saved| saved.play_hash.unwrap_or(saved.gameplay_hash))
    }

    pub(crate) fn data_version(&self) -> Option<u32> {
        Input::new(&self.bytes).number().ok()
    }

    /// A copy with only some of the level's own entities, and all the others.
    #[doc(hidden)]
    pub fn retaining(&self, is_kept: impl Fn(Uid) -> bool) -> Result<Self> {
        if self.is_empty() {
            return Ok(Self::default());
        }
        let Blocks { start, mut blocks, .. } = Blocks::read(&self.bytes)?;
        blocks.retain(|block| block.uid.range() != Some(UidRange::Static) || is_kept(block.uid));
        let mut bytes = start.to_vec();
        put_count(&mut bytes, blocks.len());
        blocks.iter().for_each(|block| bytes.extend(block.whole));
        Ok(Self { bytes })
    }

    /// Whether this is the default, which leaves a level as it is.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
}

impl fmt::Debug for SavedWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SavedWorld({} bytes)", self.bytes.len())
    }
}

impl Value for SavedWorld {
    fn blank_value() -> Self {
        Self::default()
    }

    fn describe_type(_: &mut Describer) -> Result<Type> {
        Ok(Type::Scalar(Scalar::World))
    }

    fn write_value(value: &mut Self, out: &mut Vec<u8>, _: Place<'_>) -> Result<()> {
        put_run(out, &value.bytes);
        Ok(())
    }

    fn read_value(value: &mut Self, input: &mut Input<'_>, _: Place<'_>) -> Result<()> {
        value.bytes = input.run()?.rest().to_vec();
        Ok(())
    }
}
