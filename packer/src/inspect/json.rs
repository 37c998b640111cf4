//! The properties of levels and maps as JSON.

use pack_runtime::{Property, Value as Field};
use serde_json::{Value, json};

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
        Field::List(list) => list.records().map(|item| value(item.value(), item.type_name())).collect(),
        Field::Class(class) if class.members().len() == 0 => "".into(),
        Field::Class(class) => properties_json(class.members()),
        other => other.as_str().into(),
    }
}

pub fn argb([red, green, blue, alpha]: [u8; 4]) -> String {
    format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
}

pub fn rgb([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// By way of text, so that 0.1 is not widened to 0.10000000149.
pub fn float_json(value: f32) -> Value {
    value.to_string().parse::<f64>().ok().into()
}

/// As a rule spells it.
pub fn direction_name(direction: pack_runtime::AnimationDirection) -> &'static str {
    use pack_runtime::AnimationDirection::*;
    match direction {
        Reverse => "reverse",
        PingPong => "ping_pong",
        PingPongReverse => "ping_pong_reverse",
        _ => "forward",
    }
}
