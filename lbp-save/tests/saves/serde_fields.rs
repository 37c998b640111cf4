//! `#[save(serde)]`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::CString;

use lbp_save::ErrorKind::{Custom, Limit, Mismatch};
use lbp_save::{Result, Save, Serialized};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{assert_blames, assert_says, assert_survives, bytes_of, check_history, dumped, game, migrate};

#[derive(Save, Debug, Default, PartialEq)]
struct Profile<T> {
    #[save(serde)]
    settings: T,
}

fn reload<New: Serialize + DeserializeOwned + Default + 'static>(
    settings: impl Serialize + DeserializeOwned + Default + 'static,
) -> Result<New> {
    migrate::<Profile<New>>(Profile { settings }, 1, 2).map(|profile| profile.settings)
}

#[derive(Serialize, Deserialize, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Input {
    Any,
    Key(char),
    Axis(u8, i8),
    Button { pad: u8 },
}

#[derive(Serialize, Deserialize, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Name(String);

#[derive(Serialize, Deserialize, Debug, Default, PartialEq)]
struct Audio {
    volume: f32,
}

#[test]
fn all_of_serdes_model_comes_back_equal() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(tag = "type")]
    enum Internal {
        Loud(Audio),
        Bound { input: Input, spare: Option<u8> },
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(tag = "type", content = "content")]
    enum Adjacent {
        Off,
        On(u8),
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(untagged)]
    enum Untagged {
        Number(i32),
        Text(String),
    }
    #[derive(Serialize, Deserialize, Debug, Default, PartialEq)]
    struct Flat {
        width: u16,
        #[serde(flatten)]
        audio: Audio,
    }
    let inputs = || [Input::Any, Input::Key('é'), Input::Axis(1, -1), Input::Button { pad: 2 }];
    assert_survives(Profile { settings: (u128::MAX, i128::MIN, u64::MAX, i64::MIN, 0.1_f32, f64::INFINITY) });
    assert_survives(Profile {
        settings: ([None, Some(None), Some(Some(()))], CString::from(c"bytes"), true),
    });
    assert_survives(Profile { settings: inputs().into_iter().zip(1..).collect::<HashMap<_, u8>>() });
    assert_survives(Profile {
        settings: BTreeMap::from([(Input::Any, BTreeMap::from([(Name("a".into()), 1)]))]),
    });
    assert_survives(Profile { settings: Flat { width: 3, audio: Audio { volume: 0.5 } } });
    assert_survives(Profile { settings: vec![Untagged::Number(-1), Untagged::Text("a".into())] });
    assert_survives(Profile { settings: vec![Adjacent::Off, Adjacent::On(1)] });
    assert_survives(Profile {
        settings: Vec::from(inputs().map(|input| Internal::Bound { input, spare: None })),
    });
    assert_survives(Profile { settings: vec![Internal::Loud(Audio { volume: 1.0 })] });
    assert_survives(Profile { settings: json!({"a": [1, -2, 0.5, null, {"b": "c"}]}) });
}

#[test]
fn a_dump_shows_it_as_json_would() {
    let settings =
        (Audio { volume: 0.5 }, vec![Input::Any, Input::Button { pad: 2 }], Some(1), None::<u8>, ());
    let expected = json!({"settings": settings});
    assert_eq!(dumped(Profile { settings }), expected);
}

#[test]
fn hashed_collections_are_sorted_and_others_keep_their_order() {
    #[derive(Deserialize, Default)]
    struct Backwards;
    impl Serialize for Backwards {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map([("b", 1), ("a", 2)])
        }
    }
    let hashed = || {
        let inputs: HashSet<_> =
            (0..30).flat_map(|n| [Input::Button { pad: n }, Input::Axis(n % 2, n as i8)]).collect();
        Profile { settings: (inputs, (0..50).map(|n| (n.to_string(), n)).collect::<HashMap<_, _>>()) }
    };
    assert_eq!(bytes_of(hashed()), bytes_of(hashed()));
    assert_eq!(dumped(Profile { settings: Backwards })["settings"], json!([["b", 1], ["a", 2]]));
}

#[derive(Serialize, Deserialize, Default)]
struct Old {
    audio: Audio,
    width: u16,
}

const OLD: Old = Old { audio: Audio { volume: 0.25 }, width: 800 };

#[test]
fn added_fields_load_with_or_without_serdes_default() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct NewAudio {
        volume: f32,
        music: u8,
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct New {
        audio: NewAudio,
        #[serde(alias = "width")]
        columns: Option<u32>,
        language: String,
        #[serde(default)]
        hints: bool,
    }
    impl Default for New {
        fn default() -> Self {
            Self {
                audio: NewAudio { volume: 1.0, music: 7 },
                columns: None,
                language: "en".into(),
                hints: true,
            }
        }
    }
    let audio = NewAudio { volume: 0.25, music: 7 };
    assert_eq!(
        reload::<New>(OLD).unwrap(),
        New { audio, columns: Some(800), language: "en".into(), hints: false }
    );
}

#[test]
fn a_rename_or_a_changed_type_is_an_error_that_check_history_finds_too() {
    #[derive(Serialize, Deserialize, Default)]
    struct Renamed {
        audio: Audio,
        columns: u16,
    }
    #[derive(Serialize, Deserialize, Default)]
    struct Retyped {
        audio: BTreeMap<String, String>,
    }
    let error = assert_blames(reload::<Renamed>(OLD), Mismatch, "Profile.settings");
    assert_says(&error, "missing field `columns`, while the save has \"width\"");
    assert_says(&assert_blames(reload::<Retyped>(OLD), Mismatch, "Profile.settings"), "at `audio.volume`");
    let in_a_list = reload::<Vec<Audio>>(vec![BTreeMap::<String, u8>::new()]);
    assert_says(&assert_blames(in_a_list, Mismatch, "Profile.settings"), "at `0`: missing field `volume`");

    let folder = tempfile::tempdir().unwrap();
    check_history::<Profile<Old>>(game(1), &folder).unwrap();
    assert_blames(check_history::<Profile<Renamed>>(game(2), &folder), Mismatch, "Profile.settings");
    assert_blames(check_history::<Profile<Retyped>>(game(2), &folder), Mismatch, "Profile.settings");
    check_history::<Profile<Old>>(game(2), &folder).unwrap();
}

#[test]
fn a_serde_field_can_be_removed_and_converted() {
    #[derive(Save, Default)]
    struct Plain {
        #[save(removed(settings: Serialized, 1..2, convert = Self::take_width), since = 2)]
        width: u16,
    }
    impl Plain {
        fn take_width(&mut self, settings: Serialized) {
            self.width = settings.get::<Old>().unwrap().width;
        }
    }
    assert_eq!(migrate::<Plain>(Profile { settings: OLD }, 1, 2).unwrap().width, 800);
}

#[test]
fn what_cannot_be_saved_or_loaded_again_is_refused() {
    let before_1970 = vec![std::time::UNIX_EPOCH - std::time::Duration::from_secs(1)];
    assert_blames(game(1).to_bytes(&mut Profile { settings: before_1970 }), Custom, "Profile.settings");
    let settings = (0..200).fold(json!(0), |inner, _| json!([inner]));
    assert_eq!(game(1).to_bytes(&mut Profile { settings }).unwrap_err().kind(), Limit);
}
