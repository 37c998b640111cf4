//! What Tiled's maps take from the files around them, and share with each other.

use std::collections::HashSet;
use std::time::Duration;

use mton_tests::media::{noisy_png, pixels, png};
use mton_tests::{Project, assert_holds};
use pack_runtime::{Pack, Value as Field};
use serde_json::json;

use crate::support::{TILESET, cave, layer, objects, shown, tmx, with_tiles};

const PROJECT: &str = r#"{"propertyTypes": [
    {"type": "class", "name": "Stats", "useAs": ["property"], "members": [
        {"name": "hp", "type": "int", "value": 3}, {"name": "speed", "type": "float", "value": 1}]},
    {"type": "class", "name": "Bat", "useAs": ["object", "tile", "map", "layer"], "members": [
        {"name": "flies", "type": "bool", "value": true},
        {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 5}}]}]}"#;

#[test]
fn class_defaults_lie_under_what_is_set_and_follow_the_project() {
    let own = r#"<properties><property name="stats" type="class" propertytype="Stats"><properties>
        <property name="speed" type="float" value="2.5"/></properties></property></properties>"#;
    let body = objects(&format!(r#"<object id="1" type="Bat"/><object id="2" type="Bat">{own}</object>"#));
    let project = with_tiles("cave.tmx", tmx(r#"class="Bat""#, &body)).and("game.tiled-project", PROJECT);
    let map = shown(&project, "cave.tmx");
    let usual = json!({"flies": true, "stats": {"hp": 5, "speed": 1.0}});
    assert_eq!([&map["properties"], &map["layers"][0]["objects"][0]["properties"]], [&usual; 2]);
    assert_eq!(map["layers"][0]["objects"][1]["properties"]["stats"]["speed"], 2.5);

    project.edit("game.tiled-project", "true", "false");
    assert_eq!(project.pack().map(0).unwrap().property("flies"), Some(Field::Bool(false)));
    project.remove("game.tiled-project");
    assert_eq!(project.pack().map(0).unwrap().property("flies"), None);
    project.put("game.tiled-project", PROJECT);
    assert_eq!(project.pack().map(0).unwrap().property("flies"), Some(Field::Bool(true)));
}

#[test]
fn a_default_path_counts_from_the_map_and_an_unused_class_fails_nothing() {
    let classes = r#"{"propertyTypes": [
        {"type": "class", "name": "A", "useAs": ["map"], "members": [{"name": "f", "type": "file", "value": "x.txt"}]},
        {"type": "class", "name": "B", "useAs": ["map"], "members": [{"name": "n", "type": "int", "value": 1.5}]}]}"#;
    let map = tmx(r#"class="A""#, "").replace(TILESET, "");
    let project = Project::with("p/g.tiled-project", classes).and("p/x.txt", "").and("m/a.tmx", map);
    assert_eq!(project.pack().map(0).unwrap().property("f"), Some(Field::File("../p/x.txt")));
    project.put("q/h.tiled-project", "{}");
    project.build().ok().says(&["p/g.tiled-project", "q/h.tiled-project"]);
    project.edit("m/a.tmx", "\"A\"", "\"B\"");
    project.build().fails(&["g.tiled-project:3", "1.5"]);
}

#[test]
fn object_types_need_no_project() {
    let types = r#"<objecttypes><objecttype name="Bat"><property name="hp" type="int" default="3"/></objecttype></objecttypes>"#;
    let project = cave(&objects(r#"<object id="1" type="Bat"/>"#)).and("objecttypes.xml", types);
    assert_eq!(shown(&project, "cave.tmx")["layers"][0]["objects"][0]["properties"], json!({"hp": 3}));
}

#[test]
fn a_mods_picture_loses_the_colour_that_the_games_map_names() {
    let game = cave(&layer("1,0,0,0,0,0"));
    game.edit("cave.tmx", "<image", r#"<image trans="00ffff""#);
    let reskin = Project::with("tiles.png", png(16, 16, &[0, 255, 255, 255].repeat(256)))
        .and("../game.mton", game.clean_bytes());
    reskin.packer("build src -o mod.mton --mount game.mton").ok();
    assert_eq!(pixels(&Pack::read(reskin.path("mod.mton")).unwrap(), "tiles.png"), [0; 1024]);
}

#[test]
fn a_world_places_maps_by_list_and_by_pattern() {
    let world = r#"{"maps": [{"fileName": "cave.tmx", "x": -8, "y": 4}], "patterns": [
        {"regexp": "at-(-?\\d+)-(\\d+)\\.tmx", "multiplierX": 24, "multiplierY": 16, "offsetY": 1}]}"#;
    let project =
        cave("").and("at--2-3.tmx", tmx("", "")).and("alone.tmx", tmx("", "")).and("a.world", world);
    let places = || {
        let pack = project.pack();
        ["cave.tmx", "at--2-3.tmx", "alone.tmx"]
            .map(|name| pack.map(name).unwrap().world_place().map(|it| (it.x, it.y)))
    };
    assert_eq!(places(), [Some((-8, 4)), Some((-48, 49)), None]);
    project.edit("a.world", "cave", "alone");
    assert_eq!(places(), [None, Some((-48, 49)), Some((-8, 4))]);
    project.edit("a.world", "alone", "gone");
    project.build().ok().says(&["a.world:1", "gone.tmx"]);
}

#[test]
fn objects_that_share_an_id_or_have_none_keep_uids_of_their_own() {
    let [bat, rat, other] = [r#"id="1" type="bat""#, r#"id="1" type="rat""#, r#"id="1" type="owl""#];
    let uids = |all: &[&str]| {
        let project = cave(&objects(&String::from_iter(all.iter().map(|it| format!("<object {it}/>")))));
        Vec::from_iter(project.pack().map(0).unwrap().objects().map(|object| object.uid()))
    };
    assert_eq!(HashSet::<u64>::from_iter(uids(&[bat, bat, bat, rat, "", ""])).len(), 6);
    assert_eq!(uids(&[bat, rat])[1], uids(&[bat, other, rat])[2]);
}

#[test]
fn a_file_property_that_names_nothing_is_a_warning() {
    let project = cave(r#"<properties><property name="script" type="file" value="a.lua"/></properties>"#);
    project.build().ok().says(&["cave.tmx:2", "a.lua"]);
    project.put("a.lua", "");
    assert_eq!(project.build().ok().stderr, "");
}

#[test]
fn sprites_come_in_the_editors_order_with_their_colour_cleared() {
    let body = objects(r#"<object id="1" gid="1" x="1" y="12"/><object id="2" gid="1" x="2" y="9"/>"#);
    let project = cave(&body).and("tiles.png", png(8, 8, &[0, 255, 255, 255, 1, 2, 3, 255].repeat(32)));
    let lefts = || {
        let pack = project.pack();
        let map = pack.map(0).unwrap();
        let sprites = map.layer("things").unwrap().sprites(map.bounds(), Duration::ZERO);
        Vec::from_iter(sprites.map(|sprite| sprite.unwrap().quad.target.x))
    };
    assert_eq!(lefts(), [2.0, 1.0]);
    project.edit("cave.tmx", "<objectgroup", r#"<objectgroup draworder="index""#);
    assert_eq!(lefts(), [1.0, 2.0]);

    let alphas = || [3, 7].map(|at| pixels(&project.pack(), "tiles.png")[at]);
    assert_eq!(alphas(), [255, 255]);
    project.edit("cave.tmx", "<image", r#"<image trans="00ffff""#);
    assert_eq!(alphas(), [0, 255]);
    project.remove("cave.tmx");
    assert_eq!(alphas(), [255, 255]);
}

#[test]
fn a_frame_of_no_time_ends_an_animation_and_frames_take_the_placed_tiles_size() {
    let set = r#"<tileset firstgid="1" name="a" tilewidth="16" tileheight="16">
        <tile id="0"><image source="small.png"/><animation>
        <frame tileid="0" duration="50"/><frame tileid="1" duration="0"/><frame tileid="0" duration="50"/>
        </animation></tile><tile id="1"><image source="tiles.png"/></tile></tileset>"#;
    let text = tmx("", &layer("1,0,0,0,0,0")).replace(TILESET, set);
    let pack = with_tiles("cave.tmx", text).and("small.png", noisy_png(8, 8, 1)).pack();
    let tile = pack.map(0).unwrap().layer("ground").unwrap().tile(0, 0).unwrap();
    let at = |ms| {
        let sprite = tile.sprite(Duration::from_millis(ms)).unwrap().unwrap();
        (sprite.texture.name(), sprite.quad.target.width)
    };
    assert_eq!([10, 70, 1010].map(at), [("small.png", 8.0), ("tiles.png", 8.0), ("tiles.png", 8.0)]);
}

#[test]
fn hexagons_of_odd_size_step_as_in_tiled() {
    let text = r#"<map orientation="hexagonal" width="2" height="3" tilewidth="28" tileheight="33" hexsidelength="17" staggeraxis="y" staggerindex="odd"/>"#;
    let pack = Project::with("a.tmx", text).pack();
    assert_eq!([0, 1, 2].map(|row| pack.map(0).unwrap().grid().cell_rect(0, row).y), [0.0, 25.0, 50.0]);
}

#[test]
fn a_backdrop_of_one_pixel_fills_the_view() {
    let body = r#"<imagelayer name="sky" repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>"#;
    let pack = cave(body).and("dot.png", png(1, 1, &[9; 4])).pack();
    let view = pack_runtime::Rect { x: -5.0, y: 7.0, width: 3840.0, height: 2160.0 };
    let sprites = pack.map(0).unwrap().layer("sky").unwrap().sprites(view, Duration::ZERO);
    let area: f32 = sprites.map(|it| it.unwrap().quad.target).map(|it| it.width * it.height).sum();
    assert!(area >= view.width * view.height, "{area}");
}

fn sharing(map_count: usize) -> Project {
    let tile = |n| {
        format!(r#"<tile id="{n}"><properties><property name="n" value="text {n}"/></properties></tile>"#)
    };
    let set = TILESET.replace("</tileset>", &(String::from_iter((0..1024).map(tile)) + "</tileset>"));
    let project = Project::with("rock.tsx", set).and("tiles.png", mton_tests::media::plain_png(256, 256, 9));
    let text =
        tmx("", &layer("6,0,0,0,0,0")).replace(TILESET, r#"<tileset firstgid="1" source="rock.tsx"/>"#);
    (0..map_count).fold(project, |project, n| project.and(&format!("{n}.tmx"), &text))
}

fn first_tiles_text<'a>(pack: &'a Pack, map: &str) -> Option<&'a str> {
    pack.map(map).unwrap().layer("ground").unwrap().tile(0, 0)?.tile().property("n")?.as_str()
}

#[test]
fn a_tileset_is_stored_once_however_many_maps_use_it() {
    let sizes = |project: Project| {
        assert_eq!(first_tiles_text(&project.pack(), "0.tmx"), Some("text 5"));
        ["game.mton", "game.mton.state"].map(|name| project.read(name).len())
    };
    let (one, many) = (sizes(sharing(1)), sizes(sharing(41)));
    assert!(many[0] - one[0] < 40 * 1000 && many[1] - one[1] < 40 * 1000, "{one:?}, {many:?}");
}

#[test]
fn an_edit_to_a_shared_tileset_reaches_rebuilds_and_patches() {
    let project = sharing(3);
    project.pack();
    std::fs::copy(project.path("game.mton"), project.path("old.mton")).unwrap();
    project.edit("1.tmx", "6,0", "7,0");
    project.pack();
    assert!(project.read("game.mton") == project.clean_bytes());

    let patched = || {
        project.packer("build src -o patch.mton --base old.mton").ok();
        Pack::read(project.path("old.mton")).unwrap().with_overlay(project.path("patch.mton")).unwrap()
    };
    let texts = |pack: &Pack| ["0.tmx", "1.tmx"].map(|map| first_tiles_text(pack, map).unwrap().to_owned());
    assert_eq!(texts(&patched()), ["text 5", "text 6"]);
    project.edit("rock.tsx", "text 5", "edited");
    assert_eq!([texts(&patched()), texts(&project.pack())], [["edited", "text 6"]; 2]);
    let changed = project.packer("diff old.mton game.mton --json").ok().json();
    assert_holds(
        &changed["changed"],
        &json!([{"name": "0.tmx"}, {"name": "1.tmx"}, {"name": "2.tmx"}]),
        "diff",
    );
}

#[test]
fn a_template_that_would_multiply_past_the_limit_is_refused() {
    let property = |n| format!(r#"<property name="p{n}" value="{}"/>"#, "x".repeat(2000) + &format!("{n}"));
    let properties = String::from_iter((0..1000).map(property));
    let all = String::from_iter((1..10_000).map(|id| format!(r#"<object id="{id}" template="a.tx"/>"#)));
    let template = format!("<template><object><properties>{properties}</properties></object></template>");
    cave(&objects(&all)).and("a.tx", template).build().fails(&["cave.tmx:2", "templates", "128 MiB"]);
}
