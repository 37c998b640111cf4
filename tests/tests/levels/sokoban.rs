//! Sokoban collections, in the habits that they are found in.

use levels_text::{Cell, sokoban};
use mton_tests::Project;

use crate::support::{assert_one_error, collection, findings};

const ONE: &str = "#####\n#@$.#\n#####";
const TWO: &str = "######\n#@ $.#\n######";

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
fn an_empty_row_with_a_run_length_is_part_of_its_grid() {
    let plain = collection("  ###\n-\n#####\n#@$.#\n#####");
    for row in ["5-|", "5-", "5_|", "-|", "|", "5 |", "2(2-)-|"] {
        assert_eq!(collection(&format!("{row}\n2-3#|\n{row}\n5#|\n#@$.#|\n5#|\n{row}\n")), plain, "{row}");
    }
    assert_eq!(collection(&format!("{ONE}\n7-|\n{TWO}")), collection(&format!("{ONE}\n\n{TWO}")));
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
