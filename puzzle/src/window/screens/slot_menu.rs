//! The title screen, where a slot is chosen, begun or deleted.

use std::time::SystemTime;

use anyhow::Result;
use macroquad::prelude::{Rect, get_time, vec2};
use pack_runtime::save::{self, ErrorKind, SlotInfo, Slots};
use puzzle_rules::Direction;

use super::{Go, IS_IN_BROWSER, bars, menu_page};
use crate::catalog::Catalog;
use crate::profile::Summary;
use crate::session::Session;
use crate::window::art::Sprite;
use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::theme::FINGER;
use crate::window::{TITLE, theme};

const ROWS_SHOWN: usize = 4;

#[derive(Default)]
pub struct SlotMenu {
    /// The row after these begins a new game.
    saved: Vec<(u32, save::Result<SlotInfo<Summary>>)>,
    selected: usize,
    /// The first row that is shown. Only a selection that leaves the screen moves it.
    first: usize,
    is_confirming_delete: bool,
}

impl SlotMenu {
    /// Lists the slots, and selects the one saved last.
    pub fn refresh(&mut self, slots: &Slots, catalog: &Catalog) -> Result<()> {
        let saved = slots.list::<Summary>()?;
        let saved_at = |&row: &usize| -> Option<SystemTime> { saved[row].1.as_ref().ok()?.header.saved_at };
        let selected = (0..saved.len()).max_by_key(saved_at).unwrap_or(0);
        *self = Self {
            saved,
            selected,
            first: (selected + 2).saturating_sub(ROWS_SHOWN),
            is_confirming_delete: false,
        };
        self.recount(slots, catalog);
        Ok(())
    }

    /// A save's own summary speaks of the levels that there were when it was written.
    pub fn recount(&mut self, slots: &Slots, catalog: &Catalog) {
        for (number, info) in &mut self.saved {
            if let (Ok(info), Ok(session)) = (info, Session::load(slots.open(*number))) {
                info.summary = Some(session.summary(|| catalog.levels()));
            }
        }
    }

    pub fn obey(&mut self, command: Command, slots: &Slots, catalog: &Catalog) -> Result<Option<Go>> {
        if std::mem::take(&mut self.is_confirming_delete) {
            if let (Command::Confirm | Command::DeleteForGood, Some(number)) =
                (command, self.selected_number())
            {
                slots.open(number).delete()?;
                self.refresh(slots, catalog)?;
            }
            return Ok(None);
        }
        match command {
            Command::Move(Direction::Up) | Command::Swipe(Direction::Down) | Command::PreviousPage => {
                self.selected = self.selected.saturating_sub(1)
            }
            Command::Move(Direction::Down) | Command::Swipe(Direction::Up) | Command::NextPage => {
                self.selected = (self.selected + 1).min(self.saved.len())
            }
            Command::Delete(row) => {
                self.selected = row.unwrap_or(self.selected);
                self.is_confirming_delete = self.selected_number().is_some();
            }
            Command::Back if !IS_IN_BROWSER => return Ok(Some(Go::Quit)),
            Command::Pick(row) => {
                self.selected = row;
                return self.obey(Command::Confirm, slots, catalog);
            }
            Command::Confirm => {
                let slot = self.selected_number().map_or_else(|| slots.create(), |it| Ok(slots.open(it)))?;
                return Ok(Some(Go::Slot(slot)));
            }
            _ => {}
        }
        self.first = self.first.clamp((self.selected + 1).saturating_sub(ROWS_SHOWN), self.selected);
        Ok(None)
    }

    pub fn selected_number(&self) -> Option<u32> {
        self.saved.get(self.selected).map(|&(number, _)| number)
    }

    pub fn draw(&self, canvas: &Canvas, top: f32) {
        let page = menu_page(canvas, top);
        draw_logo(&page);
        draw_language(&page);
        let rows = self.saved.len() + 1;
        let first = self.first.min(rows.saturating_sub(ROWS_SHOWN));
        let (top_row, more) = match page.is_upright {
            true => (Rect::new(2.0, 84.0, 139.0, FINGER), [vec2(140.0, 73.0), vec2(140.0, 218.0)]),
            false => (Rect::new(60.0, 86.0, 200.0, 26.0), [vec2(54.0, 90.0), vec2(54.0, 188.0)]),
        };
        for (place, row) in (first..rows).take(ROWS_SHOWN).enumerate() {
            self.draw_row(&page, row, top_row.offset(vec2(0.0, place as f32 * (top_row.h + 3.0))));
        }
        for (hidden, at) in [first, rows.saturating_sub(first + ROWS_SHOWN)].into_iter().zip(more) {
            if hidden > 0 {
                page.text_ending_at(&page.words.fill("{0} more", &[&hidden]), at, theme::FAINT);
            }
        }
        let last =
            if IS_IN_BROWSER { ("", "Import", Command::Import) } else { ("Esc", "Quit", Command::Quit) };
        let keys = match self.is_confirming_delete {
            true => [("Enter", "Delete it", Command::DeleteForGood), ("Esc", "Keep it", Command::Back)],
            false => [("Enter", "Play", Command::Confirm), last],
        };
        bars::footer(canvas, &keys);
    }

    fn draw_row(&self, page: &Canvas, row: usize, area: Rect) {
        page.button(area, row == self.selected, Command::Pick(row));
        let Some((number, info)) = self.saved.get(row) else {
            return page.centred_text(
                page.words.get("New game"),
                area.center() - vec2(0.0, 4.0),
                theme::TEXT,
            );
        };
        let cross = Rect::new(area.right() + 3.0, area.y, area.h, area.h);
        page.button(cross, false, Command::Delete(Some(row)));
        page.centred_text("X", cross.center() - vec2(0.0, 4.0), theme::GOLD);
        let summary = info.as_ref().map(|info| info.summary.as_ref());
        let detail = match summary {
            _ if self.is_confirming_delete && row == self.selected => {
                page.panel(area, theme::ALARM, theme::GOLD);
                "Delete it for good?"
            }
            Ok(summary) => summary.map_or("", |summary| &summary.last_played),
            Err(error) if error.kind() == ErrorKind::Corrupt => "Damaged. Playing starts a new game.",
            Err(error) if error.kind() == ErrorKind::TooNew => "Saved by a newer version of the game.",
            Err(_) => "Cannot be read. Choose it to see why.",
        };
        page.text(&page.words.fill("Slot {0}", &[number]), area.point() + vec2(7.0, 4.0), theme::TEXT);
        page.text(
            &page.shorten(page.words.get(detail), area.w - 14.0),
            area.point() + vec2(7.0, 14.0),
            theme::ICE,
        );
        if let Ok(Some(Summary { completed, levels, .. })) = summary {
            let at = vec2(area.right() - 7.0, area.y + 4.0);
            page.text_ending_at(&page.words.fill("{0} of {1} done", &[completed, levels]), at, theme::GOLD);
        }
    }
}

/// Each translation gives its own name for "English".
fn draw_language(page: &Canvas) {
    let area = if page.is_upright {
        Rect::new(56.0, 38.0, 64.0, FINGER)
    } else {
        Rect::new(250.0, 46.0, 64.0, 18.0)
    };
    page.button(area, false, Command::NextLanguage);
    let line = vec2(area.x, area.center().y - 4.0);
    page.text(if page.has_keys() { "L" } else { "" }, line + vec2(6.0, 0.0), theme::GOLD);
    page.text(page.words.get("English"), line + vec2(16.0, 0.0), theme::TEXT);
    let credit = page.words.0.and_then(|language| language.find("TRANSLATOR"));
    page.text_ending_at(
        credit.unwrap_or_default(),
        vec2(area.right() - if page.is_upright { 24.0 } else { 0.0 }, area.bottom() + 3.0),
        theme::FAINT,
    );
}

fn draw_logo(page: &Canvas) {
    let logo = page.zoomed(vec2(page.size.x / 2.0, 0.0), if page.is_upright { 3.0 } else { 4.0 });
    logo.centred_text(TITLE, vec2(0.0, 1.0), theme::EDGE);
    logo.centred_text(TITLE, vec2(0.0, 0.5), theme::TEXT);
    if page.is_upright {
        return;
    }
    let rink = page.zoomed(vec2(80.0, 44.0), 2.0);
    let cell = |x: f32| vec2(x * 16.0, 0.0);
    (0..5_u8).for_each(|x| rink.sprite(Sprite::Ice, cell(x.into())));
    rink.sprite(Sprite::Goal, cell(4.0));
    rink.sprite(Sprite::Roll, cell(3.0));
    let swing = get_time() * 1.5;
    let at = cell(1.0 + swing.sin() as f32);
    rink.styled_sprite(Sprite::PenguinSlide, at, macroquad::color::WHITE, swing.cos() < 0.0);
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::args::Args;
    use crate::run::Step;

    #[test]
    fn a_slot_is_counted_against_the_levels_that_there_are_now() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let pack_of = |ids: &[&str]| -> Result<_> {
            let sources = tempfile::tempdir()?;
            ids.iter().try_for_each(|id| std::fs::write(sources.path().join(format!("{id}.lvl")), "1G"))?;
            mton_packer::Build::new(sources.path()).write(folder.path().join("pack"))?;
            Ok(pack_runtime::Pack::read(folder.path().join("pack"))?)
        };
        let (slots, pack) =
            (Slots::new(crate::profile::GAME, folder.path().join("saves")), pack_of(&["a", "b"])?);
        let mut session = Session::load(slots.open(1))?;
        for level in pack.levels() {
            let mut run = session.enter(&level)?;
            run.take(Step::Go(Direction::Right));
            session.keep(&level, &run)?;
        }
        session.save(&pack)?;
        drop(session);

        let mut menu = SlotMenu::default();
        menu.refresh(&slots, &Catalog::open(&pack_of(&["b", "c", "d"])?, &Args::parse_from(["puzzle"]))?)?;
        let summary = menu.saved[0].1.as_ref().unwrap().summary.as_ref().unwrap();
        assert_eq!((summary.completed, summary.levels, &*summary.last_played), (1, 3, "b"));
        Ok(())
    }
}
