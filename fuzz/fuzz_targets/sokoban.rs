//! Sokoban collections, in plain text and in XML.

#![no_main]

use levels_text::sokoban;

mod level_checks;

libfuzzer_sys::fuzz_target!(|text: &str| {
    level_checks::accepted(sokoban::parse_xml(text, "set"), text);

    let parsed = sokoban::parse(text, "set");
    // A level that is open can look like the prose round it once written.
    let is_closed = parsed.diagnostics.is_empty();
    let Some(levels) = level_checks::accepted(parsed, text) else { return };
    // Run lengths make huge levels from a few bytes, and writing those would take the fuzzer's time.
    if levels.iter().map(|level| level.grid.codes().len()).sum::<usize>() > 1 << 12 {
        return;
    }
    let written = sokoban::write(&levels).unwrap();
    let again = level_checks::accepted(sokoban::parse(&written, "set"), &written);
    if is_closed {
        assert_eq!(again, Some(levels), "{written}");
    }
});
