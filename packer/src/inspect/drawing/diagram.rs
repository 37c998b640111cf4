//! The parts of a level as plain shapes, on a canvas whose unit is a cell.

use pack_runtime::{Entity, Level, Rect};
use tiny_skia::PathBuilder;
use xxhash_rust::xxh3::xxh3_64;

use super::canvas::{Canvas, polyline};
use super::letters;

/// Shows an entity on a tile of nearly its own colour.
const OUTLINE: [u8; 4] = [0, 0, 0, 160];
const PATH: [u8; 4] = [0x8e, 0x1b, 0x5a, 0xff];

pub fn tile(canvas: &mut Canvas, name: &str, (x, y): (u32, u32)) {
    canvas.fill_rect(Rect { x: x as f32, y: y as f32, width: 1.0, height: 1.0 }, colour(name));
}

pub fn ropes(canvas: &mut Canvas, level: Level) {
    for rope in level.ropes().filter_map(|rope| polyline(rope.points().map(centre), false)) {
        canvas.stroke(&rope, colour("rope"), 0.15);
    }
}

pub fn entity(canvas: &mut Canvas, entity: Entity) {
    let square = tiny_skia::Rect::from_xywh(entity.x() as f32 + 0.15, entity.y() as f32 + 0.15, 0.7, 0.7);
    let Some(square) = square else { return };
    let round = PathBuilder::from_oval(square).filter(|_| matches!(entity.kind(), "player" | "roll"));
    let shape = round.unwrap_or_else(|| PathBuilder::from_rect(square));
    if entity.kind() == "plate" || entity.property("solid").and_then(|it| it.as_bool()) == Some(false) {
        canvas.stroke(&shape, OUTLINE, 0.18);
        canvas.stroke(&shape, colour(entity.kind()), 0.1);
    } else {
        canvas.stroke(&shape, OUTLINE, 0.08);
        canvas.fill(&shape, colour(entity.kind()));
    }
}

/// The character that its author typed for a cell, over the tile or kind of this name.
pub fn character(canvas: &mut Canvas, letter: char, under: &str, (x, y): (u32, u32)) {
    let [red, green, blue, alpha] = colour(under).map(u32::from);
    let ink = if alpha > 0 && 2 * red + 5 * green + blue < 8 * 110 { [255; 4] } else { [0, 0, 0, 255] };
    let side = (8.0 / canvas.view.sx).clamp(0.5, 1.0);
    letters::draw(canvas, letter, [x, y].map(|at| at as f32 + (1.0 - side) / 2.0), side, ink);
}

pub fn path(canvas: &mut Canvas, stops: &[(u32, u32)]) {
    stops.windows(2).for_each(|step| arrow(canvas, centre(step[0]), centre(step[1])));
}

/// It keeps to its right, so that a way there and a way back both show.
fn arrow(canvas: &mut Canvas, from: [f32; 2], to: [f32; 2]) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let ahead = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    let near = |[x, y]: [f32; 2], on: f32, right: f32| {
        [x + ahead[0] * on - ahead[1] * right, y + ahead[1] * on + ahead[0] * right]
    };
    if let Some(shaft) = polyline([near(from, 0.1, 0.1), near(to, -0.2, 0.1)], false) {
        canvas.stroke(&shaft, PATH, 0.07);
    }
    if let Some(head) = polyline([near(to, 0.0, 0.1), near(to, -0.3, 0.25), near(to, -0.3, -0.05)], true) {
        canvas.fill(&head, PATH);
    }
}

fn centre((x, y): (u32, u32)) -> [f32; 2] {
    [x as f32 + 0.5, y as f32 + 0.5]
}

/// A game's own tiles and kinds each get a steady colour from their name.
pub fn colour(name: &str) -> [u8; 4] {
    let rgb: u32 = match name {
        "void" => return [0; 4],
        "wall" => 0x44_4c63,
        "floor" => 0xc4_d6e4,
        "snow" => 0xff_ffff,
        "goal" => 0x6f_cf8a,
        "player" => 0xe0_4f3f,
        "roll" => 0x2f_7fd0,
        "box" | "rope" => 0xb0_762c,
        "door" | "plate" => 0xd9_8e04,
        "passable" => 0x8a_5cc2,
        _ => xxh3_64(name.as_bytes()) as u32 & 0x7f_7f7f | 0x40_4040,
    };
    (rgb << 8 | 0xff).to_be_bytes()
}
