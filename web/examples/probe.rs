//! Builds the tests' probe into the folder that is named.

use mton_web::{bind, cargo, compile};

fn main() -> anyhow::Result<()> {
    let folder = std::path::absolute(std::env::args_os().nth(1).unwrap_or_default())?;
    let build =
        cargo(&["build", "--manifest-path", concat!(env!("CARGO_MANIFEST_DIR"), "/probe/Cargo.toml")]);
    bind(&compile(build, &[])?, &folder, "probe")
}
