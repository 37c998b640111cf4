//! What one object's element says, laid over what its template said.

use pack_runtime::format::F32;
use pack_runtime::format::level::PropertyRecord;
use pack_runtime::format::map::{ObjectRecord, SHAPES, draw_flag, value_type};

use super::properties;
use crate::import::maps::draft::{Draft, code};
use crate::import::maps::node::{self, Node, Result};
use crate::import::maps::values;

#[derive(Clone)]
pub struct Object {
    pub record: ObjectRecord,
    pub properties: Vec<PropertyRecord>,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            record: ObjectRecord { opacity: 1.0.into(), ..ObjectRecord::default() },
            properties: Vec::new(),
        }
    }
}

/// Tiled 1.9 alone called it `class`.
pub fn kind<'a>(node: &Node<'a>) -> Result<std::borrow::Cow<'a, str>> {
    let class = node.string("class")?;
    if class.is_empty() { node.string("type") } else { Ok(class) }
}

impl Object {
    pub fn apply(&mut self, draft: &mut Draft, node: &Node) -> Result<()> {
        let record = &mut self.record;
        if let Some(name) = node.text("name")? {
            record.name = draft.text(&name);
        }
        if let Some(kind) = Some(kind(node)?).filter(|kind| !kind.is_empty()) {
            record.entity.kind = draft.text(&kind);
        }
        if let Some(is_visible) = node.flag("visible")? {
            record.flags = if is_visible { 0 } else { draw_flag::HIDDEN };
        }
        record.position = node.pair(["x", "y"], [0.0; 2])?.map(F32::new);
        record.size = node.pair(["width", "height"], record.size.map(F32::get))?.map(F32::new);
        [record.rotation, record.opacity] =
            node.pair(["rotation", "opacity"], [record.rotation.get(), record.opacity.get()])?.map(F32::new);
        read_shape(draft, node, record)?;
        let own = properties::read(draft, node)?;
        self.properties = values::merged(self.properties.drain(..).chain(own));
        Ok(())
    }

    pub fn finish(self, draft: &mut Draft) -> ObjectRecord {
        let mut record = self.record;
        record.entity.properties = draft.items(&self.properties);
        record
    }
}

fn read_shape(draft: &mut Draft, node: &Node, record: &mut ObjectRecord) -> Result<()> {
    // In JSON a shape is a key that is true.
    let marked =
        node.members().filter(|(key, value)| value.get() == "true" && !["visible", "locked"].contains(key));
    let listed = ["polygon", "polyline", "text"].into_iter().filter(|key| node.raw(key).is_some());
    let tags = node.elements().map(|child| child.tag()).filter(|tag| *tag != "properties");
    let Some(shape) = marked.map(|(key, _)| key).chain(listed).chain(tags).last() else { return Ok(()) };
    match shape {
        "point" | "ellipse" => record.points = Default::default(),
        "polygon" => record.points = read_points(node, "polygon").map(|points| draft.items(&points))?,
        "polyline" => record.points = read_points(node, "polyline").map(|points| draft.items(&points))?,
        "text" => read_text(draft, &node.child("text")?.ok_or_else(|| node.lacks("text"))?, record)?,
        _ => return Err(node.unsupported(&format!("the shape `{shape}`"))),
    }
    record.shape = code(&SHAPES, shape);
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

fn read_text(draft: &mut Draft, node: &Node, record: &mut ObjectRecord) -> Result<()> {
    record.text = match node.xml() {
        Some(element) => draft.text(&element.text),
        None => draft.text(&node.string("text")?),
    };
    let mut style = Vec::new();
    for key in ["fontfamily", "halign", "valign"] {
        style.extend(node.text(key)?.map(|text| (key, draft.text_value(value_type::STRING, &text))));
    }
    style.extend(node.whole("pixelsize")?.map(|size| ("pixelsize", values::integer(size))));
    style.extend(node.color("color")?.map(|rgba| ("color", values::color(value_type::RGBA, rgba))));
    for key in ["wrap", "bold", "italic", "underline", "strikeout", "kerning"] {
        style.extend(node.flag(key)?.map(|is_on| (key, values::flag(is_on))));
    }
    let style: Vec<_> = style.into_iter().map(|(key, value)| draft.named(key, value)).collect();
    record.text_style = draft.items(&style);
    Ok(())
}
