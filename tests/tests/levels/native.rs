//! What the native notation means.

use levels_text::{Cell, Entity, Level, Value, native};
use mton_tests::Project;

use crate::support::{clean, dialect_with, level, level_in};

fn kinds(level: &Level) -> Vec<&str> {
    level.entities.iter().map(|entity| &*entity.kind).collect()
}

fn values(entity: &Entity) -> Vec<Value> {
    entity.properties.iter().map(|property| property.value.clone()).collect()
}

#[test]
fn the_default_legend() {
    let level = level("W.#G1SDRPp\nWrW.......\nrope: 0,1 1,1 2,1");
    let tiles: Vec<_> = (0..5).map(|x| level.grid.tile(x, 0).unwrap()).collect();
    assert_eq!(tiles, ["wall", "floor", "snow", "goal", "floor"]);
    assert_eq!(kinds(&level), ["player", "roll", "door", "plate", "passable", "passable", "rope"]);
    assert_eq!(values(&level.entities[4]), [Value::Bool(true)]);
    assert_eq!(values(&level.entities[5]), [Value::Bool(false)]);
    assert_eq!(level.entities[6].cell, Cell { x: 1, y: 1 });
}

#[test]
fn a_bare_grid_is_named_by_its_path() {
    let pack = Project::with("world.1/a door.v2.lvl", "1.G").pack();
    let level = pack.level(0).unwrap();
    assert_eq!(level.name(), "world.1/a door.v2.lvl");
    assert_eq!([level.id(), level.title()], ["world.1/a door.v2"; 2]);
}

#[test]
fn keys_in_any_case_and_order() {
    let level = level(
        "[LEVEL One] ; first\nGRID:\n1.G\nName: A = B: c; d\nAUTHOR : We; and they\nPar:1 ; proved\n\
         Solution: R u\nwas: old\nWAS: \"my levels/old\"\n",
    );
    assert_eq!((&*level.id, &*level.title), ("One", "A = B: c; d"));
    assert_eq!(level.author.as_deref(), Some("We; and they"));
    assert_eq!((level.par, level.solution.as_deref()), (Some(1), Some("ru")));
    assert_eq!(level.former_ids, ["old", "my levels/old"]);
}

#[test]
fn spacing_and_comments_leave_a_grid_as_it_is() {
    let spaced = level("grid:\n\n  W W\tW ; top\n; between rows\n  1 . G;end\n");
    assert_eq!(spaced, level("WWW\n1.G"));
}

#[test]
fn a_key_or_a_legend_line_as_wide_as_the_grid_is_not_a_row() {
    assert_eq!(level("a = wall\ngrid:\n1.a.G\npar:1").par, Some(1));
    let level = level("a = wall\nl = wall\nw = wall\ngrid:\n1.S..G\nS=wall");
    assert_eq!((level.grid.height(), level.grid.tile(2, 0)), (1, Some("wall")));
}

#[test]
fn an_emoji_is_one_character_with_or_without_its_style_mark() {
    assert_eq!(level("❄\u{fe0f} = snow\n1❄\u{fe0f}❄G"), level("1##G"));
}

#[test]
fn a_level_overrides_the_project_which_overrides_the_default() {
    let config = "[levels.legend]\n\"#\" = \"wall\"\n\"雪\" = \"snow\"\n";
    let text = "[level a]\n雪 = goal\ngrid:\n1#雪G\n[level b]\ngrid:\n1#雪G\n";
    let pack = Project::with("pack.toml", config).and("x.lvl", text).pack();
    let tiles: Vec<_> = pack.levels().map(|level| [1, 2].map(|x| level.tile(x, 0).unwrap())).collect();
    assert_eq!(tiles, [["wall", "goal"], ["wall", "snow"]]);
}

#[test]
fn without_rules_any_word_is_a_tile_and_nothing_is_required() {
    let project = Project::with("pack.toml", "[levels]\nrules = \"none\"");
    let pack = project.and("x.lvl", "~ = deep_water\n~.").pack();
    assert_eq!(pack.level(0).unwrap().tile(1, 0), Some("floor"));
    assert_eq!(pack.level(0).unwrap().tile(0, 0), Some("deep_water"));
    assert_eq!(pack.level(0).unwrap().rules(), "none");
}

#[test]
fn fields_come_in_declared_order_with_their_defaults() {
    let dialect =
        dialect_with(&["n: i8 = -3", "f: f32", "s: string", "l: u8[]", "to: ref", "b: bool = true"]);
    let level =
        level_in("x = floor + thing B=FALSE s=\"a; \\\"b\\\" + c\" l = [1, 2] f=1e+2 + roll\nx", &dialect);
    let expected = [
        Value::Integer(-3),
        Value::Float(100.0),
        Value::Text("a; \"b\" + c".into()),
        Value::List(vec![Value::Integer(1), Value::Integer(2)]),
        Value::Bool(false),
    ];
    assert_eq!(values(&level.entities[0]), expected);
    assert_eq!(kinds(&level), ["thing", "roll"]);
}

#[test]
fn each_integer_type_takes_its_whole_range_and_no_more() {
    for bits in [8, 16, 32, 64] {
        let half = 1_i128 << (bits - 1);
        for (sign, least, most) in [('u', 0, half * 2 - 1), ('i', -half, half - 1)] {
            let dialect = dialect_with(&[&format!("n: {sign}{bits}")]);
            let text = |number| format!("x = floor + thing n={number}\nx");
            for number in [least, most] {
                assert_eq!(values(&level_in(&text(number), &dialect).entities[0]), [Value::Integer(number)]);
            }
            for number in [least - 1, most + 1] {
                let errors = native::parse(&text(number), "a", &dialect).diagnostics;
                assert!(errors[0].to_string().contains(&format!("from {least} to {most}")));
            }
        }
    }
}

#[test]
fn a_rope_may_name_its_ends_and_run_diagonally() {
    let level = level("a = floor + roll id=anchor\ngrid:\nW..\n.r.\n..a\nrope: 0,0 1, 1 anchor ; taut");
    assert_eq!(level.ropes, [[0, 1, 2].map(|at| Cell { x: at, y: at })]);
}

#[test]
fn a_named_entity_keeps_its_uid_when_moved() {
    let uid = |text| level(text).entities[0].uid();
    assert_eq!(uid("a = floor + roll id=x\na."), uid("b = snow + roll id=x\n.b"));
    assert_eq!(uid("S."), uid("SW\nWW"));
    assert_ne!(uid("S."), uid(".S"));
    assert_ne!(uid("S."), uid("D."));
}

#[test]
fn only_gameplay_changes_the_gameplay_hash() {
    let hash = |text: &str| level(text).gameplay_hash();
    assert_eq!(hash("1pG"), hash("[level b]\ntitle: B\npar: 1\nx = floor + player\ngrid:\nx p G"));
    let mut hashes = ["1pG", "1PG", "1.G", "1#G", "p1G", "1\np\nG"].map(hash);
    hashes.sort_unstable();
    assert!(hashes.windows(2).all(|pair| pair[0] != pair[1]));
    assert_ne!(hash("WS"), hash("WS\nrope: 0,0 1,0"));
}

/// Players' saves hold these numbers, so no release may change how they are made.
#[test]
fn uids_hashes_and_sokoban_ids_never_change() {
    let level = level("a = floor + door id=exit\ngrid:\n1apG\nWrSR\nrope: 0,1 1,1 2,1");
    let numbers = [level.entities[0].uid(), level.entities[1].uid(), level.gameplay_hash()];
    let id = &crate::support::collection("#####\n#@$.#\n#####")[0].id;
    assert_eq!(
        format!("{numbers:x?} {id}"),
        "[bc4789ab5925b71f, bd0aa36a0e6ae12a, b5760deb779c78b8] set-33de49213bd5"
    );
}

#[test]
fn levels_that_text_cannot_hold_are_refused_by_the_writer() {
    type Change = fn(&mut Level);
    let changes: [(Change, &str); 4] = [
        (|level| level.id = "two words".into(), "header"),
        (|level| level.title = "two\nlines".into(), "several lines"),
        (|level| level.entities[0].cell.x = 3, "off the grid"),
        (|level| level.rules = "sokoban".to_owned(), "Sokoban"),
    ];
    for (change, words) in changes {
        let mut level = level("1.G");
        change(&mut level);
        assert!(native::write([&level], &crate::support::slide()).unwrap_err().message.contains(words));
    }
}

#[test]
fn the_slide_cases_survive_writing() {
    let text = String::from_utf8(mton_tests::case("slide/levels.lvl")).unwrap();
    let dialect = crate::support::slide();
    let levels = clean(native::parse(&text, "", &dialect));
    assert_eq!(clean(native::parse(&native::write(&levels, &dialect).unwrap(), "", &dialect)), levels);
}
