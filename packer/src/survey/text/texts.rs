//! A survey's sources, as the checks of text see them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use pack_runtime::format::strings::serves;
use pack_runtime::{Kind, Pack, Strings};

use crate::import::{Imported, Origin, Source};
use crate::survey::left_out::LeftOut;

pub struct Texts<'a> {
    pub sources: &'a [(Source, Arc<Imported>)],
    pub left_out: &'a [LeftOut],
    pub mounted: &'a Pack,
}

pub fn files<'a>(
    products: impl Iterator<Item = Origin<'a>>,
) -> impl Iterator<Item = (Origin<'a>, Strings<'a>)> {
    products.filter_map(|origin| {
        Some((origin, Strings::from_payload(origin.product.form.payload_of(Kind::Strings)?)))
    })
}

impl<'a> Texts<'a> {
    pub fn products(&self) -> impl Iterator<Item = Origin<'a>> + Clone + use<'a> {
        self.sources.iter().flat_map(|(source, imported)| Origin::all(source, imported))
    }

    pub fn files(&self) -> impl Iterator<Item = (Origin<'a>, Strings<'a>)> + use<'a> {
        files(self.products())
    }

    pub fn strings(&self) -> impl Iterator<Item = Strings<'a>> + use<'a> {
        self.files().map(|(_, file)| file)
    }

    /// Of every file, with those that a profile leaves out.
    pub fn keys(&self) -> Vec<&'a str> {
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
            let done = file
                .entries()
                .filter(|entry| entry.text().is_some() && entry.forms().all(|form| !form.is_empty()));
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
