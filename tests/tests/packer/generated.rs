//! `--emit-rust` and `--depfile`.

use std::fs;
use std::process::Command;

use mton_tests::media::noisy_png;
use mton_tests::{Project, Ran, corridor};
use pack_runtime::{ErrorKind, IdCheck};

const EMIT: &str = "build src -o game.mton --emit-rust ids.rs";

/// Compiles a program against the real runtime. It checks the ids on the pack and overlay that it is given.
fn compile(project: &Project, constant: &str) -> Ran {
    let program = format!(
        "pub mod ids;
        fn main() -> pack_runtime::Result<()> {{
            let mut pack = pack_runtime::Pack::open(\"game.mton\")?;
            if let Some(overlay) = std::env::args().nth(1) {{
                pack = pack.with_overlay(overlay)?;
            }}
            ids::check(&pack)?;
            print!(\"{{}}\", pack.{constant}?.name());
            Ok(())
        }}"
    );
    fs::write(project.path("main.rs"), program).unwrap();
    mton_tests::compile_with_runtime(&project.path("main.rs"))
}

fn run(project: &Project, overlay: Option<&str>) -> Ran {
    Ran::of(Command::new(project.path("main")).current_dir(project.path("")).args(overlay))
}

#[test]
fn any_name_compiles_and_a_misspelt_one_does_not() {
    let project =
        Project::with("w.lvl", corridor("first-door", 1) + &corridor("first_door", 1) + &corridor("*/fn", 1));
    let mut names =
        vec!["wall", "a b", "a-b", "a_b", "1", "_", "self", "Ünï", "壁", "🎵", "½", "x\u{202e}y", "};{"];
    names.extend(cfg!(unix).then_some(["a\ncompile_error!(\"x\");", "a\rb", "back\\"]).into_iter().flatten());
    names.iter().for_each(|name| project.put(&format!("{name}.png"), noisy_png(1, 1, 1)));
    project.packer(EMIT).ok();
    let text = String::from_utf8(project.read("ids.rs")).unwrap();
    assert_eq!(text.matches("pub const ").count(), names.len() + 3);
    compile(&project, "texture(ids::textures::WALL)").ok();
    assert_eq!(run(&project, None).ok().text(), "wall.png");
    compile(&project, "texture(ids::textures::WAL)").fails(&["WAL"]);
    compile(&project, "sound(ids::textures::WALL)").fails(&["SoundId"]);
}

#[test]
fn ids_that_a_patch_gave_out_are_checked_too() {
    let project = Project::with("a.png", noisy_png(1, 1, 1)).and("w.lvl", corridor("old", 1));
    project.build().ok();
    let patch = |name: &str| project.packer(&format!("build src --base game.mton -o {name}")).ok();
    project.put("z\u{202e}.png", noisy_png(1, 1, 2));
    project.put("w.lvl", "[level new]\nwas: old\ngrid:\n1.G\n");
    patch("first.mton --emit-rust ids.rs");
    compile(&project, "texture(ids::textures::Z)").ok();
    assert_eq!(run(&project, Some("first.mton")).ok().text(), "z\u{202e}.png");
    run(&project, None).fails(&["no longer match"]);

    project.put("ω.png", noisy_png(1, 1, 3));
    project.put("w.lvl", "[level newer]\nwas: new\nwas: old\ngrid:\n1.G\n");
    patch("later.mton");
    run(&project, Some("later.mton")).ok();

    project.put("m.png", noisy_png(1, 1, 4));
    patch("shifted.mton");
    run(&project, Some("shifted.mton")).fails(&["no longer match"]);

    project.remove("m.png");
    project.put("w.lvl", "[level other]\nwas: old\ngrid:\n1.G\n".to_owned() + &corridor("new", 2));
    patch("swapped.mton");
    run(&project, Some("swapped.mton")).fails(&["no longer match"]);
}

#[test]
fn the_file_is_rewritten_only_when_it_changes() {
    let project = Project::with("a.png", noisy_png(1, 1, 1));
    let emit = || {
        project.packer(EMIT).ok().code.map(|_| project.path("ids.rs").metadata().unwrap().modified().unwrap())
    };
    let first = emit();
    project.put("a.png", noisy_png(2, 2, 2));
    assert_eq!(emit(), first);
    fs::remove_file(project.path("ids.rs")).unwrap();
    assert!(emit().is_some());
}

#[test]
fn ids_are_refused_once_an_index_moves() {
    let project = Project::with("b.png", noisy_png(1, 1, 1));
    let (counts, hash) = IdCheck::arguments_for(&project.pack());
    project.put("c.png", noisy_png(1, 1, 1));
    project.pack().check_ids(&IdCheck::new(counts, hash)).unwrap();
    project.put("a.png", noisy_png(1, 1, 1));
    let error = project.pack().check_ids(&IdCheck::new(counts, hash)).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::IdsOutdated));
}

#[test]
#[ignore = "needs make and ninja"]
fn make_and_ninja_rebuild_just_when_sources_change() {
    let build =
        format!("'{}' build src -o game.mton --depfile game.d", mton_tests::binary("packer").display());
    let make = ("make", "Makefile", format!("game.mton:\n\t{build}\n-include game.d\n"));
    let ninja = (
        "ninja",
        "build.ninja",
        format!("rule pack\n command = {build}\n depfile = game.d\nbuild game.mton: pack\n"),
    );
    for (tool, file, script) in [make, ninja] {
        let project =
            Project::with("my art/a $#é.png", noisy_png(1, 1, 1)).and(&format!("../{file}"), script);
        let edits: [&dyn Fn(); 5] = [
            &|| {},
            &|| project.put("my art/a $#é.png", noisy_png(1, 1, 2)),
            &|| project.put("my art/a $#é.png", noisy_png(1, 1, 2)),
            &|| project.put("my art/new.png", noisy_png(1, 1, 3)),
            &|| project.remove("my art/a $#é.png"),
        ];
        let runs_packer =
            || Ran::of(Command::new(tool).current_dir(project.path(""))).ok().text().contains("texture");
        for (step, edit) in edits.iter().enumerate() {
            // Both tools go by file times, which tick slowly.
            std::thread::sleep(std::time::Duration::from_millis(30));
            edit();
            assert_eq!([runs_packer(), runs_packer()], [true, false], "{tool}, step {step}");
        }
    }
}

#[test]
#[ignore = "needs make and ninja"]
fn no_character_in_the_packs_path_leaves_it_stale() {
    let packer = mton_tests::binary("packer");
    for folder in ["R&D", "Bob's", "game (copy)", "a[1]", "50%", "a:b", "x^{y}", "q\"r"] {
        let pack = format!("{folder}/game.mton");
        let build = format!("'{}' build src -o \"$$PACK\" --depfile game.d", packer.display());
        let for_make = pack.replace(' ', "\\ ").replace(':', "\\:").replace('%', "\\%");
        let for_ninja = pack.replace(' ', "$ ").replace(':', "$:");
        let make = ("make", "Makefile", format!("{for_make}:\n\t{build}\n-include game.d\n"));
        let ninja = (
            "ninja",
            "build.ninja",
            format!("rule pack\n command = {build}\n depfile = game.d\nbuild {for_ninja}: pack\n"),
        );
        for (tool, file, script) in [make, ninja] {
            let project = Project::with(&format!("../{file}"), script);
            for side in 1..3 {
                std::thread::sleep(std::time::Duration::from_millis(30));
                project.put("a.png", noisy_png(side, 1, 1));
                Ran::of(Command::new(tool).arg(&pack).current_dir(project.path("")).env("PACK", &pack)).ok();
                let built = pack_runtime::Pack::read(project.path(&pack)).unwrap();
                assert_eq!(built.texture(0).unwrap().width(), side, "{tool}, {folder}");
            }
        }
    }
}

#[test]
fn a_path_that_make_cannot_read_is_refused_with_a_depfile() {
    let project = Project::with("a.png", noisy_png(1, 1, 1));
    project.packer("build src -o a=b.mton --depfile game.d").fails(&["a=b.mton", "Make cannot read", "`=`"]);
    assert_eq!(project.listing(), ["src"]);
}

#[test]
fn a_misspelt_animation_does_not_compile_and_a_lost_one_fails_the_check() {
    let rule = |animations: &str| {
        format!("rule = [{{ match = 'hero.gif', kind = 'sheet', grid = [1, 1], animations = {animations} }}]")
    };
    let project = Project::with("pack.toml", rule(r#"{ idle = [0], 'Walk "left"' = [1, 2] }"#));
    let project =
        project.and("hero.gif", mton_tests::case("formats/picture.gif")).and("hero.png", noisy_png(1, 1, 1));
    project.packer(EMIT).ok();
    compile(&project, "animation(ids::animations::HERO_WALK_LFET)").fails(&["HERO_WALK_LFET"]);
    for (constant, name) in [
        ("sheet(ids::sheets::HERO)", "hero.gif"),
        ("texture(ids::textures::HERO)", "hero.png"),
        ("animation(ids::animations::HERO_WALK_LEFT)", "Walk \"left\""),
    ] {
        compile(&project, constant).ok();
        assert_eq!(run(&project, None).ok().text(), name);
    }
    project.put("pack.toml", rule(r#"{ 'Walk "left"' = [1] }"#));
    project.build().ok();
    run(&project, None).fails(&["no animation called \"idle\""]);
}
