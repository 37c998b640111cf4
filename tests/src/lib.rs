//! What the end-to-end tests share.

#![allow(missing_docs, reason = "the names say it, and only tests use them")]

pub mod aseprite_file;
pub mod media;
pub mod ogg_file;
pub mod pack_bytes;
mod program;
mod project;

use std::path::{Path, PathBuf};

pub use program::{Ran, Running, binary, compile_with_runtime, wait_until};
pub use project::Project;
use serde_json::Value;

/// A path below the repository's root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// A file below tests/cases.
pub fn case(path: &str) -> Vec<u8> {
    std::fs::read(repository("tests/cases").join(path)).unwrap()
}

/// The rows of a table below tests/cases, less its heading.
pub fn case_rows(path: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(case(path)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// Asserts that `found` is `wanted`, but for keys that it adds.
#[track_caller]
pub fn assert_holds(found: &Value, wanted: &Value, place: &str) {
    match (found, wanted) {
        (Value::Object(_), Value::Object(keys)) => {
            for (key, wanted) in keys {
                assert_holds(&found[key], wanted, &format!("{place}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(wanted)) if found.len() == wanted.len() => {
            for (at, (found, wanted)) in found.iter().zip(wanted).enumerate() {
                assert_holds(found, wanted, &format!("{place}[{at}]"));
            }
        }
        _ => assert_eq!(found, wanted, "{place}"),
    }
}

/// Asserts that a message holds each of these.
#[track_caller]
pub fn assert_mentions(message: &str, words: &[&str]) {
    words.iter().for_each(|word| assert!(message.contains(word), "no {word:?} in: {message}"));
}

/// A native level that one move right wins.
pub fn corridor(id: &str, length: usize) -> String {
    format!("[level {id}]\ngrid:\n1{}G\n\n", ".".repeat(length))
}

/// Compiles and runs the manual's code.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../lbp-save/README.md")]
#[doc = include_str!("../../pack-runtime/README.md")]
#[doc = include_str!("../../docs/macroquad.md")]
#[doc = include_str!("../../docs/maps.md")]
#[doc = include_str!("../../docs/platforms.md")]
#[doc = include_str!("../../docs/rules.md")]
#[doc = include_str!("../../docs/runtime.md")]
#[doc = include_str!("../../docs/saves.md")]
#[doc = include_str!("../../docs/sheets.md")]
#[doc = include_str!("../../docs/shipping.md")]
#[doc = include_str!("../../docs/targets.md")]
#[doc = include_str!("../../docs/text.md")]
struct Manual;
