//! `--emit-keys`, and fetching by key.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use mton_tests::media::noisy_png;
use mton_tests::{Project, Ran, Running, assert_mentions, corridor, wait_until};
use pack_runtime::{LevelKey, SoundKey, Stack, TextureKey};

use crate::everything;

const ODD_NAMES: [&str; 8] = ["wall", "a b", "a-b", "1", "self", "Ünï", "🎵", "};{"];

fn with_odd_names() -> Project {
    let project = Project::with("w.lvl", corridor("first", 1));
    let only_on_unix = cfg!(unix).then_some(["a\n\"*", "??=\\"]).into_iter().flatten();
    ODD_NAMES
        .into_iter()
        .chain(only_on_unix)
        .for_each(|it| project.put(&format!("{it}.png"), noisy_png(1, 1, 1)));
    project
}

#[test]
fn one_program_serves_every_pack_that_has_its_assets() {
    let project = with_odd_names();
    project.packer("build src -o game.mton --emit-keys keys.rs").ok();
    let program = r#"pub mod keys;
        fn main() -> Result<(), String> {
            let pack = pack_runtime::Pack::open("game.mton").unwrap();
            keys::check(&pack).map_err(|error| error.to_string())?;
            print!("{} {}", pack.texture(keys::textures::WALL).unwrap().name(), pack.level(keys::levels::FIRST).unwrap().name());
            Ok(())
        }"#;
    let compile = |text: &str| {
        fs::write(project.path("main.rs"), text).unwrap();
        mton_tests::compile_with_runtime(&project.path("main.rs"))
    };
    compile(&program.replace("pack.texture", "pack.sound")).fails(&["TextureKey"]);
    compile(program).ok();
    let run = || {
        project.summary();
        Ran::of(Command::new(project.path("main")).current_dir(project.path("")))
    };
    project.put("0.png", noisy_png(1, 1, 2));
    fs::rename(project.source("w.lvl"), project.source("moved.lvl")).unwrap();
    assert_eq!(run().ok().text(), "wall.png moved.lvl#first");
    ["wall.png", "self.png"].into_iter().for_each(|name| project.remove(name));
    run().fails(&["wall.png", "self.png"]);
}

#[cfg(unix)]
#[test]
fn c_keys_spell_every_name() {
    let project = with_odd_names();
    project.packer("build src -o game.mton --emit-keys keys.h").ok();
    let header = String::from_utf8(project.read("keys.h")).unwrap();
    let constants = header.split_whitespace().filter(|word| word.starts_with("MTON_KEY_TEXTURE_"));
    let prints: String = constants.map(|key| format!("printf(\"%s|\", {key}.name);")).collect();
    let program =
        format!("#include <stdio.h>\n#include \"keys.h\"\nint main(void) {{ {prints} return 0; }}\n");
    fs::write(project.path("main.c"), program).unwrap();
    let flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "main.c", "-o", "main"];
    Ran::of(Command::new("cc").args(flags).current_dir(project.path(""))).ok();
    let names: String = project.pack().textures().map(|texture| format!("{}|", texture.name())).collect();
    assert_eq!(Ran::of(&mut Command::new(project.path("main"))).ok().text(), names);
    project.packer("build src -o game.mton --emit-keys keys.txt").fails(&["keys.txt", ".rs", ".h"]);
}

#[test]
fn watch_adds_a_key_for_a_new_file() {
    let project = Project::with("b.png", noisy_png(1, 1, 1));
    let _watch = Running::start(&mut project.command("watch src -o game.mton --emit-keys keys.rs --quiet"));
    let has = |words| fs::read_to_string(project.path("keys.rs")).is_ok_and(|text| text.contains(words));
    wait_until("the first keys", || has("const B:"));
    project.put("a.png", noisy_png(1, 1, 2));
    wait_until("the new key", || has("const A:") && has("const B:"));
}

#[test]
fn fetching_by_key_allocates_nothing() {
    const WALL: TextureKey = TextureKey::new("wall.png");
    let pack = everything::project().pack();
    let stack = Stack::from(pack.clone()).with(Project::with("wall.png", noisy_png(1, 1, 1)).pack());
    let allocations = allocation_counter::measure(|| {
        for pack in [&pack, &stack] {
            black_box(pack.texture(WALL).unwrap().pixels().unwrap());
            black_box(pack.texture("sprites/a.png").unwrap().quad());
            black_box(pack.sound(SoundKey::new("click.wav")).unwrap().samples().unwrap());
            black_box(pack.level(LevelKey::new("gone.lvl#gate").or_id("gate")).unwrap().title());
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert_mentions(&stack.sound("wall.png").unwrap_err().to_string(), &["sound", "wall.png"]);
}
