//! One language's strings from one file.

use std::fmt;

use zerocopy::FromBytes;

use crate::format::name_index::{self, Hashed};
use crate::format::strings::{
    IS_SOURCE, MAX_PLURAL_STEPS, PluralStep, StringRecord, StringsHeader, plural_form, split_key,
};
use crate::format::{Payload, Span, U32};
use crate::{Asset, Encoding, StringsId};

/// A PO file, or one column of a CSV file. A game reads all of a language's through [`Pack::language`](crate::Pack::language).
#[derive(Clone, Copy)]
pub struct Strings<'a> {
    asset: Option<Asset<'a>>,
    payload: Payload<'a>,
    header: Option<&'a StringsHeader>,
}

/// One entry of a file of strings.
#[derive(Clone, Copy)]
pub struct Translation<'a> {
    payload: Payload<'a>,
    header: &'a StringsHeader,
    record: &'a StringRecord,
}

impl<'a> Strings<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        let bytes = asset.stored_bytes().ok().filter(|_| asset.encoding() == Encoding::Raw);
        Self { asset: Some(asset), ..Self::from_payload(bytes.unwrap_or_default()) }
    }

    /// For a payload that is in no pack.
    pub fn from_payload(bytes: &'a [u8]) -> Self {
        let header = StringsHeader::ref_from_prefix(bytes).ok().map(|(header, _)| header);
        Self { asset: None, payload: Payload(bytes), header }
    }

    pub(crate) fn is_in_bounds(&self) -> bool {
        let bytes = self.payload.0;
        self.header.is_some_and(|header| {
            header.entries.items::<StringRecord>(bytes).is_some()
                && header.index.items::<U32>(bytes).is_some()
                && header
                    .plural
                    .items::<PluralStep>(bytes)
                    .is_some_and(|steps| steps.len() <= MAX_PLURAL_STEPS)
        })
    }

    pub(crate) fn is_consistent(&self) -> bool {
        let Some(header) = self.header.filter(|_| self.is_in_bounds()) else { return false };
        // Texts may be shared, so the work is bounded.
        let mut left = self.payload.0.len().saturating_mul(256);
        let mut is_text = |span: &Span| {
            left = left.saturating_sub(span.count.get() as usize + 1);
            left > 0 && span.text(self.payload.0).is_some()
        };
        self.asset.is_none_or(|asset| header.info == asset.info())
            && plural_form(self.payload.items(header.plural), 1).is_some()
            && self.entries().all(|Translation { record, .. }| {
                let forms = record.forms.items::<Span>(self.payload.0);
                forms.is_some_and(|forms| forms.iter().chain([&record.key, &record.plural]).all(&mut is_text))
            })
    }

    /// Its index.
    pub fn index(&self) -> StringsId {
        StringsId::new(self.asset.map_or(0, |asset| asset.index()))
    }

    /// Such as `text/de.po` or `text/all.csv#de`.
    pub fn name(&self) -> &'a str {
        self.asset.map_or("", |asset| asset.name())
    }

    /// Its language's tag, such as `pt-BR`.
    pub fn language(&self) -> &'a str {
        self.header.map_or("", |header| header.info.language())
    }

    /// Whether every language falls back to it.
    pub fn is_source(&self) -> bool {
        self.header.is_some_and(|header| header.info.flags & IS_SOURCE != 0)
    }

    /// How many forms its plurals have, and gettext's expression that chooses one.
    pub fn plural_rule(&self) -> (u32, &'a str) {
        self.header.map_or((0, ""), |header| (header.form_count.get(), self.payload.text(header.plural_text)))
    }

    /// Every entry in the file's order, translated or not.
    pub fn entries(&self) -> impl Iterator<Item = Translation<'a>> + Clone + use<'a> {
        let payload = self.payload;
        self.header.into_iter().flat_map(move |header| {
            payload.items(header.entries).iter().map(move |record| Translation { payload, header, record })
        })
    }

    /// The entry with this id or generated key.
    pub fn find(&self, key: &str) -> Option<Translation<'a>> {
        let (context, id) = split_key(key);
        self.find_in(context, Hashed::new(id))
    }

    pub(super) fn find_in(&self, context: Option<&str>, id: Hashed) -> Option<Translation<'a>> {
        let (payload, header) = (self.payload, self.header?);
        let entry = |at: u32| {
            Some(Translation { payload, header, record: payload.items(header.entries).get(at as usize)? })
        };
        let is_match = |at| entry(at).is_some_and(|entry| split_key(entry.key()) == (context, id.text));
        name_index::find(payload.items(header.index), id, is_match).and_then(entry)
    }
}

impl<'a> Translation<'a> {
    /// Its id, with any context before it, as a generated key has it.
    pub fn key(&self) -> &'a str {
        self.payload.text(self.record.key)
    }

    /// The source's text, or a name that stands for it.
    pub fn id(&self) -> &'a str {
        split_key(self.key()).1
    }

    /// What tells it from others with the same id.
    pub fn context(&self) -> Option<&'a str> {
        split_key(self.key()).0
    }

    /// The source's plural, if it has one.
    pub fn plural_id(&self) -> Option<&'a str> {
        self.payload.optional_text(self.record.plural)
    }

    /// Its text, or one for each form of the plural. There are none if it is fuzzy or not translated.
    pub fn forms(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.payload.texts(self.record.forms)
    }

    /// Its first form.
    pub fn text(&self) -> Option<&'a str> {
        self.form(0)
    }

    /// The form for this count.
    pub fn text_for(&self, count: u64) -> Option<&'a str> {
        let form = plural_form(self.payload.items(self.header.plural), count);
        self.form(form.filter(|&form| form < self.record.forms.count.get().into()).unwrap_or(0) as usize)
    }

    fn form(&self, at: usize) -> Option<&'a str> {
        self.payload.optional_text(*self.payload.items(self.record.forms).get(at)?)
    }
}

impl fmt::Debug for Strings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "strings {:?} in {}", self.name(), self.language())
    }
}

impl fmt::Debug for Translation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} = {:?}", self.key(), self.text())
    }
}
