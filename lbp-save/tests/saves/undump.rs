//! From a dump back to a save.

use std::collections::{BTreeMap, BTreeSet};

use lbp_save::{Save, dump, undump};
use serde::{Deserialize, Serialize};

use crate::{bytes_of, game};

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
struct Settings {
    volume: f32,
    offset: i8,
    seed: Option<Option<u8>>,
    keys: BTreeMap<u8, String>,
    limits: Vec<Option<u16>>,
}

#[derive(Save, Clone, Debug, Default, PartialEq)]
#[save(all)]
struct Hero {
    wide: (u128, i64, f32, f64),
    maybe: Option<Option<u8>>,
    seen: BTreeSet<u8>,
    wins: BTreeMap<String, u8>,
    #[save(serde)]
    settings: Settings,
}

fn hero() -> Hero {
    Hero {
        wide: (u128::MAX, i64::MIN, 0.1, f64::NEG_INFINITY),
        maybe: Some(None),
        seen: [1].into(),
        wins: [("m".into(), 1)].into(),
        settings: Settings {
            volume: 1.0,
            offset: 3,
            seed: Some(None),
            keys: [(1, "a".into())].into(),
            limits: vec![None],
        },
    }
}

fn edited(from: &str, to: &str) -> lbp_save::Result<Hero> {
    let old = bytes_of(hero());
    let text = dump(&old).unwrap();
    assert!(text.contains(from), "{text}");
    game(1).from_bytes(&undump(&text.replacen(from, to, 1), &old)?)
}

#[test]
fn an_unedited_dump_gives_the_same_bytes() {
    let old = bytes_of(hero());
    assert_eq!(undump(&dump(&old).unwrap(), &old).unwrap(), old);
}

#[test]
fn edits_reach_the_game() {
    assert_eq!(
        edited("\"m\": 1", "\"z\": 3, \"a\": 2").unwrap().wins,
        [("a".into(), 2), ("z".into(), 3)].into()
    );
    assert_eq!(edited("\"offset\": 3", "\"offset\": -3").unwrap().settings.offset, -3);
    assert_eq!(
        edited("\"limits\": [", "\"limits\": [7, 8,").unwrap().settings.limits,
        [Some(7), Some(8), None]
    );
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, words) in [
        ("\"m\": 1", "\"m\": 256", "`u8`"),
        ("\"m\": 1", "\"m\": 1, \"m\": 2", "twice"),
        ("\"seen\": [", "\"seen\": [1,", "twice"),
        ("\"seen\"", "\"sean\"", "no such field"),
        ("\"maybe\": null,", "", "lacks `maybe`"),
        ("\"m\": 1", "\"m\": 1,", "not JSON"),
        ("0.1", "1e99", "too large"),
        ("\"data_version\": 1", "\"data_version\": 2", "data version"),
    ] {
        let error = edited(from, to).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("line "), "{error}");
    }
}
