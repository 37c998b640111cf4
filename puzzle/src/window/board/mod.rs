//! Draws a level.

mod figures;
mod ropes;
mod tiles;

use macroquad::prelude::{Rect, Vec2, vec2};
use pack_runtime::Level;
use puzzle_rules::Direction;

pub use self::figures::Pose;
use super::canvas::Canvas;
use super::input::Command;
use super::motion::Scene;
use super::theme;

/// A cell's side, in art pixels.
const CELL: f32 = 16.0;
const LEAST_ZOOM: f32 = 0.25;
const MOST_ZOOM: f32 = 2.0;
const SCROLLING_ZOOM: f32 = 0.5;

/// A level as it has been drawn.
pub struct Board<'a> {
    canvas: Canvas<'a>,
    /// The middle of the player's cell.
    player: Vec2,
}

/// Draws the level as large as fits in `area`. Of one too large to make out, it draws the part round the player.
pub fn draw<'a>(canvas: &Canvas<'a>, area: Rect, level: &Level, scene: &Scene, pose: Pose) -> Board<'a> {
    let (size, player) =
        (vec2(level.width() as f32, level.height() as f32), (scene.player(level) + 0.5) * CELL);
    let fitting = (area.size() / (size * CELL)).min_element();
    let zoom = if fitting < LEAST_ZOOM { SCROLLING_ZOOM } else { fitting.min(MOST_ZOOM) };
    let board = canvas.view(size * CELL, area, zoom, player);
    tiles::draw(&board, level);
    figures::draw_fixed(&board, level, scene);
    ropes::draw(&board, level, scene);
    figures::draw_moving(&board, level, scene, pose);
    Board { canvas: board, player }
}

impl Board<'_> {
    pub fn offer_moves(&self) {
        let towards = |point: Vec2| Command::MoveTowards((point / CELL).floor().as_ivec2());
        self.canvas.offer_by_point(self.canvas.visible(), towards);
    }

    /// An arrowhead beside the player.
    pub fn point(&self, direction: Direction) {
        let along = vec2(direction.offset().0 as f32, direction.offset().1 as f32);
        for (color, border) in [(theme::INK, 2.0), (theme::HINT, 0.0)] {
            for strip in 0..6_u8 {
                let size = along.abs() + along.perp().abs() * f32::from(12 - 2 * strip) + border;
                let corner = self.player + along * (f32::from(strip) + 11.5) - size / 2.0;
                self.canvas.fill(Rect::new(corner.x, corner.y, size.x, size.y), color);
            }
        }
    }
}
