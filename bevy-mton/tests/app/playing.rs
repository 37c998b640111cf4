use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::island::{Hero, game};
use crate::support::*;

#[test]
fn the_example_draws_its_map_and_walks_until_a_rock() {
    let mut app = finish(game(Project::island().build()));
    let (ground, rocks, chests, hero) = (160, 20, 2, 1);
    let sprites = |app: &mut App| app.world_mut().query::<&Sprite>().iter(app.world()).count();
    run_until(&mut app, |app| sprites(app) > hero);
    assert_eq!(sprites(&mut app), ground + rocks + chests + hero);

    for state in [ButtonState::Pressed, ButtonState::Released].repeat(9) {
        let (key_code, logical_key, window) = (KeyCode::ArrowRight, Key::ArrowRight, Entity::PLACEHOLDER);
        app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        app.update();
    }
    let (hero, transform) = app.world_mut().query::<(&Hero, &Transform)>().single(app.world()).unwrap();
    assert_eq!((hero.0, transform.translation.truncate()), (ivec2(7, 3), vec2(120.0, -56.0)));
}
