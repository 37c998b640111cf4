//! The examples and the figures in docs/levels.md.

use levels_text::limits::*;
use mton_tests::{Project, repository};

use crate::support::findings;

fn manual() -> String {
    std::fs::read_to_string(repository("docs/levels.md")).unwrap()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A `toml` block applies to the examples after it in its section.
#[test]
fn every_example_builds_and_those_with_rules_can_be_won_at_par() {
    let mut built = 0;
    for section in manual().split("\n## ") {
        let (project, mut has_rules) = (Project::default(), true);
        for (language, text) in blocks(section)
            .filter(|(language, _)| !["text", "sh", "rust", "console", "lvl unsolvable"].contains(language))
        {
            let name = if language == "toml" {
                "pack.toml".to_owned()
            } else {
                format!("example-{built}.{language}")
            };
            has_rules &= !text.contains("rules = \"none\"") && !text.contains("rules: none");
            project.put(&name, text);
            if language != "toml" {
                assert_eq!(findings(&project), [], "{text}");
                built += 1;
            }
            if language != "toml" && has_rules {
                project.packer(&format!("solve src/{name} --strict")).ok();
            }
        }
    }
    assert!(built >= 8, "only {built} examples were found");
}

/// A `console` block works on the level above it, saved as `ice.lvl`.
#[test]
fn the_answers_shown_are_what_the_packer_prints() {
    let (project, mut compared) = (Project::default(), 0);
    for (language, text) in blocks(&manual()) {
        if language.starts_with("lvl") {
            std::fs::write(project.path("ice.lvl"), text).unwrap();
        } else if language == "console" {
            let (command, shown) = text.strip_prefix("$ packer ").unwrap().split_once('\n').unwrap();
            assert_eq!(project.packer(command).text(), shown);
            compared += 1;
        }
    }
    assert!(compared >= 3, "only {compared} were found");
}

#[test]
fn the_error_shown_is_what_the_packer_says() {
    let manual = manual();
    let (_, shown) = blocks(&manual).find(|(_, text)| text.starts_with("error")).unwrap();
    let project = Project::with("ice.lvl", "[level first]\ngrid:\nWWWWW\nW1.gW\nWWWWW\n");
    project.packer("check src").fails(&[&shown.replace("assets-src", "src")]);
}

#[test]
fn the_limits_are_stated() {
    let manual = manual().replace(',', "");
    let counts = [
        MAX_SIDE,
        MAX_TILE_NAMES,
        MAX_ENTITIES,
        MAX_SOKOBAN_CELLS,
        MAX_SOKOBAN_ROWS,
        MAX_DIAGNOSTICS,
        MAX_LAYERS,
        MAX_COLLECTION_BYTES,
    ];
    let sizes = [MAX_ENTITY_BYTES, MAX_EDITOR_BINARY_BYTES].map(|bytes| format!("{} MiB", bytes >> 20));
    for figure in counts.map(|count| count.to_string()).iter().chain(&sizes) {
        assert!(manual.contains(&format!("| {figure}")), "{figure}");
    }
}
