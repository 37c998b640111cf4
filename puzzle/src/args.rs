//! The command line.

use std::path::PathBuf;

use clap::Parser;
use puzzle_rules::Direction;

use crate::content;
use crate::run::Step;

/// Cold Rolls: a sliding puzzle. Opens a window, unless given --moves or --status.
#[derive(Parser, Default)]
#[command(version)]
pub struct Args {
    /// Level files (.lvl, .xsb, .sok, .slc) to play besides the pack's, starting on the first
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The pack that `packer build` wrote [default: game.mton, here or else beside this program]
    #[arg(long, value_name = "FILE", default_value_os_t = content::default_pack(), hide_default_value = true)]
    pub pack: PathBuf,
    /// A pack to lay over it, after those in the folder `mods` beside it. May be repeated
    #[arg(long, value_name = "FILE")]
    pub mount: Vec<PathBuf>,
    /// The folder of saves [default: in your data folder]
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
    /// The save slot [default: 1, or the window's slot menu]
    #[arg(long, value_name = "N")]
    pub slot: Option<u32>,
    /// The level to play, by its id or its name in the pack
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub level: Option<String>,
    /// Play these moves (u, d, l, r; z undoes, y redoes, 0 restarts, h follows a hint) from where the level was left, save, and print the status
    #[arg(long, value_name = "LETTERS", value_parser = Moves::parse)]
    pub moves: Option<Moves>,
    /// Print progress as JSON, and write nothing
    #[arg(long, conflicts_with = "moves")]
    pub status: bool,
}

impl Args {
    pub fn slot_or_first(&self) -> u32 {
        self.slot.unwrap_or(1)
    }
}

#[derive(Clone)]
pub struct Moves(pub Vec<Order>);

#[derive(Clone, Copy)]
pub enum Order {
    Take(Step),
    Undo,
    Redo,
    FollowHint,
}

impl Moves {
    fn parse(letters: &str) -> Result<Self, String> {
        let order = |letter: char| {
            match letter.to_ascii_lowercase() {
            'z' => Ok(Order::Undo),
            'y' => Ok(Order::Redo),
            '0' => Ok(Order::Take(Step::Restart)),
            'h' => Ok(Order::FollowHint),
            _ => Direction::from_letter(letter).map(|direction| Order::Take(Step::Go(direction))).ok_or_else(|| {
                format!("`{letter}` is not a move; write u, d, l or r, z to undo, y to redo, 0 to restart or h for a hint")
            }),
        }
        };
        letters
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .map(order)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
