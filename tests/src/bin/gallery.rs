//! Draws one of each thing in `game.mton` through macroquad-mton, and writes what the window shows to `shown.png`.

use macroquad::prelude::*;
use macroquad_mton::{Assets, at};
use pack_runtime::{AnimationKey, SheetKey};

fn main() {
    macroquad_mton::run("Gallery", async {
        let assets = Assets::open("game.mton")?;
        next_frame().await;
        clear_background(Color::from_rgba(64, 64, 64, 255));
        let place = |column: f32| at(column * 20.0, 0.0).scaled(2.0);
        assets.draw_sprite("corner.png", place(0.0))?;
        assets.draw_sprite("corner.png", place(1.0).flipped_x(true))?;
        assets.draw_sprite("corner.png", place(2.0).rotated(-90_f32.to_radians()))?;
        assets.draw_sprite("corner.png", place(3.0).clipped(Rect::new(0.0, 0.0, 61.0, 99.0)))?;
        assets.draw_animation(AnimationKey::new(SheetKey::new("blink.png"), "on"), 0.15, place(4.0))?;
        assets.draw_nine_slice("frame.png", vec2(9.0, 9.0), place(5.0))?;
        assets.draw_text("font.png", "ba", place(6.0).tinted(Color::new(0.0, 1.0, 0.0, 1.0)))?;
        assets.draw_map("glow.tmx", Rect::new(4.0, 0.0, 4.0, 4.0), 0.0, place(7.0))?;
        get_screen_data().export_png("shown.png");
        Ok(())
    });
}
