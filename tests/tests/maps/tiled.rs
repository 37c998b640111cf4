//! What is read from Tiled's files.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use mton_tests::media::noisy_png;
use mton_tests::{assert_holds, case};
use pack_runtime::Value as Field;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{TILESET, cave, layer, mixed, objects, rounded, shown, tmx, with_tiles};

/// In the form of `expected.json`.
fn summary(mut map: Value) -> Value {
    let (sets, mut used) = (map["tilesets"].clone(), Vec::new());
    for layer in map["layers"].as_array_mut().unwrap() {
        let row = |it: &Value| {
            let set = it["tileset"].as_u64().unwrap() as usize;
            used.push((sets[set]["name"].to_string(), set));
            let number = |key: &str| it[key].as_i64().unwrap();
            (
                ["x", "y", "dx", "dy"].map(number),
                sets[set]["name"].to_string(),
                number("tile"),
                number("flips"),
            )
        };
        let mut rows: Vec<_> = layer["tiles"].as_array().unwrap().iter().map(row).collect();
        rows.sort();
        let rows: Vec<_> = rows
            .iter()
            .map(|([x, y, dx, dy], set, tile, flips)| {
                format!("[{x}, {y}, {dx}, {dy}, {set}, {tile}, {flips}]")
            })
            .collect();
        let digest = format!("{:x}", Sha256::digest(format!("[{}]", rows.join(", "))));
        (layer["tiles"], layer["tiles_sha256"]) =
            (rows.len().into(), (!rows.is_empty()).then(|| &digest[..12]).into());
        layer["objects"].as_array_mut().unwrap().sort_by_key(|it| it["id"].as_str().unwrap().to_owned());
        for object in layer["objects"].as_array_mut().unwrap() {
            object["points"] = object["points"].as_array().unwrap().len().into();
        }
    }
    used.sort();
    used.dedup();
    let by_number = |(_, at): (_, usize)| {
        let mut set = sets[at].clone();
        set["tiles"] =
            set["tiles"].as_array().unwrap().iter().map(|it| (it["tile"].to_string(), it.clone())).collect();
        set
    };
    map["tilesets"] = used.into_iter().map(by_number).collect();
    map
}

#[test]
fn maps_are_as_tiled_exports_them() {
    let (project, wanted) =
        (mixed(), serde_json::from_slice::<Value>(&case("maps/made-mixed/expected.json")).unwrap());
    assert_eq!(project.build().ok().stderr, "", "tilesets and templates are parts of their maps");
    assert_eq!(project.pack().maps().len(), wanted.as_object().unwrap().len());
    for (name, wanted) in wanted.as_object().unwrap() {
        assert_holds(&rounded(&summary(shown(&project, name))), &rounded(wanted), name);
    }
}

#[test]
fn every_encoding_and_way_of_saving_gives_the_same_map() {
    let gids: [u32; 6] = [1, 0, 0x8000_0002, 0, 0x6000_0004, 3];
    let (bytes, listed) = (gids.map(u32::to_le_bytes).concat(), gids.map(|it| it.to_string()).join(",\n"));
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(Vec::new(), Compression::best()), GzEncoder::new(Vec::new(), Compression::best()));
    zlib.write_all(&bytes).and_then(|()| gzip.write_all(&bytes)).unwrap();
    let packed = [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap())]
        .map(|(name, it)| (name, BASE64_STANDARD.encode(it)));
    let plain = tmx("", &layer(&listed));
    let with_data = |data: &str| {
        tmx("", &format!(r#"<layer name="ground" width="3" height="2">{data}</layer>"#)).into_bytes()
    };
    let in_json = |mut layer: Value| {
        (layer["type"], layer["name"], layer["width"], layer["height"]) =
            ("tilelayer".into(), "ground".into(), 3.into(), 2.into());
        let set =
            json!({"firstgid": 1, "name": "rock", "tilewidth": 8, "tileheight": 8, "image": ".\\tiles.png"});
        json!({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [set], "layers": [layer]})
    };
    let mut forms = vec![
        (
            "cave.tmx",
            with_data(&format!(
                "<data>{}</data>",
                gids.map(|it| format!("\n <tile gid='{it}'/>")).concat().replace(" gid='0'", "")
            )),
        ),
        (
            "cave.tmx",
            format!("\u{feff}<!DOCTYPE map SYSTEM \"map.dtd\"><!-- a -->{}", plain.replace('\n', "\r\n"))
                .into_bytes(),
        ),
        ("cave.tmx", format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("cave.tmj", format!("\u{feff}{:#}", in_json(json!({"data": gids}))).into_bytes()),
    ];
    for (compression, text) in &packed {
        forms.push((
            "cave.tmx",
            with_data(&format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")),
        ));
        forms.push((
            "cave.tmj",
            in_json(json!({"encoding": "base64", "compression": compression, "data": text}))
                .to_string()
                .replace('/', "\\/")
                .into_bytes(),
        ));
    }
    let wanted = shown(&with_tiles("cave.tmx", &plain), "cave.tmx");
    assert_holds(&wanted["layers"][0]["tiles"][2], &json!({"x": 1, "y": 1, "tile": 3, "flips": 6}), "tile");
    for (name, bytes) in forms {
        assert_eq!(shown(&with_tiles(name, &bytes), name), wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn properties_keep_their_types_and_groups_are_worked_in() {
    let properties = r##"<properties>
        <property name="n" type="int" value="-9007199254740993"/><property name="f" type="float" value="0.1"/>
        <property name="c" type="color" value="#80ff0001"/><property name="to" type="object" value="4"/>
        <property name="unset" type="object" value="0"/><property name="file" type="file" value="../x.lua"/>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="3"/></properties></property>
        <property name="all" type="list"><item value="a"/><item type="list"><item type="bool" value="true"/></item></property>
    </properties>"##;
    let group = r##"<group name="up" class="floor" parallaxx="0.5" tintcolor="#ff8000" opacity="0.5" offsetx="2"><properties><property name="z" value="1"/></properties>
        <imagelayer name="sky" parallaxx="0.5" tintcolor="#80ffff" offsetx="1" repeatx="1"><image source="tiles.png" trans="ff00ff"/></imagelayer></group>"##;
    let pack = cave(&format!("{properties}{group}{}", objects(r#"<object id="4" x="1" y="2"/>"#))).pack();
    let map = pack.map("cave.tmx").unwrap();
    let values = ["n", "f", "c", "to", "unset", "file"].map(|name| map.property(name).unwrap());
    let wanted = [
        Field::Signed(-9_007_199_254_740_993),
        Field::Double(0.1),
        Field::Color([255, 0, 1, 128]),
        Field::Ref("4"),
        Field::Null,
        Field::File("../x.lua"),
    ];
    assert_eq!(values, wanted);
    assert_eq!(map.find_object("4").unwrap().position(), [1.0, 2.0]);
    let stats = map.property("stats").unwrap().as_class().unwrap();
    assert_eq!((stats.name(), stats.member("hp")), ("Stats", Some(Field::Signed(3))));
    let all: Vec<_> = map.property("all").unwrap().as_list().unwrap().iter().collect();
    assert_eq!(
        (all[0], all[1].as_list().unwrap().iter().next()),
        (Field::String("a"), Some(Field::Bool(true)))
    );
    assert!(map.property("all") == map.property("all") && map.property("all") != Some(all[1]));

    let (sky, up) = (map.layer("up/sky").unwrap(), map.groups().next().unwrap());
    assert_eq!(
        (sky.parallax(), sky.tint(), sky.opacity(), sky.offset()),
        ([0.25, 1.0], [128, 128, 0, 255], 0.5, [3.0, 0.0])
    );
    assert_eq!((up.kind(), up.property("z")), ("floor", Some(Field::String("1"))));
    assert_eq!(
        sky.sprites(map.bounds(), Default::default()).next().unwrap().unwrap().color_key,
        Some([255, 0, 255])
    );
    mton_tests::assert_mentions(&map.layer("sky").unwrap_err().to_string(), &["cave.tmx", "layer", "sky"]);
}

#[test]
fn a_tileset_goes_by_its_picture_as_it_is_now() {
    let stale = tmx("", &layer("6,0,0,0,0,0"))
        .replace("name=\"rock\"", "name=\"rock\" tilecount=\"4\" columns=\"2\"");
    let project = with_tiles("cave.tmx", stale);
    project.build().fails(&["cave.tmx:2", "ground", "tile 5", "rock"]);
    project.put("tiles.png", noisy_png(16, 24, 1));
    assert_eq!(project.build().ok().stderr, "");
    let source = |project: &mton_tests::Project| {
        let source =
            project.pack().map(0).unwrap().layers().next().unwrap().tile(0, 0).unwrap().tile().source();
        (source.x, source.y)
    };
    assert_eq!(source(&project), (8.0, 16.0));
    project.put("tiles.png", noisy_png(24, 24, 1));
    project.build().ok().says(&["saved with 2 columns", "now has 3"]);
    assert_eq!(source(&project), (16.0, 8.0));
}

#[test]
fn a_tiles_reference_to_its_own_shape_is_not_looked_for_in_the_map() {
    let tile = r#"<tile id="0"><properties><property name="hit" type="object" value="7"/></properties></tile></tileset>"#;
    let project = cave(&objects(r#"<object id="1" gid="1"/>"#)).and("game.tiled-project", "{}");
    project.edit("cave.tmx", "</tileset>", tile);
    project.edit("cave.tmx", "tilewidth=\"8\"", "tilewidth=\"8.0\"");
    assert_eq!(project.build().ok().stderr, "");
}

#[test]
fn a_part_of_a_map_is_not_also_a_blob() {
    let project =
        with_tiles("cave.tmx", tmx("", "").replace(TILESET, r#"<tileset firstgid="1" source="rock.tsx"/>"#))
            .and("rock.tsx", TILESET)
            .and("unused.tsx", TILESET)
            .and("pack.toml", "edition = 2\nothers = 'blob'");
    assert_eq!(Vec::from_iter(project.pack().blobs().map(|blob| blob.name().to_owned())), ["unused.tsx"]);
}
