//! Checks strings, levels and fonts against each other.

mod boxes;
mod letters;
mod passages;

use std::collections::{BTreeMap, HashSet};

pub use boxes::check as check_boxes;
pub use letters::{check as check_letters, share_out};
use pack_runtime::format::strings::serves;
use pack_runtime::{Kind, Strings};
pub use passages::Passages;

use super::Survey;

impl Survey {
    fn strings(&self) -> impl Iterator<Item = Strings<'_>> {
        self.products()
            .filter_map(|origin| origin.product.form.payload_of(Kind::Strings))
            .map(Strings::from_payload)
    }

    /// Of every file, with those that a profile leaves out.
    pub fn string_keys(&self) -> Vec<&str> {
        let left_out = self.left_out.iter().filter_map(|it| it.form.as_ref()?.payload_of(Kind::Strings));
        let all = self.strings().chain(left_out.map(Strings::from_payload));
        let mut keys = Vec::from_iter(all.flat_map(|file| file.entries()).map(|entry| entry.key()));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// Each of the folder's languages, and the share of all strings that it has, or has from the language above it.
    pub fn completeness(&self) -> Vec<(String, f64)> {
        let (mut all, mut translated) = (HashSet::new(), BTreeMap::<&str, HashSet<&str>>::new());
        let own = HashSet::<&str>::from_iter(self.strings().map(|file| file.language()));
        for file in self.strings().chain(self.mounted.all_strings().take_while(|_| !own.is_empty())) {
            all.extend(file.entries().map(|entry| entry.key()));
            let done = file.entries().filter(|entry| entry.text().is_some());
            translated.entry(file.language()).or_default().extend(done.map(|entry| entry.key()));
        }
        let share = |language: &str| {
            let serving = translated.iter().filter(|(other, _)| serves(other, language));
            HashSet::<&&str>::from_iter(serving.flat_map(|(_, keys)| keys)).len() as f64
                / all.len().max(1) as f64
        };
        translated
            .keys()
            .filter(|language| own.contains(*language))
            .map(|&it| (it.to_owned(), share(it)))
            .collect()
    }
}
