use levels_text::{Cell, Entity, FieldType, Grid, Layer, Level, Property, Scalar, Value as Field};
use serde_json::Value;

/// The reverse of [`level_json`](super::level_json).
pub fn level_from(json: &Value) -> Option<Level> {
    let text = |key: &str| json[key].as_str().map(str::to_owned);
    let mut level = Level::new(text("id")?, text("rules")?, grid(&json["tiles"])?);
    level.title = text("title")?;
    level.author = text("author");
    level.solution = text("solution");
    level.par = json["par"].as_u64().and_then(|par| par.try_into().ok());
    level.collection.name = text("collection");
    level.collection.credit = text("credit");
    level.former_ids = each(&json["was"], |id| id.as_str().map(str::to_owned))?;
    level.entities = each(&json["entities"], entity)?;
    level.ropes = each(&json["ropes"], |rope| each(rope, |point| cell(&point[0], &point[1])))?;
    level.layers =
        each(&json["layers"], |layer| Some(Layer::new(layer["name"].as_str()?, grid(&layer["tiles"])?)))?;
    level.properties = properties(json)?;
    Some(level)
}

fn each<T>(list: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    list.as_array()?.iter().map(read).collect()
}

fn grid(rows: &Value) -> Option<Grid> {
    let (width, rows) = (rows[0].as_array()?.len(), rows.as_array()?);
    Grid::new(width, rows.len(), rows.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str))
}

fn cell(x: &Value, y: &Value) -> Option<Cell> {
    Some(Cell { x: x.as_u64()?.try_into().ok()?, y: y.as_u64()?.try_into().ok()? })
}

fn entity(json: &Value) -> Option<Entity> {
    let mut entity = Entity::new(json["kind"].as_str()?, cell(&json["x"], &json["y"])?);
    entity.id = json["id"].as_str().map(str::to_owned);
    entity.properties = properties(json)?;
    Some(entity)
}

fn properties(owner: &Value) -> Option<Vec<Property>> {
    let property = |(name, json): (&String, &Value)| {
        let scalar = Scalar::from_name(owner["types"][name].as_str()?.trim_end_matches("[]"))?;
        Some(Property::new(name, FieldType::new(scalar, json.is_array()), value(json, scalar)?))
    };
    owner["properties"].as_object()?.iter().map(property).collect()
}

fn value(json: &Value, scalar: Scalar) -> Option<Field> {
    Some(match json {
        Value::Bool(flag) => Field::Bool(*flag),
        Value::String(text) => Field::Text(text.clone()),
        Value::Number(number) if scalar == Scalar::F32 => Field::Float(number.as_f64()? as f32),
        Value::Number(number) => Field::Integer(number.as_i128()?),
        list => Field::List(each(list, |item| value(item, scalar))?),
    })
}
