//! The native notation: a project's declarations, a zero byte, then a level file.

#![no_main]

use levels_text::native;

mod level_checks;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (declarations, text) = input.split_once('\0').unwrap_or(("", input));
    let mut dialect =
        puzzle_rules::rule_sets().dialect(Some(if declarations.is_empty() { "slide" } else { "none" }));
    dialect.declare_actor("thing", Some(1)).unwrap();
    for line in declarations.lines() {
        let _ = match line.split_once('\t') {
            Some((character, meaning)) => dialect.define(character, meaning),
            None if line.contains(':') => {
                dialect.declare_field("thing", line).and_then(|()| dialect.declare_property(line))
            }
            None => dialect.declare_layer(line),
        };
    }
    let Some(levels) = level_checks::accepted(native::parse(text, "bare", &dialect), text) else { return };
    // A level with no header may have `was: bare`, which only the packer can tell is its own id.
    let written = match &*levels {
        [only] if only.id == "bare" => native::write_bare(only, &dialect),
        several => native::write(several, &dialect),
    };
    let written = written.unwrap();
    let again = level_checks::accepted(native::parse(&written, "bare", &dialect), &written);
    assert_eq!(again, Some(levels), "{written}");
});
