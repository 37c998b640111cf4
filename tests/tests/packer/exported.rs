//! Art that is already exported: JSON beside a picture, numbered frames, and grids.

use mton_tests::Project;
use mton_tests::media::{noisy_pixels, noisy_png, pixels};

fn export(case: &str) -> Project {
    Project::copy_of(&format!("tests/cases/exports/{case}/src"))
}

#[test]
fn an_export_follows_its_picture_and_names_what_is_wrong_with_it() {
    let project = export("texturepacker-json");
    let before = pixels(&project.pack(), "ui.json#ok.png");
    project.put("ui.png", noisy_png(32, 16, 5));
    assert_ne!(pixels(&project.pack(), "ui.json#ok.png"), before);
    assert!(project.read("game.mton") == project.clean_bytes());
    project.put("ui.png", noisy_png(8, 8, 5));
    project.build().fails(&["ui.json", "bar.png", "outside", "8×8"]);
    project.remove("ui.png");
    project.build().fails(&["ui.json", "ui.png", "missing"]);
    project.put("ui.json", "{\n\"frames\": 3}");
    project.build().fails(&["ui.json:2", "not an exported sheet"]);
}

#[test]
fn an_array_of_frames_has_its_pivots_and_borders() {
    let json = r#"{"meta": {"image": "C:\\art\\ui.png"}, "frames": [{"filename": "box", "pivot": {"x": 0.5, "y": 1},
        "frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "scale9Borders": {"x": 1, "y": 2, "w": 4, "h": 3}}]}"#;
    let project = Project::with("pack.toml", "rule = [{ match = '*.json', kind = 'sprites' }]")
        .and("ui.json", json)
        .and("ui.png", noisy_png(8, 6, 1));
    assert_eq!(pixels(&project.pack(), "ui.json#box"), noisy_pixels(8, 6, 1));
    let rows = project.packer("list game.mton --json").ok().json();
    let wanted = serde_json::json!([{"pivot": [4.0, 6.0], "nine_slice": [1, 2, 3, 1]}]);
    mton_tests::assert_holds(&rows["assets"], &wanted, "assets");
}

#[test]
fn a_sequence_follows_its_files_and_refuses_a_number_twice() {
    let project = Project::with("pack.toml", "rule = [{ match = '**.png', sequence = true }]")
        .and("run_10.png", noisy_png(2, 2, 1))
        .and("run_9.png", noisy_png(2, 2, 2));
    let frames = || {
        let pack = project.pack();
        Vec::from_iter(pack.sheet("run").unwrap().frames().map(|it| it.texture().unwrap().name().to_owned()))
    };
    assert_eq!(frames(), ["run_9.png", "run_10.png"]);
    project.put("run_1.png", noisy_png(2, 2, 3));
    assert_eq!(frames(), ["run_1.png", "run_9.png", "run_10.png"]);
    project.put("run_01.png", noisy_png(2, 2, 4));
    project.build().fails(&["run_01.png", "run_1.png", "frame 1"]);
}

#[test]
fn exports_come_back_as_sources_that_give_the_same_assets() {
    for case in ["aseprite-json", "texturepacker-json", "numbered-frames", "grid-animation-table"] {
        let project = export(case);
        let pack = project.pack();
        project.packer("extract game.mton --as-sources -o again").ok();
        project.packer("build again -o again.mton").ok();
        for name in pack.assets().map(|asset| asset.name()) {
            let shown = |file: &str| project.packer(&format!("cat {file} {name}")).ok().stdout;
            assert_eq!(shown("again.mton"), shown("game.mton"), "{case}: {name}");
        }
    }
}

#[test]
fn a_grid_that_leaves_much_over_gets_a_warning() {
    let project = Project::with("pack.toml", "rule = [{ match = '*', kind = 'sheet', grid = [16, 16] }]");
    project.put("a.png", noisy_png(49, 16, 1));
    assert_eq!(project.build().ok().stderr, "");
    project.put("a.png", noisy_png(48, 24, 1));
    project.build().ok().says(&["a.png", "8 rows"]);
}

#[test]
fn a_slice_has_a_key() {
    let project = Project::with("ui.aseprite", mton_tests::case("sheets/slices.aseprite"));
    project.packer("build src -o game.mton --emit-keys keys.rs").ok();
    let name = project.pack().sheet(0).unwrap().slices().next().unwrap().name().to_owned();
    let constant = format!("UI_{}", name.to_uppercase().replace(' ', "_"));
    let main = format!(
        "mod keys; fn main() {{ let pack = pack_runtime::Pack::open(\"game.mton\").unwrap(); \
         keys::check(&pack).unwrap(); print!(\"{{}}\", pack.slice(keys::slices::{constant}).unwrap().name()); }}"
    );
    std::fs::write(project.path("main.rs"), main).unwrap();
    mton_tests::compile_with_runtime(&project.path("main.rs")).ok();
    let mut program = std::process::Command::new(project.path("main"));
    assert_eq!(mton_tests::Ran::of(program.current_dir(project.path(""))).ok().text(), name);
}
