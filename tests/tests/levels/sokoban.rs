//! Sokoban collections, in the habits that they are found in.

use levels_text::{Cell, Level, sokoban};
use mton_tests::Project;

use crate::support::{assert_one_error, collection, findings};

const ONE: &str = "#####\n#@$.#\n#####";
const TWO: &str = "######\n#@ $.#\n######";

/// Reads a collection in which `<1>` and `<2>` stand for the two grids.
#[track_caller]
fn pair(layout: &str) -> Vec<Level> {
    let levels = collection(&layout.replace("<1>", ONE).replace("<2>", TWO));
    let ids = |levels: &[Level]| levels.iter().map(|level| level.id.clone()).collect::<Vec<_>>();
    assert_eq!(ids(&levels), ids(&collection(&format!("{ONE}\n\n{TWO}"))), "{layout}");
    levels
}

#[track_caller]
fn assert_titles(layout: &str, expected: [&str; 2]) {
    assert_eq!(pair(layout).iter().map(|level| &level.title).collect::<Vec<_>>(), expected, "{layout}");
}

#[test]
fn tiles_and_entities() {
    let level = &collection("  #####  \n###-$_#\n#+* ###\n##### #*#")[0];
    let letter = |x, y| level.grid.tile(x, y).unwrap().chars().next().unwrap();
    let rows: Vec<String> = (0..4).map(|y| (0..level.grid.width()).map(|x| letter(x, y)).collect()).collect();
    assert_eq!(rows, ["vvwwwwwvv", "wwwfffwvv", "wggfwwwvv", "wwwwwvwgw"]);
    let entities: Vec<_> = level.entities.iter().map(|it| (&*it.kind, it.cell)).collect();
    let expected = [("box", 4, 1), ("player", 1, 2), ("box", 2, 2), ("box", 7, 3)];
    assert_eq!(entities, expected.map(|(kind, x, y)| (kind, Cell { x, y })));
}

#[test]
fn every_spelling_of_a_grid_gives_the_same_level() {
    let plain = collection("#########\n#@$.* * #\n#########");
    for text in [
        "9#|#@$.*-*-#|9#",
        "9#\n#@$.*1 *1 #\n9#",
        "|9#|\n#@$.2(*_)#|\n3(3#)|",
        "#########\n#pb.B B #\n#########",
        "#########\n#@$.*\u{a0}*\u{a0}# ; a remark\n#########\t",
    ] {
        assert_eq!(collection(text), plain, "{text}");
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
fn authors_go_with_their_own_levels() {
    for (layout, expected) in [
        ("Author: All\n\n; A\n<1>\n; B\n<2>", [Some("All"), Some("All")]),
        ("; A\n<1>\nAuthor: x\n\n; B\n<2>\nAuthor: y", [Some("x"), Some("y")]),
        ("Author: All\n\n<1>\nTitle: A\n\n<2>\nTitle: B\nAuthor: y", [Some("All"), Some("y")]),
        ("Author: All\n\nAuthor: x\n<1>\n\n<2>", [Some("x"), Some("All")]),
        ("Author: x\n<1>\nAuthor:\n<2>", [Some("x"), None]),
    ] {
        let levels = pair(layout);
        assert_eq!(levels.iter().map(|it| it.author.as_deref()).collect::<Vec<_>>(), expected, "{layout}");
        assert_eq!(collection(&sokoban::write(&levels).unwrap()), levels);
    }
}

#[test]
fn ids_follow_the_grid_and_repeats_are_numbered() {
    let project = Project::with("my set.xsb", [ONE, TWO, ONE].join("\n\n"));
    let pack = project.and("x/my set.SOK", format!("Title: Again\n{TWO}")).pack();
    let ids: Vec<&str> = pack.levels().map(|level| level.id()).collect();
    assert!(ids[0].starts_with("my-set-") && ids[0] != ids[1]);
    assert_eq!(ids[2..], [format!("{}-2", ids[0]), format!("{}-2", ids[1])]);
    let third = pack.level(2).unwrap();
    assert_eq!((third.name(), third.rules()), ("my set.xsb#3", "sokoban"));
}

#[test]
fn a_level_with_a_mistake_is_never_passed_over() {
    let refused = |grid: &str, position, words| {
        assert_one_error(&Project::with("a.xsb", format!("{ONE}\n\n{grid}\n")), position, &[words]);
    };
    refused("#####\n# $.#\n#####", (5, 1), "level 2 has 0 players");
    refused("######\n#@$$.#\n######", (5, 1), "2 boxes but 1 goal\n");
    refused(&format!("{ONE}\n{TWO}"), (5, 1), "2 players");
    refused("#####\n#@$o#\n#####", (6, 4), "unknown character `o`");
    refused("#####\n#@xo#\n#####", (6, 3), "unknown character `x`");
    refused("#####\n#@$.x\n#####", (6, 5), "unknown character `x`");
    refused("#####\n#@$.#\n####3", (7, 5), "unknown character `3`");
    refused("£####\n#@$.#\n#####", (5, 1), "unknown character `£`");
    refused("######\n#@\t$.#\n######", (6, 3), "a tab");
    refused("5#|#@$.#|2(#", (5, 1), "brackets");
    refused("5#|#@0-$.#|5#", (5, 1), "no length");
    let indented = Project::with("a.xsb", format!("{ONE}\n\n\t{}", TWO.replace('\n', "\n\t")));
    indented.build().fails(&["a.xsb:5:1", "a tab"]);
    Project::with("a.xsb", "WWW\n1.G").build().fails(&["a.xsb", "no Sokoban level", ".lvl"]);
}

#[test]
fn a_level_that_has_lost_a_wall_gets_a_warning() {
    for (text, line) in
        [("#####\n\n#@$.#\n#####", 3), ("#####  Level 1\n#@$.#\n#####", 2), ("#####\n#@$.\n#####", 2)]
    {
        let found = findings(&Project::with("a.xsb", text));
        assert!(
            matches!(&*found, [only] if !only.is_error() && only.message().contains("is open")),
            "{text}"
        );
        assert_eq!(found[0].position(), Some((line, 1)));
    }
    assert!(!sokoban::parse(&"@$.\n\n".repeat(2000), "open").has_errors());
}

#[test]
fn only_sokoban_levels_are_written_as_such() {
    assert!(sokoban::write([&crate::support::level("1.G")]).unwrap_err().message.contains("not a Sokoban"));
}
