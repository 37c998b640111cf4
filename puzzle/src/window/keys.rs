//! What each key does. Letters go by what they type, so Z is the key marked Z in any layout.

use macroquad::miniquad::KeyMods;
use macroquad::prelude::KeyCode;
use puzzle_rules::Direction;

use super::input::Command;

/// One press gives a key, and often a character too. Systems differ in which comes first.
#[derive(Clone, Copy)]
pub enum Press {
    Key(KeyCode),
    Character(char),
}

impl Press {
    /// Windows reports Ctrl with a letter as a control character.
    fn latin(self, modifiers: KeyMods) -> Option<char> {
        match self {
            Self::Character(control @ '\u{1}'..='\u{1a}') if modifiers.ctrl => {
                Some((control as u8 - 1 + b'a').into())
            }
            Self::Character(character) if character.is_ascii_graphic() => {
                Some(character.to_ascii_lowercase())
            }
            _ => None,
        }
    }

    pub fn types_latin(self, modifiers: KeyMods) -> bool {
        self.latin(modifiers).is_some()
    }

    /// A layout in another script types no Latin letters, so there they go `by_place` on the keyboard.
    pub fn command(self, modifiers: KeyMods, by_place: bool) -> Option<Command> {
        let Self::Key(key) = self else { return of_letter(self.latin(modifiers)?, modifiers) };
        Some(match key {
            KeyCode::Up => Command::Move(Direction::Up),
            KeyCode::Down => Command::Move(Direction::Down),
            KeyCode::Left => Command::Move(Direction::Left),
            KeyCode::Right => Command::Move(Direction::Right),
            KeyCode::PageDown => Command::NextPage,
            KeyCode::PageUp => Command::PreviousPage,
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space => Command::Confirm,
            KeyCode::Escape => Command::Back,
            KeyCode::Backspace => Command::Undo,
            KeyCode::Delete => Command::Delete(None),
            // A letter key's code is its capital in ASCII.
            _ if by_place => {
                return of_letter(u8::try_from(key as u16).ok()?.to_ascii_lowercase().into(), modifiers);
            }
            _ => return None,
        })
    }
}

fn of_letter(letter: char, modifiers: KeyMods) -> Option<Command> {
    let is_shortcut = modifiers.ctrl || modifiers.logo;
    Some(match letter {
        'z' if modifiers.shift => Command::Redo,
        'z' => Command::Undo,
        'y' => Command::Redo,
        'q' if is_shortcut && cfg!(not(target_family = "wasm")) => Command::Quit,
        _ if is_shortcut => return None,
        'w' => Command::Move(Direction::Up),
        's' => Command::Move(Direction::Down),
        'a' => Command::Move(Direction::Left),
        'd' => Command::Move(Direction::Right),
        'u' => Command::Undo,
        'r' => Command::Restart,
        'h' => Command::Hint,
        'p' => Command::ShowSolution,
        'x' => Command::Delete(None),
        'm' => Command::Mute,
        'l' => Command::NextLanguage,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(key: KeyCode, character: char, ctrl: bool) -> Vec<Command> {
        let (modifiers, typed) = (KeyMods { ctrl, ..KeyMods::default() }, Press::Character(character));
        let by_place = !typed.types_latin(modifiers);
        [Press::Key(key), typed].into_iter().filter_map(|press| press.command(modifiers, by_place)).collect()
    }

    #[test]
    fn a_letter_does_what_it_types_and_only_once() {
        assert_eq!(commands(KeyCode::Z, 'z', false), [Command::Undo]);
        assert_eq!(commands(KeyCode::Z, 'Z', false), [Command::Undo], "Caps Lock");
        assert_eq!(commands(KeyCode::Y, 'z', false), [Command::Undo], "German");
        assert_eq!(commands(KeyCode::W, 'z', false), [Command::Undo], "French");
        assert_eq!(commands(KeyCode::M, ',', false), [], "French");
        assert_eq!(commands(KeyCode::A, '\u{11}', true), [Command::Quit], "French, on Windows");
    }

    #[test]
    fn other_scripts_go_by_place_and_other_keys_are_unchanged() {
        assert_eq!(commands(KeyCode::Z, 'я', false), [Command::Undo]);
        assert_eq!(commands(KeyCode::Backspace, '\u{8}', false), [Command::Undo]);
        assert_eq!(commands(KeyCode::Enter, '\r', false), [Command::Confirm]);
    }
}
