//! The night behind every screen.

use macroquad::prelude::*;

use super::art::Sprite;
use super::canvas::Canvas;
use super::theme;

const FLAKES: u32 = 70;

pub fn draw(canvas: &Canvas) {
    clear_background(theme::SKY);
    let range = canvas.sprite_size(Sprite::Mountains);
    for copy in 0..(canvas.size.x / range.x).ceil() as u32 {
        canvas.sprite(Sprite::Mountains, vec2(copy as f32 * range.x, canvas.size.y - range.y - 10.0));
    }
    canvas.fill(Rect::new(0.0, canvas.size.y - 10.0, canvas.size.x, 10.0), theme::INK);
    for flake in 0..FLAKES {
        // Multiples of unrelated fractions scatter evenly, so the flakes need no state.
        let scatter = |step: f64| (f64::from(flake * flake + flake) * step).fract();
        let (nearness, time) = (scatter(0.4142), get_time());
        let x = scatter(0.7549) + (time * 0.6 + f64::from(flake)).sin() * 0.012;
        let y = (scatter(0.5698) + time * (0.02 + 0.04 * nearness)).fract();
        let at = vec2(x as f32, y as f32) * canvas.size;
        canvas.fill(Rect::new(at.x, at.y, 1.0, 1.0), theme::TEXT.with_alpha(0.15 + 0.4 * nearness as f32));
    }
}
