//! Checks strings, levels and fonts against each other.

mod boxes;
mod letters;
mod originals;
mod passage;
mod passages;
mod texts;

pub use letters::share_out;
use originals::Originals;
use pack_runtime::{Pack, Strings};

use crate::diagnostic::Diagnostic;
use crate::import::Source;

/// `is_whole` unless a source has failed or is left out, and so may be what a box names or a language needs.
pub fn check(texts: &Texts, is_whole: bool) -> Vec<Diagnostic> {
    let originals = &Originals::new(texts.products(), texts.mounted);
    [
        originals::check(texts, originals),
        letters::check(texts, originals, is_whole),
        boxes::check(texts, originals, is_whole),
    ]
    .concat()
}
pub use texts::Texts;

/// A mod's table with one new language must not become what every other language falls back to.
pub fn tell_of_games_sources(mounted: &Pack, sources: &mut [Source]) {
    let languages = mounted.all_strings().filter(Strings::is_source).map(|file| file.language().to_owned());
    let languages = Some(Vec::from_iter(languages)).filter(|_| mounted.all_strings().len() > 0);
    let strings = sources.iter_mut().filter(|source| !source.settings.kind.is_font());
    strings
        .filter_map(|source| source.settings.text.as_mut())
        .for_each(|text| text.games_sources.clone_from(&languages));
}
