//! What the screens share, the ways between them, and live reload.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use pack_runtime::save::{Slot, Slots};
use pack_runtime::{Changes, Kind, LiveStack};

use super::art::Art;
use super::audio::{Effect, Speaker};
use super::autosave::Autosave;
use super::canvas::Canvas;
use super::input::{Command, Pointer};
use super::notices::{Banner, Notices};
use super::screens::{CONTENT_TOP, Go, LevelMenu, Playing, SlotMenu};
use super::{backdrop, theme};
use crate::args::Args;
use crate::content;
use crate::session::Session;

pub struct App {
    live: LiveStack,
    slots: Slots,
    art: Art,
    speaker: Speaker,
    notices: Notices,
    autosave: Autosave,
    slot_menu: SlotMenu,
    /// `None` in the slot menu.
    game: Option<Game>,
    has_quit: bool,
}

struct Game {
    session: Session,
    menu: LevelMenu,
    /// `None` in the level menu.
    playing: Option<Playing>,
}

impl App {
    /// Needs no window, so that a wrong argument is reported before one opens.
    pub fn new(args: &Args, live: LiveStack, slots: Slots) -> Result<Self> {
        let level = args.level.as_ref().map(|id| content::named_level(live.stack(), &args.pack, id));
        let level = level.transpose()?.map(|level| level.id().to_owned());
        let mut app = Self {
            slot_menu: SlotMenu::default(),
            art: Art::default(),
            speaker: Speaker::new(live.stack()),
            notices: Notices::default(),
            autosave: Autosave::default(),
            game: None,
            has_quit: false,
            live,
            slots,
        };
        if args.slot.is_some() || level.is_some() {
            app.open_slot(app.slots.open(args.slot_or_first()))?;
        } else {
            app.slot_menu.refresh(&app.slots)?;
        }
        level.map_or(Ok(()), |id| app.go(Go::Level(id)))?;
        Ok(app)
    }

    pub fn load_media(&mut self) {
        self.reload_art();
        self.speaker.switch_on();
    }

    pub fn post(&mut self, notice: String) {
        self.notices.post(notice);
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn update(&mut self, seconds: f32, commands: &mut VecDeque<Command>) {
        self.notices.age(seconds);
        match self.live.poll() {
            Ok(Some(changes)) => self.reload(&changes),
            Ok(None) => {}
            Err(error) => self.notices.post(format!("Keeping the last good pack. {error}")),
        }
        if let Some(playing) = self.game.as_mut().and_then(|game| game.playing.as_mut()) {
            // A player who types ahead is not kept waiting.
            playing.animate(seconds * (1 + commands.len()) as f32, &self.speaker);
        }
        while !self.has_quit
            && !self.is_moving()
            && let Some(command) = commands.pop_front()
        {
            self.obey(command);
        }
        if let Some(game) = &mut self.game {
            game.session.notices.drain(..).for_each(|notice| self.notices.post(notice));
            self.autosave.tick(seconds, &mut game.session, self.live.stack());
        }
    }

    fn is_moving(&self) -> bool {
        self.game.as_ref().and_then(|game| game.playing.as_ref()).is_some_and(Playing::is_moving)
    }

    pub fn obey(&mut self, command: Command) {
        let (pack, speaker) = (self.live.stack(), &mut self.speaker);
        let next = match (command, &mut self.game) {
            (Command::Quit, _) => Ok(Some(Go::Quit)),
            (Command::Mute, _) => return speaker.toggle_mute(),
            (_, Some(Game { session, playing: Some(playing), .. })) => {
                playing.obey(command, pack, session, speaker)
            }
            (_, game) => {
                speaker.play(Effect::Select);
                match game {
                    Some(game) => Ok(game.menu.obey(command, pack)),
                    None => self.slot_menu.obey(command, &self.slots),
                }
            }
        };
        if let Err(error) = next.and_then(|next| next.map_or(Ok(()), |next| self.go(next))) {
            self.notices.post(format!("{error:#}"));
        }
    }

    fn go(&mut self, next: Go) -> Result<()> {
        let pack = self.live.stack();
        match (next, &mut self.game) {
            (Go::Slot(slot), _) => self.open_slot(slot)?,
            (Go::Quit, game) => {
                self.has_quit = game.as_mut().is_none_or(|game| self.autosave.leave(&mut game.session, pack));
            }
            (Go::SlotMenu, Some(game)) => {
                if self.autosave.leave(&mut game.session, pack) {
                    self.game = None;
                    self.slot_menu.refresh(&self.slots)?;
                }
            }
            (Go::LevelMenu, Some(game)) => game.playing = None,
            (Go::Level(id), Some(game)) => {
                game.playing = None;
                let level = content::find_level(pack, &id).context("That level is no longer in the pack.")?;
                game.menu = LevelMenu::at(pack, level.id());
                game.playing = Some(Playing::enter(pack, &level, &mut game.session)?);
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn open_slot(&mut self, slot: Slot) -> Result<()> {
        let session = Session::load_or_start_over(slot)?;
        let menu = LevelMenu::at(self.live.stack(), session.profile.last_played.as_deref().unwrap_or(""));
        self.game = Some(Game { session, menu, playing: None });
        Ok(())
    }

    fn reload(&mut self, changes: &Changes) {
        if changes.pages_changed() || changes.assets().iter().any(|asset| asset.kind == Kind::Texture) {
            self.reload_art();
        }
        self.speaker.reload(self.live.stack(), changes);
        let Some(Game { session, menu, playing }) = &mut self.game else { return };
        menu.keep_within(self.live.stack());
        let reloaded = playing.take().map(|old| old.reload(self.live.stack(), session)).transpose();
        match reloaded {
            Ok(reloaded) => *playing = reloaded,
            Err(error) => self.notices.post(format!("{error:#}")),
        }
    }

    fn reload_art(&mut self) {
        match Art::upload(self.live.stack()) {
            Ok(art) => self.art = art,
            Err(error) => self.notices.post(format!("Cannot load the new sprites: {error:#}")),
        }
    }

    pub fn draw(&self, pointer: &Pointer) {
        let (canvas, pack) = (Canvas::of_window(&self.art, pointer), self.live.stack());
        let warning = self.autosave.warning();
        let warning = warning.as_ref().map(|warning| Banner::new(&canvas, warning));
        // The warning may stay for good, so the board makes room for it.
        let top = CONTENT_TOP + warning.as_ref().map_or(0.0, Banner::height);
        backdrop::draw(&canvas);
        match &self.game {
            None => self.slot_menu.draw(&canvas),
            Some(Game { session, menu, playing: None }) => menu.draw(&canvas, pack, session),
            Some(Game { session, playing: Some(playing), .. }) => playing.draw(&canvas, top, pack, session),
        }
        if let Some(warning) = warning {
            warning.draw(&canvas, CONTENT_TOP, theme::ALARM);
        }
        self.notices.draw(&canvas, top);
    }
}
