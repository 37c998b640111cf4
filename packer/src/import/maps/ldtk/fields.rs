//! The fields of levels and entities.

use pack_runtime::format::map::value_type;
use serde_json::value::RawValue;

use super::tilesets::Reading;
use crate::import::maps::node::{self, Node, Result, SAVE_AGAIN};
use crate::import::maps::values::{self, Property, Value};

pub fn read(level: &mut Reading, owner: &Node) -> Result<Vec<Property>> {
    let mut all = Vec::new();
    for field in owner.list("fieldInstances")? {
        let field = field?;
        let (name, type_name) = (field.need_text("__identifier")?, field.need_text("__type")?);
        let uses = &mut level.files.field_uses;
        let is_unset = |raw| field.parse::<Vec<()>>(raw, &name).is_ok();
        let list =
            if field.raw("realEditorValues").is_some_and(is_unset) { &mut uses.unset } else { &mut uses.set };
        list.insert(name.to_string());
        uses.enums.extend(type_name.contains("Enum.").then(|| name.to_string()));
        let item_type = type_name.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let value = match (field.raw("__value"), item_type) {
            (None, _) => values::NULL,
            (Some(raw), None) => value(level, &field, &name, &type_name, raw)?,
            (Some(raw), Some(item_type)) => {
                let items = field.parse::<Vec<&RawValue>>(raw, &name)?.into_iter();
                values::list(
                    items.map(|raw| value(level, &field, &name, item_type, raw)).collect::<Result<_>>()?,
                )
            }
        };
        all.push((name.into(), value));
    }
    Ok(values::merged(all))
}

fn value<'a>(
    level: &mut Reading,
    field: &Node<'a>,
    name: &str,
    type_name: &str,
    raw: &'a RawValue,
) -> Result<Value> {
    let text = || field.parse::<String>(raw, name);
    Ok(match type_name.split('.').next().unwrap_or_default() {
        _ if raw.get() == "null" => values::NULL,
        "Int" => values::integer(field.parse(raw, name)?),
        "Float" => values::double(field.parse(raw, name)?),
        "Bool" => values::flag(field.parse(raw, name)?),
        "String" | "Multilines" | "LocalEnum" | "ExternEnum" => values::string(&text()?),
        "FilePath" => {
            let path = text()?;
            level.files.expect_file(&path, field, "__value");
            values::file(&path)
        }
        "Color" => {
            let wrong = || field.error(format!("`{name}` is not a colour such as #FF8000"), SAVE_AGAIN);
            values::color(value_type::RGB, node::color(&text()?).ok_or_else(wrong)?)
        }
        "Point" => {
            let point = field.object(raw, name)?;
            let cell: [i32; 2] = [point.need_whole("cx")?, point.need_whole("cy")?];
            Value::Plain(value_type::CELL, zerocopy::transmute!(cell))
        }
        "EntityRef" => {
            let target = field.object(raw, name)?;
            let (id, home) = (target.need_text("entityIid")?, target.string("levelIid")?);
            match home == level.iid {
                true => Value::Text(value_type::REF, id.into()),
                false => Value::RemoteRef(
                    [level.project.name_of(&home).unwrap_or_default(), &id].map(str::to_owned).into(),
                ),
            }
        }
        "Tile" => {
            let Some(picture) = level.rectangle(&field.object(raw, name)?)? else { return Ok(values::NULL) };
            let sides = ["x", "y", "width", "height"]
                .into_iter()
                .zip(picture.source.map(|it| values::integer(it as i64)));
            let members = [("texture", values::string(&picture.texture))].into_iter().chain(sides);
            values::class("Tile", members.map(|(name, value)| (name.into(), value)).collect())
        }
        _ => return Err(field.unsupported(&format!("the type `{type_name}` of the field `{name}`"))),
    })
}
