//! Ropes, which sag while they have slack.

use macroquad::prelude::{Rect, Vec2, vec2};
use pack_runtime::Level;

use super::CELL;
use crate::window::art::Sprite;
use crate::window::canvas::Canvas;
use crate::window::motion::Scene;
use crate::window::theme;

pub fn draw(board: &Canvas, level: &Level, scene: &Scene) {
    for (rope, &[from, to]) in level.ropes().zip(&scene.rope_ends) {
        let links = rope.points().len() as f32 - 1.0;
        let slack = links - (to - from).abs().max_element();
        let across = (to - from).normalize_or_zero().perp();
        let sag = across * 1_f32.copysign(across.y) * slack.clamp(0.0, 2.0) * 0.4;
        let beads = (links * CELL * 1.5) as u32;
        let bead = |index: u32| {
            let along = index as f32 / beads as f32;
            ((from.lerp(to, along) + sag * 4.0 * along * (1.0 - along) + Vec2::splat(0.5)) * CELL).round()
        };
        let strand = if slack < 0.5 { theme::TAUT_ROPE } else { theme::SLACK_ROPE };
        for (side, color) in [(3.0, theme::ROPE_EDGE), (1.0, strand)] {
            for at in (0..=beads).map(|index| bead(index) - vec2(side, side) / 2.0 - 0.5) {
                board.fill(Rect::new(at.x, at.y, side, side), color);
            }
        }
        // A roll hides the peg at its end.
        [from, to].into_iter().for_each(|end| board.sprite(Sprite::Peg, end * CELL));
    }
}
