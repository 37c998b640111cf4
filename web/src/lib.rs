//! Compiles Rust for a web page. The game and the tests' probe share this.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(".."))
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments.split(' ')).current_dir(repository());
    cargo
}

/// Gives what it printed.
pub fn run(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs Cargo for the web, and gives the `.wasm` file that it made.
pub fn compile(command: &str, last_arguments: &str) -> Result<PathBuf> {
    let mut cargo = cargo(command);
    cargo.args(["--target", "wasm32-unknown-unknown", "--message-format", "json-render-diagnostics"]);
    let messages = run(cargo.args(last_arguments.split_whitespace()))
        .context("if the target is missing, run `rustup target add wasm32-unknown-unknown`")?;
    let messages =
        messages.lines().rev().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut files = messages.filter_map(|message| message["filenames"][0].as_str().map(PathBuf::from));
    files.find(|file| file.extension().is_some_and(|it| it == "wasm")).context("Cargo made no .wasm file")
}

/// Writes `NAME_bg.wasm` into the folder, and `NAME.js`, the module that loads it.
pub fn bind(wasm: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(wasm)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
