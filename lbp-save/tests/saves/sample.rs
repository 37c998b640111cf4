//! A value that uses every type of the format, filled at random.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use fastrand::Rng;
use lbp_save::{Entity, Save, SavedWorld, Uid, UidCounter, World};

use crate::game;

#[derive(Save, Clone, Debug, Default, PartialEq)]
#[save(all)]
pub struct Sample {
    unsigned: (u8, u16, u32, u64, u128),
    signed: (i8, i16, i32, i64, i128),
    floats: (f32, f64),
    r#type: (bool, char, String),
    nothing: ((), Unit, [u8; 0], Vec<()>),
    nested: Option<Option<Box<u32>>>,
    grid: [[i16; 2]; 2],
    queue: VecDeque<Pair<String>>,
    sets: (BTreeSet<i32>, HashSet<String>),
    by_name: HashMap<String, Shape>,
    by_cell: BTreeMap<(u8, u8), Uid>,
    pub tree: Tree,
    pub world: SavedWorld,
}

#[derive(Save, Clone, Debug, Default, PartialEq)]
struct Unit;

#[derive(Save, Clone, Debug, Default, PartialEq)]
struct Pair<T>(T, u8);

#[derive(Save, Clone, Debug, Default, PartialEq)]
#[save(tagged, all)]
pub struct Tree {
    label: String,
    children: Vec<Tree>,
}

#[derive(Save, Clone, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Point,
    Near(Uid, u16),
    Turned {
        by: i8,
        inner: Box<Shape>,
    },
}

impl Entity for Shape {
    fn kind(&self) -> &str {
        "shape"
    }
}

/// Any bit pattern, with every length and both extremes likely.
fn bits(random: &mut Rng) -> u128 {
    let magnitude = [random.u128(..), 0, 1 << 127, u128::MAX][random.usize(..4)] >> random.u32(..128);
    if random.bool() { magnitude } else { !magnitude }
}

fn text(random: &mut Rng) -> String {
    let length = if random.u8(..10) == 0 { 60 } else { random.usize(..4) };
    (0..length).map(|_| if random.bool() { random.char(..) } else { random.char('\0'..='\\') }).collect()
}

fn several<T, C: FromIterator<T>>(random: &mut Rng, mut one: impl FnMut(&mut Rng) -> T) -> C {
    (0..random.usize(..3)).map(|_| one(random)).collect()
}

fn shape(random: &mut Rng) -> Shape {
    match random.u8(..3) {
        0 => Shape::Point,
        1 => Shape::Near(Uid::from_bits(bits(random) as u64), bits(random) as u16),
        _ => Shape::Turned { by: random.i8(..), inner: Box::new(shape(random)) },
    }
}

fn tree(random: &mut Rng, depth: u32) -> Tree {
    let children = if depth == 0 { Vec::new() } else { several(random, |r| tree(r, depth - 1)) };
    Tree { label: text(random), children }
}

pub fn level() -> World<Shape> {
    let mut world = World::new(7);
    (0..3).for_each(|number| world.insert(Uid::new_static(number), Shape::Point).unwrap());
    world
}

fn world(random: &mut Rng) -> SavedWorld {
    let mut world = level();
    world.remove(Uid::new_static(random.u64(..4)));
    world.iter_mut().for_each(|(_, entity)| *entity = shape(random));
    world.spawn(&mut UidCounter::default(), shape(random)).unwrap();
    SavedWorld::capture(game(1), &mut world).unwrap()
}

pub fn sample(seed: u64) -> Sample {
    let r = &mut Rng::with_seed(seed);
    Sample {
        unsigned: (bits(r) as _, bits(r) as _, bits(r) as _, bits(r) as _, bits(r)),
        signed: (bits(r) as _, bits(r) as _, bits(r) as _, bits(r) as _, bits(r) as _),
        floats: (r.f32() - 0.5, r.f64() * 1e300),
        r#type: (r.bool(), r.char(..), text(r)),
        nothing: ((), Unit, [], several(r, |_| ())),
        nested: r.bool().then(|| r.bool().then(|| Box::new(r.u32(..)))),
        grid: [[r.i16(..), i16::MIN], [i16::MAX, r.i16(..)]],
        queue: several(r, |r| Pair(text(r), r.u8(..))),
        sets: (several(r, |r| r.i32(..)), several(r, text)),
        by_name: several(r, |r| (text(r), shape(r))),
        by_cell: several(r, |r| ((r.u8(..), r.u8(..)), Uid::new_global(r.u64(..)))),
        tree: tree(r, 2),
        world: world(r),
    }
}
