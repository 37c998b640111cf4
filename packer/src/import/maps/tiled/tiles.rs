//! What a tileset says of single tiles, and the pictures that tilesets, tiles and layers name.

use std::collections::BTreeMap;

use pack_runtime::format::sheet::Step;

use super::object;
use super::properties::Reader;
use super::templates::Templates;
use crate::import::maps::files::Files;
use crate::import::maps::model::{Picture, Tile};
use crate::import::maps::node::{Node, Result, SAVE_AGAIN};
use crate::import::maps::values::{Property, Value};

/// A tile's element, and its properties where JSON from before Tiled 1.2 keeps those apart. It has at least one.
#[derive(Default)]
pub struct Described<'a> {
    pub node: Option<Node<'a>>,
    old_properties: Option<Node<'a>>,
    old_types: Option<Node<'a>>,
}

/// By number.
pub fn described<'a>(tileset: &Node<'a>) -> Result<BTreeMap<u32, Described<'a>>> {
    let mut all = BTreeMap::<u32, Described>::new();
    for key in ["tiles", "tileproperties", "tilepropertytypes"] {
        let Some(by_number) = tileset.json_object(key)? else { continue };
        for (number, raw) in by_number.members() {
            let wrong = |_| by_number.error_at(number, "this is not a tile's number", SAVE_AGAIN);
            let (tile, node) =
                (all.entry(number.parse().map_err(wrong)?).or_default(), by_number.object(raw, key)?);
            match key {
                "tiles" => tile.node = Some(node),
                "tileproperties" => tile.old_properties = Some(node),
                _ => tile.old_types = Some(node),
            }
        }
    }
    if tileset.json_object("tiles")?.is_none() {
        for node in tileset.children("tile", "tiles")? {
            let node = node?;
            let tile = all.entry(node.need_whole("id")?).or_default();
            tile.node = Some(node);
        }
    }
    Ok(all)
}

pub fn read(described: &Described, templates: &mut Templates, reader: &mut Reader) -> Result<Tile> {
    let mut tile =
        described.node.as_ref().map_or(Ok(Tile::default()), |it| read_node(it, templates, reader))?;
    if let Some(values) = &described.old_properties {
        tile.properties = reader.by_name(values, described.old_types.as_ref())?;
    }
    if tile.animation.is_empty() {
        tile.animation = animation_in(&tile.properties);
    }
    tile.own_properties = tile.properties.clone();
    if let Some(node) = &described.node {
        tile.properties = reader.classes.complete(&tile.kind, "tile", tile.properties, node, reader.files)?;
    }
    Ok(tile)
}

fn read_node(node: &Node, templates: &mut Templates, reader: &mut Reader) -> Result<Tile> {
    let mut picture = image(node, reader.files)?.unwrap_or_default();
    let [x, y] = node.pair(["x", "y"], [0.0; 2])?;
    let [width, height] = node.pair(["width", "height"], picture.size.map(|side| side as f32))?;
    picture.source = [x, y, width, height];

    let wrapper = node.elements().find(|child| child.tag() == "animation");
    let frames = wrapper.as_ref().unwrap_or(node).children("frame", "animation")?;
    let frames =
        frames.map(|it| it.and_then(|it| Ok((it.need_whole("tileid")?, it.need_whole("duration")?))));
    let animation = steps(frames.collect::<Result<Vec<_>>>()?);
    let mut shapes = Vec::new();
    if let Some(group) = node.child("objectgroup")? {
        for shape in group.children("object", "objects")? {
            let shape = shape?;
            let (mut object, tile) = templates.object(&shape, reader)?;
            if tile.is_some() || shape.has("gid") {
                return Err(shape.unsupported("a tile as a collision shape"));
            }
            object.id = shape.string("id")?.into();
            object.properties =
                reader.classes.complete(&object.kind, "object", object.properties, &shape, reader.files)?;
            shapes.push(object);
        }
    }
    let (kind, properties) = (object::kind(node)?.into(), reader.all(node)?);
    Ok(Tile { kind, picture, animation, shapes, properties, own_properties: Vec::new() })
}

/// Takes each frame's tile and its time.
fn steps(frames: impl IntoIterator<Item = (u32, u32)>) -> Vec<Step> {
    let mut end_ms = 0;
    let step = |(frame, ms): (u32, u32)| {
        end_ms += u64::from(ms);
        Step { frame: frame.into(), end_ms: end_ms.into() }
    };
    frames.into_iter().map(step).collect()
}

/// Tiled still reads the properties that The Mana World used, with delays in hundredths of a second.
fn animation_in(properties: &[Property]) -> Vec<Step> {
    let number = |value: &Value| match value {
        Value::Text(_, text) => text.trim().parse().ok(),
        &Value::Plain(_, bits) => u32::try_from(bits).ok(),
        _ => None,
    };
    let numbers: BTreeMap<&str, u32> = (properties.iter())
        .filter_map(|(name, value)| Some((name.strip_prefix("animation-")?, number(value).unwrap_or(0))))
        .collect();
    let frame = |at: usize| {
        Some((*numbers.get(&*format!("frame{at}"))?, numbers.get(&*format!("delay{at}"))?.saturating_mul(10)))
    };
    steps((0..numbers.len()).map_while(frame))
}

/// The whole picture of a tileset, a tile or a layer.
pub fn image(owner: &Node, files: &mut Files) -> Result<Option<Picture>> {
    let element = owner.elements().find(|child| child.tag() == "image");
    let (node, [path, width, height, key]) = match &element {
        Some(element) => (element, ["source", "width", "height", "trans"]),
        None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
    };
    let written = node.string(path)?;
    if element.as_ref().is_some_and(|it| it.elements().next().is_some()) || written.starts_with("data:") {
        return Err(node.error(
            "a picture that is held inside the file is not supported",
            "save it as a PNG, and use that",
        ));
    }
    if written.is_empty() {
        return Ok(None);
    }
    let picture =
        files.picture(node, path, [node.whole(width)?.unwrap_or(0), node.whole(height)?.unwrap_or(0)])?;
    if picture.size.contains(&0) {
        files.check_letter_case(&picture.texture, "picture", node)?;
        let message = format!(
            "the size of `{}` isn't given here, and can't be read from the source folder",
            picture.texture
        );
        let help = "restore the picture if it is missing, or save the file again with a newer Tiled";
        return Err(node.error(message, help));
    }
    Ok(Some(Picture { color_key: node.color(key)?.unwrap_or_default(), ..picture }))
}
