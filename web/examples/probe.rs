//! Builds the tests' probe into the folder that is named.

fn main() -> anyhow::Result<()> {
    let folder = std::path::absolute(std::env::args_os().nth(1).unwrap_or_default())?;
    mton_web::bind(&mton_web::compile("build --manifest-path web/probe/Cargo.toml", "")?, &folder)
}
