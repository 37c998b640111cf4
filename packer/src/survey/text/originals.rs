//! What each string was translated from, and whether its translations take the same values.

use std::collections::HashMap;

use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::{Pack, Strings, Translation};

use super::passage::Passage;
use super::texts::{Texts, files};
use crate::diagnostic::Diagnostic;
use crate::import::placeholders::{Wanted, is_name, short};
use crate::import::{Origin, StringNotes};

/// By key, the entry of a file that is a source, and its language. Any other id is its own source.
pub struct Originals<'a>(HashMap<&'a str, (Translation<'a>, &'a str)>);

impl<'a> Originals<'a> {
    pub fn new(products: impl Iterator<Item = Origin<'a>>, mounted: &'a Pack) -> Self {
        let sources =
            mounted.all_strings().chain(files(products).map(|(_, file)| file)).filter(Strings::is_source);
        let entries =
            sources.flat_map(|file| file.entries().map(move |entry| (entry.key(), (entry, file.language()))));
        Self(entries.filter(|(_, (entry, _))| entry.text().is_some()).collect())
    }

    /// Its id and its plural, if a game may come to draw them.
    pub fn drawn_ids(&self, entry: Translation<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_only_a_name = is_name(entry.id()) && entry.id().contains(['_', '.', '/']);
        let is_drawn = !is_only_a_name && !self.0.contains_key(entry.key());
        [entry.id()].into_iter().chain(entry.plural_id()).filter(move |_| is_drawn)
    }

    /// The form that has every placeholder.
    fn text(&self, entry: Translation<'a>) -> Option<&'a str> {
        match self.0.get(entry.key()) {
            Some((source, _)) => source.forms().filter(|text| !text.is_empty()).last(),
            None => Some(entry.plural_id().unwrap_or(entry.id())).filter(|text| !is_name(text)),
        }
    }
}

pub fn check<'a>(texts: &Texts<'a>, originals: &Originals<'a>) -> Vec<Diagnostic> {
    let (mut wanted, mut found) = (HashMap::new(), Vec::new());
    for (origin, file) in texts.files() {
        let (notes, language) = (origin.product.notes::<StringNotes>().unwrap_or_default(), file.language());
        for ((at, entry), (_, is_plain)) in file.entries().enumerate().zip(notes.entries) {
            let passage = Passage { text: entry.id(), origin: Some(origin), entry: Some(at) };
            let rival =
                originals.0.get(entry.key()).filter(|(_, other)| file.is_source() && *other != language);
            if found.len() >= MAX_DIAGNOSTICS {
                return found;
            } else if let Some((_, other)) = rival.filter(|_| entry.text().is_some()) {
                let error = Diagnostic::error(format!(
                    "both `{language}` and `{other}` are the source of `{}`",
                    short(entry.id())
                ));
                found.push(passage.blame(
                    error.with_help("give the file that is a translation a rule with `source = false`"),
                ));
                break;
            }
            let Some(original) = originals.text(entry).filter(|_| !is_plain && entry.forms().len() > 0)
            else {
                continue;
            };
            let wanted =
                wanted.entry((entry.key(), entry.plural_id())).or_insert_with(|| Wanted::of(original));
            let differ = |(form, text): (usize, &str)| {
                let may_omit = entry.plural_id().is_some() && notes.may_omit.get(form) == Some(&true);
                Some((form, wanted.difference(Some(text).filter(|text| !text.is_empty())?, may_omit)?))
            };
            let Some((form, difference)) = entry.forms().enumerate().find_map(differ) else { continue };
            let which = entry.plural_id().map(|_| format!("form {form} in ")).unwrap_or_default();
            let error = Diagnostic::error(format!(
                "the placeholders of {which}`{language}` differ from the source's: {difference}"
            ));
            let or_else = match &*origin.source.settings.extension {
                "csv" | "tsv" => "",
                _ => {
                    "; flag plain text `#, no-c-format`; if ids are names, give the original's file `source = true`"
                }
            };
            let help =
                format!("use the same, numbered as in `%2$s` or `{{1}}` if their order changes{or_else}");
            found.push(passage.blame(error.with_help(help)));
        }
    }
    found
}
