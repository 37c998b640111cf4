//! Runs the C programs in `c/`.

mod support;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use lbp_save::{Game, Save, Slots, Value};
use pack_runtime::Pack;
use pack_runtime::save::Progress;
use support::{CRATE, compile, compiler, empty_folder, packer, run};

const RULES: &str = r#"
edition = 2
others = "blob"
rule = [
    { match = "tiles.png", atlas = "all" },
    { match = "hero.png", kind = "sheet", grid = [16, 16], frame_ms = 400, animations = { idle = [0, 1] } },
    { match = "raw.png", nine_slice = [4, 4, 4, 4] },
    { match = "small.png", compress = true },
    { match = "blocks.png", format = "bc7", mips = true },
    { match = "*.wav", sample_rate = 44100, channels = 1 },
    { match = "music.wav", stream = true },
]
"#;

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A folder with `game.mton`, which has every kind of asset, and its `keys.h`.
fn folder_with_game(name: &str) -> PathBuf {
    let folder = empty_folder(name);
    let (island, sources) = (Path::new(CRATE).join("tests/c/island"), folder.join("game"));
    write(sources.join("pack.toml"), RULES);
    write(sources.join("text/notes.txt"), "first");
    let same = ["tiles.png", "tiles.tsx", "island.tmx", "hero.png", "chest.wav"].map(|name| (name, name));
    let pictures = ["raw.png", "small.png", "blocks.png"].map(|name| ("tiles.png", name));
    let others = [("chest.wav", "music.wav"), ("../../../../assets-src/levels/4-doors.lvl", "doors.lvl")];
    for (from, to) in same.into_iter().chain(pictures).chain(others) {
        fs::copy(island.join(from), sources.join(to)).unwrap();
    }
    fs::write(sources.join("shapes.tmx"), include_str!("c/shapes.tmx")).unwrap();
    packer(&folder, "build game -o game.mton --emit-keys keys.h");
    folder
}

fn run_test(name: &str, folder: &Path) {
    run(&mut compile(&Path::new(CRATE).join("tests/c").join(name), folder));
}

#[test]
fn c_reads_every_kind_of_asset() {
    let folder = folder_with_game("assets");
    write(folder.join("game/text/notes.txt"), "patched");
    packer(&folder, "build game -o patch.mton --base game.mton");
    write(folder.join("mods/bad.mton"), "This is a long line of text, and no pack at all.");
    write(folder.join("mod/pack.toml"), "others = 'blob'");
    write(folder.join("mod/text/notes.txt"), "modded");
    packer(&folder, "build mod -o mods/good.mton");
    fs::copy(folder.join("mods/good.mton"), folder.join("live.mton")).unwrap();
    write(folder.join("mod/text/notes.txt"), "edited");
    packer(&folder, "build mod -o next.mton");
    run_test("assets.c", &folder);
}

#[test]
fn c_keys_follow_renames_into_a_pack_within_a_file() {
    let folder = empty_folder("renamed");
    let map = |was: &str| {
        let property = format!("<properties><property name='mton_was' value='{was}'/></properties>");
        format!(
            "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>{property}</map>"
        )
    };
    write(folder.join("old/a.lvl"), "[level first]\ngrid:\n1G\n");
    write(folder.join("old/cave.tmx"), &map("hole"));
    packer(&folder, "build old -o old.mton --emit-keys keys.h");
    write(folder.join("new/b.lvl"), "[level other]\ngrid:\n1G\n\n[level second]\nwas: first\ngrid:\n1.G\n");
    write(folder.join("new/grotto.tmx"), &map("cave"));
    packer(&folder, "build new -o new.mton");
    fs::write(folder.join("host"), [b"seven..", &*fs::read(folder.join("new.mton")).unwrap()].concat())
        .unwrap();
    run_test("renamed.c", &folder);
}

#[test]
fn the_header_mentions_only_names_that_it_has() {
    let header = fs::read_to_string(Path::new(CRATE).join("include/mton.h")).unwrap();
    let (code, comments): (Vec<_>, Vec<_>) =
        header.lines().map(|line| line.split_once("//").unwrap_or((line, ""))).unzip();
    let names = |lines: Vec<&str>| -> BTreeSet<String> {
        let words = lines.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.filter(|word| word.to_lowercase().starts_with("mton_")).map(str::to_owned).collect()
    };
    assert_eq!(Vec::from_iter(names(comments).difference(&names(code))), [""; 0]);
}

#[test]
fn c_translates_and_lays_out_text() {
    let folder = empty_folder("text");
    let sources = Path::new(CRATE).join("../assets-src");
    for name in ["fonts/pixel.png", "text/de.po", "levels/1-ice.lvl"] {
        fs::create_dir_all(folder.join("game").join(name).parent().unwrap()).unwrap();
        fs::copy(sources.join(name), folder.join("game").join(name)).unwrap();
    }
    let rules = "rule = [{ match = '**/*.po', kind = 'strings' }, { match = 'fonts/*', kind = 'font', grid = [8, 10], languages = [] }]";
    write(folder.join("game/pack.toml"), rules);
    let coins =
        "msgctxt \"hud\"\nmsgid \"coin\"\nmsgid_plural \"coins\"\nmsgstr[0] \"Münze\"\nmsgstr[1] \"Münzen\"";
    write(folder.join("game/more/de.po"), coins);
    packer(&folder, "build game -o game.mton --emit-keys keys.h");
    run_test("text.c", &folder);
}

#[derive(Save, Default)]
#[save(all)]
struct OldHero {
    title: String,
    hearts: u8,
    job: OldJob,
    bag: Vec<OldItem>,
}

#[derive(Save, Default)]
enum OldJob {
    #[default]
    Rogue,
    Knight,
}

#[derive(Save, Default)]
#[save(all, tagged)]
struct OldItem {
    label: String,
    kind: u16,
}

#[derive(Save, Debug, Default, PartialEq)]
#[save(all)]
struct Hero {
    name: String,
    health: f32,
    job: Job,
    place: [f64; 2],
    trail: Vec<i32>,
    progress: Progress,
    bag: Vec<Item>,
    curse: Option<i8>,
}

#[derive(Save, Debug, Default, PartialEq)]
enum Job {
    #[default]
    Knight,
    Thief,
}

#[derive(Save, Clone, Debug, Default, PartialEq)]
#[save(all, tagged)]
struct Item {
    kind: u16,
    worth: i64,
}

fn save(folder: &Path, slot: u32, version: u32, mut value: impl Value) {
    Slots::new(Game::new("quest", version), folder.join("from-rust")).open(slot).save(&mut value).unwrap();
}

#[test]
fn saves_pass_between_c_and_rust() {
    let folder = folder_with_game("saves");
    let mut progress = Progress::new();
    progress.record_win(&Pack::read(folder.join("game.mton")).unwrap().level(0).unwrap(), 5, "rrrdl");
    let hero = || Hero {
        name: "Zoë".into(),
        health: 12.5,
        job: Job::Thief,
        place: [1.0, -2.5],
        trail: vec![1, 0, -70000],
        progress: progress.clone(),
        bag: vec![Item { kind: 1, worth: 2 }, Item { kind: u16::MAX, worth: i64::MIN }],
        curse: Some(-3),
    };
    let bag = vec![OldItem { label: "dropped".into(), kind: 300 }];
    save(&folder, 1, 1, OldHero { title: "Ada".into(), hearts: 3, job: OldJob::Rogue, bag });
    save(&folder, 2, 2, hero());
    save(&folder, 3, 2, Hero { name: "8 bytes!".into(), ..hero() });
    save(&folder, 4, 2, Hero { bag: vec![Item::default(); 3], ..hero() });
    save(&folder, 5, 2, Hero { health: -1.0, ..hero() });
    save(&folder, 6, 3, hero());

    run_test("saves.c", &folder);

    let (game, from_c) = (Game::new("quest", 2), fs::read(folder.join("from-c.sav")).unwrap());
    assert_eq!(game.from_bytes::<Hero>(&from_c).unwrap(), hero());
    assert_eq!(from_c, game.to_bytes(&mut hero()).unwrap());
}

#[test]
fn c_keeps_worlds_and_carries_saves_across_versions_and_devices() {
    let folder = folder_with_game("players");
    let mut program = compile(&Path::new(CRATE).join("tests/c/players.c"), &folder);
    run(program.env_remove("CI"));
}

#[test]
fn a_c_games_rules_prove_its_levels_and_give_undo_and_hints() {
    let folder = empty_folder("rules");
    write(
        folder.join("game/a.lvl"),
        "rules: none\n[level ten]\ngrid:\n##########\n\n[level tall]\ngrid:\n#\n#\n",
    );
    packer(&folder, "build game -o game.mton");
    run_test("rules.c", &folder);
    write(folder.join("own/pack.toml"), "[levels]\nrules = 'count'\nrun = ['../program', '--rules']");
    write(folder.join("own/a.lvl"), "##########");
    packer(&folder, "solve own --allow-run --write");
    assert_eq!(fs::read_to_string(folder.join("own/a.lvl")).unwrap(), "par: 4\nsolution: +*+*\n##########");
    packer(&folder, "check own --allow-run --strict");
}

#[test]
fn a_field_of_another_type_does_not_compile() {
    let folder = empty_folder("types");
    let compiles = |declaration: &str, call: &str| {
        let text = format!(
            "#include <mton.h>\ntypedef enum Job {{ KNIGHT }} Job;\ntypedef struct Item {{ int64_t worth; }} Item;\n\
             typedef struct Hero {{ {declaration}; uint32_t count; bool flag; }} Hero;\n\
             void save_item(mton_archive *archive, void *item);\n#define ITEM MTON_STRUCT(Item, save_item)\n\
             void save(mton_archive *a, Hero *hero, mton_type given) {{ (void)given; {call}; }}\n"
        );
        write(folder.join("types.c"), &text);
        let mut compiler = compiler(&folder).to_command();
        compiler.args(["-c", "types.c"]).current_dir(&folder).output().unwrap().status.success()
    };
    for (right, wrong, call) in [
        ("char x[8]", "char *x", "MTON_ADD_TEXT(a, 1, hero, x)"),
        ("char x[8]", "int x[2]", "MTON_ADD_TEXT(a, 1, hero, x)"),
        ("int x", "float x", "MTON_ADD(a, 1, MTON_I32, hero, x)"),
        ("Job x", "uint32_t x", "MTON_ADD(a, 1, MTON_I32, hero, x)"),
        ("unsigned x", "uint16_t x", "MTON_ADD(a, 1, MTON_U32, hero, x)"),
        ("uint64_t x", "Item *x", "MTON_ADD(a, 1, MTON_U64, hero, x)"),
        ("uint8_t x", "bool x", "MTON_ADD(a, 1, MTON_U8, hero, x)"),
        ("float x", "int32_t x", "MTON_ADD_OPTION(a, 1, MTON_F32, hero, x, flag)"),
        ("Job x", "float x", "MTON_ADD(a, 1, MTON_ENUM(Job, \"Knight, Thief\"), hero, x)"),
        ("Item x", "Item *x", "MTON_ADD(a, 1, ITEM, hero, x)"),
        ("mton_progress *x", "mton_worlds *x", "MTON_ADD(a, 1, MTON_PROGRESS, hero, x)"),
        ("int32_t x[2]", "int32_t *x", "MTON_ADD_ARRAY(a, 1, MTON_I32, hero, x)"),
        ("int32_t x[2][3]", "int64_t x[2]", "MTON_ADD_ARRAY(a, 1, MTON_I32, hero, x)"),
        ("int32_t x[2][3]", "float x[2][3]", "MTON_ADD_ARRAY(a, 1, MTON_I32, hero, x)"),
        ("char x[2][8]", "char *x[2]", "MTON_ADD_LIST(a, 1, MTON_TEXT(8), hero, x, count)"),
        ("Item *x", "Item x[4]", "MTON_ADD_HEAP_LIST(a, 1, ITEM, hero, x, count)"),
        ("float x", "double x", "MTON_REM(a, 1, 2, MTON_F32, hero->x)"),
        ("float x[2]", "float *x", "MTON_ADD_ARRAY(a, 1, given, hero, x)"),
        ("Item x[2]", "Item *x", "MTON_ADD_ARRAY(a, 1, (ITEM), hero, x)"),
    ] {
        assert!(compiles(right, call), "{right}: {call}");
        assert!(compiler(&folder).is_like_msvc() || !compiles(wrong, call), "{wrong}: {call}");
    }
}

/// Calls each function of the header with every argument zero.
#[test]
fn every_function_survives_null() {
    let header = fs::read_to_string(Path::new(CRATE).join("include/mton.h")).unwrap();
    let declarations = header.split("extern \"C\" {").nth(1).unwrap().split("extern \"C\"").next().unwrap();
    let code: String = declarations.lines().filter(|line| !line.starts_with(['/', '#'])).collect();
    let mut calls = String::new();
    for declaration in code.split(';').filter(|it| it.contains('(') && !it.contains("(void)")) {
        let (head, parameters) = declaration.trim_end_matches(')').split_once('(').unwrap();
        let name = head.rsplit([' ', '*']).next().unwrap();
        let zeros: String = parameters.split(',').map(|it| format!("static {it}; ")).collect();
        let names: Vec<_> = parameters.split(',').filter_map(|it| it.rsplit([' ', '*']).next()).collect();
        let call = format!("{name}({})", names.join(", "));
        let check =
            if head.contains("mton_status") { format!("CHECK({call} == MTON_BAD_ARGUMENT)") } else { call };
        writeln!(calls, "{{ {zeros}{check}; }}").unwrap();
    }
    assert!(calls.lines().count() > 100);
    let folder = empty_folder("null");
    write(
        folder.join("null.c"),
        &format!("#include \"{CRATE}/tests/c/check.h\"\nint main(void) {{\n{calls}}}\n"),
    );
    run(&mut compile(&folder.join("null.c"), &folder));
}
