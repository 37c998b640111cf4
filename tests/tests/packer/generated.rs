//! `--emit-rust` and `--depfile`.

use std::fs;
use std::process::Command;

use mton_tests::media::noisy_png;
use mton_tests::{Project, Ran, corridor};
use pack_runtime::{ErrorKind, IdCheck};

const EMIT: &str = "build src -o game.mton --emit-rust ids.rs";

/// Just enough of the runtime to compile against. The `embed` example uses the real one.
const STAND_IN: &str = "
extern crate self as pack_runtime;
pub struct Pack; pub struct IdCheck; pub struct TextureId; pub struct LevelId;
pub type Result<T> = std::result::Result<T, ()>;
impl Pack { pub fn check_ids(&self, _: &IdCheck) -> Result<()> { Ok(()) } }
impl IdCheck { pub const fn new(_: [u32; 4], _: u64) -> Self { Self } }
impl TextureId { pub const fn new(_: u32) -> Self { Self } }
impl LevelId { pub const fn new(_: u32) -> Self { Self } }
pub mod ids;
";

fn compile(project: &Project, constant: &str) -> Ran {
    fs::write(project.path("lib.rs"), format!("{STAND_IN}pub use ids::{constant};")).unwrap();
    let arguments = "lib.rs --edition 2024 --crate-type lib --emit metadata -D warnings";
    Ran::of(Command::new("rustc").current_dir(project.path("")).args(arguments.split(' ')))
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
    compile(&project, "textures::WALL").ok();
    compile(&project, "textures::WAL").fails(&["WAL"]);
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
