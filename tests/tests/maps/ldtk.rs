//! What is read from LDtk's files.

use mton_tests::case;
use mton_tests::media::noisy_png;
use pack_runtime::map::Side;
use pack_runtime::{Rect, Value as Field};
use serde_json::{Value, json};

use crate::support::{edit_json, rendered, shown, world};

#[test]
fn a_level_has_its_values_tiles_entities_and_place() {
    let pack = world().pack();
    let (hall, yard) = (pack.map("world.ldtk#Hall").unwrap(), pack.map("world.ldtk#Yard").unwrap());
    assert_eq!(
        (hall.id(), hall.background(), hall.property("music")),
        ("iid-hall", [16, 32, 48, 255], Some(Field::String("hall.ogg")))
    );
    assert_eq!(
        [hall, yard].map(|it| it.world_place().map(|place| (place.x, place.y))),
        [Some((0, 0)), Some((24, 0))]
    );
    let east = hall.neighbours().next().unwrap();
    assert_eq!((east.side(), east.map().unwrap().index()), (Side::East, yard.index()));
    assert_eq!(
        Vec::from_iter(hall.layers().chain(yard.layers()).map(|it| it.name())),
        ["Walls", "Things", "background", "Things"]
    );
    assert_eq!(pack.folder("").files().filter(|it| it.file() == "world.ldtk").count(), 2);

    let walls = hall.layer("Walls").unwrap();
    assert_eq!(
        [(0, 0), (2, 0), (2, 1), (3, 0), (-1, 1), (0, 2)].map(|(x, y)| walls.value(x, y)),
        [1, 2, 1, 0, 0, 0]
    );
    assert_eq!((walls.value_kinds().next().unwrap().name, walls.parallax()), ("stone", [0.75, 1.0]));
    let (top, loose) = (walls.tile(1, 0).unwrap(), walls.tile(-1, 1).unwrap());
    assert_eq!(
        (walls.tiles().count(), top.tile().number(), top.flips().horizontal(), top.opacity()),
        (4, 2, true, 0.5)
    );
    assert_eq!((loose.offset(), loose.to_map([0.0, 8.0])), ([5, 2], [-3.0, 10.0]));
    let ice = top.tile().tileset().tile(1).unwrap();
    assert_eq!(
        format!("{:?}", Vec::from_iter(ice.properties())),
        r#"[data=String("slippery"), tags=List([String("Ice")])]"#
    );

    let chest = hall.find_object("iid-chest").unwrap();
    assert_eq!((chest.kind(), chest.bounds()), ("Chest", Rect { x: 8.0, y: 0.0, width: 8.0, height: 16.0 }));
    assert_eq!(
        chest.sprite(Default::default()).unwrap().unwrap().quad.target,
        Rect { x: 8.0, y: 8.0, width: 8.0, height: 8.0 }
    );
    assert_eq!(chest.property("key"), Some(Field::RemoteRef { map: "world.ldtk#Yard", id: "iid-key" }));
    let wanted = json!({
        "gold": 5, "weight": 2.0, "loot": ["Key", null], "glow": "#FF8000", "home": {"x": 2, "y": 1}, "note": null, "script": "a.lua",
        "icon": {"texture": "tiles.png", "x": 8, "y": 0, "width": 8, "height": 8}, "key": "iid-key",
    });
    assert_eq!(shown(&world(), "world.ldtk#Hall")["layers"][1]["objects"][0]["properties"], wanted);
}

#[test]
fn levels_in_files_and_worlds_of_their_own_read_alike() {
    let (project, wanted) = (world(), shown(&world(), "world.ldtk#Yard"));
    edit_json(&project, "world.ldtk", |root| {
        project.put("world/Yard.ldtkl", root["levels"][1].to_string());
        (root["levels"][1]["layerInstances"], root["levels"][1]["externalRelPath"]) =
            (Value::Null, "world/Yard.ldtkl".into());
    });
    assert_eq!(project.build().ok().stderr, "");
    assert_eq!(shown(&project, "world.ldtk#Yard"), wanted);
    project.edit("world/Yard.ldtkl", "\"Key\"", "\"Coin\"");
    assert_eq!(shown(&project, "world.ldtk#Yard")["layers"][1]["objects"][0]["kind"], "Coin");

    edit_json(&project, "world.ldtk", |root| {
        let levels = root["levels"].take();
        root["worlds"] = json!([{"identifier": "Top", "levels": [levels[0]]}, {"identifier": "Deep", "levels": [levels[1]]}]);
    });
    assert_eq!(shown(&project, "world.ldtk#Deep/Yard")["neighbours"][0]["map"], "world.ldtk#Top/Hall");
    project.remove("world/Yard.ldtkl");
    project.build().fails(&["world.ldtk:", "world/Yard.ldtkl", "missing"]);
}

#[test]
fn an_aseprite_tileset_gives_its_first_frame() {
    let project = world().and("art.aseprite", case("sheets/tags.ase"));
    project.edit("world.ldtk", "\"relPath\": \"tiles.png\"", "\"relPath\": \"art.aseprite\"");
    assert_eq!(shown(&project, "world.ldtk#Hall")["tilesets"][0]["texture"], "art.aseprite#0");
}

#[test]
fn tiles_that_overlap_are_drawn_in_the_editors_order() {
    const SIDE: i64 = 64;
    let mut random = fastrand::Rng::with_seed(1);
    let stamps: Vec<[i64; 3]> =
        (0..300).map(|_| [random.i64(-7..SIDE), random.i64(-7..SIDE), random.i64(0..4)]).collect();
    let colours = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [9, 9, 9, 255]];
    let tiles: Vec<u8> = (0..256).flat_map(|at| colours[at / 128 * 2 + at % 16 / 8]).collect();
    let project = world().and("tiles.png", mton_tests::media::png(16, 16, &tiles));
    edit_json(&project, "world.ldtk", |root| {
        let hall = &mut root["levels"][0];
        (hall["pxWid"], hall["pxHei"], hall["layerInstances"][0]["visible"]) =
            (SIDE.into(), SIDE.into(), false.into());
        hall["layerInstances"][1]["autoLayerTiles"] =
            stamps.iter().map(|[x, y, tile]| json!({"px": [x, y], "t": tile})).collect();
    });
    project.pack();
    let topmost = |at: i64| {
        let covers =
            |[x, y, _]: &&[i64; 3]| (*x..x + 8).contains(&(at % SIDE)) && (*y..y + 8).contains(&(at / SIDE));
        stamps.iter().rfind(covers).map_or([16, 32, 48, 255], |stamp| colours[stamp[2] as usize])
    };
    assert!(rendered(&project, "world.ldtk#Hall").2 == Vec::from_iter((0..SIDE * SIDE).flat_map(topmost)));
}

#[test]
fn mistakes_are_named() {
    let cases: [(&str, &str, &[&str]); 5] = [
        ("1.5.3", "0.7.2", &["world.ldtk:2", "LDtk 0.7.2"]),
        ("\"t\": 3", "\"t\": 4", &["Walls", "tile 4", "Tiles"]),
        ("\"IntGrid\"", "\"Voxels\"", &["Voxels", "not supported"]),
        ("\"Color\"", "\"Vector\"", &["Vector", "glow"]),
        ("\"Yard\"", "\"Hall\"", &["two levels", "Hall"]),
    ];
    for (from, to, words) in cases {
        let project = world();
        project.edit("world.ldtk", from, to);
        project.build().fails(words);
    }
    world().and("tiles.png", noisy_png(16, 8, 1)).build().fails(&["Walls", "tile 2", "shrunk"]);
    let dangling = world();
    dangling.edit("world.ldtk", "\"entityIid\": \"iid-key\"", "\"entityIid\": \"lost\"");
    dangling.build().ok().says(&["world.ldtk:", "`key`", "iid-chest", "lost", "gone"]);
    world().and("backup.ldtk", case("maps/world.ldtk")).build().ok().says(&[
        "iid-hall",
        "backup.ldtk#Hall",
        "world.ldtk#Hall",
        "mton_id",
    ]);
}
