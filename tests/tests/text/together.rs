//! Strings and fonts checked against each other, and through the other commands.

use std::process::Stdio;

use mton_tests::{Project, Running, assert_mentions, wait_until};
use pack_runtime::{Change, Changes, Pack};
use serde_json::{Value, json};

use crate::support::{FONT, STRINGS, entry, latin, po, ttf};

fn game(font_keys: &str) -> Project {
    Project::with("pack.toml", format!("{STRINGS}{FONT}{font_keys}"))
        .and("ui.ttf", latin("äöüßéב"))
        .and("de.po", po("de", &(entry("Yes", "Ja") + &entry("Sizes: %d", "Größen: %d"))))
}

fn has(pack: &Pack, font: &str, letters: &str) -> String {
    letters.chars().filter(|&letter| pack.font(font).unwrap().has(letter)).collect()
}

#[test]
fn a_font_has_the_letters_that_are_used_and_names_the_string_with_one_that_it_lacks() {
    let project = game("").and("a.lvl", "title: Café\n1G");
    assert_eq!(has(&project.pack(), "ui.ttf#10", "zäöüßé"), "zößé");
    project.put("ja.po", po("ja", &entry("Yes", "はい")));
    project.build().fails(&["ja.po:6", "`い` (U+3044)", "`はい`", "ui.ttf", "fallback"]);
    project.put("pack.toml", format!("{STRINGS}{FONT}fallback = ['kana.ttf']"));
    project.put("kana.ttf", ttf("はいえ", 50));
    assert_eq!(has(&project.pack(), "ui.ttf#10", "はいえ"), "はい");
    project.put("he.po", po("he", &entry("Yes", "ב")));
    project.build().fails(&["he.po:6", "Hebrew needs shaping", "subset = true"]);
    project.put("pack.toml", format!("{STRINGS}{FONT}languages = ['de-AT']"));
    assert_eq!(has(&project.pack(), "ui.ttf#10", "ößはב"), "öß");
    project.edit("a.lvl", "é", "ñ");
    project.build().fails(&["a.lvl", "`Cafñ`"]);
}

#[test]
fn an_edit_bakes_only_the_fonts_whose_letters_change() {
    let project = game("languages = ['de']\n[[rule]]\nmatch = 'fr.ttf'\nkind = 'font'\nsize = 12\nlanguages = ['fr']\natlas = 'fr'")
        .and("fr.ttf", latin("é"));
    let changed = |from: &str, to: &str| {
        project.build().ok();
        let before = Pack::read(project.path("game.mton")).unwrap();
        project.edit("de.po", from, to);
        project.build().ok();
        assert_eq!(project.read("game.mton"), project.clean_bytes());
        let changes = Changes::between(&before, &Pack::read(project.path("game.mton")).unwrap());
        assert!(changes.assets().iter().all(|asset| asset.change == Change::Changed));
        Vec::from_iter(changes.assets().iter().map(|asset| asset.name.clone()))
    };
    assert_eq!(changed("Ja", "Jö"), ["de.po"]);
    assert_eq!(changed("Jö", "Jä"), ["ui.ttf#glyphs-10-0", "de.po", "ui.ttf#10"]);

    project.edit("de.po", "Jä", "Jü");
    project.packer("build src -o patch.mton --base game.mton").ok();
    let patched =
        Pack::read(project.path("game.mton")).unwrap().read_overlay(project.path("patch.mton")).unwrap();
    assert_eq!((patched.language("de").unwrap().get("Yes"), &*has(&patched, "ui.ttf#10", "äü")), ("Jü", "ü"));
    patched.verify().unwrap();
}

#[test]
fn a_translation_must_fit_its_box() {
    let with_box = |room: &str| {
        game(&format!("[[rule]]\nmatch = '*.po'\nboxes.'Sizes: %d' = {{ font = 'ui.ttf#10', {room} }}"))
    };
    assert_eq!(with_box("width = 60").build().ok().stderr, "");
    with_box("width = 59").build().fails(&["de.po:9", "`Größen: %d` is 60 pixels wide", "pack.toml:10"]);
    with_box("width = 45, lines = 2").build().ok();
    with_box("width = 30, lines = 3").build().fails(&["the word `Größen`"]);
    with_box("width = 20, lines = 2").build().fails(&["de.po:9", "takes 4 lines"]);
    with_box("width = 60, context = 'menu'").build().ok().says(&["no string has the id"]);
    game("[[rule]]\nmatch = '*.po'\nboxes.Yes = { font = 'ui.ttf', width = 9 }")
        .build()
        .fails(&["`ui.ttf#10`"]);
}

#[test]
fn a_subset_is_a_smaller_font_that_still_kerns() {
    let whole = latin(&String::from_iter('一'..='侀'));
    let project = Project::with(
        "pack.toml",
        STRINGS.to_owned() + "[[rule]]\nmatch = 'ui.ttf'\nsubset = true\nlanguages = ['ja']",
    )
    .and("ui.ttf", &whole)
    .and("ja.po", entry("One", "一"));
    let cut = project.pack().blob("ui.ttf").unwrap().bytes().unwrap().to_vec();
    assert!(cut.len() < whole.len() / 5);
    let baked = Project::with("pack.toml", FONT.to_owned() + "characters = '一'").and("ui.ttf", cut);
    assert_eq!(baked.pack().font("ui.ttf#10").unwrap().measure("AV一", f32::INFINITY), [16.0, 10.0]);
    baked.edit("pack.toml", "一", "丁");
    baked.build().fails(&["`丁`"]);
    project.edit("ja.po", "一", "丁");
    baked.put("ui.ttf", project.pack().blob("ui.ttf").unwrap().bytes().unwrap());
    baked.build().ok();
    project.edit("ja.po", "丁", "猫");
    project.build().fails(&["ja.po:2", "`猫`"]);
}

#[test]
fn a_mod_is_told_of_letters_that_the_games_font_lacks() {
    let (game, fan) = (game(""), Project::with("fr.po", entry("Yes", "été")));
    game.build().ok();
    std::fs::copy(game.path("game.mton"), fan.path("base.mton")).unwrap();
    fan.packer("build src -o mod.mton --mount base.mton").ok().says(&["fr.po:2", "`é`"]).prints(&["fr 50%"]);
    fan.put("ui.ttf", latin("éöß"));
    assert_eq!(fan.packer("build src -o mod.mton --mount base.mton").ok().stderr, "");
    assert_eq!(has(&Pack::read(fan.path("mod.mton")).unwrap(), "ui.ttf#10", "éöß"), "éöß");
}

#[test]
fn the_commands_know_both_kinds() {
    let project = game("").and("all.csv", "id,en,fr\nHI,Hi %s,Salut %s");
    project.packer("build src -o game.mton --emit-keys keys.rs").ok();
    let cat = |pack: &str, name: &str| {
        serde_json::from_str::<Value>(project.packer(&format!("cat {pack} {name}")).ok().text()).unwrap()
    };
    let strings = cat("game.mton", "de.po");
    assert_eq!(strings["language"], "de");
    assert_eq!(strings["entries"][0], json!({"id": "Yes", "context": null, "plural": null, "text": ["Ja"]}));
    project.packer("list game.mton").ok().prints(&["de, 2 of 2 strings", "10 px, 97 glyphs"]);
    project.packer("verify game.mton").ok();
    project.packer("extract game.mton -o plain").ok();
    assert_mentions(&project.report("game.mton").to_string(), &["Größen", "ui.ttf#10"]);

    project.packer("extract game.mton --as-sources -o again").ok();
    assert_eq!(project.packer("build again -o again.mton").ok().stderr, "");
    for name in ["de.po", "all.csv#en", "all.csv#fr", "ui.ttf#10"] {
        assert_eq!(cat("again.mton", name), cat("game.mton", name), "{name}");
    }
    project.packer("build again -o mod.mton --mount game.mton").ok();
    assert_eq!(Pack::read(project.path("mod.mton")).unwrap().assets().count(), 0);

    let main = r#"mod keys;
        fn main() {
            let pack = pack_runtime::Pack::open(std::env::args().nth(1).unwrap()).unwrap();
            keys::check(&pack).unwrap();
            print!("{} {}", pack.language("de").unwrap().get(keys::strings::SIZES), pack.font(keys::fonts::UI_10).unwrap().size());
        }"#;
    std::fs::write(project.path("main.rs"), main).unwrap();
    mton_tests::compile_with_runtime(&project.path("main.rs")).ok();
    let printed =
        mton_tests::Ran::of(std::process::Command::new(project.path("main")).arg(project.path("game.mton")))
            .ok();
    assert_eq!(printed.text(), "Größen: %d 10");
}

#[test]
fn no_changed_byte_makes_a_reader_panic() {
    let bytes = game("").clean_bytes();
    let pack = Pack::from_bytes(bytes.clone()).unwrap();
    for name in ["de.po", "ui.ttf#10"] {
        let asset = pack.find_asset(name).unwrap();
        for at in (asset.offset() as usize..).take(asset.stored_size().min(400) as usize) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0xc1;
            let pack = Pack::from_bytes(damaged).unwrap();
            assert!(pack.verify().is_err());
            pack.skip_checks();
            let _ = pack.language("de").map(|language| language.plural("Yes", 2));
            pack.fonts().for_each(|font| _ = font.layout("AV ö\n猫", 9.0, Default::default()).count());
        }
    }
}

#[test]
fn watch_bakes_the_letter_that_an_edit_brings() {
    let project = game("");
    let _watch = Running::start(project.command("watch src -o game.mton").stdout(Stdio::null()));
    wait_until("the first pack", || project.path("game.mton").exists());
    project.edit("de.po", "Ja", "Jä");
    wait_until("the overlay has both", || {
        let live = Pack::read(project.path("game.mton"))
            .and_then(|it| it.read_overlay(project.path("game.mton.live")));
        live.is_ok_and(|pack| {
            pack.language("de").unwrap().get("Yes") == "Jä" && has(&pack, "ui.ttf#10", "ä") == "ä"
        })
    });
}

#[test]
fn a_language_that_no_font_is_for_gets_a_warning_if_it_needs_letters() {
    let project = game("languages = ['de']").and("nl.po", po("nl", &entry("Yes", "Jö")));
    project.packer("build src -o game.mton --strict").ok();
    let (french, words) =
        (po("fr", &entry("Yes", "Ça")), ["fr.po:6", "no font is for `fr`", "`Ç`", "`languages`"]);
    std::fs::create_dir(project.path("mod")).unwrap();
    std::fs::write(project.path("mod/fr.po"), &french).unwrap();
    project.packer("build mod -o mod.mton --mount game.mton").ok().says(&words);
    project.put("fr.po", &french);
    project.build().ok().says(&words);
    project.put("for-the-engine.ttf", latin("Ç"));
    project.packer("build src -o game.mton --strict").ok();
}

#[test]
fn the_font_rule_that_init_offers_builds() {
    let project = Project::with("fonts/ui [1].ttf", latin(""));
    project.packer("init src").ok();
    assert_eq!(project.pack().fonts().len(), 0);
    let written = String::from_utf8(project.read("src/pack.toml")).unwrap();
    project.put("pack.toml", written[written.find("# [[rule]]").unwrap()..].replace("# ", ""));
    assert_eq!(project.pack().font("fonts/ui [1].ttf#24").unwrap().size(), 24);
}
