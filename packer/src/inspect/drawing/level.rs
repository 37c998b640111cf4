//! A grid level, with the game's own sprites where it has them, and the path of its solution.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use level_tools::files::{LevelSettings, SpriteRule};
use level_tools::payload::to_owned;
use pack_runtime::{Level, Pack, Rect};
use tiny_skia::Pixmap;

use super::canvas::{Canvas, Drawing};
use super::{diagram, pictures};
use crate::config::Config;
use crate::diagnostic::Result;

const PLAIN_CELL: u32 = 32;
/// A larger level gets smaller cells.
const LONGEST_SIDE: f32 = 4096.0;
pub const SMALLEST_LETTERED_CELL: f32 = 8.0;

pub struct Artist<'a> {
    /// Has the sprites.
    pack: &'a Pack,
    settings: Arc<LevelSettings>,
    /// By name. A texture that can't be had is `None`.
    sprites: HashMap<String, OnceLock<Option<Pixmap>>>,
    /// In pixels: the size that most tiles' sprites have.
    cell: [f32; 2],
}

impl<'a> Artist<'a> {
    /// By the `[levels]` that the pack was built with.
    pub fn of(pack: &'a Pack) -> Self {
        Self::new(pack, Config::of_pack(pack).map(|config| config.rules.defaults.levels).unwrap_or_default())
    }

    pub fn new(pack: &'a Pack, settings: Arc<LevelSettings>) -> Self {
        let is_tile = |rule: &SpriteRule| !settings.dialect.kinds().any(|kind| kind == rule.name);
        let size = |name: &String| pack.texture(name.as_str()).ok().map(|it| [it.width(), it.height()]);
        let mut counts = HashMap::new();
        for rule in &settings.sprites {
            let Some(size) = rule.textures.first().and_then(size) else { continue };
            *counts.entry((is_tile(rule), size)).or_insert(0) += 1;
        }
        let usual = counts.into_iter().map(|((is_tile, size), count)| (is_tile, count, size)).max();
        let cell = usual.map_or([PLAIN_CELL; 2], |(.., size)| size).map(|side| side as f32);
        let names = settings.sprites.iter().flat_map(|rule| &rule.textures);
        Self { pack, sprites: names.map(|name| (name.clone(), OnceLock::new())).collect(), settings, cell }
    }

    pub fn has_sprites(&self) -> bool {
        !self.settings.sprites.is_empty()
    }

    /// In pixels, at a scale of 1.
    pub fn size(&self, level: Level) -> [f32; 2] {
        let cells = [level.width() as f32, level.height() as f32];
        let shrunk = (LONGEST_SIDE / (cells[0] * self.cell[0]).max(cells[1] * self.cell[1])).min(1.0);
        [0, 1].map(|axis| cells[axis] * (self.cell[axis] * shrunk).floor().max(1.0))
    }

    pub fn draw(&self, level: Level, scale: f32) -> Result<Drawing> {
        self.draw_with_legend(level, level.legend(), scale)
    }

    /// `legend` has the lines of the level's own.
    pub fn draw_with_legend(&self, level: Level, legend: &str, scale: f32) -> Result<Drawing> {
        let [width, height] = self.size(level);
        let mut canvas = Canvas::new(Rect { x: 0.0, y: 0.0, width, height }, scale)?;
        canvas.view = canvas.view.pre_scale(width / level.width() as f32, height / level.height() as f32);
        let cell_of = |at: usize| (at as u32 % level.width(), at as u32 / level.width());

        // For each cell, the name of the topmost thing in it that has no sprite.
        let mut plain = Vec::new();
        let names = Vec::from_iter(level.tile_names().map(|name| (name, self.rule_for_tile(name))));
        for (at, &code) in level.tile_codes().iter().enumerate() {
            let (name, rule) = names[usize::from(code)];
            plain.push(self.paste(&mut canvas, rule, cell_of(at)).is_none().then_some(name));
            plain[at].inspect(|name| diagram::tile(&mut canvas, name, cell_of(at)));
        }
        for layer in level.layers().filter(|_| self.has_sprites()) {
            let rules = Vec::from_iter(layer.tile_names().map(|name| self.rule_for_tile(name)));
            for (at, &code) in layer.tile_codes().iter().enumerate() {
                // Its empty cells would hide the grid.
                let rule = rules[usize::from(code)].filter(|rule| rule.name != "floor" && rule.name != ".");
                self.paste(&mut canvas, rule, cell_of(at));
            }
        }
        diagram::ropes(&mut canvas, level);
        for entity in level.entities().filter(|entity| entity.kind() != "rope" || level.ropes().len() == 0) {
            let rule = self
                .settings
                .sprites
                .iter()
                .filter(|rule| rule.suits(&entity))
                .max_by_key(|rule| rule.fields.len());
            if self.paste(&mut canvas, rule, (entity.x(), entity.y())).is_none() {
                diagram::entity(&mut canvas, entity);
                let at = entity.y() as usize * level.width() as usize + entity.x() as usize;
                plain.get_mut(at).into_iter().for_each(|name| *name = Some(entity.kind()));
            }
        }

        // The built-in rules' pieces have shapes and colours of their own.
        let rule_sets = &self.settings.rule_sets;
        if !rule_sets.knows(level.rules()) && canvas.view.sx >= SMALLEST_LETTERED_CELL {
            let typed = to_owned(&level)
                .and_then(|it| levels_text::native::characters(&it, legend, &self.settings.dialect));
            for (at, (letter, under)) in typed.into_iter().flatten().zip(plain).enumerate() {
                under.inspect(|under| diagram::character(&mut canvas, letter, under, cell_of(at)));
            }
        }
        diagram::path(&mut canvas, &rule_sets.solution_path(&level).unwrap_or_default());
        Ok(canvas.finish())
    }

    fn rule_for_tile(&self, name: &str) -> Option<&SpriteRule> {
        self.settings.sprites.iter().find(|rule| rule.name == name && rule.fields.is_empty())
    }

    /// A sprite that is wider than a cell is shrunk, a smaller one is centred, and a tall one stands in its cell.
    fn paste(&self, canvas: &mut Canvas, rule: Option<&SpriteRule>, (x, y): (u32, u32)) -> Option<()> {
        for name in &rule?.textures {
            let load = || pictures::premultiplied(self.pack.texture(name.as_str()).ok()?);
            let sprite = self.sprites.get(name)?.get_or_init(load).as_ref()?;
            let own = [sprite.width() as f32 / self.cell[0], sprite.height() as f32 / self.cell[1]];
            let [width, height] = own.map(|side| side / own[0].max(1.0));
            let top = ((1.0 - height) / 2.0).min(1.0 - height);
            canvas
                .paste(sprite, Rect { x: x as f32 + (1.0 - width) / 2.0, y: y as f32 + top, width, height });
        }
        Some(())
    }
}
