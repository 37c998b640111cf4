//! Which text round a Sokoban grid is its title and its author.

use levels_text::{Level, sokoban};
use mton_tests::{Project, case};

use crate::support::collection;

/// A collection in which `<1>`, `<2>` and `<3>` stand for three grids.
fn drawn(layout: &str) -> String {
    (1..=3).fold(layout.to_owned(), |text, n| {
        let (wall, floor) = ("#".repeat(n + 4), " ".repeat(n - 1));
        text.replace(&format!("<{n}>"), &format!("{wall}\n#@{floor}$.#\n{wall}"))
    })
}

/// Its levels, which must have the right grids and be the same with any line ending and once written.
#[track_caller]
fn read(layout: &str) -> Vec<Level> {
    let parsed = sokoban::parse(&drawn(layout), "set");
    assert_eq!(parsed.diagnostics, [], "{layout}");
    let levels: Vec<Level> = parsed.levels.into_iter().map(|parsed| parsed.level).collect();
    for (level, bare) in levels.iter().zip(collection(&drawn("<1>\n\n<2>\n\n<3>"))) {
        assert_eq!(level.id, bare.id, "{layout}");
    }
    assert_eq!(collection(&drawn(layout).replace('\n', "\r\n")), levels, "{layout}");
    assert_eq!(collection(&sokoban::write(&levels).unwrap()), levels, "{layout}");
    levels
}

#[track_caller]
fn assert_titles<const N: usize>(layout: &str, expected: [&str; N]) {
    assert_eq!(read(layout).iter().map(|level| &level.title).collect::<Vec<_>>(), expected, "{layout}");
}

#[test]
fn files_like_those_in_public_reports() {
    for name in [
        "closing_remark.xsb",
        "collection_title_on_first.sok",
        "run_length_empty_row.sok",
        "solution_with_spaces.sok",
        "title_below_first_only.sok",
        "title_with_colon.sok",
        "titles_above_last_note.sok",
        "titles_above_named_games.sok",
    ] {
        let text = |name: &str| String::from_utf8(case(&format!("wild/{name}"))).unwrap();
        let titles: String = collection(&text(name)).iter().map(|level| level.title.clone() + "\n").collect();
        assert_eq!(titles, text(&format!("{}.titles", name.split_once('.').unwrap().0)), "{name}");
    }
}

#[test]
fn titles_before_grids() {
    assert_titles("; My set\n; by me\n\n; A\n\n<1>\n\n;B\n<2>\n", ["A", "B"]);
    assert_titles("Level 1: Start\n<1>\n'Second'\n<2>", ["Level 1: Start", "'Second'"]);
    assert_titles("TITLE: A\n; remark\n<1>\ntitle:B\nDate: today\n<2>", ["A", "B"]);
    assert_titles("Title: A\n<1>\n\nTitle: B\n<2>\n\nThanks for playing!", ["A", "B"]);
    assert_titles("#1\n<1>\n## 2\n<2>", ["#1", "## 2"]);
    assert_titles("### 1 ###\n<1>\n#2.\n<2>", ["### 1 ###", "#2."]);
    assert_titles("1 - 1.\n<1>\n2 **\n<2>", ["1 - 1.", "2 **"]);
    assert_titles("1.\n<1>\n2.\n<2>", ["1.", "2."]);
    assert_titles("A\n<1>\n\n<2>", ["A", "2"]);
}

#[test]
fn titles_after_grids() {
    assert_titles("My set\n\n<1>\n; A\n\n<2>\n; B\n", ["A", "B"]);
    assert_titles("Title: Set\n\n1\n<1>\nAuthor: x\nTitle: A\n\n2\n<2>\nTitle: B", ["A", "B"]);
}

#[test]
fn what_surrounds_grids_is_neither_a_title_nor_a_level() {
    for filler in [
        "\n----------\n",
        "\n==========\n",
        "\n#*#*#*#*#\n",
        "\n######\n#    #\n######\n",
        "::::::\n:: a remark ::\n",
        "Moves: 12\n",
        "Mail: me@home, about #1\nPrice: $0 for #2\n",
        "Comment:\nTry this:\n#####\n#.$@#\n#####\nTitle: no\nComment-End:\n",
        "Solution\nR\n",
        "Solution:\nrR\n",
        "Best Solution 8/2\n\nrrddll\nuR\n",
        "rrddlluR\nuR\n",
    ] {
        assert_titles(&format!("; A\n<1>\n{filler}; B\n<2>\n{filler}"), ["A", "B"]);
    }
    assert_titles("<1>\n-----\n<2>", ["1", "2"]);
    assert_titles("############\n#Puzzle box#\n############\n\nA\n<1>\nB\n<2>", ["A", "B"]);
    assert_titles("Solution Space\n<1>\nLull\n<2>", ["Solution Space", "Lull"]);
    assert_titles("Comment: easy\nA\n<1>\nComment:\nhard\nComment-End:\nB\n<2>", ["A", "B"]);
}

#[test]
fn nothing_after_a_grid_moves_the_titles_above() {
    let afters = [
        "\nThat one was hard to draw.\n",
        "That one was hard to draw.\n",
        "\nTwo lines\nof notes\n",
        "Author: x\nDate: 2001\n",
        "\nMy first try\nrR\n",
        "\nMy first try\nRR\n",
        "My first try\nrrR\nNot my best\n",
        "\nSolution\nr R\n",
        "\nSolution 9/2\n\n2r 3(ul) R\nDD ll\nSolver: me\n",
        "\nFirst\nrrR\n\nSecond\nrr*[ul]R\nTime: 3 s\n",
        "\nrrddl luRRu\n",
        "\n; Solution\nR\n",
    ];
    for after in afters {
        for heading in ["NAME\n\n", "NAME\n", "; NAME\n\n", "; NAME\n", "Title: NAME\n", "; Title: NAME\n\n"]
        {
            for (preface, last_only) in [("", true), ("", false), ("Collection: Mine\n\n", false)] {
                let level = |name, grid, after| format!("{}{grid}\n{after}\n", heading.replace("NAME", name));
                let between = if last_only { "" } else { after };
                let levels =
                    [level("Ash", "<1>", between), level("Elm", "<2>", between), level("Oak", "<3>", after)];
                assert_titles(&format!("{preface}{}", levels.concat()), ["Ash", "Elm", "Oak"]);
            }
        }
    }
}

#[test]
fn numbers_show_which_side_the_titles_are_on() {
    assert_titles("; 0\n\n<1>\n\n; 1\n\n<2>\n\n; End", ["0", "1"]);
    assert_titles("; Level 1\n\n<1>\n\n; Level 2\n\n<2>\n; 90 levels in all", ["Level 1", "Level 2"]);
    assert_titles("; My set\n\n<1>\n\n; 1\n\n<2>\n\n; 2\n", ["1", "2"]);
    assert_titles("; My set\n\n<1>\n; 1\n", ["1"]);
    assert_titles("; 1\n\n<1>\n; End\n", ["1"]);
}

#[test]
fn a_level_with_no_title_takes_no_other_text() {
    assert_titles("A\n\n<1>\nAuthor: x\nA nice one\n\n<2>", ["A", "2"]);
    assert_titles("A\n\n<1>\n\nA long note\non that level\n\n<2>", ["A", "2"]);
    assert_titles("A\n\n<1>\n\nMy try\nrR\n\n<2>", ["A", "2"]);
    assert_titles("<1>\nMy try\nrR\n\n<2>\nMy try\nrrR", ["1", "2"]);
    assert_titles("; My set\n; made last year\n\n<1>\n\n<2>", ["1", "2"]);
    assert_titles("Title: My set\nDate: 2001\n\n<1>\n\n<2>", ["1", "2"]);
    assert_titles("<1>\nTitle: A\n\n<2>\n\n<3>\nTitle: C", ["A", "2", "C"]);
    assert_titles("<1>\n; A\n\n<2>\n\n<3>\n; C", ["A", "2", "C"]);
    assert_titles("<1>\n\nB\n<2>\n\nThe end", ["1", "B"]);
}

#[test]
fn titles_that_look_like_something_else() {
    assert_titles(
        "Act One: Dawn\n\n<1>\nMood: calm\n\nGame Over: Dusk\n<2>",
        ["Act One: Dawn", "Game Over: Dusk"],
    );
    assert_titles("D\n\n<1>\n\nL 2\n\n<2>\n\nDull Dud\n\n<3>", ["D", "L 2", "Dull Dud"]);
    assert_titles("-1-\n<1>\n(2)\n<2>", ["-1-", "(2)"]);
    assert_titles("Level 1\n'A'\n\n<1>\n\n; 2\nB\n\n<2>", ["'A'", "B"]);
}

#[test]
fn a_guess_gets_one_warning() {
    for (layout, titles, line) in [
        ("Ash\n\n<1>\n\nElm\n\n<2>\n\nOak", ["Ash", "Elm"], "Ash"),
        ("; Trees\n\n<1>\n\nAsh\n\n<2>\n\nElm", ["Ash", "Elm"], "Ash"),
        ("<1>\n; Ash\n\n<2>", ["Ash", "2"], "; Ash"),
        ("<1>\n\nTitle: Ash\n\n<2>", ["1", "Ash"], "Title: Ash"),
    ] {
        let text = drawn(layout);
        let parsed = sokoban::parse(&text, "set");
        assert_eq!(parsed.levels.iter().map(|it| &it.level.title).collect::<Vec<_>>(), titles, "{layout}");
        let [only] = &*parsed.diagnostics else { panic!("{layout}: {:?}", parsed.diagnostics) };
        assert!(!only.is_error() && only.message.contains("unclear"), "{only}");
        assert_eq!(&text[only.labels[0].span.clone()], line);
    }
}

#[test]
fn authors_go_with_their_own_levels() {
    for (layout, expected) in [
        ("Author: All\n\n; A\n<1>\n; B\n<2>", [Some("All"), Some("All")]),
        ("; A\n<1>\nAuthor: x\n\n; B\n<2>\nAuthor: y", [Some("x"), Some("y")]),
        ("Author: All\n\n<1>\nTitle: A\n\n<2>\nTitle: B\nAuthor: y", [Some("All"), Some("y")]),
        ("Author: All\n\nAuthor: x\n<1>\n\n<2>", [Some("x"), Some("All")]),
        ("Author: x\n<1>\nAuthor:\n<2>", [Some("x"), None]),
        ("A\n\n<1>\nAuthor: x\n\nB\n\n<2>", [Some("x"), None]),
        ("A\n\n<1>\n\nAuthor: x\n\nB\n\n<2>", [Some("x"), None]),
        ("A\n<1>\nAuthor: x\nB\n<2>", [Some("x"), None]),
        ("Author: All\n\nA\n\n<1>\n\nAuthor: x\n\nB\n\n<2>", [Some("x"), Some("All")]),
        ("Author: All\n\n<1>\nAuthor: x\n\n<2>", [Some("x"), Some("All")]),
        ("A\nAuthor: x\n<1>\n\nB\n<2>", [Some("x"), None]),
        ("A\n\n<1>\n\nB\nAuthor: y\n\n<2>", [None, Some("y")]),
        ("Author: x\nTitle: A\n<1>\n\nAuthor: y\nTitle: B\n<2>\n\nAuthor: All", [Some("x"), Some("y")]),
        ("My set\nAuthor: All\n\n<1>\n\n<2>", [Some("All"), Some("All")]),
        ("A\n\n<1>\n\nSolution\nrR\nAuthor: a solver\n\nB\n\n<2>", [None, None]),
        ("; A\n; Author: x\n<1>\n\n; B\n; Author: y\n<2>", [Some("x"), Some("y")]),
    ] {
        assert_eq!(
            read(layout).iter().map(|it| it.author.as_deref()).collect::<Vec<_>>(),
            expected,
            "{layout}"
        );
    }
}

#[test]
fn extract_writes_title_lines_above_and_keys_below() {
    let project = Project::with("a.xsb", drawn("Title: Ash\nAuthor: x\n<1>\n\nTitle: Dull\n<2>"));
    project.summary();
    project.packer("extract game.mton -o out").ok();
    let expected = drawn("Ash\n\n<1>\nTitle: Ash\nAuthor: x\n\nLevel 2\n\n<2>\nTitle: Dull\n\n");
    assert_eq!(String::from_utf8(project.read("out/a.xsb")).unwrap(), expected);
}

#[test]
fn any_title_is_read_back_as_written() {
    for title in
        ["#@$.#", "; x", "Author: y", "Comment", "Comment-End", "rrddll", "7-|", "---", "::", "#2.", "é"]
    {
        let mut levels = read("<1>\n\n<2>\n\n<3>");
        levels.iter_mut().for_each(|level| level.title = title.to_owned());
        levels[1].author = Some(title.to_owned());
        assert_eq!(collection(&sokoban::write(&levels).unwrap()), levels, "{title}");
    }
}
