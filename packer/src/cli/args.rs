//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, Parser, Subcommand};

use crate::inspect::lookup::PackFile;

/// Packs a game's pictures, sounds and levels into one file that the game maps.
#[derive(Parser)]
#[command(name = "packer", version)]
pub enum Command {
    /// Build a pack, decoding only what has changed
    Build {
        #[command(flatten)]
        job: Job,
        /// Ignore the work of earlier builds
        #[arg(long)]
        force: bool,
        /// Write an overlay of only what differs from this pack
        #[arg(long, value_name = "OLD")]
        base: Option<PathBuf>,
        /// Build the overlay with no profile, though its base has one
        #[arg(long, requires = "base", conflicts_with = "profile")]
        no_profile: bool,
        /// Also write a dependency list for Make or Ninja
        #[arg(long, value_name = "FILE")]
        depfile: Option<PathBuf>,
        /// Make the smallest pack that loses nothing; rules that say otherwise win
        #[arg(long)]
        small: bool,
        /// Fail if the pack would be larger than this, such as 50MB
        #[arg(long, value_name = "SIZE", value_parser = size)]
        max_size: Option<ByteSize>,
        /// Fail if there is any warning
        #[arg(long)]
        strict: bool,
    },
    /// Rebuild on every edit, for a running game to pick up
    Watch(Job),
    /// Report everything that `build` would, of a folder or of one level file, without writing a pack
    Check {
        #[command(flatten)]
        sources: Sources,
        /// Print the errors and warnings as JSON
        #[arg(long)]
        json: bool,
        /// Print each on one line, as file:line:column, for editors
        #[arg(long, conflicts_with = "json")]
        short: bool,
        /// Fail if there is any warning
        #[arg(long)]
        strict: bool,
    },
    /// List a pack's assets
    List {
        #[command(flatten)]
        pack: PackArgs,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print an asset as the game gets it: RGBA8, i16 samples, a blob's bytes, or a level, a sheet or a map as JSON
    Cat {
        #[command(flatten)]
        pack: PackArgs,
        /// The asset's name, such as sprites/wall.png or world1.lvl#first-door, or an atlas's for its page
        name: String,
        /// Print a texture's mip levels in their own format, or a streamed sound as an Ogg file
        #[arg(long)]
        stored: bool,
    },
    /// Draw a map, a level or many, a sheet, a texture or an atlas page as a PNG
    ///
    /// In place of PACK, give a level file or a folder of them to draw those with their project's sprites.
    Render {
        #[command(flatten)]
        pack: PackArgs,
        /// The asset's name; for a page its atlas's, with #1 after it for the second page; or a file or a folder of levels
        name: Option<String>,
        /// Draw this text in the font that is named
        #[arg(long, requires = "name", allow_hyphen_values = true)]
        text: Option<String>,
        /// Wrap the text to this width
        #[arg(long, requires = "text", value_name = "PIXELS")]
        width: Option<u32>,
        /// Let pack.toml's `run` rules start programs, to convert the sprites of level files
        #[arg(long)]
        allow_run: bool,
        /// The picture to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
        /// Draw it this many times as large, such as 4 or 0.25
        #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = factor)]
        scale: f32,
        /// Replace a picture that `render` did not write
        #[arg(long)]
        force: bool,
    },
    /// Check every byte of a pack
    Verify(PackArgs),
    /// Write assets back as PNG, WAV and level text
    Extract {
        #[command(flatten)]
        pack: PackArgs,
        /// The folder to write into
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// The assets to write [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Write a folder, with its pack.toml, that builds into the same assets under the same names
        #[arg(long)]
        as_sources: bool,
        /// Replace files that are already there and differ
        #[arg(long)]
        force: bool,
    },
    /// Show what changed between two packs, and what it does to players' saves
    Diff {
        /// The earlier pack
        old: PathBuf,
        /// The later pack, or an overlay on the earlier
        new: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Find each level's shortest solution, and check its par
    Solve(Solve),
    /// Convert one level between .lvl, .json and the editor's .bin
    Convert {
        /// The level to read
        #[arg(value_name = "IN")]
        from: PathBuf,
        /// The file to write, whose extension gives the form
        #[arg(value_name = "OUT")]
        to: PathBuf,
        /// Replace a file that is already there and differs
        #[arg(long)]
        force: bool,
    },
    /// Write one self-contained HTML page that shows a pack
    Report {
        #[command(flatten)]
        pack: PackArgs,
        /// The page to write
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
        /// The most that its pictures and sounds may take; larger ones are shrunk or cut
        #[arg(long, value_name = "SIZE", default_value = "32MiB", value_parser = size)]
        budget: ByteSize,
    },
    /// Look into any game's save
    #[command(subcommand)]
    Save(SaveCommand),
    /// Write a pack.toml that fits a folder's files, or fill an empty folder with a small example
    Init {
        /// The source folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The rules that its levels are played by
        #[arg(long, value_enum)]
        rules: Option<InitRules>,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Sources {
    /// The source folder
    #[arg(value_name = "SRC")]
    pub folder: PathBuf,
    /// Add the rules of this profile in pack.toml
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    #[command(flatten)]
    pub threads: Threads,
    /// Build a mod over this pack, with its rules and without what it has already; may be repeated
    #[arg(long, value_name = "PACK")]
    pub mount: Vec<PathBuf>,
    /// Let pack.toml's `run` start programs: converters, and a game's rules
    #[arg(long)]
    pub allow_run: bool,
    /// Follow links that lead out of the source folder
    #[arg(long)]
    pub allow_links: bool,
    /// Keep costly results here, for any checkout or machine to use
    #[arg(long, value_name = "DIR", env = "MTON_CACHE")]
    pub cache: Option<OsString>,
    /// The cache's size, such as 500MB, past which its least used entries go [default: 4GiB]
    #[arg(long, value_name = "SIZE", env = "MTON_CACHE_SIZE", value_parser = size)]
    pub cache_size: Option<ByteSize>,
    /// Print only warnings and errors
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Args)]
pub struct Job {
    #[command(flatten)]
    pub sources: Sources,
    /// The pack to write
    #[arg(short, long, value_name = "PACK")]
    pub output: PathBuf,
    /// Also write a constant that finds each asset by name: in Rust for .rs, in C for .h
    #[arg(long, value_name = "FILE")]
    pub emit_keys: Option<PathBuf>,
    /// Also write a Rust constant for each asset's index
    #[arg(long, value_name = "FILE")]
    pub emit_rust: Option<PathBuf>,
}

#[derive(Args)]
pub struct PackArgs {
    /// A pack, or an overlay
    #[arg(value_name = "PACK")]
    pub path: PathBuf,
    /// Take PACK as an overlay, mounted on this base
    #[arg(long, value_name = "OLD")]
    pub base: Option<PathBuf>,
    /// Lay this pack over PACK; may be repeated, and the last one wins
    #[arg(long, value_name = "PACK")]
    pub mount: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    /// Level files, folders of them, or single levels such as ice.lvl#first
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Put each level's par and solution into its .lvl file
    #[arg(long)]
    pub write: bool,
    /// Draw the level after each move of its solution
    #[arg(long, conflicts_with = "json")]
    pub show: bool,
    /// Count each level's shortest solutions, states and dead ends
    #[arg(long)]
    pub stats: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// The time for each level
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time_limit: Duration,
    /// The memory for each level being solved
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: u32,
    /// Let the program start that pack.toml names for the levels' rules
    #[arg(long)]
    pub allow_run: bool,
    /// Read the levels as a mod's, for the game in this pack
    #[arg(long, value_name = "PACK")]
    pub mount: Vec<PathBuf>,
    /// Fail if the search gives up on any level
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum InitRules {
    /// Any game, with its own tiles and rules
    None,
    /// The sliding puzzle
    Slide,
}

#[derive(Subcommand)]
pub enum SaveCommand {
    /// Print a save as JSON
    Dump {
        /// The save
        file: PathBuf,
    },
    /// Turn an edited dump back into a save
    Write {
        /// The dump
        #[arg(value_name = "EDITED.json")]
        dump: PathBuf,
        /// The save that was dumped, which gives the types
        #[arg(long, value_name = "OLD.sav")]
        like: PathBuf,
        /// The save to write
        #[arg(short, long, value_name = "NEW.sav")]
        output: PathBuf,
    },
    /// Check every byte of a save
    Verify {
        /// The save
        file: PathBuf,
    },
}

impl From<PackArgs> for PackFile {
    fn from(PackArgs { path, base, mount }: PackArgs) -> Self {
        Self { path, base, mount }
    }
}

impl Threads {
    /// Zero stands for one for each core.
    pub fn count(&self) -> usize {
        self.jobs.map_or(0, usize::from)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok())
        .ok_or("give a number of seconds, such as 2.5")
}

fn factor(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|it: &f32| it.is_normal() && *it > 0.0)
        .ok_or("give a number above 0, such as 0.5")
}

fn size(text: &str) -> Result<ByteSize, &'static str> {
    text.parse().map_err(|_| "give a size such as 500MB or 4GiB")
}
