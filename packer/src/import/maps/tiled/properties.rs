//! Tiled's custom properties.

use pack_runtime::format::map::value_type;
use serde_json::value::RawValue;

use crate::import::maps::hash::FieldUses;
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values::{self, Property, Value};

const TYPES: [&str; 9] = ["string", "int", "float", "bool", "color", "file", "object", "class", "list"];

pub fn read(owner: &Node, uses: &mut FieldUses) -> Result<Vec<Property>> {
    read_within(uses, owner, 0)
}

fn read_within(uses: &mut FieldUses, owner: &Node, depth: usize) -> Result<Vec<Property>> {
    let mut all = Vec::new();
    let wrappers: Vec<Node> = owner.elements().filter(|child| child.tag() == "properties").collect();
    for holder in wrappers.iter().chain([owner]) {
        for property in holder.children("property", "properties")? {
            let property = property?;
            let value = value(uses, &property, depth)?;
            let name = property.string("name")?;
            uses.enums.extend(property.has("propertytype").then(|| name.to_string()));
            all.push((name.into(), value));
        }
    }
    Ok(values::merged(all))
}

/// Of a property, or of a list's item.
fn value(uses: &mut FieldUses, node: &Node, depth: usize) -> Result<Value> {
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
        "color" => node.color("value")?.map_or(values::NULL, |rgba| values::color(value_type::RGBA, rgba)),
        "file" => values::file(&text()?),
        "object" => match node.whole::<u32>("value")? {
            None | Some(0) => values::NULL,
            Some(id) => Value::Text(value_type::REF, id.to_string().into()),
        },
        "class" => {
            let members = match node.raw("value") {
                Some(value) => untyped_members(uses, &node.object(value, "value")?, depth + 1)?,
                None => read_within(uses, node, depth + 1)?,
            };
            values::class(&node.string("propertytype")?, members)
        }
        "list" => {
            let items = node.children("item", "value")?.map(|item| value(uses, &item?, depth + 1));
            let items = items.collect::<Result<Vec<_>>>()?;
            values::list(items)
        }
        _ => values::string(&text()?),
    })
}

/// In JSON, the types of a class's members are only in the Tiled project. So they go by how they are written.
fn untyped_members(uses: &mut FieldUses, class: &Node, depth: usize) -> Result<Vec<Property>> {
    class
        .members()
        .map(|(name, raw)| untyped(uses, class, raw, depth).map(|value| (name.into(), value)))
        .collect()
}

fn untyped<'a>(uses: &mut FieldUses, node: &Node<'a>, raw: &'a RawValue, depth: usize) -> Result<Value> {
    values::check_depth(depth, node)?;
    Ok(match raw.get().as_bytes()[0] {
        b'{' => {
            let members = untyped_members(uses, &node.object(raw, "value")?, depth + 1)?;
            values::class("", members)
        }
        b'[' => {
            let mut items = Vec::new();
            for raw in node.parse::<Vec<&RawValue>>(raw, "value")? {
                // Tiled does give the type of a list's item.
                items.push(
                    match raw.get().starts_with('{').then(|| node.object(raw, "value")).transpose()? {
                        Some(item) if item.has("type") => value(uses, &item, depth + 1)?,
                        _ => untyped(uses, node, raw, depth + 1)?,
                    },
                );
            }
            values::list(items)
        }
        b'"' => values::string(&node.parse::<String>(raw, "value")?),
        b'n' => values::NULL,
        b't' | b'f' => values::flag(raw.get() == "true"),
        _ => match raw.get().parse() {
            Ok(number) => values::integer(number),
            Err(_) => values::double(node.parse(raw, "value")?),
        },
    })
}
