//! Turns changes of state into motion and sound.

use macroquad::prelude::{Rect, Vec2};
use pack_runtime::Level;
use puzzle_rules::{Direction, Play, Puzzle};

use super::audio::{Effect, Speaker};
use super::board::{self, Board, Pose};
use super::canvas::Canvas;
use super::motion::{Motion, Scene};

pub struct Animator {
    at_rest: Scene,
    is_won: bool,
    facing: Direction,
    /// With the sounds to make when it ends.
    motion: Option<(Motion, Vec<Effect>)>,
    seconds_at_rest: f32,
}

impl Animator {
    pub fn new(play: &Play<Puzzle>) -> Self {
        let at_rest = Scene::of(play.rules(), play.state());
        Self { at_rest, is_won: play.is_won(), facing: Direction::Down, motion: None, seconds_at_rest: 0.0 }
    }

    pub fn face(&mut self, direction: Direction) {
        self.facing = direction;
    }

    /// Shows the move that `play` has just made.
    pub fn forward(&mut self, level: &Level, play: &Play<Puzzle>, direction: Direction, speaker: &Speaker) {
        let motion = self.go_to(level, play, direction);
        let (at_start, at_end) = sounds(level, &motion, play.is_won());
        speaker.play(at_start);
        self.motion = Some((motion, at_end));
    }

    /// Shows the move that `play` has just taken back.
    pub fn backward(&mut self, level: &Level, play: &Play<Puzzle>, direction: Direction) {
        self.motion = Some((self.go_to(level, play, direction), Vec::new()));
    }

    fn go_to(&mut self, level: &Level, play: &Play<Puzzle>, facing: Direction) -> Motion {
        let before = std::mem::replace(self, Self { facing, ..Self::new(play) });
        Motion::new(level, before.at_rest, self.at_rest.clone())
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    pub fn seconds_at_rest(&self) -> f32 {
        self.seconds_at_rest
    }

    /// The player's cell, once any motion is over.
    pub fn player(&self, level: &Level) -> Vec2 {
        self.at_rest.player(level)
    }

    pub fn advance(&mut self, seconds: f32, speaker: &Speaker) {
        self.seconds_at_rest = if self.is_moving() { 0.0 } else { self.seconds_at_rest + seconds };
        if let Some((_, effects)) = self.motion.take_if(|(motion, _)| motion.advance(seconds)) {
            effects.into_iter().for_each(|effect| speaker.play(effect));
        }
    }

    pub fn draw<'a>(&self, canvas: &Canvas<'a>, area: Rect, level: &Level) -> Board<'a> {
        let pose = match &self.motion {
            Some((motion, _)) if motion.cells() > 1.0 => Pose::Sliding(self.facing),
            None if self.is_won => Pose::Cheering,
            _ => Pose::Facing(self.facing),
        };
        let moving = self.motion.as_ref().map(|(motion, _)| motion.scene());
        board::draw(canvas, area, level, moving.as_ref().unwrap_or(&self.at_rest), pose)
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
