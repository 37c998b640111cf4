//! Packs `assets` and writes its ids, whenever a source changes.

fn main() -> mton_packer::Result<()> {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets this"));
    let build = mton_packer::Build::new("assets").emit_rust(out.join("assets.rs"));
    build.write(out.join("game.mton"))?.tell_cargo();
    Ok(())
}
