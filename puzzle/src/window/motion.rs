//! How things look between two states.

use macroquad::prelude::{Vec2, vec2};
use pack_runtime::Level;
use puzzle_rules::{Puzzle, Rules, State};

/// Where everything is drawn, in cells.
#[derive(Clone)]
pub struct Scene {
    /// In the order of the level's entities.
    pub figures: Vec<Figure>,
    pub rope_ends: Vec<[Vec2; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Figure {
    pub at: Vec2,
    pub closed: bool,
}

impl Scene {
    pub fn of(puzzle: &Puzzle, state: &State) -> Self {
        let point = |(x, y)| vec2(x as f32, y as f32);
        let figures =
            puzzle.placements(state).map(|it| Figure { at: point((it.x, it.y)), closed: it.closed });
        Self {
            figures: figures.collect(),
            rope_ends: puzzle.rope_ends(state).map(|it| it.map(point)).collect(),
        }
    }

    pub fn player(&self, level: &Level) -> Vec2 {
        let player = level.entities().zip(&self.figures).find(|(entity, _)| entity.kind() == "player");
        player.map_or(Vec2::ZERO, |(_, figure)| figure.at)
    }

    /// The level as its author made it, unless it cannot be played.
    pub fn at_start(level: &Level) -> Option<Self> {
        let puzzle = Puzzle::new(level).ok()?;
        Some(Self::of(&puzzle, &puzzle.start()))
    }
}

pub struct Motion {
    from: Scene,
    to: Scene,
    /// The player's first and last cell.
    pub path: [Vec2; 2],
    /// From 0 to 1.
    progress: f32,
}

impl Motion {
    pub fn new(level: &Level, from: Scene, to: Scene) -> Self {
        Self { path: [from.player(level), to.player(level)], from, to, progress: 0.0 }
    }

    /// How far the player goes.
    pub fn cells(&self) -> f32 {
        self.path[0].distance(self.path[1])
    }

    /// Says whether the motion is over.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let duration = (0.06 + 0.04 * self.cells()).min(0.6);
        self.progress = (self.progress + seconds / duration).min(1.0);
        self.progress == 1.0
    }

    /// The kinds of the entities that this motion changes.
    pub fn changed_kinds<'a>(&self, level: &Level<'a>) -> Vec<&'a str> {
        let pairs = level.entities().zip(self.from.figures.iter().zip(&self.to.figures));
        pairs.filter(|(_, (from, to))| from != to).map(|(entity, _)| entity.kind()).collect()
    }

    pub fn scene(&self) -> Scene {
        let travelled = self.cells() * self.progress;
        let figures = self.from.figures.iter().zip(&self.to.figures).map(|(from, to)| {
            // A puddle freezes just behind the player, not when the slide ends.
            let is_passed = from.at.distance(self.path[0]) + 0.7 < travelled;
            Figure {
                at: from.at.lerp(to.at, self.progress),
                closed: if is_passed { to } else { from }.closed,
            }
        });
        let ropes = self.from.rope_ends.iter().zip(&self.to.rope_ends);
        let ropes = ropes.map(|(from, to)| [0, 1].map(|end| from[end].lerp(to[end], self.progress)));
        Scene { figures: figures.collect(), rope_ends: ropes.collect() }
    }
}
