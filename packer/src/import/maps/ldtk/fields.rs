//! The fields of levels and entities.

use pack_runtime::format::level::PropertyRecord;
use pack_runtime::format::map::value_type;
use serde_json::value::RawValue;

use super::tilesets::Reading;
use crate::import::maps::node::{self, Node, Result, SAVE_AGAIN};
use crate::import::maps::values::{self, Value};

pub fn read(level: &mut Reading, owner: &Node) -> Result<Vec<PropertyRecord>> {
    let mut all = Vec::new();
    for field in owner.list("fieldInstances")? {
        let field = field?;
        let (name, type_name) = (field.need_text("__identifier")?, field.need_text("__type")?);
        let uses = &mut level.draft.field_uses;
        let is_unset = |raw| field.parse::<Vec<()>>(raw, &name).is_ok();
        let list =
            if field.raw("realEditorValues").is_some_and(is_unset) { &mut uses.unset } else { &mut uses.set };
        list.insert(name.to_string());
        uses.enums.extend(type_name.contains("Enum.").then(|| name.to_string()));
        let item_type = type_name.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let value = match (field.raw("__value"), item_type) {
            (None, _) => values::null(),
            (Some(raw), None) => value(level, &field, &name, &type_name, raw)?,
            (Some(raw), Some(item_type)) => {
                let items = field.parse::<Vec<&RawValue>>(raw, &name)?.into_iter();
                let items = items
                    .map(|raw| value(level, &field, &name, item_type, raw))
                    .collect::<Result<Vec<_>>>()?;
                level.draft.list(&items)
            }
        };
        all.push(level.draft.named(&name, value));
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
        _ if raw.get() == "null" => values::null(),
        "Int" => values::integer(field.parse(raw, name)?),
        "Float" => values::double(field.parse(raw, name)?),
        "Bool" => values::flag(field.parse(raw, name)?),
        "String" | "Multilines" | "LocalEnum" | "ExternEnum" => {
            level.draft.text_value(value_type::STRING, &text()?)
        }
        "FilePath" => level.draft.text_value(value_type::FILE, &crate::source::names::composed(&text()?)),
        "Color" => {
            let wrong = || field.error(format!("`{name}` is not a colour such as #FF8000"), SAVE_AGAIN);
            values::color(value_type::RGB, node::color(&text()?).ok_or_else(wrong)?)
        }
        "Point" => {
            let point = field.object(raw, name)?;
            let cell: [i32; 2] = [point.need_whole("cx")?, point.need_whole("cy")?];
            values::plain(value_type::CELL, zerocopy::transmute!(cell))
        }
        "EntityRef" => {
            let target = field.object(raw, name)?;
            let (id, home) = (target.need_text("entityIid")?, target.string("levelIid")?);
            match home == level.iid {
                true => level.draft.text_value(value_type::REF, &id),
                false => level.draft.remote_ref(level.project.name_of(&home).unwrap_or_default(), &id),
            }
        }
        "Tile" => {
            let picture = level.rectangle(&field.object(raw, name)?)?;
            let texture = level.draft.text_at(picture.texture).to_owned();
            let sides = ["x", "y", "width", "height"]
                .into_iter()
                .zip(picture.source.map(|it| values::integer(it.get() as i64)));
            let members =
                [("texture", level.draft.text_value(value_type::STRING, &texture))].into_iter().chain(sides);
            let members: Vec<_> = members.map(|(name, value)| level.draft.named(name, value)).collect();
            level.draft.class("Tile", &members)
        }
        _ => return Err(field.unsupported(&format!("the type `{type_name}` of the field `{name}`"))),
    })
}
