//! Walks round a Tiled map and opens its chests. Edit the map, and they stay open.
//!
//! `walk PACK` opens a window. `walk PACK MOVES` takes the steps `udlr`, and prints how things stand.

mod island;
mod window;

use anyhow::{Context, Result};
use island::Island;
use macroquad_mton::Assets;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().context("usage: walk PACK [MOVES]")?;
    let assets = Assets::open(&path)?;
    let mut island = Island::load(&assets, format!("{path}.saves"))?;
    let Some(moves) = arguments.next() else {
        macroquad_mton::run("Walk", window::play(assets, island));
        return Ok(());
    };
    for letter in moves.chars() {
        island.step(&assets, letter)?;
    }
    for thing in island.things() {
        let [x, y] = thing.cell();
        match thing.kind.as_str() {
            "chest" => {
                println!("{} chest at {x},{y} is {}", thing.name, if thing.is_open { "open" } else { "shut" })
            }
            kind => println!("{kind} at {x},{y}"),
        }
    }
    Ok(())
}
