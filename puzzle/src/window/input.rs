//! Keys and clicks, as commands in the order that they were given.

use std::cell::Cell;
use std::collections::VecDeque;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::*;
use puzzle_rules::Direction;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    /// A click on a menu's item.
    Pick(usize),
    NextPage,
    PreviousPage,
    Confirm,
    Back,
    Undo,
    Restart,
    Delete,
    Mute,
    Quit,
}

pub struct Input {
    subscriber: usize,
    pub commands: VecDeque<Command>,
    pub pointer: Pointer,
}

/// The mouse. Screens offer it commands as they draw.
#[derive(Default)]
pub struct Pointer {
    position: Vec2,
    is_clicking: bool,
    clicked: Cell<Option<Command>>,
}

impl Input {
    pub fn new() -> Self {
        let subscriber = register_input_subscriber();
        Self { subscriber, commands: VecDeque::new(), pointer: Pointer::default() }
    }

    pub fn gather(&mut self) {
        self.commands.extend(self.pointer.clicked.take());
        self.pointer.position = mouse_position().into();
        self.pointer.is_clicking = is_mouse_button_pressed(MouseButton::Left);
        // Polling would lose the order of keys pressed within one frame.
        repeat_all_miniquad_input(self, self.subscriber);
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        let command = match key {
            KeyCode::Q if modifiers.ctrl || modifiers.logo => Command::Quit,
            KeyCode::Up | KeyCode::W => Command::Move(Direction::Up),
            KeyCode::Down | KeyCode::S => Command::Move(Direction::Down),
            KeyCode::Left | KeyCode::A => Command::Move(Direction::Left),
            KeyCode::Right | KeyCode::D => Command::Move(Direction::Right),
            KeyCode::PageDown => Command::NextPage,
            KeyCode::PageUp => Command::PreviousPage,
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space => Command::Confirm,
            KeyCode::Escape => Command::Back,
            KeyCode::Z | KeyCode::U | KeyCode::Backspace => Command::Undo,
            KeyCode::R => Command::Restart,
            KeyCode::X | KeyCode::Delete => Command::Delete,
            KeyCode::M => Command::Mute,
            _ => return,
        };
        // A held key must not pile up moves that play on after it is let go.
        let may_repeat = matches!(command, Command::Move(_) | Command::Undo) && self.commands.is_empty();
        if may_repeat || !is_repeat {
            self.commands.push_back(command);
        }
    }
}

impl Pointer {
    pub fn offer(&self, area: Rect, command: Command) -> bool {
        let is_within = area.contains(self.position);
        if is_within && self.is_clicking {
            self.clicked.set(Some(command));
        }
        is_within
    }
}
