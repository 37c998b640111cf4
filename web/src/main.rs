//! `cargo run --manifest-path web/Cargo.toml [FOLDER]` makes the folder that plays Cold Rolls in a browser.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mton_web::{bind, cargo, compile, repository, run};

const PAGE: [&str; 4] = ["main.js", "download.js", "sound.js", "page.css"];
const PACKS: [(&str, &str); 2] = [("web", "game.mton"), ("web-music", "music.mton")];

fn main() -> Result<()> {
    let folder = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => repository().join("target/cold-rolls"),
        [folder] if !folder.to_string_lossy().starts_with('-') => std::path::absolute(folder)?,
        _ => bail!("usage: cargo run --manifest-path web/Cargo.toml [FOLDER]"),
    };
    // miniquad leaves its calls to the page undefined, which the linker takes only when asked.
    let game = compile("rustc -p puzzle --bin puzzle --profile web", "-- -C link-arg=--import-undefined")?;
    bind(&game, &folder)?;
    fs::write(folder.join("miniquad.js"), miniquad_module(&folder.join("puzzle_bg.wasm"))?)?;

    for (profile, name) in PACKS {
        // Built elsewhere, so that the packer's notes beside a pack stay out of the folder.
        let pack = game.with_file_name(name);
        run(packer().args(["build", "assets-src", "--profile", profile, "-o"]).arg(&pack))?;
        fs::copy(pack, folder.join(name))?;
    }

    let page = repository().join("web/page");
    PAGE.iter().try_for_each(|name| fs::copy(page.join(name), folder.join(name)).map(drop))?;
    // A server that compresses doesn't say how much is to come.
    let size =
        fs::metadata(folder.join("puzzle_bg.wasm"))?.len() + fs::metadata(folder.join("game.mton"))?.len();
    let index =
        fs::read_to_string(page.join("index.html"))?.replace(r#"max="1""#, &format!(r#"max="{size}""#));
    fs::write(folder.join("index.html"), index)?;
    println!("Wrote {}. Serve it, or zip what is in it for itch.io.", folder.display());
    Ok(())
}

/// The one that `PACKER` names, or else this checkout's.
fn packer() -> std::process::Command {
    let Some(program) = std::env::var_os("PACKER") else { return cargo("run -q -p mton-packer --") };
    let mut packer = std::process::Command::new(program);
    packer.current_dir(repository());
    packer
}

/// miniquad's own script, at the version that the game is built with, as the module that the game imports as `env`.
fn miniquad_module(game: &Path) -> Result<String> {
    let metadata: serde_json::Value = serde_json::from_str(&run(&mut cargo(
        "metadata --format-version 1 --filter-platform wasm32-unknown-unknown",
    ))?)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|it| it["name"] == "miniquad").and_then(|it| it["manifest_path"].as_str());
    let script: PathBuf =
        Path::new(manifest.context("Cargo doesn't list miniquad")?).with_file_name("js/gl.js");
    let mut module = "// miniquad's js/gl.js, under the MIT licence or Apache-2.0.\n".to_owned();
    module += &fs::read_to_string(script)?;
    // The script sets this variable of its own through `window`, where a module's are not.
    module += "Object.defineProperty(window, 'high_dpi', { set(value) { high_dpi = value; } });\n";
    // miniquad declares a few OpenGL calls that WebGL lacks, and never makes them.
    module += "function lacked() { throw new Error('WebGL lacks this call'); }\n";
    let game = walrus::Module::from_file(game)?;
    for (number, name) in game.imports.iter().filter(|it| it.module == "env").map(|it| &it.name).enumerate() {
        writeln!(
            module,
            "const env{number} = importObject.env.{name} ?? lacked; export {{ env{number} as {name} }};"
        )?;
    }
    Ok(module + "export function attach(game) { wasm_exports = game; wasm_memory = game.memory; }\n")
}
