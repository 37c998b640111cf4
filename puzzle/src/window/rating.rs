//! Stars, and a best score in words.

use macroquad::prelude::{Vec2, vec2};
use pack_runtime::save::LevelProgress;

use super::art::Sprite;
use super::canvas::Canvas;

pub const LARGE: [Sprite; 2] = [Sprite::StarEmpty, Sprite::Star];
pub const SMALL: [Sprite; 2] = [Sprite::SmallStarEmpty, Sprite::SmallStar];

/// For a win. `moves` is `None` if it set no record.
pub fn stars(moves: Option<u32>, par: Option<u32>) -> u32 {
    match (moves, par) {
        (Some(_), None) => 3,
        (Some(moves), Some(par)) if moves <= par => 3,
        (Some(moves), Some(par)) if moves - par <= par.div_ceil(2) => 2,
        _ => 1,
    }
}

pub fn best_stars(par: Option<u32>, progress: LevelProgress) -> u32 {
    let moves = progress.best_moves.filter(|_| !progress.outdated);
    if progress.completed { stars(moves, par) } else { 0 }
}

/// Such as `Best 14   Par 12`.
pub fn best_and_par(words: &crate::words::Words, par: Option<u32>, progress: LevelProgress) -> String {
    let label = if progress.outdated { "Old best {0}" } else { "Best {0}" };
    let best = progress.best_moves.map(|best| words.fill(label, &[&best]));
    let par = par.map(|par| words.fill("Par {0}", &[&par]));
    best.into_iter().chain(par).collect::<Vec<_>>().join("   ")
}

/// Three stars, centred on `at.x`.
pub fn draw(canvas: &Canvas, sprites: [Sprite; 2], earned: u32, at: Vec2) {
    let step = canvas.sprite_size(sprites[0]).x + 1.0;
    for star in 0..3 {
        let offset = vec2((star as f32 - 1.5) * step + 0.5, 0.0);
        canvas.sprite(sprites[usize::from(star < earned)], (at + offset).round());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn three_stars_at_par_and_two_within_half_as_much_again() {
        assert_eq!([10, 11, 15, 16].map(|moves| super::stars(Some(moves), Some(10))), [3, 2, 2, 1]);
        assert_eq!((super::stars(None, Some(10)), super::stars(Some(99), None)), (1, 3));
    }
}
