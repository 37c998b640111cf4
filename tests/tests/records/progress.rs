//! Progress and half-played levels, across edits to real packs.

use pack_runtime::save::{Entity, Game, LevelWorlds, Progress, Save, World, build_world};
use pack_runtime::{Level, Pack, Stack};

const GAME: Game = Game::new("test", 1);

fn level(id: &str, keys: &str, row: &str) -> String {
    format!("[level {id}]\n{keys}\ngrid:\n{row}\n\n")
}

fn pack(levels: &[String]) -> Pack {
    let (sources, output) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(sources.path().join("world.lvl"), levels.concat()).unwrap();
    let path = output.path().join("game.mton");
    mton_packer::Build::new(sources.path()).write(&path).unwrap();
    Pack::read(&path).unwrap()
}

fn reloaded<T: Save>(value: &mut T) -> T {
    GAME.from_bytes(&GAME.to_bytes(value).unwrap()).unwrap()
}

fn best_moves(progress: &Progress, pack: &Pack) -> Vec<Option<u32>> {
    progress.levels(pack).map(|(_, done)| done.best_moves).collect()
}

#[test]
fn adding_reordering_renaming_and_removing_levels_loses_nothing() {
    let first = pack(&[level("a", "", "1G"), level("b", "", "1.G"), level("c", "", "1..G")]);
    let mut progress = Progress::new();
    for (level, moves) in first.levels().zip([10, 20, 30]) {
        assert!(progress.record_win(&level, moves, "r"));
    }

    let second =
        pack(&[level("new", "", "G1"), level("sea", "was: c", "1..G"), level("a", "title: A", "1G")]);
    let mut progress = reloaded(&mut progress);
    assert_eq!(best_moves(&progress, &second), [None, Some(30), Some(10)]);
    assert!(progress.levels(&second).all(|(_, done)| !done.outdated));
    assert!(!progress.record_win(&second.level(1).unwrap(), 31, "r"));

    let third = pack(&[level("b", "", "1.G"), level("ocean", "was: c\nwas: sea", "1..G")]);
    let mut progress = reloaded(&mut progress);
    assert_eq!(best_moves(&progress, &third), [Some(20), Some(30)]);
    progress.forget(&third.level(1).unwrap());
    assert_eq!(best_moves(&progress, &third), [Some(20), None]);
}

#[test]
fn only_a_better_win_or_a_changed_level_replaces_the_best() {
    let (before, after) = (pack(&[level("a", "", "1G")]), pack(&[level("a", "", "1#G")]));
    let (before, after) = (before.level(0).unwrap(), after.level(0).unwrap());
    let mut progress = Progress::new();
    assert!(!progress.get(&before).completed);
    progress.mark_completed(&before);
    assert_eq!((progress.get(&before).completed, progress.get(&before).best_moves), (true, None));

    let wins = [(3, "udr"), (1, "r"), (1, "R"), (2, "lr")];
    assert_eq!(
        wins.map(|(moves, text)| progress.record_win(&before, moves, text)),
        [true, true, false, false]
    );
    progress.mark_completed(&after);
    let done = progress.get(&after);
    assert_eq!((done.completed, done.best_solution, done.outdated), (true, Some("r"), true));

    assert!(progress.record_win(&after, 2, "rr"));
    let done = progress.get(&after);
    assert_eq!((done.best_moves, done.outdated), (Some(2), false));
}

#[derive(Save, Default)]
struct Piece {
    kind: String,
    #[save]
    x: u32,
}

impl Entity for Piece {
    fn kind(&self) -> &str {
        &self.kind
    }
}

fn fresh(level: &Level<'_>) -> World<Piece> {
    build_world(level, |placed| Some(Piece { kind: placed.kind().into(), x: placed.x() })).unwrap()
}

#[test]
fn a_half_played_level_follows_a_rename_and_keeps_named_entities_through_an_edit() {
    let legend = "n = floor + roll id=named";
    let first = pack(&[level("a", legend, "1.n..G")]);
    let mut world = fresh(&first.level(0).unwrap());
    world.iter_mut().for_each(|(_, piece)| piece.x += 1);
    let mut worlds = LevelWorlds::new();
    worlds.capture(GAME, &first.level(0).unwrap(), &mut world).unwrap();
    let worlds = reloaded(&mut worlds);

    let resume = |text: String| {
        let pack = pack(&[level("other", "", "1G"), text]);
        let level = pack.level(1).unwrap();
        let (world, report) = worlds.restore(GAME, &level, fresh(&level), &mut ()).unwrap();
        (world.iter().map(|(_, piece)| piece.x).collect::<Vec<_>>(), report.level_changed)
    };
    assert_eq!(resume(level("b", &format!("was: a\n{legend}"), "1.n..G")), (vec![1, 3], false));
    assert_eq!(resume(level("a", legend, "1...n.G")), (vec![0, 3], true));
    assert_eq!(resume(level("b", legend, "1.n..G")), (vec![0, 2], false));
}

#[test]
fn the_records_of_a_mod_outlast_its_being_switched_off() {
    let base = || Stack::new().with(pack(&[level("a", "", "1G")]));
    let modded = base().with(pack(&[level("extra", "", "1..G")]));
    let extra = modded.levels_in_play_order().nth(1).unwrap();
    let (mut profile, mut world) = ((Progress::new(), LevelWorlds::new()), fresh(&extra));
    world.iter_mut().for_each(|(_, piece)| piece.x = 2);
    profile.0.record_win(&extra, 3, "rrr");
    profile.1.capture(GAME, &extra, &mut world).unwrap();

    let plain = base();
    profile.0.record_win(&plain.level(0).unwrap(), 1, "r");
    let (progress, worlds): (Progress, LevelWorlds) =
        GAME.from_bytes(&GAME.to_bytes(&mut profile).unwrap()).unwrap();
    assert_eq!(best_moves(&progress, &plain), [Some(1)]);
    assert_eq!(best_moves(&progress, &modded), [Some(1), Some(3)]);
    let (world, _) = worlds.restore(GAME, &extra, fresh(&extra), &mut ()).unwrap();
    assert_eq!(world.iter().map(|(_, piece)| piece.x).collect::<Vec<_>>(), [2]);
}
