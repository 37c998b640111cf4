//! The folders of tests/cases that each have a `check.json`.

use mton_tests::media::{assert_within_two, samples_of};
use mton_tests::{Project, assert_holds, case, repository};
use serde_json::Value;

use crate::support::{decoded, difference, rendered, rounded};

fn check(project: &Project, folder: &str, test: &Value) {
    let listed = project.packer("list game.mton --json").ok().json();
    let assets = listed["assets"].as_array().unwrap();
    let like = || case(&format!("{folder}/{}", test["like"].as_str().unwrap()));
    let cat = |name: &str| project.packer(&format!("cat game.mton {name}")).ok();
    if let Some(wanted) = test["names"].as_array() {
        let mut names = Vec::from_iter(assets.iter().map(|asset| &asset["name"]));
        names.sort_by_key(|name| wanted.iter().position(|it| it == *name));
        assert_eq!(names, Vec::from_iter(wanted), "{folder}");
    } else if let Some(key) = test["key"].as_str() {
        let row = assets.iter().find(|asset| asset["name"] == test["list"]).unwrap();
        assert_holds(&row[key], &test["equals"], folder);
    } else if let Some(name) = test["cat"].as_str() {
        let steps = test["path"].as_array().unwrap().iter();
        let pointer = String::from_iter(steps.map(|step| format!("/{}", step.to_string().trim_matches('"'))));
        let found = cat(name).json();
        assert_holds(&rounded(found.pointer(&pointer).unwrap()), &rounded(&test["equals"]), folder);
    } else if let Some(name) = test["render"].as_str() {
        let worst = difference(&rendered(project, name), &decoded(&like()));
        assert!(u64::from(worst) <= test["within"].as_u64().unwrap_or(0), "{folder}: off by {worst}");
    } else if test["sample"] == "i16" {
        let found = cat(test["bytes"].as_str().unwrap()).stdout;
        assert_within_two(&samples_of(&found), &samples_of(&like()), folder);
    } else {
        let (found, wanted) = (cat(test["bytes"].as_str().unwrap()).stdout, like());
        let worst = found.iter().zip(&wanted).map(|(a, b)| u64::from(a.abs_diff(*b))).max();
        assert!(found.len() == wanted.len() && worst <= test["within"].as_u64().or(Some(0)), "{folder}");
    }
}

fn run(suite: &str, count: usize) {
    let entries = std::fs::read_dir(repository("tests/cases").join(suite)).unwrap().map(Result::unwrap);
    let folders = Vec::from_iter(entries.filter(|entry| entry.path().is_dir()));
    assert_eq!(folders.len(), count);
    for folder in folders.iter().map(|entry| format!("{suite}/{}", entry.file_name().display())) {
        let wanted: Value = serde_json::from_slice(&case(&format!("{folder}/check.json"))).unwrap();
        let project = Project::copy_of(&format!("tests/cases/{folder}/src"));
        let words: Vec<String> = serde_json::from_value(wanted["error_has"].clone()).unwrap();
        let built = project.build().says(&Vec::from_iter(words.iter().map(String::as_str)));
        assert_eq!(built.code, Some((wanted["build"] == "error").into()), "{folder}: {}", built.stderr);
        wanted["checks"].as_array().unwrap().iter().for_each(|test| check(&project, &folder, test));
    }
}

#[test]
fn what_editors_write_builds_as_they_show_it() {
    run("authored", 34);
}

#[test]
fn exported_art_is_cut_into_frames() {
    run("exports", 4);
}
