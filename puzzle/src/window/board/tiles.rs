//! Ground and walls.

use macroquad::prelude::{Rect, Vec2, vec2};
use pack_runtime::Level;

use super::CELL;
use crate::window::art::Sprite;
use crate::window::canvas::Canvas;
use crate::window::theme;

pub fn draw(board: &Canvas, level: &Level) {
    let view = board.visible();
    let within = |from: f32, to: f32, cells: u32| (from / CELL) as u32..cells.min((to / CELL).ceil() as u32);
    let (columns, rows) =
        (within(view.x, view.right(), level.width()), within(view.y, view.bottom(), level.height()));
    let cells = || rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
    let is_wall = |x, y| level.tile(x, y) == Some("wall");
    let is_sokoban = level.rules() == "sokoban";
    for (x, y) in cells() {
        let ice = if (x * 7 + y * y * 3) % 5 == 0 { Sprite::IceGlint } else { Sprite::Ice };
        let layers = match level.tile(x, y).unwrap_or("void") {
            "void" => [None; 3],
            "wall" => [
                Some(Sprite::Wall),
                (!is_wall(x, y.wrapping_sub(1))).then_some(Sprite::WallSnow),
                (!is_wall(x, y + 1)).then_some(Sprite::WallFace),
            ],
            tile if is_sokoban => [Some(Sprite::Boards), (tile == "goal").then_some(Sprite::Mark), None],
            tile => [
                Some(ice),
                (tile == "snow").then_some(Sprite::Snow),
                (tile == "goal").then_some(Sprite::Goal),
            ],
        };
        layers.into_iter().flatten().for_each(|sprite| board.sprite(sprite, corner(x, y)));
    }
    // In a pass of their own, so that the tiles above are one batch.
    for (x, y) in cells().filter(|&(x, y)| !matches!(level.tile(x, y), Some("wall" | "void"))) {
        let (at, is_under_wall) = (corner(x, y), is_wall(x, y.wrapping_sub(1)));
        let top = if is_under_wall { 3.0 } else { 0.0 };
        if is_under_wall {
            board.fill(Rect::new(at.x, at.y, CELL, top), theme::SHADOW);
        }
        if is_wall(x.wrapping_sub(1), y) {
            board.fill(Rect::new(at.x, at.y + top, 2.0, CELL - top), theme::SHADOW);
        }
    }
}

fn corner(x: u32, y: u32) -> Vec2 {
    vec2(x as f32, y as f32) * CELL
}
