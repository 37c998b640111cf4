//! `cargo bench -- SOURCES PACK` loads every PNG of a folder into Bevy, loose and from its pack.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::PluginGroupBuilder;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy_mton::MtonPlugins;
use bevy_mton::pack_runtime::Pack;

const ROUNDS: usize = 9;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let [sources, pack] = &arguments[..] else { return Err("usage: cargo bench -- SOURCES PACK".into()) };
    let names: Vec<String> = Pack::open(pack)?.textures().map(|it| it.name().to_owned()).collect();
    let file_path = std::path::absolute(sources)?.display().to_string();
    let plugins = || {
        DefaultPlugins.set(AssetPlugin { file_path: file_path.clone(), ..default() }).disable::<LogPlugin>()
    };

    let (mut loose, mut packed) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        loose.push(load_all(plugins(), &names)?);
        packed.push(load_all(MtonPlugins::new(plugins(), Pack::open(pack)?).build(), &names)?);
    }
    let [loose, packed] = [loose, packed].map(|mut times| {
        times.sort();
        times[ROUNDS / 2]
    });
    println!("| {} pictures | time | faster |\n|---|--:|--:|", names.len());
    println!("| loose PNGs | {loose:.0?} | |");
    println!("| from the pack | {packed:.0?} | {:.2}× |", loose.div_duration_f64(packed));
    Ok(())
}

/// From the first `load` until every image is in `Assets`.
fn load_all(plugins: PluginGroupBuilder, names: &[String]) -> Result<Duration> {
    let mut app = App::new();
    app.add_plugins(plugins);
    // The renderer would do this.
    app.register_asset_loader(bevy::image::ImageLoader::new(default()));
    app.finish();
    app.update();
    let (server, start) = (app.world().resource::<AssetServer>().clone(), Instant::now());
    let handles: Vec<Handle<Image>> =
        names.iter().map(|name| server.load(Path::new(name).to_owned())).collect();
    for handle in &handles {
        while !server.is_loaded(handle) {
            if let bevy::asset::LoadState::Failed(error) = server.load_state(handle) {
                return Err(error.into());
            }
            std::thread::sleep(Duration::from_millis(1));
            app.update();
        }
    }
    Ok(start.elapsed())
}
