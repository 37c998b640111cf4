//! Compiles Rust for a web page. The builder and the tests' probe share this.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;

pub fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments);
    cargo
}

/// Gives what it printed.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}

/// Runs Cargo for the web, and gives the `.wasm` file that it made.
pub fn compile(mut cargo: Command, last_arguments: &[&str]) -> Result<PathBuf> {
    cargo.args(["--target", "wasm32-unknown-unknown", "--message-format", "json-render-diagnostics"]);
    let messages = run(cargo.args(last_arguments))
        .context("if the target is missing, run `rustup target add wasm32-unknown-unknown`")?;
    let files = Message::parse_stream(&messages[..]).flat_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.filenames,
        _ => Vec::new(),
    });
    files
        .filter(|file| file.extension() == Some("wasm"))
        .last()
        .map(PathBuf::from)
        .context("Cargo made no .wasm file")
}

/// Writes `NAME_bg.wasm` into the folder, and `NAME.js`, the module that loads it. The page calls `main` itself.
pub fn bind(wasm: &Path, folder: &Path, name: &str) -> Result<()> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.emit_start(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
