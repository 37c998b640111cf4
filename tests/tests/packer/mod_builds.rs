//! What a patch takes from its base, and a mod from its game.

use std::fs;

use mton_tests::Project;
use mton_tests::media::{noisy_png, wav};
use pack_runtime::format::tag;
use pack_runtime::{Pack, SheetKey, Stack, TextureKey};

const RULES: &str = r##"
[[rule]]
match = "art/**"
pivot = [2, 4]
scale = 0.5

[[rule]]
match = "hero.png"
kind = "sheet"
grid = [4, 4]
animations = { walk = [0, 1], idle = [0] }

[[rule]]
match = "secret/**"
kind = "ignore"

[[profile.web.rule]]
match = "art/**"
compress = true

[[profile.full.rule]]
match = "art/**"
atlas = "secret"

[atlas.secret]
padding = 1

[levels]
rules = "none"
properties = ["time: u8 = 9"]
legend = { "#" = "wall", k = "floor + key" }
actors.key.fields = ["color: enum(red, blue) = red"]
"##;

const LEVELS: &str = "[level a]\n% = floor + key color=blue\ngrid:\n#k%\n\n[level b]\ngrid:\n#k.\n";

fn game() -> Project {
    let project = Project::with("pack.toml", RULES).and("a.lvl", LEVELS).and("secret/plan.txt", "");
    ["art/a.png", "art/b.png", "hero.png"]
        .iter()
        .zip(0..)
        .for_each(|(name, seed)| project.put(name, noisy_png(8, 8, seed)));
    project.put("beep.wav", wav(1, &[1, 2, 3]));
    project.build().ok();
    project
}

fn put(project: &Project, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    fs::write(project.path(name), bytes).unwrap();
}

const BUILD_MOD: &str = "build mod -o mod.mton --mount game.mton";

fn the_mod(project: &Project) -> Pack {
    Pack::read(project.path("mod.mton")).unwrap()
}

fn names(pack: &Pack) -> Vec<&str> {
    pack.assets().map(|asset| asset.name()).collect()
}

#[test]
fn a_patch_takes_its_bases_profile_unless_told_otherwise() {
    let project = game();
    project.packer("build src -o web.mton --profile web").ok();
    let textures = |options| {
        project.packer(&format!("build src -o patch.mton --base web.mton {options}")).ok();
        Pack::read_single_file(&project.path("patch.mton")).unwrap().textures().len()
    };
    project.edit("pack.toml", "[levels]", "[[profile.web.rule]]\nmatch = 'hero.png'\nmips = true\n[levels]");
    project.packer("build src -o web.mton --profile web").ok();
    assert_eq!(textures(""), 0);
    assert!(textures("--no-profile") >= 4);
}

#[test]
fn a_patch_warns_of_what_players_would_lose() {
    let project = game();
    project.edit("a.lvl", "[level b]", "[level c]");
    project.edit("a.lvl", "#k%", "k#%");
    project.edit("pack.toml", "[[rule]]", "name = 'other'\n[[rule]]");
    let words = ["level `b` vanishes", "level `a` plays differently", "name changes from `game` to `other`"];
    (0..2).for_each(|_| drop(project.packer("build src -o patch.mton --base game.mton").ok().says(&words)));
}

#[test]
fn an_extracted_mod_holds_only_its_edits_even_after_the_game_is_patched() {
    let project = game();
    project.packer("extract game.mton --as-sources -o mod").ok();
    project.packer(&format!("{BUILD_MOD} --strict --emit-keys keys.rs")).ok();
    assert_eq!(names(&the_mod(&project)), [""; 0]);
    assert!(the_mod(&project).name().starts_with("mod-"));
    assert!(String::from_utf8(project.read("keys.rs")).unwrap().contains("art/a.png"));

    project.put("art/a.png", noisy_png(8, 8, 9));
    project.edit("a.lvl", "#k.", "#k#");
    project.build().ok();
    let levels = String::from_utf8(project.read("mod/a.lvl")).unwrap();
    assert!(levels.contains("% = floor + key color=blue") && levels.contains("#k%"), "{levels}");
    assert!(String::from_utf8(project.read("mod/pack.toml")).unwrap().contains("enum(red, blue)"));
    put(&project, "mod/a.lvl", levels.replace("#k%", "%k%"));
    put(&project, "mod/art/b.png", noisy_png(4, 4, 7));
    project.packer(BUILD_MOD).ok();
    let pack = the_mod(&project);
    assert_eq!(names(&pack), ["art/b.png", "a.lvl#a"]);
    assert_eq!(pack.texture(0).unwrap().width(), 4, "it was scaled once already");
}

#[test]
fn a_copy_of_the_games_own_file_is_left_out_until_the_game_changes() {
    let project = game();
    put(&project, "mod/beep.wav", project.read("src/beep.wav"));
    project.packer(BUILD_MOD).ok();
    assert_eq!(names(&the_mod(&project)), [""; 0]);
    project.put("beep.wav", wav(1, &[4]));
    project.build().ok();
    project.packer(BUILD_MOD).ok();
    assert_eq!(names(&the_mod(&project)), ["beep.wav"]);
}

#[test]
fn a_mod_takes_the_games_rules_where_its_own_are_silent() {
    let project = game();
    put(&project, "mod/art/a.png", noisy_png(8, 8, 5));
    put(&project, "mod/more.lvl", "k#x");
    put(&project, "mod/pack.toml", "rule = [{ match = '**/*.png', scale = 1 }]\nlevels.legend.x = 'lava'");
    project.packer(&format!("{BUILD_MOD} --strict")).ok();
    let pack = the_mod(&project);
    let (texture, level) = (pack.texture(0).unwrap(), pack.level(0).unwrap());
    assert_eq!((texture.width(), texture.pivot()), (8, Some([2.0, 4.0])));
    assert_eq!((level.rules(), level.tile(1, 0), level.tile(2, 0)), ("none", Some("wall"), Some("lava")));
    assert_eq!(level.properties().len(), 1);
    project.packer("check mod/more.lvl --mount game.mton").ok();

    put(&project, "mod/pack.toml", "inherit = false\nlevels.rules = 'none'");
    project.packer(BUILD_MOD).ok();
    assert_eq!(the_mod(&project).texture(0).unwrap().pivot(), None);
}

#[cfg(unix)]
#[test]
fn a_pack_keeps_no_program_and_no_name_of_what_it_leaves_out() {
    let project = game().and("a.in", "text");
    let converter =
        "[[rule]]\nmatch = '*.in'\nrun = ['cp', '{in}', '{out}']\noutput = 'txt'\ncompress = true\n[levels]";
    project.edit("pack.toml", "[levels]", converter);
    project.packer("build src -o game.mton --allow-run").ok();
    let game = Pack::read(project.path("game.mton")).unwrap();
    let stored = str::from_utf8(game.own_section(tag::CONFIG)).unwrap();
    assert!(
        stored.contains("*.in") && !["run", "{in}", "secret", "web"].iter().any(|it| stored.contains(it)),
        "{stored}"
    );
}

#[test]
fn a_mod_that_lacks_what_the_game_has_is_told_and_then_blamed() {
    let project = game();
    put(&project, "mod/hero.png", noisy_png(8, 8, 5));
    put(&project, "mod/art/a.png", "");
    put(&project, "mod/more.lvl", "k");
    let config = "inherit = false\nlevels = { rules = 'none', legend.k = 'floor + key' }\n\
        rule = [{ match = 'hero.png', kind = 'sheet', grid = [4, 4], animations.idle = [0] }, { match = 'art/*', kind = 'blob' }]";
    put(&project, "mod/pack.toml", config);
    project.packer(BUILD_MOD).ok().says(&[
        "hero.png",
        "lacks animations",
        "`walk`",
        "lacks `color`",
        "lacks `time`",
    ]);

    let stack = Stack::from_iter([Pack::read(project.path("game.mton")).unwrap(), the_mod(&project)]);
    let walk = pack_runtime::AnimationKey::new(SheetKey::new("hero.png"), "walk");
    let errors = [
        stack.check_keys(&[TextureKey::new("art/b.png").any(), walk.any()]).unwrap_err(),
        stack.animation(walk).unwrap_err(),
        stack.texture("art/a.png").unwrap_err(),
    ];
    errors.iter().for_each(|error| mton_tests::assert_mentions(&error.to_string(), &["mod.mton"]));
}

#[test]
fn a_name_is_checked_and_init_writes_one() {
    for name in ["''", "'a@b'", "\"a\\nb\"", "7"] {
        Project::with("pack.toml", format!("name = {name}")).build().fails(&["pack.toml", "name"]);
    }
    let name = |project: Project| {
        project.packer("init src").ok();
        project.pack().name().into_owned()
    };
    assert_ne!(name(Project::default()), name(Project::default()));
    assert_ne!(name(Project::with("a.txt", "")), "game");
}

#[test]
fn a_list_of_extracted_assets_is_whole_or_refused() {
    let with_levels = |count: usize| {
        let levels: String = (0..count).map(|at| mton_tests::corridor(&format!("l{at}"), 3) + "\n").collect();
        let project = Project::with(&format!("{}.lvl", "a".repeat(150)), levels);
        project.build().ok();
        project
    };
    let project = with_levels(12_000);
    project.packer("extract game.mton --as-sources -o mod").ok();
    assert!(String::from_utf8(project.read("mod/pack.toml")).unwrap().contains("#l11999\" = "));

    let project = with_levels(24_000);
    project.packer("extract game.mton --as-sources -o mod").fails(&[
        "pack.toml",
        "over the limit",
        "name the assets",
    ]);
}

#[test]
fn a_mods_numbered_pictures_join_the_games_sequence() {
    let rule = "rule = [{ match = 'run/*', sequence = true, frame_ms = 70, animations = { walk = [0, 2] } }]";
    let project = Project::with("pack.toml", rule);
    (0..3).for_each(|number| project.put(&format!("run/{number}.png"), noisy_png(4, 6, number)));
    let game = project.pack();
    for (file, widths) in [("mod/run/1.png", &[4, 5, 4][..]), ("mod/run/3.png", &[4, 5, 4, 5])] {
        put(&project, file, noisy_png(5, 2, 9));
        project.packer(&format!("{BUILD_MOD} --strict")).ok();
        let mut stack = Stack::from(game.clone());
        stack.mount(project.path("mod.mton")).unwrap();
        let run = stack.sheet("run").unwrap();
        assert_eq!(Vec::from_iter(run.frames().map(|frame| frame.texture().unwrap().width())), widths);
        assert!(
            run.frames().all(|frame| frame.duration().as_millis() == 70) && run.animation("walk").is_ok()
        );
        assert_eq!((run.width(), run.height()), (5, 6));
    }
    for command in [
        "verify mod.mton",
        "list mod.mton",
        "report mod.mton -o mod.html",
        "extract game.mton --mount mod.mton --as-sources -o out",
    ] {
        project.packer(command).ok();
    }
    put(&project, "mod/pack.toml", "inherit = false\nrule = [{ match = 'run/*', sequence = true }]");
    project.packer(BUILD_MOD).ok();
    assert_eq!(the_mod(&project).sheet("run").unwrap().frames().len(), 2);
}
