//! Every level with its stars, and a preview of the selected one.

use macroquad::prelude::{Rect, vec2};
use pack_runtime::{Level, Pack};
use puzzle_rules::Direction;

use super::{Go, bars};
use crate::content;
use crate::session::Session;
use crate::window::board::{self, Pose};
use crate::window::canvas::{Canvas, LEAST_SIZE};
use crate::window::input::Command;
use crate::window::motion::Scene;
use crate::window::{rating, theme};

const COLUMNS: usize = 5;
const PAGE: usize = COLUMNS * 6;

pub struct LevelMenu {
    /// A place in play order.
    selected: usize,
}

impl LevelMenu {
    /// Selects this level, or else the first.
    pub fn at(pack: &Pack, id: &str) -> Self {
        Self { selected: content::place_of(pack, id).unwrap_or(0) }
    }

    pub fn keep_within(&mut self, pack: &Pack) {
        self.selected = self.selected.min(pack.levels().len().saturating_sub(1));
    }

    pub fn obey(&mut self, command: Command, pack: &Pack) -> Option<Go> {
        let play = |place| pack.levels_in_play_order().nth(place).map(|it| Go::Level(it.id().to_owned()));
        let step = match command {
            Command::Back => return Some(Go::SlotMenu),
            Command::Confirm => return play(self.selected),
            Command::Pick(place) => return play(place),
            Command::NextPage => PAGE as isize,
            Command::PreviousPage => -(PAGE as isize),
            Command::Move(direction) => {
                let (across, down) = direction.offset();
                across as isize + down as isize * COLUMNS as isize
            }
            _ => 0,
        };
        self.selected = self.selected.saturating_add_signed(step);
        self.keep_within(pack);
        None
    }

    pub fn draw(&self, canvas: &Canvas, pack: &Pack, session: &Session) {
        let (page, summary) = (canvas.middle(LEAST_SIZE), session.summary(pack));
        let (page_number, pages) = (self.selected / PAGE, pack.levels().len().div_ceil(PAGE));
        let levels = pack.levels_in_play_order().enumerate();
        for (place, level) in levels.skip(page_number * PAGE).take(PAGE) {
            self.draw_card(&page, place, &level, session);
            if place == self.selected {
                draw_preview(&page, &level, session);
            }
        }
        if pages == 0 {
            page.centred_text("This pack has no levels. Add a .lvl file.", page.size / 2.0, theme::TEXT);
        }
        let mut title = format!("Slot {}", session.slot_number());
        let mut keys = vec![("Enter", "Play", Command::Confirm), ("Esc", "Slots", Command::Back)];
        if pages > 1 {
            title += &format!("   Page {} of {pages}", page_number + 1);
            keys.extend([("PgUp", "Back", Command::PreviousPage), ("PgDn", "More", Command::NextPage)]);
        }
        bars::header(canvas, &title, &format!("{} of {} done", summary.completed, summary.levels));
        bars::footer(canvas, &keys);
    }

    fn draw_card(&self, page: &Canvas, place: usize, level: &Level, session: &Session) {
        let (column, row) = (place % COLUMNS, place % PAGE / COLUMNS);
        let card = Rect::new(7.0 + column as f32 * 33.0, 23.0 + row as f32 * 33.0, 30.0, 30.0);
        let progress = session.profile.progress.get(level);
        page.button(card, place == self.selected, Command::Pick(place));
        let color = if progress.completed { theme::GOLD } else { theme::TEXT };
        page.centred_text(&(place + 1).to_string(), vec2(card.center().x, card.y + 7.0), color);
        let stars = rating::best_stars(level, progress);
        rating::draw(page, rating::SMALL, stars, vec2(card.center().x, card.y + 18.0));
        if is_half_played(level, session) {
            page.fill(Rect::new(card.right() - 6.0, card.y + 3.0, 3.0, 3.0), theme::ICE);
        }
    }
}

fn draw_preview(page: &Canvas, level: &Level, session: &Session) {
    let panel = Rect::new(175.0, 23.0, 138.0, 195.0);
    let (middle, progress) = (panel.center().x, session.profile.progress.get(level));
    let line = |text: &str, y, color| {
        page.centred_text(&page.font().shorten(text, panel.w - 10.0), vec2(middle, y), color);
    };
    page.panel(panel, theme::INK, theme::EDGE);
    line(level.title(), 31.0, theme::TEXT);
    line(&level.author().map(|author| format!("by {author}")).unwrap_or_default(), 41.0, theme::FAINT);
    match Scene::at_start(level) {
        Some(scene) => {
            let area = Rect::new(panel.x + 4.0, 52.0, panel.w - 8.0, 108.0);
            board::draw(page, area, level, &scene, Pose::Facing(Direction::Down));
        }
        None => line("Not for this game", 100.0, theme::FAINT),
    }
    rating::draw(page, rating::LARGE, rating::best_stars(level, progress), vec2(middle, 168.0));
    line(&rating::best_and_par(level, progress), 186.0, theme::GOLD);
    if is_half_played(level, session) {
        line("In progress", 200.0, theme::ICE);
    }
}

fn is_half_played(level: &Level, session: &Session) -> bool {
    session.profile.runs.get(level).is_some_and(|run| !run.finished)
}
