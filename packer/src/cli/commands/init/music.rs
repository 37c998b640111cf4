//! Finds the sounds that are better streamed.

use std::collections::{BTreeMap, HashSet};

use super::suggestion::Suggestion;
use crate::config::escape_glob;
use crate::import::sound::Sound;
use crate::import::{Form, Origin};
use crate::limits::TARGET_RATES;
use crate::survey::Survey;

const LEAST_SECONDS: u64 = 20;
const FOLDERS: [&str; 6] = ["bgm", "music", "musics", "songs", "soundtrack", "tracks"];

/// A rule for each folder that holds only music, and for each other piece.
pub fn suggest(survey: &Survey) -> Vec<Suggestion> {
    let (mut music, mut mixed_folders) = (Vec::new(), HashSet::new());
    for origin in survey.products() {
        match &origin.product.form {
            Form::Sound(sound) if is_music(origin.name(), sound) => music.push(origin),
            Form::Sound(_) => mixed_folders.extend(folders(origin.name())),
            _ => {}
        }
    }
    let mut is_all_vorbis: BTreeMap<String, bool> = BTreeMap::new();
    for origin in music {
        let glob = match folders(origin.name()).find(|folder| !mixed_folders.contains(folder)) {
            Some(folder) => format!("{}/**", escape_glob(folder)),
            None => escape_glob(origin.name()),
        };
        *is_all_vorbis.entry(glob).or_insert(true) &= is_vorbis(origin);
    }
    let suggestion = |(glob, is_all_vorbis)| {
        let loss =
            if is_all_vorbis { "" } else { "\n# What isn't Ogg is encoded as Vorbis, which loses a little." };
        let comment = format!("Music stays small, and is decoded while it plays, by `sound.stream()`.{loss}");
        Suggestion { comment, glob, keys: "stream = true".to_owned() }
    };
    is_all_vorbis.into_iter().map(suggestion).collect()
}

/// From the top down.
fn folders(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end])
}

fn is_music(name: &str, sound: &Sound) -> bool {
    let is_filed_as_music = name.rsplit('/').skip(1).any(|folder| FOLDERS.contains(&&*folder.to_lowercase()));
    let is_long = sound.frames >= LEAST_SECONDS * u64::from(sound.sample_rate);
    let can_be_streamed = sound.channels <= 2 && TARGET_RATES.contains(&sound.sample_rate);
    can_be_streamed && (is_filed_as_music || is_long)
}

fn is_vorbis(origin: Origin) -> bool {
    crate::import::formats::by_extension("ogg")
        .is_some_and(|format| format.identity() == origin.imported.importer)
}
