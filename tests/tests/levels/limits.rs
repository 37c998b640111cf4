//! The stated limits.

use levels_text::limits::{MAX_DIAGNOSTICS, MAX_EDITOR_BINARY_BYTES, MAX_SIDE, MAX_TILE_NAMES};
use levels_text::{Parsed, editor, native, sokoban};
use mton_tests::Project;

use crate::support::{dialect_with, findings, level, level_in};

#[track_caller]
fn assert_past_limit(parsed: Parsed) {
    let errors: Vec<_> = parsed.diagnostics.iter().filter(|it| it.is_error()).collect();
    assert!(matches!(&*errors, [only] if only.message.contains("the limit of")), "{errors:?}");
}

#[test]
fn a_side_may_reach_the_limit_and_not_pass_it() {
    assert_eq!(usize::from(level(&".".repeat(MAX_SIDE)).grid.width()), MAX_SIDE);
    assert_eq!(usize::from(level(&".\n".repeat(MAX_SIDE)).grid.height()), MAX_SIDE);
    for cell in [".", ".\n"] {
        assert_past_limit(native::parse(&cell.repeat(MAX_SIDE + 1), "a", &crate::support::slide()));
    }
}

#[test]
fn a_grid_of_1024_a_side_builds() {
    let pack = Project::with("a.xsb", "1024#|#@$.1019-#|1021(#1022-#|)1024#").pack();
    let level = pack.level(0).unwrap();
    assert_eq!((level.width(), level.height(), level.tile(1022, 1022)), (1024, 1024, Some("floor")));
}

#[test]
fn run_lengths_are_refused_before_they_are_expanded() {
    for row in ["2049#", "99999999999999999999999999#", "9999(9999(9999(9999#)))", "2049(#|)#"] {
        assert_past_limit(sokoban::parse(&format!("#@$.#|{row}"), "a"));
    }
}

#[test]
fn many_small_levels_cannot_add_up_past_the_limits() {
    assert_past_limit(sokoban::parse(&"2048#|2046(#|)#@$.#\n\n".repeat(17), "a"));
    assert_past_limit(sokoban::parse(&"#@$.#2047|#\n\n".repeat(2049), "a"));
    let dialect = dialect_with(&[&format!("text: string = {}", "x".repeat(1 << 20))]);
    let section = |id| format!("[level {id}]\nx = floor + thing\ngrid:\n{}\n", "x".repeat(8));
    assert_past_limit(native::parse(&(0..20).map(section).collect::<String>(), "a", &dialect));
}

#[test]
fn brackets_in_one_row() {
    assert_past_limit(sokoban::parse(&format!("#@$.#|{}#", "(".repeat(MAX_SIDE + 1)), "a"));
}

#[test]
fn padding_takes_no_memory() {
    const BYTES: usize = 200_000;
    const SOKOBAN: &str = "#####\n#@$.#\n#####\n\n";
    let peak = |parse: &dyn Fn() -> Parsed, levels: usize| {
        allocation_counter::measure(|| assert_eq!(parse().levels.len(), levels)).bytes_max as usize
    };
    for line in
        ["\n", "\r", " ", " \n", ";\n", "; a\n", "a\n", "a\n\n", "-\n", "#\n", ".\n", "rR\n", "Comment:\n"]
    {
        let padding = line.repeat(BYTES / line.len());
        let text = format!("{padding}\n\n{SOKOBAN}{padding}\n\n{SOKOBAN}{padding}");
        assert!(peak(&|| sokoban::parse(&text, "a"), 2) < BYTES / 10, "{line:?}");
        let text = format!("<A>{padding}<Level><L>5#|#@$.#|5#</L></Level>{}</A>", "<B/>".repeat(BYTES / 4));
        assert!(peak(&|| sokoban::parse_xml(&text, "a"), 1) < BYTES / 10, "{line:?}");
    }
    for (line, levels) in [("\n", 1), (";\n", 1), (" \n", 1), ("a\n", 0), (".\n", 0)] {
        let text = format!("1.G\n{}", line.repeat(BYTES));
        assert!(peak(&|| native::parse(&text, "a", &crate::support::slide()), levels) < BYTES, "{line:?}");
    }
}

#[test]
fn tiles_in_one_level() {
    let text = |count| {
        let characters = || ('\u{4e00}'..).take(count);
        characters().map(|c| format!("{c} = tile{c}\n")).collect::<String>()
            + &String::from_iter(characters())
    };
    assert_eq!(level_in(&text(MAX_TILE_NAMES), &dialect_with(&[])).grid.names().len(), MAX_TILE_NAMES);
    assert_past_limit(native::parse(&text(MAX_TILE_NAMES + 1), "a", &dialect_with(&[])));
}

#[test]
fn an_editor_file() {
    assert_past_limit(editor::parse_binary(
        &vec![1; MAX_EDITOR_BINARY_BYTES + 1],
        "a",
        &crate::support::slide(),
    ));
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let found = findings(&Project::with("a.lvl", "oops: 1\n".repeat(MAX_DIAGNOSTICS * 3)));
    assert_eq!(found.len(), MAX_DIAGNOSTICS + 1);
    assert!(found.iter().any(|it| it.message().starts_with("stopped after")));
}
