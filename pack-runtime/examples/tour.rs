//! Prints what a pack holds, and draws its first level.
//!
//! `cargo run -p pack-runtime --example tour -- game.mton`

use std::process::ExitCode;

use pack_runtime::{Level, Pack};

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "game.mton".into());
    match Pack::open(path).and_then(|pack| tour(&pack)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn tour(pack: &Pack) -> pack_runtime::Result<()> {
    pack.verify()?;
    for texture in pack.textures() {
        let place = texture.region().map(|at| format!(", at {},{} on page {}", at.x, at.y, at.page.get()));
        println!("{}: {}×{}{}", texture.name(), texture.width(), texture.height(), place.unwrap_or_default());
    }
    for sound in pack.sounds() {
        println!("{}: {:.2} s", sound.name(), sound.frames() as f64 / f64::from(sound.sample_rate()));
    }
    for blob in pack.blobs() {
        println!("{}: {} bytes", blob.name(), blob.unpacked_len()?);
    }
    println!("{} levels", pack.levels().len());
    pack.levels().take(1).for_each(draw);
    Ok(())
}

/// Shows each entity's initial in capitals, and each other cell's tile by its initial.
fn draw(level: Level) {
    println!("{}", level.title());
    for y in 0..level.height() {
        let cell = |x| match level.entities().find(|entity| (entity.x(), entity.y()) == (x, y)) {
            Some(entity) => entity.kind().to_uppercase().chars().next(),
            None => level.tile(x, y)?.chars().next(),
        };
        println!("{}", (0..level.width()).filter_map(cell).collect::<String>());
    }
}
