//! Prints the tables of docs/performance.md. It runs on Debian and its relatives, whose packages hold the corpora.

mod accuracy;
mod build;
mod cache;
#[cfg(target_os = "linux")]
mod cold;
mod editing;
mod growth;
mod keys;
mod levels;
mod maps;
mod measure;
mod opening;
mod patching;
mod pictures;
mod saves;
mod searches;
mod shipping;
mod targets;
mod text;
mod trimming;
mod whole_game;
mod workshop;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use workshop::Workshop;

/// Measures mton beside its peers.
#[derive(Parser)]
struct Arguments {
    /// The tables to print [default: all]
    tables: Vec<Table>,
    /// David W. Skinner's Microban collection, for the solver's table
    #[arg(long, value_name = "FILE")]
    microban: Option<PathBuf>,
    /// Where corpora are kept and packs are written; it needs 10 GB
    #[arg(long, value_name = "DIR", default_value = "target/bench")]
    work: PathBuf,
    /// Runs one contender of the table `searches`
    #[arg(long, hide = true, num_args = 2)]
    alone: Vec<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Table {
    Build,
    Pictures,
    Cache,
    Growth,
    Accuracy,
    Opening,
    Keys,
    StartUp,
    #[cfg(target_os = "linux")]
    Cold,
    Editing,
    Shipping,
    WholeGame,
    Trimming,
    Patching,
    Maps,
    Levels,
    Solver,
    Searches,
    Text,
    Saves,
    Blocks,
    VideoMemory,
    PageEdit,
    Web,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    if let [puzzle, searcher] = &*arguments.alone {
        return searches::run_alone(puzzle, searcher);
    }
    let workshop = Workshop::open(&arguments.work)?;
    for table in if arguments.tables.is_empty() { Table::value_variants() } else { &arguments.tables } {
        println!("\n## {table:?}\n");
        match table {
            Table::Build => build::run(&workshop),
            Table::Pictures => pictures::run(&workshop),
            #[cfg(target_os = "linux")]
            Table::Cold => cold::run(&workshop),
            Table::Cache => cache::run(&workshop),
            Table::Growth => growth::run(&workshop),
            Table::Accuracy => accuracy::run(&workshop),
            Table::Opening => opening::against_zip(&workshop),
            Table::Keys => keys::run(&workshop),
            Table::Patching => patching::run(&workshop),
            Table::StartUp => opening::start_up(&workshop),
            Table::Editing => editing::run(&workshop),
            Table::Shipping => shipping::run(&workshop),
            Table::WholeGame => whole_game::run(&workshop),
            Table::Trimming => trimming::run(&workshop),
            Table::Maps => maps::run(&workshop),
            Table::Levels => levels::scaling(&workshop),
            Table::Solver => levels::solver(&workshop, arguments.microban.as_deref()),
            Table::Text => text::run(&workshop),
            Table::Searches => searches::run(&workshop),
            Table::Saves => saves::run(),
            Table::Blocks => targets::backgrounds(&workshop),
            Table::VideoMemory => targets::video_memory(&workshop),
            Table::PageEdit => targets::one_edit(&workshop),
            Table::Web => targets::web(&workshop),
        }?;
    }
    Ok(())
}
