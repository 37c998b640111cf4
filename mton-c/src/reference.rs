//! The runtime's borrowed views, kept in the caller's own structs so that nothing is allocated.

use std::mem::MaybeUninit;

use pack_runtime::map::{Group, Layer, Object, Tile, Tileset};
use pack_runtime::{Animation, Entity, Font, Language, Level, LevelLayer, Map, Rope, Sheet, Slice, Value};

use crate::boundary::*;

/// Stands for the part of a pack whose struct it is in. Copy it freely; it lasts until its pack is closed.
#[repr(C)]
pub struct mton_ref {
    private_mark: u64,
    private_words: [MaybeUninit<u64>; 31],
}

/// Tells a reference from zeros or from memory that was never set.
const MARK: u64 = u64::from_le_bytes(*b"mton_ref");

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Sheet(Sheet<'a>),
    Animation(Animation<'a>),
    Slice(Slice<'a>),
    Level(Level<'a>),
    LevelLayer(LevelLayer<'a>),
    Entity(Entity<'a>),
    Rope(Rope<'a>),
    Map(Map<'a>),
    Layer(Layer<'a>),
    Group(Group<'a>),
    Object(Object<'a>),
    Tileset(Tileset<'a>),
    Tile(Tile<'a>),
    Value(Value<'a>),
    Language(Language<'a>),
    Font(Font<'a>),
}

impl From<Part<'_>> for mton_ref {
    fn from(part: Part<'_>) -> Self {
        const { assert!(size_of::<Part>() <= 31 * 8) };
        let mut words = [MaybeUninit::uninit(); 31];
        // SAFETY: the words have room for it.
        unsafe { words.as_mut_ptr().cast::<Part>().write_unaligned(part) };
        Self { private_mark: MARK, private_words: words }
    }
}

pub fn part(reference: Option<&mton_ref>) -> Result<Part<'_>> {
    let reference = need(reference, "ref")?;
    if reference.private_mark != MARK {
        return Err(Failure::argument(
            "the reference is not set; check the status of the call that should have set it",
        ));
    }
    // SAFETY: only `from` writes the mark, and the caller keeps the pack open while it uses the reference.
    Ok(unsafe { reference.private_words.as_ptr().cast::<Part>().read_unaligned() })
}

pub fn not_a(wanted: &str) -> Failure {
    Failure::argument(format_args!("the reference is to something else; pass the `ref` of: {wanted}"))
}

/// The view that a reference holds, which must be of this kind.
macro_rules! view {
    ($kind:ident, $reference:expr) => {
        match crate::reference::part($reference)? {
            Part::$kind(view) => view,
            _ => return Err(crate::reference::not_a(stringify!($kind))),
        }
    };
}
pub(crate) use view;
