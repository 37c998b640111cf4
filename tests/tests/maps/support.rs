use mton_tests::media::noisy_png;
use mton_tests::{Project, case};
use serde_json::Value;

pub const EDITION: &str = "edition = 2\n";

/// Four tiles of 8 pixels, numbered from 1.
pub const TILESET: &str =
    r#"<tileset firstgid="1" name="rock" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;

/// A map of 3 × 2 cells, with what is in it from its second line.
pub fn tmx(attributes: &str, body: &str) -> String {
    let orientation = if attributes.contains("orientation") { "" } else { r#"orientation="orthogonal""# };
    format!(
        "<map {orientation} width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\" {attributes}>{TILESET}\n{body}\n</map>\n"
    )
}

pub fn layer(csv: &str) -> String {
    format!(r#"<layer name="ground" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn objects(all: &str) -> String {
    format!(r#"<objectgroup name="things">{all}</objectgroup>"#)
}

pub fn with_tiles(name: &str, text: impl AsRef<[u8]>) -> Project {
    Project::with("pack.toml", EDITION).and("tiles.png", noisy_png(16, 16, 1)).and(name, text)
}

pub fn cave(body: &str) -> Project {
    with_tiles("cave.tmx", tmx("", body))
}

pub fn mixed() -> Project {
    Project::copy_of("tests/cases/maps/made-mixed/src")
        .and("pack.toml", EDITION)
        .and("scripts/absent.lua", "")
}

pub fn world() -> Project {
    with_tiles("world.ldtk", case("maps/world.ldtk")).and("a.lua", "")
}

pub fn edit_json(project: &Project, name: &str, edit: impl FnOnce(&mut Value)) {
    let mut json = serde_json::from_slice(&project.read(&format!("src/{name}"))).unwrap();
    edit(&mut json);
    project.put(name, format!("{json:#}"));
}

/// Builds, and gives what `cat` prints.
#[track_caller]
pub fn shown(project: &Project, name: &str) -> Value {
    project.pack();
    project.packer(&format!("cat game.mton {name}")).ok().json()
}

/// So that 8 and 8.0 are equal, and what an f32 loses doesn't count.
pub fn rounded(value: &Value) -> Value {
    match value {
        Value::Number(number) => ((number.as_f64().unwrap() * 1e3).round() + 0.0).into(),
        Value::Array(items) => items.iter().map(rounded).collect(),
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), rounded(value))).collect(),
        other => other.clone(),
    }
}

/// The width, the height and the pixels of a PNG.
pub fn decoded(png: &[u8]) -> (u32, u32, Vec<u8>) {
    let picture = image::load_from_memory(png).unwrap().into_rgba8();
    (picture.width(), picture.height(), picture.into_raw())
}

#[track_caller]
pub fn rendered(project: &Project, arguments: &str) -> (u32, u32, Vec<u8>) {
    project.packer(&format!("render game.mton {arguments} -o out.png")).ok();
    decoded(&project.read("out.png"))
}

/// The most that any pixel differs by, with colour weighed by alpha.
#[track_caller]
pub fn difference(ours: &(u32, u32, Vec<u8>), theirs: &(u32, u32, Vec<u8>)) -> u32 {
    assert_eq!((ours.0, ours.1), (theirs.0, theirs.1));
    let weighed = |it: &[u8]| [it[0], it[1], it[2], 255].map(|part| u32::from(part) * u32::from(it[3]) / 255);
    let pairs =
        ours.2.chunks(4).zip(theirs.2.chunks(4)).flat_map(|(a, b)| weighed(a).into_iter().zip(weighed(b)));
    pairs.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}
