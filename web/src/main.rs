//! Makes the folder that plays a macroquad-mton game in a browser.

mod game;
mod miniquad;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::Parser;
use game::Game;
use mton_web::{bind, cargo, compile, run};

const PAGE: [(&str, &str); 6] = [
    ("cover.js", include_str!("../page/cover.js")),
    ("download.js", include_str!("../page/download.js")),
    ("files.js", include_str!("../page/files.js")),
    ("main.js", include_str!("../page/main.js")),
    ("page.css", include_str!("../page/page.css")),
    ("sound.js", include_str!("../page/sound.js")),
];
const SMALL_PROGRAM: [&str; 5] =
    ["inherits='release'", "opt-level='s'", "lto='fat'", "codegen-units=1", "panic='abort'"];

/// Makes the folder that plays a macroquad-mton game in a browser. Run it in the game's folder.
#[derive(Parser)]
struct Args {
    /// The game's package [default: the one in this folder, or the workspace's one with `[package.metadata.mton]`]
    package: Option<String>,
    /// The folder to write [default: in `target`, named after the game]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Let the converters and the rules of the game's pack.toml run
    #[arg(long)]
    allow_run: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let game = Game::find(args.package.as_deref())?;
    let folder = args.output.unwrap_or_else(|| game.usual_folder.clone());

    let mut rustc = cargo(&["rustc", "-p", &game.package, "--bin", &game.program, "--profile", "web"]);
    rustc.args(SMALL_PROGRAM.map(|setting| format!("--config=profile.web.{setting}")));
    // miniquad leaves its calls to the page undefined, which the linker takes only when asked.
    let program = compile(rustc, &["--", "-C", "link-arg=--import-undefined"])?;
    bind(&program, &folder, "game")?;
    fs::write(folder.join("miniquad.js"), miniquad::module(&game.miniquad, &folder.join("game_bg.wasm"))?)?;

    for pack in &game.packs {
        // Built elsewhere, so that the packer's notes beside a pack stay out of the folder.
        let built = program.with_file_name(&pack.name);
        let mut packer = packer();
        packer.arg("build").arg(&game.sources).arg("--small").arg("-o").arg(&built);
        packer.args(pack.profile.iter().map(|profile| format!("--profile={profile}")));
        run(packer.args(args.allow_run.then_some("--allow-run")))?;
        fs::copy(built, folder.join(&pack.name))?;
    }
    PAGE.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
    fs::write(folder.join("index.html"), index(&game, &folder)?)?;
    println!("Wrote {}. Serve it, or zip what is in it for itch.io.", folder.display());
    Ok(())
}

fn index(game: &Game, folder: &Path) -> Result<String> {
    let names = Vec::from_iter(game.packs.iter().map(|pack| &pack.name));
    let first =
        names.first().context("`packs` under [package.metadata.mton] is empty; name one, or leave it out")?;
    // A server that compresses doesn't say how much is to come.
    let size = fs::metadata(folder.join("game_bg.wasm"))?.len() + fs::metadata(folder.join(first))?.len();
    Ok(include_str!("../page/index.html.in")
        .replace("{size}", &size.to_string())
        .replace("{packs}", &html_escape::encode_double_quoted_attribute(&serde_json::to_string(&names)?))
        .replace("{title}", &html_escape::encode_double_quoted_attribute(&game.title)))
}

/// The one that `PACKER` names, or else this checkout's.
fn packer() -> Command {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../packer/Cargo.toml");
    std::env::var_os("PACKER")
        .map_or_else(|| cargo(&["run", "-q", "--manifest-path", manifest, "--"]), Command::new)
}
