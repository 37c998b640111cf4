use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use bevy::app::PluginGroupBuilder;
use bevy::asset::{AssetPath, LoadState};
use bevy::image::ImageLoader;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy_mton::MtonPlugins;
use bevy_mton::pack_runtime::{Pack, Stack};

pub const CRATE: &str = env!("CARGO_MANIFEST_DIR");
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(rules: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("pack.toml", format!("edition = 2\nothers = \"blob\"\n{rules}"));
        project
    }

    /// A copy of the example's.
    pub fn island() -> Self {
        let project = Self::new("");
        for entry in fs::read_dir(format!("{CRATE}/examples/assets")).unwrap().map(Result::unwrap) {
            project.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        project
    }

    pub fn sources(&self) -> PathBuf {
        self.0.path().join("assets")
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.sources().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn png(&self, name: &str, [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> &Self {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let pixels: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        self.write(name, file)
    }

    pub fn packer(&self, command: &str) -> Command {
        let program = std::env::var_os("PACKER").unwrap_or(format!("{CRATE}/../target/debug/packer").into());
        let mut packer = Command::new(program);
        packer.args([command, "assets", "-o", "game.mton"]).current_dir(&self.0);
        packer
    }

    pub fn build(&self) -> Pack {
        let output = self.packer("build").output().expect("run `cargo build -p mton-packer` first");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Pack::open(self.0.path().join("game.mton")).unwrap()
    }

    pub fn app(&self) -> App {
        app_with(self.build(), default())
    }
}

pub fn plugins(assets: AssetPlugin) -> PluginGroupBuilder {
    DefaultPlugins.set(assets).disable::<LogPlugin>()
}

pub fn app_with(packs: impl Into<Stack>, assets: AssetPlugin) -> App {
    let mut app = App::new();
    app.add_plugins(MtonPlugins::new(plugins(assets), packs));
    finish(app)
}

/// One that reads the sources as Bevy always does.
pub fn loose_app(sources: &Path) -> App {
    let mut app = App::new();
    app.add_plugins(plugins(AssetPlugin { file_path: sources.display().to_string(), ..default() }));
    finish(app)
}

/// Does the renderer's part too.
pub fn finish(mut app: App) -> App {
    app.register_asset_loader(ImageLoader::new(default()));
    app.finish();
    app.cleanup();
    app
}

pub fn server(app: &App) -> AssetServer {
    app.world().resource::<AssetServer>().clone()
}

#[track_caller]
pub fn run_until(app: &mut App, mut is_done: impl FnMut(&mut App) -> bool) {
    let start = Instant::now();
    while !is_done(app) {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
        app.update();
    }
}

#[track_caller]
pub fn settle<A: Asset>(app: &mut App, handle: Handle<A>) -> Result<Handle<A>, String> {
    let server = server(app);
    run_until(app, |_| server.is_loaded_with_dependencies(&handle) || server.load_state(&handle).is_failed());
    match server.load_state(&handle) {
        LoadState::Failed(error) => Err(error.to_string()),
        _ => Ok(handle),
    }
}

#[track_caller]
pub fn try_load<A: Asset>(app: &mut App, path: &str) -> Result<Handle<A>, String> {
    settle(app, server(app).load(AssetPath::parse(path)))
}

#[track_caller]
pub fn load<A: Asset>(app: &mut App, path: &str) -> Handle<A> {
    try_load(app, path).unwrap()
}

#[track_caller]
pub fn get<'a, A: Asset>(app: &'a App, handle: &Handle<A>) -> &'a A {
    app.world().resource::<Assets<A>>().get(handle).unwrap()
}

#[track_caller]
pub fn value<A: Asset + Clone>(app: &mut App, path: &str) -> A {
    let handle: Handle<A> = load(app, path);
    get(app, &handle).clone()
}

pub fn pixel(image: &Image, at: UVec2) -> [u8; 4] {
    let start = (at.y * image.width() + at.x) as usize * 4;
    image.data.as_ref().unwrap()[start..start + 4].try_into().unwrap()
}

pub fn gradient(x: u32, y: u32) -> [u8; 4] {
    [x as u8 * 15, y as u8 * 15, 7, 255]
}
