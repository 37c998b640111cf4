//! Edits that change nothing for players, and those that do.

use crate::support::{Built, Profile, build, map};

fn game(fields: &str, legend: &str, more: &str) -> Built {
    let config = format!("[levels]\nrules = 'none'\nactors.chest.fields = [{fields}]\n{more}");
    build("game", &[("pack.toml", &config), ("a.lvl", &format!("c = {legend}\ngrid:\nccc"))], None)
}

const FIELDS: &str = "'coins: u8 = 3', 'says: string = Hi'";

/// Whether a record and a half-played level from `old` hold on `new`, as `diff` must say too.
fn holds(old: &Built, new: &Built) -> bool {
    let (before, after, mut profile) = (old.pack(), new.pack(), Profile::default());
    profile.progress.record_win(&before.level(0).unwrap(), 4, "");
    profile.open(&before.level(0).unwrap(), &[(1, 9)]);
    let holds = !profile.progress.get(&after.level(0).unwrap()).outdated;
    assert_eq!(profile.opened(&after.level(0).unwrap()), [0, if holds { 9 } else { 0 }, 0]);
    let diff = new.project.packer(&format!("diff {} game.mton --json", old.path.display())).json();
    assert_eq!(diff["players"]["outdated_records"].as_array().unwrap().is_empty(), holds);
    holds
}

#[test]
fn only_what_is_played_outdates_a_record() {
    let old = game(FIELDS, "floor + chest", "");
    let many: String = (0..12).map(|number| format!(", 'f{number}: u8 = {number}'")).collect();
    for (fields, legend, is_same) in [
        (&*format!("{FIELDS}, 'locked: bool = false'"), "floor + chest", true),
        (&format!("{FIELDS}{many}"), "floor + chest", true),
        (FIELDS, "floor + chest says=\"Good day\"", true),
        ("'coins: u8 = 5', 'says: string = Hi'", "floor + chest coins=3", true),
        ("'coins: u8 = 5', 'says: string = Hi'", "floor + chest", false),
        (&format!("{FIELDS}, 'locked: bool = false'"), "floor + chest locked=true", false),
        (FIELDS, "floor + chest coins=4", false),
        (FIELDS, "ground + chest", false),
    ] {
        assert_eq!(holds(&old, &game(fields, legend, "")), is_same, "{fields}; {legend}");
    }
    let with_enum = |legend| game("'key: enum(red, blue) = red'", legend, "");
    assert!(!holds(&with_enum("floor + chest"), &with_enum("floor + chest key=blue")));
}

#[test]
fn the_lines_that_diff_gives_keep_records_through_renamed_tiles() {
    let versions = ["floor", "ground", "soil"].map(|tile| game(FIELDS, &format!("{tile} + chest"), ""));
    let lines = |old: &Built, new: &Built| {
        let diff = new.project.packer(&format!("diff {} game.mton", old.path.display())).ok();
        diff.text().split_once("[same_play]\n").unwrap().1.to_owned()
    };
    let table =
        format!("[same_play]\n{}{}", lines(&versions[0], &versions[1]), lines(&versions[1], &versions[2]));
    let vouched = game(&format!("{FIELDS}, 'late: u8 = 1'"), "soil + chest", &table);
    assert!(versions.iter().all(|old| holds(old, &vouched)));
    vouched.project.packer("check src --strict").ok();

    let edited = game(FIELDS, "soil + chest coins=9", &table);
    assert!(!holds(&versions[0], &edited));
    edited.project.packer("check src").says(&["no level or map has this hash"]);
}

#[test]
fn a_maps_strings_and_new_default_fields_outdate_nothing() {
    let tiled = |property: &str| {
        let with_property =
            format!("y=\"0\"><properties><property name=\"a\" {property}/></properties></object>");
        build("game", &[("town.tmx", &map(&[(1, 8)], &[]).replace("y=\"0\"/>", &with_property))], None)
    };
    let ldtk = |fields: &str| {
        let entity = format!(
            r#"{{"__identifier": "Chest", "iid": "c", "px": [0, 0], "width": 8, "height": 8,
            "__pivot": [0, 0], "__tags": [], "fieldInstances": [{fields}]}}"#
        );
        let project = format!(
            r#"{{"jsonVersion": "1.5.3", "defaultGridSize": 8,
            "defs": {{"layers": [{{"uid": 1, "identifier": "Things"}}], "entities": [], "tilesets": []}},
            "levels": [{{"identifier": "Town", "iid": "t", "pxWid": 8, "pxHei": 8, "layerInstances": [
                {{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 8, "__cWid": 1,
                  "__cHei": 1, "entityInstances": [{entity}]}}]}}]}}"#
        );
        build("game", &[("game.ldtk", &project)], None)
    };
    let field = |own| {
        format!(r#"{{"__identifier": "hp", "__type": "Int", "__value": 3, "realEditorValues": [{own}]}}"#)
    };
    for (at, (old, new, is_same)) in [
        (tiled("value=\"Hi\""), tiled("value=\"Good day\""), true),
        (tiled("propertytype=\"Key\" value=\"red\""), tiled("propertytype=\"Key\" value=\"blue\""), false),
        (tiled("type=\"int\" value=\"1\""), tiled("type=\"int\" value=\"2\""), false),
        (ldtk(""), ldtk(&field("")), true),
        (ldtk(""), ldtk(&field(r#"{"id": "V_Int", "params": [3]}"#)), false),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(
            new.pack().map(0).unwrap().plays_like(old.pack().map(0).unwrap().play_hash()),
            is_same,
            "{at}"
        );
    }
}

#[test]
fn a_destroyed_object_stays_destroyed_through_a_version_that_lacks_it() {
    let [old, new] = [&[(1, 8)][..], &[(1, 8), (2, 16), (3, 24)]]
        .map(|it| build("game", &[("a.tmx", &map(it, &[]))], None).pack());
    let (old, new, mut profile) = (old.map(0).unwrap(), new.map(0).unwrap(), Profile::default());
    let mut world = profile.enter(&new);
    let last = world.iter().next_back().unwrap().0;
    world.remove(last);
    profile.worlds.capture(crate::support::GAME, &new, &mut world).unwrap();
    profile.open(&new, &[(1, 2)]);
    [1, 5].into_iter().for_each(|value| profile.open(&old, &[(0, value)]));
    assert_eq!(profile.opened(&new), [5, 2]);
}
