//! Tiled's custom properties.

use std::borrow::Cow;

use pack_runtime::format::map::value_type;
use serde_json::value::RawValue;

use super::classes::Classes;
use crate::import::maps::files::Files;
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values::{self, Property, Value};

pub const TYPES: [&str; 9] = ["string", "int", "float", "bool", "color", "file", "object", "class", "list"];

/// A position among the types, and the name of a class or an enum.
type Type<'t> = (usize, &'t str);

/// Reads a file of Tiled's, whose classes are a project's.
pub struct Reader<'r, 'a> {
    pub files: &'r mut Files<'a>,
    pub classes: &'r Classes,
}

/// A project spells the key in another way than a map.
pub fn class_of<'a>(node: &Node<'a>) -> Result<Cow<'a, str>> {
    node.string(if node.has("propertyType") { "propertyType" } else { "propertytype" })
}

impl Reader<'_, '_> {
    /// Those that it sets itself.
    pub fn all(&mut self, owner: &Node) -> Result<Vec<Property>> {
        self.within(owner, 0)
    }

    /// With its class's defaults. `user` is what it is, in Tiled's words.
    pub fn completed(&mut self, owner: &Node, user: &str) -> Result<Vec<Property>> {
        let own = self.all(owner)?;
        self.classes.complete(&owner.string("class")?, user, own, owner, self.files)
    }

    /// Before Tiled 1.2, JSON had values by name in one object, and their types in another.
    pub fn by_name(&mut self, values: &Node, types: Option<&Node>) -> Result<Vec<Property>> {
        let property = |(name, _): (&str, _)| {
            let own_type = types.map(|types| types.choice(name, &TYPES)).transpose()?.flatten();
            Ok((name.into(), self.value(values, name, own_type.map(|it| (it, "")), 0)?))
        };
        values.members().map(property).collect()
    }

    fn within(&mut self, owner: &Node, depth: usize) -> Result<Vec<Property>> {
        if let Some(values) = owner.json_object("properties")? {
            return self.by_name(&values, owner.json_object("propertytypes")?.as_ref());
        }
        let mut all = Vec::new();
        let wrappers: Vec<Node> = owner.elements().filter(|child| child.tag() == "properties").collect();
        for holder in wrappers.iter().chain([owner]) {
            for property in holder.children("property", "properties")? {
                let property = property?;
                let (name, value) = (property.string("name")?, self.item(&property, depth)?);
                self.files.field_uses.enums.extend(property.has("propertytype").then(|| name.to_string()));
                all.push((name.into(), value));
            }
        }
        Ok(values::merged(all))
    }

    /// Of a property, or of a list's item, which give their own types.
    fn item(&mut self, node: &Node, depth: usize) -> Result<Value> {
        let key = if node.has("default") { "default" } else { "value" };
        self.value(node, key, Some((node.choice("type", &TYPES)?.unwrap_or(0), &class_of(node)?)), depth)
    }

    /// What `node` has under this key.
    pub fn value(&mut self, node: &Node, key: &str, own_type: Option<Type>, depth: usize) -> Result<Value> {
        values::check_depth(depth, node)?;
        let Some((own_type, class)) = own_type else {
            return node.raw(key).map_or(Ok(values::NULL), |raw| self.untyped(node, raw, depth));
        };
        // XML has a text of several lines inside the element.
        let text = || {
            node.typed_text(key)
                .map(|text| text.or(node.xml().map(|it| it.text.as_str().into())).unwrap_or_default())
        };
        Ok(match TYPES[own_type] {
            "int" => values::integer(node.whole(key)?.unwrap_or(0)),
            "float" => {
                let number =
                    node.read(key, "a number", |text| text.parse().ok().filter(|it: &f64| it.is_finite()))?;
                values::double(number.unwrap_or(0.0))
            }
            "bool" => values::flag(node.flag(key)?.unwrap_or(false)),
            "color" => node.color(key)?.map_or(values::NULL, |rgba| values::color(value_type::RGBA, rgba)),
            "file" => {
                let path = text()?;
                self.files.expect_file(&path, node, key);
                values::file(&path)
            }
            "object" => match node.whole::<u32>(key)? {
                None | Some(0) => values::NULL,
                Some(id) => Value::Text(value_type::REF, id.to_string().into()),
            },
            "class" => match node.raw(key) {
                Some(raw) => self.members(&node.object(raw, key)?, class, depth)?,
                None => {
                    let own = self.within(node, depth + 1)?;
                    self.class(class, own, node)?
                }
            },
            "list" => match node.raw(key) {
                Some(raw) => self.untyped(node, raw, depth)?,
                None => {
                    let items = node.children("item", "value")?.map(|item| self.item(&item?, depth + 1));
                    values::list(items.collect::<Result<_>>()?)
                }
            },
            _ => values::string(&text()?),
        })
    }

    fn class(&mut self, name: &str, own: Vec<Property>, at: &Node) -> Result<Value> {
        Ok(values::class(name, self.classes.complete(name, "property", own, at, self.files)?))
    }

    /// In JSON, the types of a class's members are only in the project.
    fn members(&mut self, node: &Node, class: &str, depth: usize) -> Result<Value> {
        let types = self.classes.by_name.get(class).map(|class| &class.types);
        let member = |(name, _): (&str, _)| {
            let own_type = types.and_then(|it| it.get(name)).map(|(own_type, class)| (*own_type, &**class));
            Ok((name.into(), self.value(node, name, own_type, depth + 1)?))
        };
        let own = node.members().map(member).collect::<Result<_>>()?;
        self.class(class, own, node)
    }

    /// By how it is written.
    fn untyped<'n>(&mut self, node: &Node<'n>, raw: &'n RawValue, depth: usize) -> Result<Value> {
        values::check_depth(depth, node)?;
        Ok(match raw.get().as_bytes()[0] {
            b'{' => self.members(&node.object(raw, "value")?, "", depth)?,
            b'[' => {
                let mut items = Vec::new();
                for raw in node.parse::<Vec<&RawValue>>(raw, "value")? {
                    // Tiled does give the type of a list's item.
                    items.push(
                        match raw.get().starts_with('{').then(|| node.object(raw, "value")).transpose()? {
                            Some(item) if item.has("type") => self.item(&item, depth + 1)?,
                            _ => self.untyped(node, raw, depth + 1)?,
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
}
