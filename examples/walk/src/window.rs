//! Drawing, sound and keys.

use std::error::Error;

use anyhow::{Context, Result};
use macroquad::prelude::*;
use macroquad_mton::{Assets, at};
use pack_runtime::map::Contents;

use crate::island::{Island, MAP};

const ZOOM: f32 = 4.0;
const KEYS: [(KeyCode, char); 4] =
    [(KeyCode::Up, 'u'), (KeyCode::Down, 'd'), (KeyCode::Left, 'l'), (KeyCode::Right, 'r')];
/// The open one is the next tile.
const SHUT_CHEST: u32 = 5;

pub async fn play(mut assets: Assets, mut island: Island) -> Result<(), Box<dyn Error>> {
    assets.play_music("surf.wav")?;
    while !is_key_pressed(KeyCode::Escape) {
        if assets.poll().is_some() {
            island.enter(&assets)?;
        }
        for (_, letter) in KEYS.into_iter().filter(|(key, _)| is_key_pressed(*key)) {
            if !island.step(&assets, letter)? {
                assets.play("bump.wav")?;
            }
        }
        draw(&assets, &island)?;
        next_frame().await;
    }
    Ok(())
}

fn draw(assets: &Assets, island: &Island) -> Result<()> {
    let map = assets.map(MAP)?;
    let corner = |[x, y]: [i32; 2]| vec2(map.grid().cell_rect(x, y).x, map.grid().cell_rect(x, y).y);
    let hero =
        corner(island.things().find(|thing| thing.kind == "hero").context("the map has no hero")?.cell());
    let size = vec2(screen_width(), screen_height()) / ZOOM;
    let camera = (hero - size / 2.0).round();
    let place = |point: Vec2| at((point.x - camera.x) * ZOOM, (point.y - camera.y) * ZOOM).scaled(ZOOM);

    clear_background(Color::from_rgba(58, 118, 196, 255));
    for layer in map.layers().filter(|layer| layer.is_visible() && layer.contents() != Contents::Objects) {
        assets.draw_layer(layer, Rect::new(camera.x, camera.y, size.x, size.y), get_time(), place(camera))?;
    }
    // Objects are drawn from the world, which knows what has become of them.
    let tiles = map.tilesets().next().context("the map has no tileset")?;
    let chests = || island.things().filter(|thing| thing.kind == "chest");
    for chest in chests() {
        let tile = tiles.tile(SHUT_CHEST + u32::from(chest.is_open)).context("the chest's tile is gone")?;
        assets.draw_map_sprite(
            tile.sprite()?.context("the chest has no picture")?,
            place(corner(chest.cell())),
        )?;
    }
    assets.draw_sheet("hero.png", get_time(), place(hero))?;
    let score = format!("Chests to open: {}", chests().filter(|chest| !chest.is_open).count());
    Ok(assets.draw_text("font.png", &score, at(12.0, 12.0).scaled(ZOOM))?)
}
