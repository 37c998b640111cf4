//! One language's strings from one file, whatever its format: their checks and their payload.

use std::collections::HashMap;

use levels_text::Span;
use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::Kind;
use pack_runtime::format::name_index;
use pack_runtime::format::strings::{IS_SOURCE, StringRecord, StringsHeader, StringsInfo, split_key};
use pack_runtime::format::write::Parts;

use super::plural::PluralRule;
use crate::diagnostic::{Diagnostic, counted};
use crate::import::placeholders;
use crate::import::product::{Form, Product};
use crate::source::text::TextFile;

/// An index is probed in a line, so this many contexts of one id would make it slow.
const MOST_CONTEXTS: usize = 4096;

pub struct Catalog {
    pub language: String,
    pub is_source: bool,
    /// `None` if the file gives none.
    pub rule: Option<PluralRule>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub key: String,
    pub key_span: Span,
    pub plural: Option<String>,
    /// Empty if it is fuzzy or not translated.
    pub forms: Vec<(String, Span)>,
    /// Whether a flag says that it is a format string, or that it is none.
    pub is_format: Option<bool>,
}

impl Catalog {
    /// `source` has the same keys in the same order. Without one, an id is its own source.
    pub fn check(&self, file: &TextFile, source: Option<&Self>, found: &mut Vec<Diagnostic>) {
        let rule = self.rule.clone().unwrap_or_default();
        let (mut keys, mut contexts) = (HashMap::new(), HashMap::new());
        for (at, entry) in self.entries.iter().enumerate() {
            if found.len() >= MAX_DIAGNOSTICS {
                return;
            }
            let (id, first) = (split_key(&entry.key).1, *keys.entry(&entry.key).or_insert(&entry.key_span));
            let uses = *contexts.entry(id).and_modify(|uses| *uses += 1).or_insert(1);
            if source.is_none() || self.is_source {
                if *first != entry.key_span {
                    let error = Diagnostic::error(format!("`{}` is given twice", placeholders::short(id)));
                    let error = file.point(
                        error.with_help("keep one, or give each a context"),
                        entry.key_span.clone(),
                        "",
                    );
                    found.push(file.point(error, first.clone(), "first given here"));
                } else if uses == MOST_CONTEXTS {
                    let error = Diagnostic::error(format!(
                        "this id has reached the limit of {MOST_CONTEXTS} contexts"
                    ));
                    found.push(file.point(
                        error.with_help("give some an id of their own"),
                        entry.key_span.clone(),
                        "",
                    ));
                }
            }
            found
                .extend(self.check_forms(file, entry, source.map(|source| &source.entries[at]), &rule).err());
        }
    }

    fn check_forms(
        &self,
        file: &TextFile,
        entry: &Entry,
        source: Option<&Entry>,
        rule: &PluralRule,
    ) -> Result<(), Diagnostic> {
        let Some((_, first)) = entry.forms.first() else { return Ok(()) };
        if entry.plural.is_some() && entry.forms.len() != rule.form_count() {
            let (has, wanted) = (counted(entry.forms.len(), "form"), rule.form_count());
            let error = match self.rule {
                Some(_) => Diagnostic::error(format!(
                    "this plural has {has}, but the rule for `{}` has {wanted}",
                    self.language
                ))
                .with_help("give one for each form of the rule"),
                None => Diagnostic::error(format!("this plural has {has}, and no rule chooses among them"))
                    .with_help("give the language's, as in `Plural-Forms: nplurals=2; plural=n != 1;`"),
            };
            return Err(file.point(error, first.clone(), ""));
        }
        let id = split_key(&entry.key).1;
        let originals: Vec<&str> = match source {
            Some(source) => {
                source.forms.iter().map(|(text, _)| &**text).filter(|text| !text.is_empty()).collect()
            }
            None if placeholders::is_name(id) && entry.is_format.is_none() => Vec::new(),
            None => [id].into_iter().chain(entry.plural.as_deref()).collect(),
        };
        let Some(original) = originals.last().filter(|_| entry.is_format != Some(false)) else {
            return Ok(());
        };
        for (form, (text, span)) in entry.forms.iter().enumerate().filter(|(_, (text, _))| !text.is_empty()) {
            // "One coin" needs no number.
            let may_omit = entry.plural.is_some() && rule.is_for_few_counts(form);
            placeholders::compare(original, text, may_omit)
                .map_err(|error| file.point(error, span.clone(), ""))?;
        }
        Ok(())
    }

    /// Its notes are each entry's line.
    pub fn product(&self, file: &TextFile) -> Product {
        let (mut out, rule) = (Parts::after::<StringsHeader>(), self.rule.clone().unwrap_or_default());
        let mut info =
            StringsInfo { flags: if self.is_source { IS_SOURCE } else { 0 }, ..StringsInfo::default() };
        info.language[..self.language.len()].copy_from_slice(self.language.as_bytes());
        // Only a file that has failed its checks has more.
        let mut uses = HashMap::new();
        let ids = self.entries.iter().map(|entry| split_key(&entry.key).1).zip(0..);
        let ids = Vec::from_iter(
            ids.filter(|(id, _)| *uses.entry(*id).and_modify(|it| *it += 1).or_insert(1) <= MOST_CONTEXTS),
        );
        let header = StringsHeader {
            header_size: (size_of::<StringsHeader>() as u32).into(),
            info,
            entries: out.each(&self.entries, |out, entry| StringRecord {
                key: out.text(&entry.key),
                plural: out.text(entry.plural.as_deref().unwrap_or_default()),
                forms: out.each(&entry.forms, |out, (text, _)| out.text(text)),
            }),
            index: out.items(&name_index::build(ids.into_iter())),
            form_count: (rule.form_count() as u32).into(),
            plural: out.items(&rule.steps),
            plural_text: out.text(&rule.text),
        };
        let line =
            |entry: &Entry| file.line_at(entry.forms.first().map_or(&entry.key_span, |(_, span)| span).start);
        Product::new(Form::ready(Kind::Strings, out.finish(&header)))
            .with_notes(&Vec::from_iter(self.entries.iter().map(line)))
    }
}
