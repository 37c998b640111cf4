//! Drawing and keys.

use std::time::Duration;

use anyhow::{Context, Result};
use macroquad::prelude::{self as mq, KeyCode, Texture2D, vec2};
use pack_runtime::map::Contents;
use pack_runtime::{LivePack, Pack, Quad, Rect};

use crate::island::{Island, MAP};

const ZOOM: f32 = 4.0;
const KEYS: [(KeyCode, char); 4] =
    [(KeyCode::Up, 'u'), (KeyCode::Down, 'd'), (KeyCode::Left, 'l'), (KeyCode::Right, 'r')];

pub fn run(live: LivePack, island: Island) {
    macroquad::Window::new("Walk", async {
        if let Err(error) = play(live, island).await {
            eprintln!("error: {error:#}");
            std::process::exit(1);
        }
    });
}

async fn play(mut live: LivePack, mut island: Island) -> Result<()> {
    let mut pages = upload(live.pack())?;
    while !mq::is_key_pressed(KeyCode::Escape) {
        if live.poll()?.is_some() {
            pages = upload(live.pack())?;
            island.enter(live.pack())?;
        }
        for (_, letter) in KEYS.into_iter().filter(|(key, _)| mq::is_key_pressed(*key)) {
            island.step(live.pack(), letter)?;
        }
        draw(live.pack(), &island, &pages)?;
        mq::next_frame().await;
    }
    Ok(())
}

fn upload(pack: &Pack) -> Result<Vec<Texture2D>> {
    let page = |page: pack_runtime::Page| {
        let texture = Texture2D::from_rgba8(page.width() as u16, page.height() as u16, page.pixels()?);
        texture.set_filter(mq::FilterMode::Nearest);
        Ok(texture)
    };
    pack.pages().map(page).collect()
}

fn draw(pack: &Pack, island: &Island, pages: &[Texture2D]) -> Result<()> {
    let (map, elapsed) = (pack.map(MAP)?, Duration::from_secs_f64(mq::get_time()));
    let cell = |[x, y]: [i32; 2]| map.grid().cell_rect(x, y);
    let hero =
        cell(island.things().find(|thing| thing.kind == "hero").context("the map has no hero")?.cell());
    let (width, height) = (mq::screen_width() / ZOOM, mq::screen_height() / ZOOM);
    let view = Rect { x: (hero.x - width / 2.0).round(), y: (hero.y - height / 2.0).round(), width, height };
    let put = |quad: Quad, degrees: f32, color: [f32; 4]| {
        let Quad { page, source, target, flip_x, flip_y, .. } = quad.at(-view.x, -view.y).scaled(ZOOM, ZOOM);
        let (source, dest_size) = (
            Some(mq::Rect::new(source.x, source.y, source.width, source.height)),
            Some(vec2(target.width, target.height)),
        );
        let how = mq::DrawTextureParams {
            source,
            dest_size,
            flip_x,
            flip_y,
            rotation: degrees.to_radians(),
            pivot: None,
        };
        page.inspect(|page| {
            mq::draw_texture_ex(&pages[page.get() as usize], target.x, target.y, color.into(), how)
        });
    };

    mq::clear_background(mq::Color::from_rgba(58, 118, 196, 255));
    for layer in map.layers().filter(|layer| layer.is_visible() && layer.contents() != Contents::Objects) {
        for sprite in layer.sprites(view, elapsed) {
            sprite.map(|it| put(it.quad, it.rotation, it.color))?;
        }
    }
    // Objects are drawn from the world, which knows what has become of them.
    const SHUT_CHEST: u32 = 5;
    let tiles = map.tilesets().next().context("the map has no tileset")?;
    for chest in island.things().filter(|thing| thing.kind == "chest") {
        let (tile, at) = (
            tiles.tile(SHUT_CHEST + u32::from(chest.is_open)).context("the chest's tile is gone")?,
            cell(chest.cell()),
        );
        tile.sprite()?.inspect(|it| put(it.quad.at(at.x, at.y), 0.0, it.color));
    }
    put(pack.sheet("hero.png")?.frame_at(elapsed).texture()?.quad().at(hero.x, hero.y), 0.0, [1.0; 4]);
    Ok(())
}
