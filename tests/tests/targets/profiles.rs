use mton_tests::media::{noisy_png, wav};
use mton_tests::{Project, assert_mentions, case, corridor};
use pack_runtime::Pack;

use crate::support::assert_refused;

const CONFIG: &str = "
[[profile.web.rule]]
match = '*.png'
scale = 0.5

[[profile.web.rule]]
match = 'extras/**'
kind = 'ignore'

[[profile.web.rule]]
match = 'extras/kept.png'
kind = 'texture'

[[profile.phone.rule]]
match = '*.png'
atlas = 'phone'

[atlas.phone]
padding = 4

[[rule]]
match = '**'
scale = 2
channels = 2
";

fn project() -> Project {
    let project = Project::with("pack.toml", CONFIG).and("a.png", noisy_png(8, 8, 1));
    project.and("extras/b.wav", wav(1, &[1, 2])).and("extras/kept.png", noisy_png(2, 2, 2))
}

fn built(project: &Project, flags: &str) -> Pack {
    assert_eq!(project.packer(&format!("build src -o game.mton {flags}")).ok().stderr, "");
    Pack::read(project.path("game.mton")).unwrap()
}

#[test]
fn a_profiles_rules_come_last_and_may_leave_files_out() {
    let project = project();
    let summary = |pack: Pack| {
        let names: Vec<_> = pack.assets().map(|asset| asset.name().to_owned()).collect();
        (names.join(" "), pack.texture("a.png").unwrap().width(), pack.pages().len())
    };
    let all = "a.png extras/kept.png extras/b.wav";
    assert_eq!(summary(built(&project, "")), (all.into(), 16, 0));
    assert_eq!(summary(built(&project, "--profile web")), ("a.png extras/kept.png".into(), 4, 0));
    assert_eq!(summary(built(&project, "--profile phone")), (all.into(), 16, 1));
    built(&project, "");
    assert!(project.read("game.mton") == project.clean_bytes());
}

#[test]
fn generated_keys_are_the_same_in_every_profile() {
    // These two have one name as constants, so leaving one out could rename the other.
    let project =
        project().and("extras-kept.png", noisy_png(2, 2, 3)).and("extras/b.png", noisy_png(2, 2, 4));
    project.put("extras_b.png", noisy_png(2, 2, 5));
    project.put("extras/levels.lvl", corridor("one", 1) + &corridor("two", 2));
    project.put("extras/hero.ase", case("sheets/tags.ase"));
    project.put("extras/notes.txt", "notes");
    project.put("pack.toml", format!("edition = 2\nothers = 'blob'\n{CONFIG}"));
    let keys = |profile: &str, file: &str| {
        built(&project, &format!("{profile} --emit-keys {file}"));
        String::from_utf8(project.read(file)).unwrap()
    };
    assert_eq!(keys("", "keys.h"), keys("--profile web", "keys.h"));
    assert_eq!(keys("", "keys.rs"), keys("--profile phone", "keys.rs"));
    let (whole, web) = (keys("", "keys.rs"), keys("--profile web", "keys.rs"));
    let constants = |text: &str| text[text.find("pub mod").unwrap()..].to_owned();
    assert_eq!(constants(&whole), constants(&web));
    // But `check` asks only for what the profile's pack has.
    assert_mentions(&whole, &["levels::TWO.any()", "blobs::EXTRAS_NOTES.any()", "animations::EXTRAS_HERO_"]);
    assert_eq!(web.matches(".any()").count(), 4);
}

#[test]
fn an_unknown_profile_is_told_the_known_ones() {
    project().packer("build src -o game.mton --profile wbe").fails(&["pack.toml", "`wbe`", "`phone`, `web`"]);
    Project::with("a.png", noisy_png(1, 1, 1))
        .packer("check src --profile web")
        .fails(&["[[profile.web.rule]]"]);
}

#[test]
fn a_profile_cannot_change_names_or_kinds() {
    let with = |keys: &str| {
        Project::with("pack.toml", format!("[[profile.web.rule]]\nmatch = '*.png'\n{keys}"))
            .and("a.png", noisy_png(4, 4, 1))
    };
    assert_refused(&with("drop_extension = true"), &["pack.toml:3", "`drop_extension`", "same names"]);
    assert_refused(&with("grid = [2, 2]"), &["`grid`", "plain `[[rule]]`"]);
    assert_refused(&with("scael = 2"), &["unknown key `scael`", "scale"]);
    with("kind = 'blob'").packer("check src --profile web").fails(&["src/a.png", "`kind`", "pack.toml:2"]);
}
