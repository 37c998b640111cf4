//! Every text that a game may draw, with where it is written.

use std::collections::{BTreeMap, BTreeSet};

use pack_runtime::format::strings::serves;
use pack_runtime::{Kind, Level, Map, Pack, Property, Strings, Value};

use super::originals::Originals;
use super::passage::Passage;
use crate::import::{Origin, placeholders};

/// By language, the first passage that has each letter. A source's text and a level's have no language.
#[derive(Default)]
pub struct Passages<'a>(BTreeMap<Option<&'a str>, BTreeMap<char, Passage<'a>>>);

impl<'a> Passages<'a> {
    pub fn new(
        products: impl Iterator<Item = Origin<'a>>,
        mounted: &'a Pack,
        originals: &Originals<'a>,
    ) -> Self {
        let (mut all, mut own) = (Self::default(), BTreeSet::new());
        for origin in products {
            let form = &origin.product.form;
            own.insert(origin.name());
            form.payload_of(Kind::Strings)
                .inspect(|it| all.add_strings(Strings::from_payload(it), Some(origin), originals));
            form.level().inspect(|level| all.add_level(level.view(), Some(origin)));
            form.map().inspect(|map| all.add_map(*map, Some(origin)));
        }
        mounted
            .all_strings()
            .filter(|it| !own.contains(it.name()))
            .for_each(|it| all.add_strings(it, None, originals));
        mounted.levels().filter(|it| !own.contains(it.name())).for_each(|it| all.add_level(it, None));
        mounted.maps().filter(|it| !own.contains(it.name())).for_each(|it| all.add_map(it, None));
        all
    }

    /// What a font for these languages draws. `None` is all of them, and an empty list is no text at all.
    pub fn for_languages<'b>(
        &'b self,
        wanted: Option<&'b [String]>,
    ) -> impl Iterator<Item = (Option<&'a str>, &'b BTreeMap<char, Passage<'a>>)> {
        let is_wanted = move |language: Option<&str>| match (wanted, language) {
            (None, _) => true,
            (Some(wanted), None) => !wanted.is_empty(),
            (Some(wanted), Some(language)) => {
                wanted.iter().any(|it| serves(it, language) || serves(language, it))
            }
        };
        self.0
            .iter()
            .map(|(language, letters)| (*language, letters))
            .filter(move |(language, _)| is_wanted(*language))
    }

    fn add_strings(&mut self, file: Strings<'a>, origin: Option<Origin<'a>>, originals: &Originals<'a>) {
        let language = Some(file.language()).filter(|_| !file.is_source());
        for (at, entry) in file.entries().enumerate() {
            let passage = |text| Passage { text, origin, entry: Some(at) };
            entry.forms().for_each(|text| self.add(language, passage(text)));
            originals.drawn_ids(entry).for_each(|text| self.add(None, passage(text)));
        }
    }

    fn add_level(&mut self, level: Level<'a>, origin: Option<Origin<'a>>) {
        // One that has no title of its own goes by its id.
        let title = Some(level.title()).filter(|title| *title != level.id() || !title.is_ascii());
        for text in [title, level.author(), level.collection(), level.credit()].into_iter().flatten() {
            self.add(None, Passage { text, origin, entry: None });
        }
        self.add_properties(
            level.properties().chain(level.entities().flat_map(|it| it.properties())),
            origin,
        );
    }

    fn add_map(&mut self, map: Map<'a>, origin: Option<Origin<'a>>) {
        for text in map.objects().filter_map(|object| object.text()) {
            self.add(None, Passage { text, origin, entry: None });
        }
        self.add_properties(map.properties().chain(map.objects().flat_map(|it| it.properties())), origin);
    }

    /// Most of those in plain ASCII are names that nobody sees.
    fn add_properties(&mut self, properties: impl Iterator<Item = Property<'a>>, origin: Option<Origin<'a>>) {
        let mut values = Vec::from_iter(properties.map(|property| property.value()));
        while let Some(value) = values.pop() {
            match value {
                Value::String(text) if !text.is_ascii() => {
                    self.add(None, Passage { text, origin, entry: None })
                }
                _ => values.extend(value.inner().map(|(_, inner)| inner)),
            }
        }
    }

    fn add(&mut self, language: Option<&'a str>, passage: Passage<'a>) {
        let (letters, mut start) = (self.0.entry(language).or_default(), 0);
        let end = passage.text.len()..passage.text.len();
        let is_surely_one = |span: &std::ops::Range<usize>| passage.text[span.clone()].is_ascii();
        for gap in placeholders::find(passage.text, false)
            .into_iter()
            .map(|it| it.span)
            .filter(is_surely_one)
            .chain([end])
        {
            passage.text[start..gap.start]
                .chars()
                .for_each(|letter| _ = letters.entry(letter).or_insert(passage));
            start = gap.end;
        }
    }
}
