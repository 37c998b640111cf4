use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetMetaCheck, AsyncReadExt, AsyncSeekExt, LoadContext};
use bevy::prelude::*;
use bevy_mton::{Level, Map, Parts, Sheet};

use crate::support::*;

pub const LEVELS: &str = "[level zig]\ngrid:\n1G\n\n[level abe]\ngrid:\n1.G\n";

/// A file's text after its first byte.
#[derive(Asset, TypePath, Clone, Debug)]
struct Tail(String);

#[derive(TypePath)]
struct TailLoader;

impl AssetLoader for TailLoader {
    type Asset = Tail;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<Tail> {
        if let Ok(reader) = reader.seekable() {
            reader.seek(std::io::SeekFrom::Start(1)).await?;
        }
        let mut text = String::new();
        reader.read_to_string(&mut text).await?;
        Ok(Tail(text))
    }

    fn extensions(&self) -> &[&str] {
        &["txt"]
    }
}

fn app_for(project: &Project) -> App {
    let mut app = project.app();
    app.init_asset::<Tail>().register_asset_loader(TailLoader);
    app
}

#[test]
fn blobs_go_to_the_games_own_loaders() {
    let project = Project::new("[[rule]]\nmatch = 'long.txt'\ncompress = true");
    let mut app = app_for(project.write("short.txt", "hello").write("long.txt", "z".repeat(9000)));
    assert_eq!(value::<Tail>(&mut app, "short.txt").0, "ello");
    assert_eq!(value::<Tail>(&mut app, "long.txt").0.len(), 8999);
}

#[test]
fn what_cannot_be_loaded_says_why() {
    let mut app = app_for(Project::island().write("a.lvl", LEVELS));
    let says = |error: String, words: &str| assert!(error.contains(words), "{error}");
    says(try_load::<Image>(&mut app, "gone.png").unwrap_err(), "gone.png");
    says(try_load::<Tail>(&mut app, "tiles.png").unwrap_err(), "kind = \"blob\"");
    says(try_load::<Level>(&mut app, "a.lvl#zag").unwrap_err(), "'abe', 'zig'");
    says(try_load::<Sheet>(&mut app, "tiles.png").unwrap_err(), "tiles.png");
}

#[test]
fn a_folder_gives_each_file_once_as_its_own_type() {
    let project = Project::island();
    let rules = std::fs::read_to_string(project.sources().join("pack.toml")).unwrap();
    project.write("pack.toml", format!("{rules}\n[[rule]]\nmatch = '**/*.txt'\nkind = 'blob'"));
    let mut app = app_for(project.write("deep/a.lvl", LEVELS).write("deep/er/b.txt", "b"));
    let mut names = |path: &'static str| {
        let folder = server(&app).load_folder(path);
        let folder = settle(&mut app, folder).unwrap();
        let handles = get(&app, &folder).handles.clone();
        let mut names: Vec<_> = handles.iter().map(|it| it.path().unwrap().to_string()).collect();
        names.sort();
        (names.join(" "), handles)
    };
    assert_eq!(names("deep").0, "deep/a.lvl deep/er/b.txt");
    let (all, handles) = names("");
    assert_eq!(all, "bump.wav deep/a.lvl deep/er/b.txt hero.png island.tmx surf.wav tiles.png");
    let named =
        |name: &str| handles.iter().find(|it| it.path().unwrap().to_string() == name).unwrap().clone();
    assert!(named("hero.png").try_typed::<Sheet>().is_ok());
    assert!(named("tiles.png").try_typed::<Image>().is_ok());
    assert!(named("island.tmx").try_typed::<Map>().is_ok());
    assert!(named("surf.wav").try_typed::<AudioSource>().is_ok());
    let missing = server(&app).load_folder("nowhere");
    assert!(settle(&mut app, missing).unwrap_err().contains("nowhere"));
}

#[test]
fn levels_load_one_by_one_or_by_file_in_their_order() {
    let pack = Project::island().write("a.lvl", LEVELS).build();
    for meta_check in [AssetMetaCheck::Always, AssetMetaCheck::Never] {
        let mut app = app_with(pack.clone(), AssetPlugin { meta_check, ..default() });
        assert_eq!(value::<Level>(&mut app, "a.lvl#abe").get().width(), 3);
        let file = load::<Parts<Level>>(&mut app, "a.lvl");
        let ids: Vec<_> = get(&app, &file).iter().map(|level| get(&app, level).get().id()).collect();
        assert_eq!(ids, ["zig", "abe"]);
        assert_eq!(value::<Map>(&mut app, "island.tmx").get().cells().width, 16);
        assert_eq!(value::<Sheet>(&mut app, "hero.png").get().width(), 16);
    }
}

#[test]
fn fonts_and_strings_load_and_a_font_gives_sprites() {
    let rules = "rule = [{ match = 'ui.png', kind = 'font', grid = [4, 4], characters = 'Ja', languages = [] }, \
        { match = '*.csv', kind = 'strings' }]";
    let project = Project::new(rules);
    project.png("ui.png", [8, 4], |_, _| [255; 4]).write("all.csv", "id,en,de\nYES,Yes,Ja");
    let mut app = project.app();
    let strings: bevy_mton::Strings = value(&mut app, "all.csv#de");
    let text = strings.get().find("YES").and_then(|entry| entry.text()).unwrap();
    let font: bevy_mton::BakedFont = value(&mut app, "ui.png");
    let centres = font.sprites(text, f32::INFINITY, default()).map(|(_, place)| place.translation.truncate());
    assert_eq!(Vec::from_iter(centres), [vec2(2.0, -2.0), vec2(6.0, -2.0)]);
}
