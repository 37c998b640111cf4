use std::process::{Child, Stdio};

use bevy::prelude::*;
use bevy_mton::pack_runtime::Stack;
use bevy_mton::{Level, Packs, Parts, Picture};

use crate::files::LEVELS;
use crate::support::*;

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn packer_watch_fires_bevys_own_events() {
    let project = Project::new("[[rule]]\nmatch = 'atlas/*'\natlas = 'all'");
    project
        .png("art/a.png", [2, 2], |_, _| RED)
        .png("atlas/b.png", [2, 2], |_, _| RED)
        .write("a.lvl", LEVELS);
    let mut app =
        app_with(project.build(), AssetPlugin { watch_for_changes_override: Some(true), ..default() });
    let (image, level) = (load::<Image>(&mut app, "art/a.png"), load::<Level>(&mut app, "a.lvl#zig"));
    let (picture, folder) = (load::<Picture>(&mut app, "atlas/b.png"), server(&app).load_folder("art"));
    let folder = settle(&mut app, folder).unwrap();
    let _watching = Watching(project.packer("watch").stderr(Stdio::null()).spawn().unwrap());

    let mut events = app.world().resource::<Messages<AssetEvent<Image>>>().get_cursor_current();
    project.png("art/a.png", [2, 2], |_, _| BLUE);
    run_until(&mut app, |app| events.read(app.world().resource()).any(|event| event.is_modified(&image)));
    assert_eq!(pixel(get(&app, &image), UVec2::ZERO), BLUE);

    project.write("a.lvl", LEVELS.replace("1G", "1...G")).png("art/new.png", [1, 1], gradient);
    run_until(&mut app, |app| get(app, &level).get().width() == 5 && get(app, &folder).handles.len() == 2);

    project.png("atlas/b.png", [5, 5], |_, _| BLUE);
    run_until(&mut app, |app| {
        let Picture { image, rect, .. } = get(app, &picture);
        let page = app.world().resource::<Assets<Image>>().get(image);
        rect.width() == 5 && page.is_some_and(|page| page.width() >= 5 && pixel(page, rect.min) == BLUE)
    });
}

#[test]
fn a_pack_that_is_mounted_later_replaces_what_is_loaded() {
    let (base, dlc) = (Project::new(""), Project::new(""));
    base.png("a.png", [1, 1], |_, _| RED);
    dlc.png("a.png", [1, 1], |_, _| BLUE).png("b.png", [3, 1], gradient);
    let mut app = base.app();
    let image = load::<Image>(&mut app, "a.png");

    app.world_mut().resource_mut::<Packs>().set(Stack::from(base.build()).with(dlc.build()));
    run_until(&mut app, |app| pixel(get(app, &image), UVec2::ZERO) == BLUE);
    assert_eq!(value::<Image>(&mut app, "b.png").width(), 3);

    app.world_mut().resource_mut::<Packs>().set(base.build());
    run_until(&mut app, |app| pixel(get(app, &image), UVec2::ZERO) == RED);
}

#[test]
fn a_file_that_loses_its_last_level_is_loaded_again() {
    let project = Project::new("");
    let mut app = project.write("a.lvl", LEVELS).app();
    let file = load::<Parts<Level>>(&mut app, "a.lvl");
    project.write("a.lvl", LEVELS.split("[level abe]").next().unwrap());
    app.world_mut().resource_mut::<Packs>().set(project.build());
    run_until(&mut app, |app| get(app, &file).iter().count() == 1);
}
