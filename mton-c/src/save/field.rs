//! The shapes that a field can have: one value, or some number of them.

use lbp_save::Result;
use lbp_save::dynamic::{Layout, Tree, inconstant};

use super::memory::{Block, Memory, Pending};
use super::value::{Type, does_not_fit, misuse};

pub enum Field {
    One(Memory),
    /// With whether it may be loaded from a shorter one.
    Array(Memory, bool),
    Option {
        value: Memory,
        is_present: Memory,
    },
    List {
        items: Memory,
        count: Memory,
    },
    HeapList {
        pointer: Memory,
        count: Memory,
    },
}

impl Field {
    pub fn describe(&self, ty: &Type, item: Layout) -> Layout {
        match self {
            Self::One(_) => item,
            Self::Array(items, may_grow) => Layout::Array(item.into(), items.items(ty.size).len(), *may_grow),
            Self::Option { .. } => Layout::Option(item.into()),
            Self::List { .. } | Self::HeapList { .. } => Layout::List(item.into()),
        }
    }

    pub fn gather(&self, ty: &Type, version: u32) -> Result<Tree> {
        let (items, count) = match *self {
            Self::One(value) => return ty.gather(value, version),
            Self::Array(items, _) => (items, items.items(ty.size).len()),
            Self::Option { value, is_present } => (value, usize::from(is_present.number() != 0)),
            Self::List { items, count } => (items, count.number() as usize),
            Self::HeapList { count, .. } if count.number() == 0 => return Ok(Tree::Items(Vec::new())),
            Self::HeapList { pointer, count } => {
                let count = count.number() as usize;
                // SAFETY: the game's pointer leads to as many items as its count says.
                (unsafe { Memory::new(pointer.pointer(), count.saturating_mul(ty.size)) }?, count)
            }
        };
        let items = items.items(ty.size);
        if count > items.len() {
            return Err(misuse(format_args!(
                "its count is {count}, but its array holds {}; correct the count",
                items.len()
            )));
        }
        items.take(count).map(|item| ty.gather(item, version)).collect::<Result<_>>().map(Tree::Items)
    }

    pub fn apply(&self, ty: &Type, tree: Tree, version: u32, pending: &mut Pending) -> Result<()> {
        let saved = match (self, tree) {
            (Self::One(value), tree) => return ty.apply(tree, *value, version, pending),
            (_, Tree::Items(saved)) => saved,
            _ => return Err(inconstant()),
        };
        let items = match *self {
            Self::One(items) | Self::Array(items, _) => items,
            Self::Option { value, is_present } => {
                is_present.set_number(saved.len() as u64);
                value
            }
            Self::List { items, count } => {
                count.set_number(saved.len() as u64);
                // A list is replaced whole, so nothing of the items that stood there may show through.
                items.write(&[]);
                items
            }
            Self::HeapList { pointer, count } => {
                count.set_number(saved.len() as u64);
                if saved.is_empty() {
                    pointer.write(&[]);
                    return Ok(());
                }
                let items = pending.blocks.push_mut(Block::new(saved.len(), ty.size)?).0;
                pointer.set_pointer(items.address());
                items
            }
        };
        let items = items.items(ty.size);
        if saved.len() > items.len() {
            let (saved, room) = (saved.len(), items.len());
            return Err(does_not_fit(format_args!(
                "the save has {saved} items, and the field has room for {room}; lengthen it"
            )));
        }
        saved.into_iter().zip(items).try_for_each(|(tree, item)| ty.apply(tree, item, version, pending))
    }
}
