//! Maps in the packer's other commands.

use std::fs::{self, File};

use mton_tests::{Project, Running, assert_holds, compile_with_runtime, wait_until};
use pack_runtime::{LivePack, Pack};
use serde_json::{Value, json};

use crate::support::{mixed, rendered, world};

fn both() -> Project {
    let ldtk = world();
    ["world.ldtk", "tiles.png", "a.lua"]
        .into_iter()
        .fold(mixed(), |all, name| all.and(name, ldtk.read(&format!("src/{name}"))))
}

fn ground_speed(pack: &Pack) -> Option<f64> {
    pack.map("maps/flips.tmx").unwrap().tilesets().next().unwrap().tile(3)?.property("speed")?.as_f64()
}

#[test]
fn an_edit_to_a_tileset_rebuilds_its_maps_and_reaches_the_game() {
    let project = mixed();
    project.packer("build src -o game.mton --depfile game.d").ok();
    assert!(String::from_utf8(project.read("game.d")).unwrap().contains("lamp.tx"));
    project.edit("tiles/ground.tsx", "2.5", "3.5");
    assert_eq!(ground_speed(&project.pack()), Some(3.5));
    assert!(project.read("game.mton") == project.clean_bytes());

    let log = File::create(project.path("log")).unwrap();
    let _packer = Running::start(
        project.command("watch src -o game.mton").stdout(log.try_clone().unwrap()).stderr(log),
    );
    let until_said =
        |words| wait_until(words, || String::from_utf8_lossy(&project.read("log")).contains(words));
    until_said("watching");
    let (mut live, tileset) =
        (LivePack::open(project.path("game.mton")).unwrap(), project.read("src/tiles/ground.tsx"));
    project.remove("tiles/ground.tsx");
    until_said("`tiles/ground.tsx` is missing");
    project.put("tiles/ground.tsx", String::from_utf8(tileset).unwrap().replace("3.5", "4.5"));
    wait_until("the edit arrived", || live.poll().is_ok() && ground_speed(live.pack()) == Some(4.5));
}

#[test]
fn maps_are_listed_extracted_and_reported() {
    let project = both();
    project.pack();
    project.packer("list game.mton").ok().prints(&["map", "9×6, 2 layers"]);
    let listed = project.packer("list game.mton --json").ok().json();
    let wanted = json!({"name": "world.ldtk#Yard", "kind": "map", "index": 4, "id": "iid-yard", "layers": ["background", "Things"]});
    assert_holds(listed["assets"].as_array().unwrap().last().unwrap(), &wanted, "row");
    project.packer("extract game.mton -o out maps/hex.tmj").ok();
    assert_eq!(
        project.read("out/maps/hex.tmj.json"),
        project.packer("cat game.mton maps/hex.tmj").ok().stdout
    );
    let report = project.report("game.mton");
    let maps = report["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "map");
    assert_eq!(maps.filter(|map| map["picture"].is_object()).count(), 5);
}

#[test]
fn extracted_sources_build_into_the_same_maps() {
    let project = both()
        .and("pack.toml", "edition = 2\nlevels = { rules = 'none', legend = { x = 'floor' } }")
        .and("a.lvl", "[level a]\ngrid:\nx");
    let pack = project.pack();
    let again = Project::default();
    project.packer(&format!("extract game.mton --as-sources -o {}", again.path("src").display())).ok();
    assert_eq!(again.build().ok().stderr, "");
    for name in pack.maps().map(|map| map.name()) {
        let [before, after]: [Value; 2] =
            [&project, &again].map(|it| it.packer(&format!("cat game.mton {name}")).ok().json());
        assert_holds(&after, &before, name);
        assert!(rendered(&project, name) == rendered(&again, name), "{name}");
    }
}

#[test]
fn a_map_is_not_extracted_beside_a_tileset_that_has_been_scaled() {
    let project = world();
    project.pack();
    project.put(
        "../large.mton",
        Project::with("tiles.png", mton_tests::media::noisy_png(32, 32, 1)).clean_bytes(),
    );
    project.packer("extract game.mton --mount large.mton --as-sources -o all").fails(&[
        "tiles.png",
        "32×32",
        "16×16",
    ]);
    project.packer("extract game.mton --mount large.mton --as-sources -o one world.ldtk").ok();
}

#[test]
fn generated_keys_and_ids_find_maps() {
    let project = both();
    project.packer("build src -o game.mton --emit-keys keys.rs --emit-rust ids.rs").ok();
    let main = r#"mod ids; mod keys;
        fn main() {
            let pack = pack_runtime::Pack::open("game.mton").unwrap();
            keys::check(&pack).and(ids::check(&pack)).unwrap();
            print!("{} {}", pack.map(keys::maps::MAPS_CAVE).unwrap().id(), pack.map(ids::maps::WORLD_YARD).unwrap().id());
        }"#;
    fs::write(project.path("main.rs"), main).unwrap();
    compile_with_runtime(&project.path("main.rs")).ok();
    mton_tests::Ran::of(std::process::Command::new(project.path("main")).current_dir(project.path("")))
        .ok()
        .prints(&["maps/cave iid-yard"]);
}
