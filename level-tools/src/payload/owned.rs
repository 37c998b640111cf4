use levels_text::{Cell, Entity, FieldType, Grid, Layer, Level, Property, Scalar, Value};
use pack_runtime::LevelLayer;

/// `None` if the level is damaged, or uses something that came after this library.
pub fn to_owned(view: &pack_runtime::Level) -> Option<Level> {
    let grid = |names: Vec<&str>, codes: &[u8]| {
        let tiles = codes.iter().filter_map(|&code| names.get(usize::from(code)).copied());
        Grid::new(view.width() as usize, view.height() as usize, tiles)
    };
    let layer = |view: LevelLayer| {
        Some(Layer::new(view.name(), grid(view.tile_names().collect(), view.tile_codes())?))
    };
    let main = grid(view.tile_names().collect(), view.tile_codes())?;
    let mut level = Level::new(view.id(), view.rules(), main);
    level.layers = view.layers().map(layer).collect::<Option<_>>()?;
    level.properties = view.properties().map(property).collect::<Option<_>>()?;
    level.collection.name = view.collection().map(str::to_owned);
    level.collection.credit = view.credit().map(str::to_owned);
    level.former_ids = view.former_ids().map(str::to_owned).collect();
    level.title = view.title().to_owned();
    level.author = view.author().map(str::to_owned);
    level.par = view.par();
    level.solution = view.solution().map(str::to_owned);
    level.entities = view.entities().map(entity).collect::<Option<_>>()?;
    level.ropes = view.ropes().map(|rope| rope.points().map(cell).collect()).collect();
    Some(level)
}

fn cell((x, y): (u32, u32)) -> Cell {
    Cell { x: x as u16, y: y as u16 }
}

fn property(view: pack_runtime::Property) -> Option<Property> {
    let field_type = FieldType::new(Scalar::from_name(view.type_name())?, view.value().as_list().is_some());
    Some(Property::new(view.name(), field_type, value(view.value())?))
}

fn entity(view: pack_runtime::Entity) -> Option<Entity> {
    let mut entity = Entity::new(view.kind(), cell((view.x(), view.y())));
    entity.id = view.id().map(str::to_owned);
    entity.properties = view.properties().map(property).collect::<Option<_>>()?;
    Some(entity)
}

fn value(view: pack_runtime::Value) -> Option<Value> {
    use pack_runtime::Value as View;
    Some(match view {
        View::Bool(value) => Value::Bool(value),
        View::Float(value) => Value::Float(value),
        View::String(text) | View::Ref(text) => Value::Text(text.to_owned()),
        View::List(list) => Value::List(list.iter().map(value).collect::<Option<_>>()?),
        other => Value::Integer(other.as_integer()?),
    })
}
