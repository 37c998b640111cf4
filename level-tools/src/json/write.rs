use pack_runtime::{Entity, Level, LevelLayer, Property, Value as Field};
use serde_json::{Value, json};

/// As `packer cat` prints it.
pub fn level_json(level: &Level) -> Value {
    let row = |y| (0..level.width()).map(|x| level.tile(x, y)).collect::<Vec<_>>();
    let layer = |layer: LevelLayer| {
        let row = |y| (0..level.width()).map(|x| layer.tile(x, y)).collect::<Value>();
        json!({"name": layer.name(), "tiles": (0..level.height()).map(row).collect::<Value>()})
    };
    json!({
        "id": level.id(), "title": level.title(), "rules": level.rules(),
        "width": level.width(), "height": level.height(), "par": level.par(), "solution": level.solution(),
        "author": level.author(), "was": level.former_ids().collect::<Vec<_>>(),
        "gameplay_hash": format!("{:016x}", level.gameplay_hash()),
        "tiles": (0..level.height()).map(row).collect::<Vec<_>>(),
        "entities": level.entities().map(entity_json).collect::<Vec<_>>(),
        "ropes": level.ropes().map(|rope| rope.points().collect::<Vec<_>>()).collect::<Vec<_>>(),
        "properties": properties_json(level.properties()),
    "types": types_json(level.properties()), "layers": level.layers().map(layer).collect::<Value>(),
        "collection": level.collection(), "credit": level.credit(),
    })
}

fn entity_json(entity: Entity) -> Value {
    json!({
        "uid": format!("{:016x}", entity.uid()), "id": entity.id(), "kind": entity.kind(),
        "x": entity.x(), "y": entity.y(), "properties": properties_json(entity.properties()),
    "types": types_json(entity.properties()),
    })
}

/// As they are declared, such as `u8[]`.
fn types_json<'a>(all: impl Iterator<Item = Property<'a>>) -> Value {
    let brackets = |property: &Property| if property.value().as_list().is_some() { "[]" } else { "" };
    all.map(|property| (property.name(), property.type_name().to_owned() + brackets(&property))).collect()
}

/// By name.
pub fn properties_json<'a>(all: impl Iterator<Item = Property<'a>>) -> Value {
    all.map(|property| (property.name(), value(property.value(), property.type_name()))).collect()
}

/// Colours are spelt as their editors spell them, and so is a class with nothing set.
fn value(field: Field, type_name: &str) -> Value {
    match field {
        Field::Bool(is_on) => is_on.into(),
        Field::Signed(number) => number.into(),
        Field::Unsigned(number) => number.into(),
        Field::Float(number) => float_json(number),
        Field::Double(number) => number.into(),
        Field::Color(rgba) if type_name == "rgb" => rgb(rgba).into(),
        Field::Color(rgba) => argb(rgba).into(),
        Field::Cell([x, y]) => json!({"x": x, "y": y}),
        Field::List(list) if list.records().next().is_none() => {
            list.iter().map(|item| value(item, type_name)).collect()
        }
        Field::List(list) => list.records().map(|item| value(item.value(), item.type_name())).collect(),
        Field::Class(class) if class.members().len() == 0 => "".into(),
        Field::Class(class) => properties_json(class.members()),
        other => other.as_str().into(),
    }
}

/// As Tiled spells a colour.
pub fn argb([red, green, blue, alpha]: [u8; 4]) -> String {
    format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
}

/// As LDtk spells a colour.
pub fn rgb([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// By way of text, so that 0.1 is not widened to 0.10000000149.
pub fn float_json(value: f32) -> Value {
    value.to_string().parse::<f64>().ok().into()
}
