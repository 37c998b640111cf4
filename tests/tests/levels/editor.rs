//! The editor's binary and JSON files.

use levels_text::{Value, editor};
use mton_tests::{Project, case};

use crate::support::{assert_one_error, clean, dialect_with, editor_project, level_in};

const RULE: &str = "[[rule]]\nmatch = \"*.{bin,json}\"\nkind = \"editor\"\n";

fn with_rule(name: &str, bytes: impl AsRef<[u8]>) -> Project {
    Project::with("pack.toml", [case("editor/pack.toml"), RULE.into()].concat()).and(name, bytes)
}

#[test]
fn all_three_forms_pack_as_the_same_gameplay() {
    let pack = editor_project().pack();
    let native = pack.level(0).unwrap();
    for form in ["bin", "json"] {
        let pack = with_rule(&format!("from.{form}"), case(&format!("editor/level.{form}"))).pack();
        let level = pack.level(0).unwrap();
        assert_eq!((level.id(), level.gameplay_hash()), ("from", native.gameplay_hash()));
    }
    let odd_one = native.entities().nth(3).unwrap();
    assert_eq!((odd_one.kind(), odd_one.x(), odd_one.y()), ("green_block", 4, 2));
    assert_eq!(odd_one.property("number").unwrap().as_integer(), Some(-8359));
}

#[test]
fn every_type_has_its_bytes() {
    let dialect = dialect_with(&["b: bool", "n: i16", "u: u64", "f: f32", "s: string", "l: i8[]"]);
    let level = level_in("x = floor + thing b=true n=-2 u=258 f=1 s=é l=-1,1\n...\n..x", &dialect);
    let parts: [&[u8]; 8] = [
        &[1, 3, 2, 1, 0, 0, 0],
        &[1, 1, 2],
        &[1],
        &[0xfe, 0xff],
        &[2, 1, 0, 0, 0, 0, 0, 0],
        &[0, 0, 0x80, 0x3f],
        &[2, 0, 0, 0, 0xc3, 0xa9],
        &[2, 0, 0, 0, 0xff, 1],
    ];
    assert_eq!(editor::write_binary(&level, &dialect).unwrap(), parts.concat());
    assert_eq!(clean(editor::parse_binary(&parts.concat(), "bare", &dialect)), [level]);
}

#[test]
fn a_binary_file_cut_anywhere_is_an_error() {
    let dialect = dialect_with(&["l: i32[] = 1,2"]);
    let bytes = editor::write_binary(&level_in("x = floor + thing\nxx", &dialect), &dialect).unwrap();
    for length in 0..bytes.len() {
        let parsed = editor::parse_binary(&bytes[..length], "a", &dialect);
        assert!(parsed.levels.is_empty() && parsed.diagnostics[0].message.contains("truncated"));
    }
}

#[test]
fn mistakes_in_binary_files() {
    let cases: [(&[u8], &str); 6] = [
        (&[2, 1, 1, 0, 0, 0, 0], "version 2"),
        (&[1, 0, 1, 0, 0, 0, 0], "0×1"),
        (&[1, 1, 1, 0, 0, 0, 0, 0], "follow the last actor"),
        (&[1, 1, 1, 255, 255, 255, 255], "truncated"),
        (&[1, 2, 1, 1, 0, 0, 0, 9, 0, 0], "unknown actor type 9"),
        (&[1, 2, 1, 1, 0, 0, 0, 1, 1, 0], "row 1, column 0 is off the 2×1 grid"),
    ];
    for (bytes, words) in cases {
        with_rule("a.bin", bytes).build().fails(&["a.bin", words, "help: "]);
    }
}

#[test]
fn mistakes_in_json_files() {
    let refused = |actors: &str, column, words| {
        let text =
            format!("{{\"Version\": 1, \"GridWidth\": 2, \"GridHeight\": 1, \"Actors\": [\n{actors}\n]}}");
        assert_one_error(&with_rule("a.json", text), (2, column), &[words]);
    };
    let green = |more: &str| format!(r#"{{"Type":"GreenBlock","Row":0,"Column":0{more}}}"#);
    refused(r#"{"Type":"BleuBlock","Row":0,"Column":0}"#, 9, "did you mean `BlueBlock`?");
    refused(r#"{"Type":"BlueBlock","Row":1,"Column":0}"#, 27, "off the 2×1 grid");
    refused(r#"{"Type":"BlueBlock","Row":256,"Column":0}"#, 27, "from 0 to 255");
    refused(r#"{"Type":"BlueBlock","Row":0}"#, 1, "no `Column`");
    refused(&green(r#","Number":40000"#), 50, "not a valid i16");
    refused(&green(r#","Nubmer":1"#), 50, "did you mean `Number`?");
    refused(&green(r#","Row":0"#), 47, "given twice");
    refused(r#"{"Type":7}"#, 9, "JSON: expected text in quotes\n");
    refused("7", 1, "JSON: expected an object in `{}`\n");
    refused(&green(","), 41, "not the editor's JSON");
    assert_one_error(&with_rule("a.json", r#"{"Version": 2, "Size": 1}"#), (1, 13), &["version 2"]);
}

#[test]
fn under_the_slide_rules_the_remedy_is_to_turn_them_off() {
    Project::with("pack.toml", RULE).and("a.bin", [1, 1, 1, 0, 0, 0, 0]).build().fails(&["rules = \"none\""]);
}

#[test]
fn a_value_made_in_code_is_never_wrapped() {
    let dialect = dialect_with(&["n: u8 = 1"]);
    let mut level = level_in("x = floor + thing\nx", &dialect);
    level.entities[0].properties[0].value = Value::Integer(256);
    assert!(editor::write_binary(&level, &dialect).unwrap_err().message.contains("n=256"));
}
