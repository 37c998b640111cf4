//! A level being played.

use anyhow::{Context, Result};
use macroquad::prelude::{Rect, vec2};
use pack_runtime::{Level, Pack};
use puzzle_rules::Direction;

use super::{Go, bars, hints, win};
use crate::content;
use crate::run::Run;
use crate::session::Session;
use crate::window::audio::{Effect, Speaker};
use crate::window::board::{self, Pose};
use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::motion::{Motion, Scene};
use crate::window::{rating, theme};

/// How long the penguin is seen cheering before the panel covers it.
const SECONDS_TO_CHEER: f32 = 0.5;

pub struct Playing {
    run: Run,
    /// The level's name and gameplay, to know it again after a reload.
    name: String,
    gameplay_hash: u64,
    place: usize,
    hint: Option<&'static str>,
    facing: Direction,
    /// With the sounds to make when it ends.
    motion: Option<(Motion, Vec<Effect>)>,
    seconds_at_rest: f32,
    is_new_best: bool,
}

impl Playing {
    pub fn enter(pack: &Pack, level: &Level, session: &mut Session) -> Result<Self> {
        Ok(Self::new(pack, level, session.enter(level)?))
    }

    fn new(pack: &Pack, level: &Level, run: Run) -> Self {
        Self {
            run,
            name: level.name().to_owned(),
            gameplay_hash: level.gameplay_hash(),
            place: content::place_of(pack, level.id()).unwrap_or(0),
            hint: hints::for_level(pack, level),
            facing: Direction::Down,
            motion: None,
            seconds_at_rest: 0.0,
            is_new_best: false,
        }
    }

    /// Goes on in a new pack. An edited Sokoban level has a new id, so it is found by its name.
    pub fn reload(self, pack: &Pack, session: &mut Session) -> Result<Self> {
        let level = self.level(pack).or_else(|gone| content::find_level(pack, &self.name).ok_or(gone))?;
        if level.gameplay_hash() != self.gameplay_hash || level.id() != self.run.level_id {
            return Self::enter(pack, &level, session);
        }
        let Self { run, facing, seconds_at_rest, is_new_best, .. } = self;
        Ok(Self { facing, seconds_at_rest, is_new_best, ..Self::new(pack, &level, run) })
    }

    fn level<'a>(&self, pack: &'a Pack) -> Result<Level<'a>> {
        content::find_level(pack, &self.run.level_id)
            .with_context(|| format!("{} is no longer in the pack.", self.name))
    }

    fn scene_at_rest(&self) -> Scene {
        Scene::of(self.run.play.rules(), self.run.play.state())
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    pub fn animate(&mut self, seconds: f32, speaker: &Speaker) {
        self.seconds_at_rest = if self.is_moving() { 0.0 } else { self.seconds_at_rest + seconds };
        if let Some((_, effects)) = self.motion.take_if(|(motion, _)| motion.advance(seconds)) {
            effects.into_iter().for_each(|effect| speaker.play(effect));
        }
    }

    pub fn obey(
        &mut self,
        command: Command,
        pack: &Pack,
        session: &mut Session,
        speaker: &Speaker,
    ) -> Result<Option<Go>> {
        let (level, before, is_won) = (self.level(pack)?, self.scene_at_rest(), self.run.play.is_won());
        match command {
            Command::Back => return Ok(Some(Go::LevelMenu)),
            Command::Confirm if is_won => {
                let next = pack.levels_in_play_order().nth(self.place + 1);
                return Ok(Some(next.map_or(Go::LevelMenu, |level| Go::Level(level.id().to_owned()))));
            }
            Command::Move(direction) if !is_won => {
                self.facing = direction;
                if !self.run.play.make(direction) {
                    return Ok(None);
                }
                let motion = Motion::new(&level, before, self.scene_at_rest());
                let (at_start, at_end) = sounds(&level, &motion, self.run.play.is_won());
                speaker.play(at_start);
                self.motion = Some((motion, at_end));
            }
            Command::Undo => {
                let Some(undone) = self.run.play.undo() else { return Ok(None) };
                speaker.play(Effect::Undo);
                self.facing = undone;
                self.motion = Some((Motion::new(&level, before, self.scene_at_rest()), Vec::new()));
            }
            Command::Restart => {
                speaker.play(Effect::Undo);
                self.run.restart();
                self.facing = Direction::Down;
            }
            _ => return Ok(None),
        }
        self.is_new_best = session.keep(&level, &self.run)?;
        Ok(None)
    }

    pub fn draw(&self, canvas: &Canvas, top: f32, pack: &Pack, session: &Session) {
        let Ok(level) = self.level(pack) else { return };
        let is_won = self.run.play.is_won() && !self.is_moving();
        let (scene, pose) = match &self.motion {
            Some((motion, _)) if motion.cells() > 1.0 => (motion.scene(), Pose::Sliding(self.facing)),
            Some((motion, _)) => (motion.scene(), Pose::Facing(self.facing)),
            None if is_won => (self.scene_at_rest(), Pose::Cheering),
            None => (self.scene_at_rest(), Pose::Facing(self.facing)),
        };
        let no_record = "The level changed during this run. Restart to set a record.";
        let hint = if self.run.may_set_record() { self.hint } else { Some(no_record) };
        let bottom = canvas.size.y - bars::HEIGHT - if hint.is_some() { 16.0 } else { 4.0 };
        let area = Rect::new(4.0, top, canvas.size.x - 8.0, bottom - top);
        board::draw(canvas, area, &level, &scene, pose);
        canvas.centred_text(hint.unwrap_or(""), vec2(area.center().x, area.bottom() + 4.0), theme::TEXT);

        let mut keys = vec![
            ("Z", "Undo", Command::Undo),
            ("R", "Restart", Command::Restart),
            ("Esc", "Levels", Command::Back),
        ];
        if is_won && self.seconds_at_rest > SECONDS_TO_CHEER {
            win::draw(canvas, &level, &self.run, session, self.remark(pack, session));
            keys.insert(0, ("Enter", "Next", Command::Confirm));
        }
        let record = rating::best_and_par(&level, session.profile.progress.get(&level));
        let figures = format!("Moves {}   {record}", self.run.move_count());
        bars::header(canvas, &format!("{}. {}", self.place + 1, level.title()), figures.trim_end());
        bars::footer(canvas, &keys);
    }

    fn remark(&self, pack: &Pack, session: &Session) -> &'static str {
        let summary = session.summary(pack);
        if !self.run.may_set_record() {
            "No record: the level changed."
        } else if summary.completed == summary.levels {
            "That is every level. Well done!"
        } else if self.is_new_best {
            "A new best!"
        } else {
            "Your best stands."
        }
    }
}

/// What a move sounds like as it starts, and as it ends.
fn sounds(level: &Level, motion: &Motion, wins: bool) -> (Effect, Vec<Effect>) {
    let changed = motion.changed_kinds(level);
    let stop = level.tile(motion.path[1].x as u32, motion.path[1].y as u32);
    let (start, landing) = match stop {
        _ if changed.contains(&"roll") || changed.contains(&"box") => (Effect::Push, None),
        _ if level.rules() == "sokoban" => (Effect::Step, None),
        Some("snow") => (Effect::Slide, Some(Effect::Snow)),
        Some("goal") => (Effect::Slide, None),
        _ => (Effect::Slide, Some(Effect::Bump)),
    };
    let door = changed.contains(&"door").then_some(Effect::Door);
    let freeze = changed.contains(&"passable").then_some(Effect::Freeze);
    (start, [landing, door, freeze, wins.then_some(Effect::Win)].into_iter().flatten().collect())
}
