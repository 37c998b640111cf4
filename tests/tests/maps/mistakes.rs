//! Maps that are refused, and what is said of them.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use mton_tests::pack_bytes::{open, read_everything, reseal_assets};
use mton_tests::{Project, case, corridor, repository};
use serde_json::Value;

use crate::support::{EDITION, TILESET, cave, layer, mixed, objects, tmx, with_tiles, world};

#[test]
fn the_bad_cases_are_refused() {
    let names = std::fs::read_dir(repository("tests/cases/maps"))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    let bad: Vec<String> = names.filter(|name| name.starts_with("bad-")).collect();
    assert_eq!(bad.len(), 5);
    for name in bad {
        let wanted: Value = serde_json::from_slice(&case(&format!("maps/{name}/expected.json"))).unwrap();
        let project = Project::copy_of(&format!("tests/cases/maps/{name}/src")).and("pack.toml", EDITION);
        project
            .build()
            .fails(&Vec::from_iter(wanted["error"].as_array().unwrap().iter().flat_map(Value::as_str)));
    }
}

#[test]
fn each_mistake_gives_its_line_and_cause() {
    let reference =
        |id| format!(r#"<properties><property name="opens" type="object" value="{id}"/></properties>"#);
    let chunk = r#"<chunk x="0" y="0" width="2" height="1">1,1</chunk>"#;
    let cases: [(String, &[&str]); 17] = [
        (layer("1,1,1"), &["ground", "are 3", "gives 6"]),
        (layer("1,1,1,1,1,1,1"), &["ground", "more than the 6"]),
        (layer("1,1,x,1,1,1"), &["ground", "`x`"]),
        (layer("1,1,1,1,9,1"), &["at 1,1", "ground", "tile 8", "rock"]),
        (layer("").replace("csv", "hex"), &["encoding `hex`"]),
        (layer("AAAA").replace("csv", "base64\" compression=\"lzma"), &["compression `lzma`"]),
        (layer("AAAA").replace("csv", "base64\" compression=\"zstd"), &["ground", "unpacked"]),
        (layer(&chunk.repeat(2)), &["ground", "overlap"]),
        (layer("1,1,1,1,1,1").replace("<layer", "<layer mode=\"dissolve\""), &["`dissolve`"]),
        (layer("1,1,1,1,1,1").replace("<layer", "<layer opacity=\"0,5\""), &["`opacity` is `0,5`"]),
        ("<meshlayer/>".into(), &["meshlayer", "not supported"]),
        ("=======".into(), &["not valid XML", "merge"]),
        (objects(r#"<object id="1"><star/></object>"#), &["star", "not supported"]),
        (objects(r#"<object id="1" gid="7"/>"#), &["things", "tile 6"]),
        (objects(r#"<object id="1" template="lost.tx"/>"#), &["template `lost.tx`", "missing"]),
        (
            r#"<imagelayer><image source="Tiles.PNG"/></imagelayer>"#.into(),
            &["Tiles.PNG", "`tiles.png`", "letter case"],
        ),
        (
            r#"<imagelayer><image source="C:\art\sky.png"/></imagelayer>"#.into(),
            &["sky.png", "outside the source folder"],
        ),
    ];
    for (body, words) in cases {
        cave(&body).build().fails(words).says(&["cave.tmx:2:", "help:"]);
    }
    let dangling = objects(&format!(r#"<object id="1">{}</object>"#, reference(2)));
    cave(&dangling).build().ok().says(&["cave.tmx:2:", "`opens`", "object 1", "object 2", "gone"]);
    cave(&objects(r#"<object id="1"/><object id="1"/>"#)).build().ok().says(&["cave.tmx:2:", "id 1"]);
    cave(&reference(3)).build().ok().says(&["cave.tmx:1:", "the map", "gone"]);
    with_tiles("cave.tmx", tmx("orientation='radial'", "")).build().fails(&["orientation `radial`"]);
    with_tiles("cave.tmx", TILESET).build().fails(&["not a map"]);
    with_tiles("cave.tmx", "").build().fails(&["cave.tmx", "empty"]);
}

#[test]
fn linked_files_are_found_only_by_their_names_within_the_folder() {
    let linking = |path: &str| {
        let map = tmx("", &layer("1,0,0,0,0,0"))
            .replace(TILESET, &format!(r#"<tileset firstgid="1" source="{path}"/>"#));
        with_tiles("cave.tmx", map).and("rock.tsx", TILESET).and("../outside.tsx", TILESET)
    };
    linking("a/../rock.tsx").build().ok();
    linking("Rock.tsx").build().fails(&["cave.tmx:1", "`Rock.tsx`", "`rock.tsx`", "letter case"]);
    linking("../outside.tsx").build().fails(&["cave.tmx:1", "outside the source folder"]);
    let project = linking("");
    project.edit("cave.tmx", "source=\"", &format!("source=\"{}", project.source("rock.tsx").display()));
    project.build().fails(&["outside the source folder"]);
    linking("rock.tsx").and("rock.tsx", "\n\n<tileset>").build().fails(&[
        "cave.tmx",
        "rock.tsx:3",
        "not valid XML",
    ]);
    linking("cave.tmx").build().fails(&["not a tileset"]);
    linking("caf\u{e9}.tsx").and("cafe\u{301}.tsx", TILESET).build().ok();
}

#[test]
fn ids_belong_to_one_map_or_level() {
    cave("").and("cave.tmj", tmx("", "")).build().ok().says(&["`cave`", "cave.tmx", "cave.tmj"]);
    cave("").and("a.lvl", corridor("cave", 1)).build().fails(&["`cave`", "cave.tmx", "a.lvl#cave"]);
    let was = r#"<properties><property name="mton_was" value="old, cave"/></properties>"#;
    cave("").and("b.tmx", tmx("", was)).build().fails(&["`cave`", "b.tmx"]);
}

#[test]
fn small_files_that_stand_for_too_much_are_refused() {
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![0; 1 << 24]).unwrap();
    let bomb =
        layer(&BASE64_STANDARD.encode(bomb.finish().unwrap())).replace("csv", "base64\" compression=\"zlib");
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    let far = r#"<chunk x="2000000000" y="0" width="1" height="1">1</chunk>"#;
    let cases: [(String, &[&str]); 6] = [
        (bomb.clone(), &["more than the 6"]),
        (bomb.replace("\"3\"", "\"4000000000\""), &["ground", "limit of 67108864 cells"]),
        (layer(far), &["ground", "limit of 16777216"]),
        (nested("<group>", "</group>", 65), &["groups", "limit of 64"]),
        (nested("<group>", "</group>", 100_000), &["limit of 200"]),
        (
            nested("<properties><property name='a' type='class'>", "</property></properties>", 40),
            &["limit of 32"],
        ),
    ];
    for (body, words) in cases {
        cave(&body).build().fails(words);
    }
    let laughs = "<!DOCTYPE map [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'><!ENTITY c SYSTEM 'pack.toml'>]>";
    for used in ["<property name='&b;'/>", "<property name='a'>&c;</property>"] {
        with_tiles("cave.tmx", laughs.to_owned() + &tmx("", &format!("<properties>{used}</properties>")))
            .build()
            .fails(&["cave.tmx:2", "not valid XML"]);
    }
    let deep = nested(r#"{"type": "group", "layers": ["#, "]}", 50_000);
    let map = format!(
        r#"{{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{deep}]}}"#
    );
    with_tiles("cave.tmj", map).build().fails(&["limit of 64"]);
}

#[test]
fn no_damage_to_a_packed_map_makes_a_reader_panic_or_hang() {
    let (mut random, mut noticed) = (fastrand::Rng::with_seed(1), 0);
    for project in [mixed(), world()] {
        let (bytes, pack) = (project.clean_bytes(), project.pack());
        for asset in pack.maps().filter_map(|map| map.asset()) {
            for _ in 0..150 {
                let mut bytes = bytes.clone();
                for _ in 0..6 {
                    let length = if random.bool() { asset.stored_size() } else { 200 };
                    bytes[(asset.offset() + random.u64(..length)) as usize] =
                        [0, 255, 127, random.u8(..)][random.usize(..4)];
                }
                reseal_assets(&mut bytes, &pack);
                let damaged = open(&bytes).unwrap();
                read_everything(&damaged);
                noticed += usize::from(damaged.verify().is_err());
            }
        }
    }
    assert!(noticed > 300, "{noticed}");
}
