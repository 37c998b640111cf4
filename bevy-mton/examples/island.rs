//! An animated hero on a map, with music. The arrow keys walk, and `packer watch` changes it as it runs.
//!
//! ```sh
//! packer build examples/assets -o island.mton
//! cargo run --example island --features example-window
//! ```

use std::time::Duration;

use bevy::prelude::*;
use bevy_mton::pack_runtime::{Pack, Value};
use bevy_mton::{Animated, LoopingSound, Map, MtonPlugins};

#[derive(Resource)]
struct Island(Handle<Map>);

#[derive(Component)]
struct Scenery;

/// The cell that the hero is in.
#[derive(Component)]
pub struct Hero(pub IVec2);

fn main() -> Result {
    game(bevy_mton::open("island.mton")?).run();
    Ok(())
}

/// The tests run this too, with no window.
pub fn game(pack: Pack) -> App {
    let watching = AssetPlugin { watch_for_changes_override: Some(true), ..default() };
    let mut app = App::new();
    app.add_plugins(MtonPlugins::new(DefaultPlugins.set(watching).set(ImagePlugin::default_nearest()), pack))
        .add_systems(Startup, start)
        .add_systems(Update, (spawn_scenery, walk));
    app
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Transform::from_xyz(128.0, -80.0, 0.0).with_scale(Vec3::new(0.25, 0.25, 1.0))));
    commands.spawn((Hero(IVec2::new(2, 3)), Animated::new(assets.load("hero.png")).playing("idle")));
    commands.spawn(AudioPlayer::<LoopingSound>(assets.load("surf.wav")));
    commands.insert_resource(Island(assets.load("island.tmx")));
}

/// Runs when the map has loaded, and again after each edit.
fn spawn_scenery(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<Map>>,
    maps: Res<Assets<Map>>,
    island: Res<Island>,
    old: Query<Entity, With<Scenery>>,
) -> Result {
    let is_new = events.read().filter(|it| it.is_added(&island.0) || it.is_modified(&island.0)).count() > 0;
    let Some(map) = maps.get(&island.0).filter(|_| is_new) else { return Ok(()) };
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    for (z, layer) in map.get().layers().enumerate().filter(|(_, layer)| layer.is_visible()) {
        for sprite in layer.still_sprites(map.get().bounds(), Duration::ZERO) {
            commands.spawn((Scenery, map.sprite(&sprite?, z as f32)));
        }
    }
    Ok(())
}

fn walk(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    (assets, maps, island): (Res<AssetServer>, Res<Assets<Map>>, Res<Island>),
    hero: Single<(&mut Hero, &mut Transform)>,
) {
    let Some(map) = maps.get(&island.0) else { return };
    let (mut hero, mut transform) = hero.into_inner();
    let axis = |less, more| i32::from(keys.just_pressed(more)) - i32::from(keys.just_pressed(less));
    let step =
        IVec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    let to = hero.0 + step;
    let mut tiles = map.get().layers().filter_map(|layer| layer.tile(to.x, to.y));
    if !tiles.any(|placed| placed.tile().property("solid") == Some(Value::Bool(true))) {
        hero.0 = to;
    } else if step != IVec2::ZERO {
        commands.spawn((AudioPlayer::new(assets.load("bump.wav")), PlaybackSettings::DESPAWN));
    }
    let centre = hero.0.as_vec2() * 16.0 + 8.0;
    transform.translation = Vec3::new(centre.x, -centre.y, 10.0);
}
