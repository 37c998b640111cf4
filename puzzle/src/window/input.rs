//! Keys, clicks, swipes and the wheel, as commands in the order that they were given.

use std::collections::{HashSet, VecDeque};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyMods};
use macroquad::prelude::*;
use puzzle_rules::Direction;

use super::keys::Press;
use super::pointer::Pointer;

/// A touchpad sends dozens of small turns of the wheel for one stroke.
const SECONDS_BETWEEN_PAGES: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    Swipe(Direction),
    /// A click on this cell of the board.
    MoveTowards(IVec2),
    /// A click on a menu's item.
    Pick(usize),
    NextPage,
    PreviousPage,
    Confirm,
    Back,
    Undo,
    Redo,
    Restart,
    Hint,
    ShowSolution,
    /// Asks whether to delete the selected slot, or the one in this row.
    Delete(Option<usize>),
    DeleteForGood,
    Export,
    Import,
    Mute,
    NextLanguage,
    Quit,
}

pub struct Input {
    subscriber: usize,
    pub commands: VecDeque<Command>,
    pub pointer: Pointer,
    /// This frame's, each with its modifiers and whether it is a held key's repeat.
    presses: Vec<(Press, KeyMods, bool)>,
    page_turned_at: f64,
    fingers: HashSet<u64>,
}

impl Input {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        let (commands, mut pointer, presses, fingers): (_, Pointer, _, _) = Default::default();
        // A page can't tell until a key or a mouse is used.
        pointer.has_keys = cfg!(not(target_family = "wasm"));
        Self {
            subscriber: register_input_subscriber(),
            commands,
            pointer,
            presses,
            page_turned_at: f64::MIN,
            fingers,
        }
    }

    pub fn gather(&mut self) {
        self.commands.extend(self.pointer.begin_frame(mouse_position().into()));
        // Polling would lose the order of keys pressed within one frame.
        repeat_all_miniquad_input(self, self.subscriber);
        self.read_presses();
    }

    fn read_presses(&mut self) {
        let by_place = !self.presses.iter().any(|&(press, modifiers, _)| press.types_latin(modifiers));
        for (press, modifiers, is_repeat) in self.presses.drain(..) {
            let Some(command) = press.command(modifiers, by_place) else { continue };
            // A held key must not pile up moves that play on after it is let go.
            let may_repeat = matches!(command, Command::Move(_) | Command::Undo | Command::Redo)
                && self.commands.is_empty();
            if may_repeat || !is_repeat {
                self.commands.push_back(command);
            }
        }
    }

    fn push_after_presses(&mut self, command: Command) {
        self.read_presses();
        self.commands.push_back(command);
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        self.pointer.has_keys = true;
        self.presses.push((Press::Key(key), modifiers, is_repeat));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, is_repeat: bool) {
        self.presses.push((Press::Character(character), modifiers, is_repeat));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.pointer.press(vec2(x, y) / screen_dpi_scale());
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left
            && let Some(direction) = self.pointer.release(vec2(x, y) / screen_dpi_scale())
        {
            self.push_after_presses(Command::Swipe(direction));
        }
    }

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.pointer.has_keys = true;
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, finger: u64, x: f32, y: f32) {
        self.pointer.has_keys = false;
        match phase {
            miniquad::TouchPhase::Started if self.fingers.is_empty() => {
                self.mouse_button_down_event(MouseButton::Left, x, y)
            }
            miniquad::TouchPhase::Ended => self.mouse_button_up_event(MouseButton::Left, x, y),
            miniquad::TouchPhase::Moved => return,
            // A second finger makes it neither a tap nor a swipe.
            _ => self.pointer.cancel(),
        }
        match phase {
            miniquad::TouchPhase::Started => self.fingers.insert(finger),
            _ => self.fingers.remove(&finger),
        };
    }

    fn mouse_wheel_event(&mut self, _across: f32, up: f32) {
        if up != 0.0 && get_time() - self.page_turned_at >= SECONDS_BETWEEN_PAGES {
            self.page_turned_at = get_time();
            self.push_after_presses(if up > 0.0 { Command::PreviousPage } else { Command::NextPage });
        }
    }
}
