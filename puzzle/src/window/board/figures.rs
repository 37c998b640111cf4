//! Entities.

use macroquad::prelude::{Color, Rect, WHITE};
use pack_runtime::{Entity, Level};
use puzzle_rules::Direction;

use super::CELL;
use crate::window::art::Sprite;
use crate::window::canvas::Canvas;
use crate::window::motion::{Figure, Scene};
use crate::window::theme;

#[derive(Clone, Copy)]
pub enum Pose {
    Facing(Direction),
    Sliding(Direction),
    Cheering,
}

/// What stays in its cell.
pub fn draw_fixed(board: &Canvas, level: &Level, scene: &Scene) {
    let named_doors = named_doors(level);
    let color_of = |door: Option<&str>| -> Option<Color> {
        let place = named_doors.iter().position(|&named| Some(named) == door)?;
        Some(theme::DOORS[place % theme::DOORS.len()])
    };
    // Beside coloured pairs, a plate that serves every door stays white.
    let shared = if named_doors.is_empty() { theme::DOORS[0] } else { WHITE };
    for (entity, figure) in in_view(board, level, scene) {
        let (sprite, tint) = match (entity.kind(), figure.closed) {
            ("plate", _) => (Sprite::Plate, color_of(opens(entity)).unwrap_or(shared)),
            ("door", true) => (Sprite::Door, color_of(entity.id()).unwrap_or(shared)),
            ("door", false) => (Sprite::DoorOpen, color_of(entity.id()).unwrap_or(shared)),
            ("passable", true) => (Sprite::IceBlock, WHITE),
            ("passable", false) => (Sprite::Puddle, WHITE),
            _ => continue,
        };
        board.styled_sprite(sprite, figure.at * CELL, tint, false);
    }
}

pub fn draw_moving(board: &Canvas, level: &Level, scene: &Scene, pose: Pose) {
    for (entity, figure) in in_view(board, level, scene) {
        let cell = figure.at.round();
        let is_on_goal = level.tile(cell.x as u32, cell.y as u32) == Some("goal");
        let (sprite, mirrored) = match entity.kind() {
            "roll" => (Sprite::Roll, false),
            "box" => (if is_on_goal { Sprite::BoxPlaced } else { Sprite::Box }, false),
            "player" => penguin(pose),
            _ => continue,
        };
        board.styled_sprite(sprite, figure.at * CELL, WHITE, mirrored);
    }
}

fn in_view<'a>(
    board: &Canvas,
    level: &Level<'a>,
    scene: &Scene,
) -> impl Iterator<Item = (Entity<'a>, Figure)> {
    let view = board.visible();
    let is_seen =
        move |figure: &Figure| view.overlaps(&Rect::new(figure.at.x * CELL, figure.at.y * CELL, CELL, CELL));
    level.entities().zip(scene.figures.iter().copied()).filter(move |(_, figure)| is_seen(figure))
}

/// The sprite, and whether to mirror it.
fn penguin(pose: Pose) -> (Sprite, bool) {
    match pose {
        Pose::Cheering => (Sprite::PenguinCheer, false),
        Pose::Facing(Direction::Up) | Pose::Sliding(Direction::Up) => (Sprite::PenguinBack, false),
        Pose::Facing(Direction::Down) | Pose::Sliding(Direction::Down) => (Sprite::PenguinFront, false),
        Pose::Facing(side) => (Sprite::PenguinSide, side == Direction::Left),
        Pose::Sliding(side) => (Sprite::PenguinSlide, side == Direction::Left),
    }
}

/// The ids of the doors that plates name.
fn named_doors<'a>(level: &Level<'a>) -> Vec<&'a str> {
    let mut doors: Vec<_> = level.entities().filter_map(opens).collect();
    doors.sort_unstable();
    doors.dedup();
    doors
}

fn opens(plate: Entity<'_>) -> Option<&str> {
    plate.property("opens")?.as_str()
}
