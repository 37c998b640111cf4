//! A small RPG over three releases. One player's save is carried through them, and the last
//! release loads it at each stage: `cargo run -p lbp-save --example rpg`.

mod engine;
#[cfg(test)]
mod tests;
mod v1;
mod v2;
mod v3;

use std::path::Path;

use engine::{Place, Play, Profile};

const RELEASES: [fn(&Path) -> lbp_save::Result<()>; 3] = [v1::play, v2::play, v3::play];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    for (version, play) in (1..).zip(RELEASES) {
        play(folder.path())?;
        let mut latest = Play::<v3::V3>::start(folder.path())?;
        println!("Version {version}'s save, loaded by version 3: {:?}", latest.profile.hero);
        let Profile { position, played, settings, .. } = &latest.profile;
        println!("  At {position} after {played:?}, with {settings:?}");
        show("Village", &latest);
        latest.travel(Place::Cellar)?;
        show("Cellar", &latest);
    }
    Ok(())
}

fn show(place: &str, play: &Play<v3::V3>) {
    println!("  {place}: added {:?}, dropped {:?}", play.report.added, play.report.dropped);
    play.world.iter().for_each(|(uid, thing)| println!("    {uid} {thing:?}"));
}
