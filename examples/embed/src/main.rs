//! A program that carries its pack inside itself: `cargo run -p embed`.

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

fn main() -> pack_runtime::Result<()> {
    println!("{}", describe()?);
    Ok(())
}

fn describe() -> pack_runtime::Result<String> {
    let pack = pack_runtime::include_pack!(concat!(env!("OUT_DIR"), "/game.mton"))?;
    assets::check(&pack)?;
    let wall = pack.texture(assets::textures::WALL)?;
    let level = pack.level(assets::levels::FIRST_SLIDE)?;
    Ok(format!(
        "{} has {} bytes of pixels; {} is {} wide",
        wall.name(),
        wall.pixels()?.len(),
        level.title(),
        level.width()
    ))
}

#[test]
fn the_embedded_pack_answers_to_the_generated_ids() {
    assert_eq!(describe().unwrap(), "wall.png has 256 bytes of pixels; First Slide is 6 wide");
}
