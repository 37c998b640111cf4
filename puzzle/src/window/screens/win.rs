//! The panel over a level that is won.

use macroquad::prelude::{Rect, Vec2, vec2};
use pack_runtime::save::LevelProgress;

use super::bars;
use crate::run::Run;
use crate::window::canvas::Canvas;
use crate::window::{rating, theme};

pub fn draw(canvas: &Canvas, top: f32, par: Option<u32>, run: &Run, progress: LevelProgress, remark: &str) {
    let area = Rect::new(0.0, top, canvas.size.x, bars::footer_top(canvas) - top);
    // The shade takes in the gap above the board, but leaves any notices bright.
    canvas.fill(area.combine_with(area.offset(vec2(0.0, -4.0))), theme::INK.with_alpha(0.45));
    let panel = canvas.view(vec2(180.0, 104.0), area, 1.0, Vec2::ZERO);
    let middle = panel.size.x / 2.0;
    panel.panel(panel.bounds(), theme::PANEL, theme::GOLD);
    let moves = run.move_count();
    let stars = rating::stars(run.may_set_record().then_some(moves), par);
    let heading = if stars == 3 && par.is_some() { "Perfect!" } else { "Solved!" };
    let large = panel.zoomed(vec2(middle, 10.0), 2.0);
    large.centred_text(canvas.words.get(heading), vec2(0.0, 0.0), theme::TEXT);
    rating::draw(&large, rating::LARGE, stars, vec2(0.0, 12.0));
    let record = rating::best_and_par(canvas.words, par, progress);
    let score = format!("{}   {record}", canvas.words.fill("Moves {0}", &[&moves]));
    panel.centred_text(score.trim_end(), vec2(middle, 68.0), theme::ICE);
    panel.centred_text(canvas.words.get(remark), vec2(middle, 84.0), theme::GOLD);
}
