//! Draws a level.

mod figures;
mod ropes;
mod tiles;

use macroquad::prelude::{Rect, vec2};
use pack_runtime::Level;

pub use self::figures::Pose;
use super::canvas::Canvas;
use super::motion::Scene;

/// A cell's side, in art pixels.
const CELL: f32 = 16.0;
const MOST_ZOOM: f32 = 2.0;

/// Draws the level as large as fits in `area`.
pub fn draw(canvas: &Canvas, area: Rect, level: &Level, scene: &Scene, pose: Pose) {
    let board = canvas.fit(vec2(level.width() as f32, level.height() as f32) * CELL, area, MOST_ZOOM);
    tiles::draw(&board, level);
    figures::draw_fixed(&board, level, scene);
    ropes::draw(&board, level, scene);
    figures::draw_moving(&board, level, scene, pose);
}
