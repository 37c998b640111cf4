//! What one object's element says, laid over what its template said.

use pack_runtime::format::F32;
use pack_runtime::format::map::{SHAPES, draw_flag, value_type};

use super::properties::Reader;
use crate::import::maps::draft::code;
use crate::import::maps::model::Object;
use crate::import::maps::node::{self, Node, Result};
use crate::import::maps::values;

/// Tiled 1.9 alone called it `class`.
pub fn kind<'a>(node: &Node<'a>) -> Result<std::borrow::Cow<'a, str>> {
    let class = node.string("class")?;
    if class.is_empty() { node.string("type") } else { Ok(class) }
}

impl Object {
    pub fn apply(&mut self, node: &Node, reader: &mut Reader) -> Result<()> {
        let record = &mut self.record;
        if let Some(name) = node.text("name")? {
            self.name = name.into();
        }
        if let Some(kind) = Some(kind(node)?).filter(|kind| !kind.is_empty()) {
            self.kind = kind.into();
        }
        if let Some(is_visible) = node.flag("visible")? {
            record.flags = if is_visible { 0 } else { draw_flag::HIDDEN };
        }
        record.position = node.pair(["x", "y"], [0.0; 2])?.map(F32::new);
        record.size = node.pair(["width", "height"], record.size.map(F32::get))?.map(F32::new);
        [record.rotation, record.opacity] =
            node.pair(["rotation", "opacity"], [record.rotation.get(), record.opacity.get()])?.map(F32::new);
        read_shape(node, self)?;
        let own = reader.all(node)?;
        if !own.is_empty() {
            self.properties = values::merged(self.properties.drain(..).chain(own));
        }
        Ok(())
    }
}

fn read_shape(node: &Node, object: &mut Object) -> Result<()> {
    // In JSON a shape is a key that is true.
    let marked =
        node.members().filter(|(key, value)| value.get() == "true" && !["visible", "locked"].contains(key));
    let listed = ["polygon", "polyline", "text"].into_iter().filter(|key| node.raw(key).is_some());
    let tags = node.elements().map(|child| child.tag()).filter(|tag| *tag != "properties");
    let Some(shape) = marked.map(|(key, _)| key).chain(listed).chain(tags).last() else { return Ok(()) };
    match shape {
        "point" | "ellipse" | "capsule" => object.points = Default::default(),
        "polygon" => object.points = read_points(node, "polygon")?.into(),
        "polyline" => object.points = read_points(node, "polyline")?.into(),
        "text" => read_text(&node.child("text")?.ok_or_else(|| node.lacks("text"))?, object)?,
        _ => return Err(node.unsupported(&format!("the shape `{shape}`"))),
    }
    object.record.shape = code(&SHAPES, shape);
    Ok(())
}

fn read_points<'a>(node: &Node<'a>, shape: &'a str) -> Result<Vec<[F32; 2]>> {
    let Some(element) = node.elements().find(|child| child.tag() == shape) else {
        return node.list(shape)?.map(|point| Ok(point?.pair(["x", "y"], [0.0; 2])?.map(F32::new))).collect();
    };
    let point = |text: &str| {
        text.split_once(',').and_then(|(x, y)| Some([node::number(x)?.into(), node::number(y)?.into()]))
    };
    let points = element
        .read("points", "a list such as `0,0 8,4`", |text| text.split_whitespace().map(point).collect())?;
    Ok(points.unwrap_or_default())
}

fn read_text(node: &Node, object: &mut Object) -> Result<()> {
    object.text = node.xml().map_or(node.string("text")?.into(), |element| element.text.as_str().into());
    let mut style = Vec::new();
    for key in ["fontfamily", "halign", "valign"] {
        style.extend(node.text(key)?.map(|text| (key, values::string(&text))));
    }
    style.extend(node.whole("pixelsize")?.map(|size| ("pixelsize", values::integer(size))));
    style.extend(node.color("color")?.map(|rgba| ("color", values::color(value_type::RGBA, rgba))));
    for key in ["wrap", "bold", "italic", "underline", "strikeout", "kerning"] {
        style.extend(node.flag(key)?.map(|is_on| (key, values::flag(is_on))));
    }
    object.text_style = style.into_iter().map(|(key, value)| (key.into(), value)).collect();
    Ok(())
}
