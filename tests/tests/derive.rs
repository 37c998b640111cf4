//! What `derive(Save)` refuses. Each program of `cases/refused` has our own words beside it, and none of the compiler's.

use std::fs;

use mton_tests::{Project, assert_mentions, case, compile_with_runtime};

#[test]
fn the_derive_explains_what_it_refuses() {
    for name in ["attributes", "names", "needless_no_default", "types"] {
        let project = Project::with("main.rs", case(&format!("refused/{name}.rs")));
        let words =
            fs::read_to_string(mton_tests::repository(&format!("tests/cases/refused/{name}.txt"))).unwrap();
        let compiled = compile_with_runtime(&project.source("main.rs"));
        assert_mentions(&compiled.stderr, &Vec::from_iter(words.lines()));
    }
}
