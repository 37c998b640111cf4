//! Saved state laid over a level that may have changed.

use lbp_save::{
    Entity, Error, ErrorKind, LoadContext, LoadReport, Result, Save, SavedWorld, Uid, UidCounter, World,
};

use crate::game;

#[derive(Save, Debug, Default)]
struct Thing {
    kind: &'static str,
    #[save]
    wear: u8,
    #[save]
    target: Uid,
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        self.kind
    }

    fn was_kind(&self, name: &str) -> bool {
        (self.kind, name) == ("gate", "door")
    }
}

fn thing(kind: &'static str) -> Thing {
    Thing { kind, ..Thing::default() }
}

struct Rats;

impl LoadContext<Thing> for Rats {
    fn create(&mut self, kind: &str) -> Option<Thing> {
        (kind == "rat").then(|| thing("rat"))
    }
}

const fn uid(number: u64) -> Uid {
    Uid::new_static(number)
}

/// Odd numbers are named.
fn level(gameplay_hash: u64, things: &[(u64, &'static str)]) -> World<Thing> {
    let mut world = World::new(gameplay_hash);
    for &(number, kind) in things {
        let insert = if number % 2 == 1 { World::insert_named } else { World::insert };
        insert(&mut world, uid(number), thing(kind)).unwrap();
    }
    world
}

const CELLAR: [(u64, &str); 4] = [(1, "door"), (2, "barrel"), (3, "chest"), (4, "barrel")];

/// Wears out the door and one barrel, and destroys the chest and the other.
fn played() -> World<Thing> {
    let mut world = level(1, &CELLAR);
    world.iter_mut().for_each(|(_, thing)| thing.wear = 5);
    world.remove(uid(3));
    world.remove(uid(4));
    world
}

fn reload(mut world: World<Thing>, fresh: World<Thing>) -> (World<Thing>, LoadReport) {
    SavedWorld::capture(game(1), &mut world).unwrap().restore(game(2), fresh, &mut Rats).unwrap()
}

fn wear(world: &World<Thing>) -> Vec<(Uid, u8)> {
    world.iter().map(|(uid, thing)| (uid, thing.wear)).collect()
}

#[test]
fn the_destroyed_stay_destroyed_over_many_saves() {
    let mut world = played();
    for _ in 0..3 {
        let report;
        (world, report) = reload(world, level(1, &CELLAR));
        assert_eq!(wear(&world), [(uid(1), 5), (uid(2), 5)]);
        assert!(report.is_clean(), "{report:?}");
    }
}

#[test]
fn with_no_factory_a_spawned_entity_is_an_error_and_not_a_loss() {
    let mut world = played();
    world.spawn(&mut UidCounter::default(), thing("rat")).unwrap();
    let saved = SavedWorld::capture(game(1), &mut world).unwrap();
    assert_eq!(saved.restore(game(1), level(1, &CELLAR), &mut ()).unwrap_err().kind(), ErrorKind::Misuse);
}

#[test]
fn in_a_changed_level_only_named_entities_keep_their_state() {
    let (world, report) = reload(played(), level(2, &CELLAR));
    assert_eq!(wear(&world), [(uid(1), 5), (uid(2), 0), (uid(4), 0)]);
    assert!(report.level_changed);
    assert_eq!(report.reset, [uid(2), uid(4)]);
}

#[test]
fn added_removed_and_rekinded_entities_are_reported() {
    let (world, report) = reload(played(), level(2, &[(1, "gate"), (3, "altar"), (5, "guard")]));
    assert_eq!(wear(&world), [(uid(1), 5), (uid(3), 0), (uid(5), 0)]);
    assert_eq!(report.added, [uid(5)]);
    assert_eq!(report.dropped, [uid(2), uid(4)]);
    assert_eq!(report.changed_kind, [uid(3)]);
}

#[test]
fn a_change_of_kind_in_play_and_an_undone_removal_are_kept() {
    let mut world = played();
    let barrel = world.remove(uid(2)).unwrap();
    world.insert(uid(2), Thing { kind: "splinters", ..barrel }).unwrap();
    let (world, report) = reload(world, level(1, &CELLAR));
    assert_eq!(wear(&world), [(uid(1), 5), (uid(2), 5)]);
    assert!(report.is_clean());
}

#[test]
fn references_may_form_cycles_and_those_that_dangle_are_reported() {
    let (mut world, counter) = (played(), &mut UidCounter::default());
    let rat = world.spawn(counter, Thing { target: uid(1), ..thing("rat") }).unwrap();
    let bat = world.spawn(counter, thing("bat")).unwrap();
    world.spawn(counter, Thing { target: Uid::new_global(1), ..thing("rat") }).unwrap();
    world.get_mut(uid(1)).unwrap().target = rat;
    world.get_mut(uid(2)).unwrap().target = bat;

    let (world, report) = reload(world, level(1, &CELLAR));
    assert_eq!(world.get(world.get(uid(1)).unwrap().target).unwrap().target, uid(1));
    assert_eq!(report.dropped, [bat]);
    assert_eq!(report.dangling.iter().map(|r| (r.from, r.to)).collect::<Vec<_>>(), [(uid(2), bat)]);
}

#[test]
fn a_dynamic_uid_is_never_reused_even_if_the_counter_is_lost() {
    let (mut world, counter) = (played(), &mut UidCounter::default());
    let dead = world.spawn(counter, thing("rat")).unwrap();
    world.remove(dead);
    assert_ne!(level(9, &[]).spawn(counter, thing("rat")).unwrap(), dead);
    let (mut world, _) = reload(world, level(1, &CELLAR));
    world.spawn(&mut UidCounter::default(), thing("rat")).unwrap();
    assert!(world.get(dead).is_none());
}

#[test]
fn a_global_keeps_its_state_whatever_the_hash() {
    let party = |hash, wear| {
        let mut world = World::new(hash);
        world.insert(Uid::new_global(1), Thing { wear, ..thing("hero") }).unwrap();
        world
    };
    assert_eq!(wear(&reload(party(1, 9), party(2, 0)).0), [(Uid::new_global(1), 9)]);
}

#[test]
fn a_world_agrees_with_a_plain_list_under_random_changes() {
    let (random, counter) = (&mut fastrand::Rng::with_seed(3), &mut UidCounter::default());
    let (mut world, mut list) = (level(1, &[]), Vec::new());
    for step in 0..2000 {
        if list.is_empty() || random.u8(..100) < [70, 30][step / 250 % 2] {
            let wear = random.u8(..);
            list.push((world.spawn(counter, Thing { wear, ..thing("rat") }).unwrap(), wear));
        } else {
            let (uid, wear) = list.remove(random.usize(..list.len()));
            assert_eq!(world.remove(uid).unwrap().wear, wear);
        }
        if step % 300 == 0 {
            world = reload(world, level(1, &[])).0;
        }
        assert_eq!((wear(&world), world.len()), (list.clone(), list.len()));
    }
}

#[test]
fn misuse_and_failed_loads_are_errors() {
    struct Refuse;
    impl LoadContext<Thing> for Refuse {
        fn create(&mut self, _: &str) -> Option<Thing> {
            None
        }
        fn after_load(&mut self, _: &mut World<Thing>) -> Result<()> {
            Err(Error::custom("no"))
        }
    }
    for bad in [uid(1), Uid::INVALID, Uid::from_bits(5)] {
        assert_eq!(played().insert(bad, thing("rat")).unwrap_err().kind(), ErrorKind::Misuse);
    }
    let saved = SavedWorld::capture(game(2), &mut played()).unwrap();
    assert_eq!(saved.restore(game(1), played(), &mut ()).unwrap_err().kind(), ErrorKind::TooNew);
    assert_eq!(saved.restore(game(2), played(), &mut Refuse).unwrap_err().kind(), ErrorKind::Custom);
}
