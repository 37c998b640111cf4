//! What the screens share, the ways between them, and live reload.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use macroquad_mton::Assets;
use pack_runtime::save::{Slot, Slots};

use super::audio::{Effect, Speaker};
use super::autosave::Autosave;
use super::backdrop;
use super::canvas::Canvas;
use super::input::Command;
use super::notices::{Fault, Notices};
use super::pointer::Pointer;
use super::screens::{Go, LevelMenu, Playing, SlotMenu, content_top};
use crate::args::Args;
use crate::catalog::Catalog;
use crate::session::Session;
use crate::settings::Settings;
use crate::words::{Words, explain};

const SECONDS_BETWEEN_LOOKS_AT_FILES: f32 = 0.03;

pub struct App {
    assets: Assets,
    catalog: Catalog,
    seconds_since_look_at_files: f32,
    slots: Slots,
    notices: Notices,
    autosave: Autosave,
    slot_menu: SlotMenu,
    /// `None` in the slot menu.
    game: Option<Game>,
    settings: Settings,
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
    pub fn new(args: &Args, assets: Assets, slots: Slots) -> Result<Self> {
        let catalog = Catalog::open(&assets, args)?;
        let level = catalog.asked_for(args)?.map(|level| level.id().to_owned());
        let mut app = Self {
            slot_menu: SlotMenu::default(),
            notices: Notices::default(),
            autosave: Autosave::default(),
            game: None,
            settings: Settings::load(&slots),
            has_quit: false,
            seconds_since_look_at_files: 0.0,
            catalog,
            assets,
            slots,
        };
        if args.slot.is_some() || level.is_some() {
            app.open_slot(app.slots.open(args.slot_or_first()))?;
        } else {
            app.slot_menu.refresh(&app.slots, &app.catalog)?;
        }
        level.map_or(Ok(()), |id| app.go(Go::Level(id)))?;
        Ok(app)
    }

    /// After the last of the pack's comes English.
    fn next_language(&mut self) {
        let (mut all, language) = (self.assets.languages().into_iter(), &mut self.settings.language);
        *language = all.find(|&tag| Some(tag) > language.as_deref()).map(str::to_owned);
        self.keep_settings();
    }

    fn keep_settings(&mut self) {
        self.start_sound();
        self.settings.save(&self.slots).unwrap_or_else(|error| self.post(explain(&error.into())));
    }

    pub fn start_sound(&self) {
        Speaker(&self.assets).set_muted(self.settings.is_muted);
        Speaker(&self.assets).play_music();
    }

    pub fn post(&mut self, notice: String) {
        self.notices.post(notice);
    }

    #[cfg(target_family = "wasm")]
    pub fn warn_of_storage(&mut self, warning: String) {
        self.notices.set(Fault::Storage, Some(warning));
    }

    /// Goes to the level that was last played in the slot that was last saved.
    #[cfg(target_family = "wasm")]
    pub fn resume(&mut self) {
        let Some(number) = self.slot_menu.selected_number() else { return };
        let resumed = self.open_slot(self.slots.open(number)).and_then(|()| {
            let Some(Game { session, playing, .. }) = &mut self.game else { return Ok(()) };
            if let Some(level) = session.last_played(self.catalog.levels()) {
                // Even if it is won, so that the way to the next is still there.
                *playing = Some(Playing::new(&self.catalog, &level, session.look_at(&level)?));
            }
            Ok(())
        });
        resumed.unwrap_or_else(|error| self.post(explain(&error)));
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn update(&mut self, seconds: f32, commands: &mut VecDeque<Command>) {
        self.notices.age(seconds);
        if self.assets.poll().is_some() {
            self.start_sound();
            self.catalog.set_pack(&self.assets);
            self.reload_levels();
        }
        let refusal = self.assets.problem().map(|problem| format!("Keeping the last good pack. {problem}"));
        self.notices.set(Fault::Pack, refusal);
        self.follow_files(seconds);
        #[cfg(target_family = "wasm")]
        if self.game.is_none()
            && let Some(bytes) = macroquad_mton::files::take()
            && let Err(error) =
                super::transfer::import(&bytes, &self.slots).and_then(|slot| self.open_slot(slot))
        {
            self.post(explain(&error));
        }
        if let Some(playing) = self.game.as_mut().and_then(|game| game.playing.as_mut()) {
            // A player who types ahead is not kept waiting.
            playing.update(seconds * (1 + commands.len()) as f32, &self.catalog, &Speaker(&self.assets));
        }
        while !self.has_quit
            && !self.is_moving()
            && let Some(command) = commands.pop_front()
        {
            self.obey(command);
        }
        if let Some(game) = &mut self.game {
            game.session.notices.drain(..).for_each(|notice| self.notices.post(notice));
            self.autosave.tick(seconds, &mut game.session, &self.assets);
        }
        self.notices.set(Fault::Saving, self.autosave.warning());
    }

    fn is_moving(&self) -> bool {
        self.game.as_ref().and_then(|game| game.playing.as_ref()).is_some_and(Playing::is_moving)
    }

    pub fn obey(&mut self, command: Command) {
        let (catalog, speaker) = (&self.catalog, &Speaker(&self.assets));
        let next = match (command, &mut self.game) {
            (Command::Quit, _) => Ok(Some(Go::Quit)),
            (Command::NextLanguage, _) => return self.next_language(),
            (Command::Mute, _) => {
                self.settings.is_muted = !self.settings.is_muted;
                return self.keep_settings();
            }
            #[cfg(target_family = "wasm")]
            (Command::Export, Some(game)) => super::transfer::export(&mut game.session).map(|()| None),
            #[cfg(target_family = "wasm")]
            (Command::Import, None) => return macroquad_mton::files::ask(),
            (_, Some(Game { session, playing: Some(playing), .. })) => {
                playing.obey(command, catalog, session, speaker)
            }
            (_, game) => {
                speaker.play(Effect::Select);
                match game {
                    Some(game) => Ok(game.menu.obey(command, catalog)),
                    None => self.slot_menu.obey(command, &self.slots, catalog),
                }
            }
        };
        if let Err(error) = next.and_then(|next| next.map_or(Ok(()), |next| self.go(next))) {
            self.notices.post(explain(&error));
        }
    }

    fn go(&mut self, next: Go) -> Result<()> {
        let pack = &self.assets;
        match (next, &mut self.game) {
            (Go::Slot(slot), _) => self.open_slot(slot)?,
            (Go::Quit, game) => {
                self.has_quit = game.as_mut().is_none_or(|game| self.autosave.leave(&mut game.session, pack));
            }
            (Go::SlotMenu, Some(game)) => {
                if self.autosave.leave(&mut game.session, pack) {
                    self.game = None;
                    self.slot_menu.refresh(&self.slots, &self.catalog)?;
                }
            }
            (Go::LevelMenu, Some(game)) => game.playing = None,
            (Go::Level(id), Some(game)) => {
                game.playing = None;
                let level = self.catalog.find(&id).context("That level is no longer in the pack.")?;
                game.menu = LevelMenu::at(&self.catalog, level.id());
                game.playing = Some(Playing::enter(&self.catalog, &level, &mut game.session)?);
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn open_slot(&mut self, slot: Slot) -> Result<()> {
        let session = Session::load_or_start_over(slot)?;
        let menu = LevelMenu::at(&self.catalog, session.profile.last_played.as_deref().unwrap_or(""));
        self.game = Some(Game { session, menu, playing: None });
        Ok(())
    }

    fn follow_files(&mut self, seconds: f32) {
        self.seconds_since_look_at_files += seconds;
        if self.seconds_since_look_at_files < SECONDS_BETWEEN_LOOKS_AT_FILES {
            return;
        }
        self.seconds_since_look_at_files = 0.0;
        if self.catalog.follow_files() {
            self.reload_levels();
        }
        self.notices.set(Fault::LevelFile, self.catalog.mistake().map(str::to_owned));
    }

    fn reload_levels(&mut self) {
        let Some(Game { session, menu, playing }) = &mut self.game else {
            return self.slot_menu.recount(&self.slots, &self.catalog);
        };
        menu.reload(&self.catalog);
        match playing.take().map(|old| old.reload(&self.catalog, session)).transpose() {
            Ok(reloaded) => *playing = reloaded,
            Err(error) => self.notices.post(explain(&error)),
        }
    }

    pub fn draw(&self, pointer: &Pointer) {
        let words = Words(self.settings.language.as_ref().and_then(|tag| self.assets.language(tag).ok()));
        let (canvas, catalog) =
            (Canvas::of_window(&self.assets, pointer, &words, self.settings.is_muted), &self.catalog);
        backdrop::draw(&canvas);
        let top = self.notices.draw(&canvas, content_top(&canvas));
        match &self.game {
            None => self.slot_menu.draw(&canvas, top),
            Some(Game { session, menu, playing: None }) => menu.draw(&canvas, top, catalog, session),
            Some(Game { session, playing: Some(playing), .. }) => {
                playing.draw(&canvas, top, catalog, session)
            }
        }
    }
}
