use std::time::Duration;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::time::TimeUpdateStrategy;
use bevy_mton::{Animated, Drawn, Map, Picture, Sheet};

use crate::support::*;

/// Where the sprite's rectangle is drawn, relative to its entity.
fn drawn_over(app: &App, entity: Entity) -> Rect {
    let size = app.world().get::<Sprite>(entity).unwrap().rect.unwrap().size();
    Rect::from_center_size(-app.world().get::<Anchor>(entity).unwrap().0 * size, size)
}

#[test]
fn trimmed_sprites_share_a_page_and_stay_in_place_when_flipped() {
    let project = Project::new(
        "[[rule]]\nmatch = '*.png'\natlas = 'all'\ntrim = true\n[[rule]]\nmatch = 'feet.png'\npivot = [8, 16]",
    );
    let spot = |colour| move |x, y| if (2..6).contains(&x) && (1..3).contains(&y) { colour } else { [0; 4] };
    let mut app = project.png("plain.png", [16, 16], spot(RED)).png("feet.png", [16, 16], spot(BLUE)).app();
    let [plain, feet] = ["plain.png", "feet.png"].map(|name| load::<Picture>(&mut app, name));
    assert_eq!(get(&app, &plain).image, get(&app, &feet).image);
    assert_eq!(pixel(get(&app, &get(&app, &feet).image), get(&app, &feet).rect.min), BLUE);

    let [plain, feet] = [plain, feet].map(|picture| app.world_mut().spawn(Drawn(picture)).id());
    app.update();
    assert_eq!(drawn_over(&app, plain), Rect::new(-6.0, 7.0, -2.0, 5.0));
    assert_eq!(drawn_over(&app, feet), Rect::new(-6.0, 15.0, -2.0, 13.0));
    app.world_mut().get_mut::<Sprite>(feet).unwrap().flip_x = true;
    app.update();
    assert_eq!(drawn_over(&app, feet), Rect::new(2.0, 15.0, 6.0, 13.0));
}

#[test]
fn a_nine_slice_becomes_bevys_slicer() {
    let project = Project::new("[[rule]]\nmatch = '*.png'\nnine_slice = [1, 2, 3, 4]");
    let (sprite, _) = value::<Picture>(&mut project.png("a.png", [9, 9], gradient).app(), "a.png").sprite();
    let SpriteImageMode::Sliced(slicer) = sprite.image_mode else { panic!("{sprite:?}") };
    assert_eq!(slicer.border, BorderRect { min_inset: vec2(1.0, 2.0), max_inset: vec2(3.0, 4.0) });
}

#[test]
fn borders_that_fill_a_side_are_sliced() {
    let project = Project::new("[[rule]]\nmatch = '*.png'\nnine_slice = [4, 1, 4, 1]");
    let (sprite, _) = value::<Picture>(&mut project.png("a.png", [8, 8], gradient).app(), "a.png").sprite();
    let SpriteImageMode::Sliced(slicer) = sprite.image_mode else { panic!("{sprite:?}") };
    assert_eq!(slicer.compute_slices(sprite.rect.unwrap(), Some(vec2(40.0, 40.0))).len(), 9);
}

#[test]
fn a_nine_sliced_sheet_keeps_its_pivot() {
    let rule =
        "[[rule]]\nmatch = '*.png'\nkind = 'sheet'\ngrid = [4, 4]\nnine_slice = [1, 1, 1, 1]\npivot = [0, 4]";
    let project = Project::new(rule);
    let mut app = project.png("a.png", [8, 4], gradient).app();
    let sheet = load::<Sheet>(&mut app, "a.png");
    let entity = app.world_mut().spawn(Animated::new(sheet)).id();
    app.update();
    assert_eq!(drawn_over(&app, entity), Rect::new(0.0, 0.0, 4.0, 4.0));
}

#[test]
fn an_animation_shows_each_frame_for_its_time_with_or_without_an_atlas() {
    for atlas in ["", "atlas = 'all'"] {
        let project = Project::new(&format!(
            "[[rule]]\nmatch = '*.png'\nkind = 'sheet'\ngrid = [4, 4]\nanimations = {{ back = [2, 0] }}\n{atlas}"
        ));
        let mut app = project.png("a.png", [12, 4], |x, _| [x as u8 / 4, 0, 0, 255]).app();
        let sheet = load::<Sheet>(&mut app, "a.png");
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        let entity = app.world_mut().spawn(Animated::new(sheet).playing("back")).id();
        let shown = [(); 5].map(|()| {
            app.update();
            let sprite = app.world().get::<Sprite>(entity).unwrap();
            let rect = sprite.texture_atlas.as_ref().unwrap().texture_rect(app.world().resource()).unwrap();
            pixel(get(&app, &sprite.image), rect.min)[0]
        });
        assert_eq!(shown, [2, 2, 0, 0, 2], "{atlas}");

        app.world_mut().get_mut::<Animated>(entity).unwrap().play("misspelt");
        app.update();
        assert_eq!(app.world().get::<Animated>(entity).unwrap().animation, None);
    }
}

#[test]
fn a_sprite_keeps_nothing_of_what_it_showed_before() {
    let project = Project::new(
        "[[rule]]\nmatch = 'frame.png'\nnine_slice = [1, 1, 1, 1]\n[[rule]]\nmatch = 'run.png'\nkind = 'sheet'\ngrid = [4, 4]",
    );
    let mut app = project.png("frame.png", [9, 9], gradient).png("run.png", [8, 4], gradient).app();
    let (frame, run) = (load::<Picture>(&mut app, "frame.png"), load::<Sheet>(&mut app, "run.png"));
    let entity = app.world_mut().spawn(Drawn(frame.clone())).id();
    let shown = |app: &mut App| {
        app.update();
        let sprite = app.world().get::<Sprite>(entity).unwrap();
        (sprite.rect.is_some(), sprite.image_mode.uses_slices(), sprite.texture_atlas.is_some())
    };
    assert_eq!(shown(&mut app), (true, true, false));
    app.world_mut().entity_mut(entity).remove::<Drawn>().insert(Animated::new(run));
    assert_eq!(shown(&mut app), (false, false, true));
    app.world_mut().entity_mut(entity).remove::<Animated>().insert(Drawn(frame));
    assert_eq!(shown(&mut app), (true, true, false));
}

#[test]
fn an_ldtk_entity_is_drawn_from_a_tileset_that_no_layer_uses() {
    let mut world: serde_json::Value =
        serde_json::from_str(include_str!("../../../tests/cases/maps/world.ldtk")).unwrap();
    let levels = world["levels"].as_array_mut().unwrap().iter_mut();
    for layers in levels.filter_map(|level| level["layerInstances"].as_array_mut()) {
        layers.retain(|layer| layer["__type"] == "Entities");
    }
    let project = Project::new("");
    let mut app = project.png("tiles.png", [16, 16], gradient).write("world.ldtk", world.to_string()).app();
    let map: Map = value(&mut app, "world.ldtk#Hall");
    let sprite = map.get().objects().find_map(|object| object.sprite(Duration::ZERO).unwrap()).unwrap();
    assert_eq!(get(&app, &map.sprite(&sprite, 0.0).0.image).width(), 16);
}
