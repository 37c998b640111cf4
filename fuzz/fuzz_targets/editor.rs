//! The editor's files: each input is tried as both forms.

#![no_main]

use std::sync::LazyLock;

use levels_text::{Dialect, Level, editor, native};

mod level_checks;

const KINDS: [(&str, &[&str]); 4] = [
    ("blue_block", &[]),
    ("green_block", &["number: i16 = 32", "values: i32[] = 1,2,3"]),
    ("sign", &["text: string", "lit: bool = true", "target: ref"]),
    ("path", &["speed: f32 = 0", "seed: u64 = 0", "names: string[]", "stops: ref[]"]),
];

static DIALECT: LazyLock<Dialect> = LazyLock::new(|| {
    let mut dialect = Dialect::new("none");
    for (code, (kind, fields)) in (1..).zip(KINDS) {
        dialect.declare_actor(kind, Some(code)).unwrap();
        fields.iter().for_each(|field| dialect.declare_field(kind, field).unwrap());
    }
    dialect
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for parsed in [editor::parse_binary(bytes, "a", &DIALECT), editor::parse_json(&text, "a", &DIALECT)] {
        level_checks::accepted(parsed, &text).iter().flatten().for_each(survives_every_form);
    }
});

fn survives_every_form(level: &Level) {
    // JSON may name a default kind, which has no code to be written with.
    if !level.entities.iter().all(|entity| KINDS.iter().any(|(kind, _)| *kind == entity.kind)) {
        return;
    }
    for parsed in [
        native::parse(&native::write([level], &DIALECT).unwrap(), "a", &DIALECT),
        editor::parse_binary(&editor::write_binary(level, &DIALECT).unwrap(), "a", &DIALECT),
        editor::parse_json(&editor::write_json(level, &DIALECT).unwrap(), "a", &DIALECT),
    ] {
        assert_eq!(parsed.levels.first().map(|it| &it.level), Some(level), "{:?}", parsed.diagnostics);
    }
}
