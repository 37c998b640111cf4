//! Tiled's custom properties.

use pack_runtime::format::level::PropertyRecord;
use pack_runtime::format::map::value_type;
use serde_json::value::RawValue;

use crate::import::maps::draft::Draft;
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values::{self, Value};

const TYPES: [&str; 9] = ["string", "int", "float", "bool", "color", "file", "object", "class", "list"];

pub fn read(draft: &mut Draft, owner: &Node) -> Result<Vec<PropertyRecord>> {
    read_within(draft, owner, 0)
}

fn read_within(draft: &mut Draft, owner: &Node, depth: usize) -> Result<Vec<PropertyRecord>> {
    let mut all = Vec::new();
    let wrappers: Vec<Node> = owner.elements().filter(|child| child.tag() == "properties").collect();
    for holder in wrappers.iter().chain([owner]) {
        for property in holder.children("property", "properties")? {
            let property = property?;
            let value = value(draft, &property, depth)?;
            let name = property.string("name")?;
            draft.field_uses.enums.extend(property.has("propertytype").then(|| name.to_string()));
            all.push(draft.named(&name, value));
        }
    }
    Ok(values::merged(all))
}

/// Of a property, or of a list's item.
fn value(draft: &mut Draft, node: &Node, depth: usize) -> Result<Value> {
    values::check_depth(depth, node)?;
    // XML has a text of several lines inside the element.
    let text = || {
        node.text("value")
            .map(|text| text.or(node.xml().map(|it| it.text.as_str().into())).unwrap_or_default())
    };
    Ok(match TYPES[node.choice("type", &TYPES)?.unwrap_or(0)] {
        "int" => values::integer(node.whole("value")?.unwrap_or(0)),
        "float" => {
            let number =
                node.read("value", "a number", |text| text.parse().ok().filter(|it: &f64| it.is_finite()))?;
            values::double(number.unwrap_or(0.0))
        }
        "bool" => values::flag(node.flag("value")?.unwrap_or(false)),
        "color" => {
            node.color("value")?.map_or_else(values::null, |rgba| values::color(value_type::RGBA, rgba))
        }
        "file" => draft.text_value(value_type::FILE, &crate::source::names::composed(&text()?)),
        "object" => match node.whole::<u32>("value")? {
            None | Some(0) => values::null(),
            Some(id) => draft.text_value(value_type::REF, &id.to_string()),
        },
        "class" => {
            let members = match node.raw("value") {
                Some(value) => untyped_members(draft, &node.object(value, "value")?, depth + 1)?,
                None => read_within(draft, node, depth + 1)?,
            };
            draft.class(&node.string("propertytype")?, &members)
        }
        "list" => {
            let items = node.children("item", "value")?.map(|item| value(draft, &item?, depth + 1));
            let items = items.collect::<Result<Vec<_>>>()?;
            draft.list(&items)
        }
        _ => draft.text_value(value_type::STRING, &text()?),
    })
}

/// In JSON, the types of a class's members are only in the Tiled project. So they go by how they are written.
fn untyped_members(draft: &mut Draft, class: &Node, depth: usize) -> Result<Vec<PropertyRecord>> {
    class
        .members()
        .map(|(name, raw)| untyped(draft, class, raw, depth).map(|value| draft.named(name, value)))
        .collect()
}

fn untyped<'a>(draft: &mut Draft, node: &Node<'a>, raw: &'a RawValue, depth: usize) -> Result<Value> {
    values::check_depth(depth, node)?;
    Ok(match raw.get().as_bytes()[0] {
        b'{' => {
            let members = untyped_members(draft, &node.object(raw, "value")?, depth + 1)?;
            draft.class("", &members)
        }
        b'[' => {
            let mut items = Vec::new();
            for raw in node.parse::<Vec<&RawValue>>(raw, "value")? {
                // Tiled does give the type of a list's item.
                items.push(
                    match raw.get().starts_with('{').then(|| node.object(raw, "value")).transpose()? {
                        Some(item) if item.has("type") => value(draft, &item, depth + 1)?,
                        _ => untyped(draft, node, raw, depth + 1)?,
                    },
                );
            }
            draft.list(&items)
        }
        b'"' => draft.text_value(value_type::STRING, &node.parse::<String>(raw, "value")?),
        b'n' => values::null(),
        b't' | b'f' => values::flag(raw.get() == "true"),
        _ => match raw.get().parse() {
            Ok(number) => values::integer(number),
            Err(_) => values::double(node.parse(raw, "value")?),
        },
    })
}
