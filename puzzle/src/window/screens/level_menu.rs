//! The levels in their groups, each with its stars, and a preview of the selected one.

use macroquad::prelude::{Rect, vec2};
use pack_runtime::Level;
use puzzle_rules::Direction;

use super::pages::{self, CARD_STEP, Row};
use super::{Go, IS_IN_BROWSER, bars, menu_page};
use crate::catalog::Catalog;
use crate::groups::Group;
use crate::run;
use crate::session::Session;
use crate::window::board::{self, Pose};
use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::motion::Scene;
use crate::window::theme::LINE_HEIGHT;
use crate::window::{rating, theme};

const LEFT: f32 = 7.0;

#[derive(Default)]
pub struct LevelMenu {
    rows: Vec<Row>,
    /// A place in play order.
    selected: usize,
    /// `None` if the selected level cannot be played.
    preview: Option<Scene>,
}

impl LevelMenu {
    /// Selects this level, or else the first.
    pub fn at(catalog: &Catalog, id: &str) -> Self {
        let mut menu = Self { selected: catalog.place_of(id).unwrap_or(0), ..Self::default() };
        menu.reload(catalog);
        menu
    }

    pub fn reload(&mut self, catalog: &Catalog) {
        self.rows = pages::lay_out(catalog.groups());
        self.select(self.selected, catalog);
    }

    fn select(&mut self, place: usize, catalog: &Catalog) {
        self.selected = place.min(self.rows.last().map_or(0, |row| row.places.end - 1));
        self.preview = catalog.levels().nth(self.selected).and_then(|level| Scene::at_start(&level));
    }

    fn selected_row(&self) -> usize {
        self.rows.partition_point(|row| row.places.end <= self.selected)
    }

    pub fn obey(&mut self, command: Command, catalog: &Catalog) -> Option<Go> {
        let play = |place| catalog.levels().nth(place).map(|level| Go::Level(level.id().to_owned()));
        let place = match command {
            Command::Back => return Some(Go::SlotMenu),
            Command::Confirm => return play(self.selected),
            Command::Pick(place) => return play(place),
            Command::NextPage | Command::Swipe(Direction::Left | Direction::Up) => self.pages_on(1)?,
            Command::PreviousPage | Command::Swipe(Direction::Right | Direction::Down) => {
                self.pages_on(-1)?
            }
            Command::Move(Direction::Up) => self.rows_on(-1)?,
            Command::Move(Direction::Down) => self.rows_on(1)?,
            Command::Move(Direction::Left) => self.selected.saturating_sub(1),
            Command::Move(Direction::Right) => self.selected + 1,
            _ => return None,
        };
        self.select(place, catalog);
        None
    }

    /// The place that is nearest to the same column, in another row.
    fn rows_on(&self, step: isize) -> Option<usize> {
        let from = self.rows.get(self.selected_row())?;
        let to = self.rows.get(self.selected_row().checked_add_signed(step)?)?;
        Some((to.places.start + self.selected - from.places.start).min(to.places.end - 1))
    }

    /// The first place of another page.
    fn pages_on(&self, step: isize) -> Option<usize> {
        let page = self.rows.get(self.selected_row())?.page.checked_add_signed(step)?;
        self.rows.iter().find(|row| row.page == page).map(|row| row.places.start)
    }

    pub fn draw(&self, canvas: &Canvas, top: f32, catalog: &Catalog, session: &Session) {
        let (page, summary) = (menu_page(canvas, top), session.summary(|| catalog.levels()));
        let page_number = self.rows.get(self.selected_row()).map_or(0, |row| row.page);
        for row in self.rows.iter().filter(|row| row.page == page_number) {
            self.draw_row(&page, row, catalog, session);
        }
        let pages = self.rows.last().map_or(0, |row| row.page + 1);
        if pages == 0 {
            page.centred_text(
                page.words.get("This pack has no levels. Add a .lvl file."),
                page.size / 2.0,
                theme::TEXT,
            );
        }
        let mut title = page.words.fill("Slot {0}", &[&session.slot_number()]);
        let mut keys = vec![("Enter", "Play", Command::Confirm), ("Esc", "Slots", Command::Back)];
        keys.extend(IS_IN_BROWSER.then_some(("", "Export", Command::Export)));
        if pages > 1 {
            title += &format!("   {}", page.words.fill("Page {0} of {1}", &[&(page_number + 1), &pages]));
            keys.extend([("PgUp", "Back", Command::PreviousPage), ("PgDn", "More", Command::NextPage)]);
        }
        bars::header(
            canvas,
            &title,
            &page.words.fill("{0} of {1} done", &[&summary.completed, &summary.levels]),
        );
        bars::footer(canvas, &keys);
    }

    fn draw_row(&self, page: &Canvas, row: &Row, catalog: &Catalog, session: &Session) {
        let group = &catalog.groups()[row.group];
        if let Some(top) = row.heading_top {
            draw_heading(page, group, top);
        }
        for (place, level) in row.places.clone().zip(catalog.levels().skip(row.places.start)) {
            let card = Rect::new(LEFT + (place - row.places.start) as f32 * CARD_STEP, row.top, 30.0, 30.0);
            page.button(card, place == self.selected, Command::Pick(place));
            draw_card(page, card, group.number(place), &level, catalog.par(&level), session);
            if place == self.selected {
                let caption = catalog.caption(place, page.words.title(&level));
                self.draw_preview(page, &caption, &level, catalog.par(&level), session);
            }
        }
    }

    fn draw_preview(&self, page: &Canvas, caption: &str, level: &Level, par: Option<u32>, session: &Session) {
        let panel = if page.is_upright {
            Rect::new(LEFT, 204.0, 162.0, 26.0)
        } else {
            Rect::new(175.0, 3.0, 138.0, 195.0)
        };
        let (middle, progress) = (panel.center().x, session.profile.progress.get(level));
        let line = |text: &str, y, color| {
            page.centred_text(&page.shorten(text, panel.w - 10.0), vec2(middle, y), color);
        };
        page.panel(panel, theme::INK, theme::EDGE);
        let record = rating::best_and_par(page.words, par, progress);
        if page.is_upright {
            line(caption, panel.y + 4.0, theme::TEXT);
            return line(&record, panel.y + 14.0, theme::GOLD);
        }
        line(caption, 11.0, theme::TEXT);
        line(
            &level.author().map(|author| page.words.fill("by {0}", &[&author])).unwrap_or_default(),
            21.0,
            theme::FAINT,
        );
        match &self.preview {
            Some(scene) => {
                let area = Rect::new(panel.x + 4.0, 32.0, panel.w - 8.0, 108.0);
                board::draw(page, area, level, scene, Pose::Facing(Direction::Down));
            }
            None => line(page.words.get("Not for this game"), 80.0, theme::FAINT),
        }
        rating::draw(page, rating::LARGE, rating::best_stars(par, progress), vec2(middle, 148.0));
        line(&record, 166.0, theme::GOLD);
        if is_half_played(level, session) {
            line(page.words.get("In progress"), 180.0, theme::ICE);
        }
    }
}

fn draw_heading(page: &Canvas, group: &Group, top: f32) {
    let line = |text: &str, y, color| page.text(&page.shorten(text, 162.0), vec2(LEFT, y), color);
    line(page.words.get(&group.title), top + 1.0, theme::GOLD);
    line(group.credit.as_deref().unwrap_or(""), top + 1.0 + LINE_HEIGHT, theme::FAINT);
}

fn draw_card(page: &Canvas, card: Rect, number: usize, level: &Level, par: Option<u32>, session: &Session) {
    let progress = session.profile.progress.get(level);
    let color = if progress.completed { theme::GOLD } else { theme::TEXT };
    page.centred_text(&number.to_string(), vec2(card.center().x, card.y + 7.0), color);
    rating::draw(
        page,
        rating::SMALL,
        rating::best_stars(par, progress),
        vec2(card.center().x, card.y + 18.0),
    );
    if is_half_played(level, session) {
        page.fill(Rect::new(card.right() - 6.0, card.y + 3.0, 3.0, 3.0), theme::ICE);
    }
}

fn is_half_played(level: &Level, session: &Session) -> bool {
    session
        .profile
        .runs
        .get(level)
        .is_some_and(|saved| !saved.finished && run::moves_since_restart(saved) > 0)
}
