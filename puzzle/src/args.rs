//! The command line.

use std::path::PathBuf;

use clap::Parser;
use puzzle_rules::Direction;

/// Cold Rolls: a sliding puzzle. Opens a window, unless given --moves or --status.
#[derive(Parser)]
#[command(version)]
pub struct Args {
    /// The pack that `packer build` wrote
    #[arg(long, value_name = "FILE", default_value = crate::content::DEFAULT_PACK)]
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
    /// Play these moves (u, d, l, r; z undoes) from where the level was left, save, and print the status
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
pub struct Moves(pub Vec<Step>);

#[derive(Clone, Copy)]
pub enum Step {
    Go(Direction),
    Undo,
}

impl Moves {
    fn parse(letters: &str) -> Result<Self, String> {
        let step = |letter| match letter {
            'z' | 'Z' => Ok(Step::Undo),
            _ => Direction::from_letter(letter)
                .map(Step::Go)
                .ok_or_else(|| format!("`{letter}` is not a move; write u, d, l or r, or z to undo")),
        };
        letters.chars().filter(|letter| !letter.is_whitespace()).map(step).collect::<Result<_, _>>().map(Self)
    }
}
