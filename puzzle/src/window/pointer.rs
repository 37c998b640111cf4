//! The mouse, or a finger. Screens offer it commands as they draw.

use std::cell::Cell;
use std::collections::VecDeque;

use macroquad::prelude::{Rect, Vec2};
use puzzle_rules::Direction;

use super::input::Command;

/// In the window's coordinates. A shorter drag is a click.
const SHORTEST_SWIPE: f32 = 30.0;

#[derive(Default)]
pub struct Pointer {
    /// False for a player who has only a touch screen.
    pub has_keys: bool,
    position: Vec2,
    pressed_at: Option<Vec2>,
    /// Each frame is offered the first of these.
    clicks: VecDeque<Vec2>,
    clicked: Cell<Option<Command>>,
}

impl Pointer {
    /// Gives the command that was clicked in the last frame.
    pub fn begin_frame(&mut self, position: Vec2) -> Option<Command> {
        self.position = position;
        self.clicks.pop_front();
        self.clicked.take()
    }

    pub fn press(&mut self, at: Vec2) {
        self.pressed_at = Some(at);
    }

    pub fn cancel(&mut self) {
        self.pressed_at = None;
    }

    /// Gives the direction, if this ends a swipe.
    pub fn release(&mut self, at: Vec2) -> Option<Direction> {
        let from = self.pressed_at.take()?;
        if from.distance(at) < SHORTEST_SWIPE {
            self.clicks.push_back(from);
            return None;
        }
        main_direction(at - from)
    }

    /// Makes a click in the area give a command, and says whether the pointer is there.
    pub fn offer(&self, area: Rect, command_at: impl FnOnce(Vec2) -> Command) -> bool {
        if let Some(&click) = self.clicks.front().filter(|&&click| area.contains(click)) {
            self.clicked.set(Some(command_at(click)));
        }
        area.contains(self.position)
    }
}

/// `None` where it is as far across as it is up or down.
pub fn main_direction(offset: Vec2) -> Option<Direction> {
    if offset.x.abs() > offset.y.abs() {
        Some(if offset.x < 0.0 { Direction::Left } else { Direction::Right })
    } else if offset.y.abs() > offset.x.abs() {
        Some(if offset.y < 0.0 { Direction::Up } else { Direction::Down })
    } else {
        None
    }
}
