use super::Stack;
use crate::inventory::Inventory;
use crate::live::Follower;
use crate::{Changes, Result};

/// A stack that follows `packer watch` and `packer build` on any of its packs, as a
/// [`LivePack`](crate::LivePack) does on one.
///
/// ```no_run
/// use pack_runtime::{LiveStack, Pack, Stack};
///
/// let mut live = LiveStack::new(Stack::new().with(Pack::open("game.mton")?).with(Pack::open("dlc.mton")?));
/// // Once a frame:
/// if let Some(changes) = live.poll()? {
///     let game = live.stack().clone();
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct LiveStack {
    stack: Stack,
    /// For each pack. One that was given as bytes has nothing to follow.
    followers: Vec<Option<Follower>>,
    /// The stack as it was before packs changed that no poll has told of yet.
    untold: Option<Stack>,
    /// Of the stack as it was last told of.
    inventory: Inventory,
}

impl LiveStack {
    /// Follows the files of these packs and of their patches, and mounts the overlays that `packer watch` keeps.
    pub fn new(mut stack: Stack) -> Self {
        let packs = stack.packs.iter_mut().zip(&stack.guards);
        let followers = packs.map(|(pack, &limits)| Follower::start(pack, limits)).collect();
        stack.restack();
        Self { inventory: Inventory::of(&stack), stack, followers, untold: None }
    }

    /// The stack as of the last poll that told of changes.
    pub fn stack(&self) -> &Stack {
        self.untold.as_ref().unwrap_or(&self.stack)
    }

    /// Looks for newer packs, and says what changed in the stack if there are any.
    ///
    /// Fails, once for each bad file, if a new pack can't be used. Its last good state stays, and the next poll
    /// goes on with the others.
    pub fn poll(&mut self) -> Result<Option<Changes>> {
        for (at, follower) in self.followers.iter_mut().enumerate() {
            let Some(follower) = follower else { continue };
            if let Some(pack) = follower.look(&self.stack.packs[at])? {
                self.untold.get_or_insert_with(|| self.stack.clone());
                self.stack.packs[at] = pack;
            }
        }
        if self.untold.take().is_none() {
            return Ok(None);
        }
        self.stack.restack();
        let before = std::mem::replace(&mut self.inventory, Inventory::of(&self.stack));
        Ok(Some(Changes::since(&before, &self.inventory)))
    }
}
