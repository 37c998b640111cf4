use maud::{Markup, html};
use pack_runtime::Level;

use super::picture::data_url;
use crate::cli::commands::drawing::level::colour;

/// Past this, entities are pixels of the picture, not shapes of their own.
const MOST_SHAPES: usize = 500;

pub fn draw(level: Level) -> Markup {
    let (width, height) = (level.width(), level.height());
    let palette: Vec<[u8; 4]> = level.tile_names().map(colour).collect();
    let mut pixels: Vec<[u8; 4]> =
        level.tile_codes().iter().map(|&code| palette[usize::from(code)]).collect();
    let has_shapes = level.entities().len() <= MOST_SHAPES;
    for entity in level.entities().filter(|_| !has_shapes) {
        pixels[(entity.y() * width + entity.x()) as usize] = colour(entity.kind());
    }
    html! {
        svg.level viewBox={ "0 0 " (width) " " (height) } {
            image.sharp href=(data_url(pixels.as_flattened(), (width, height))) width=(width) height=(height) {}
            @for rope in level.ropes() {
                polyline points=(rope.points().map(|(x, y)| format!("{x}.5,{y}.5 ")).collect::<String>()) {}
            }
            @for entity in level.entities().filter(|entity| has_shapes && entity.kind() != "rope") {
                @let [red, green, blue, _] = colour(entity.kind());
                @let is_round = matches!(entity.kind(), "player" | "roll");
                @let is_hollow = entity.kind() == "plate" || entity.property("solid").and_then(|it| it.as_bool()) == Some(false);
                rect.hollow[is_hollow] x={ (entity.x()) ".15" } y={ (entity.y()) ".15" } width=".7" height=".7"
                    rx=(if is_round { ".35" } else { ".08" }) color=(format!("#{red:02x}{green:02x}{blue:02x}")) {
                    title { (entity.kind()) @if let Some(id) = entity.id() { " " (id) } }
                }
            }
        }
    }
}
