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
use crate::import::product::{Form, Product, StringNotes};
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
    /// Whether a flag says that it has no placeholders.
    pub is_plain: bool,
}

impl Catalog {
    /// `rule_help` says where a plural rule goes.
    pub fn check(&self, file: &TextFile, rule_help: &str, found: &mut Vec<Diagnostic>) {
        let form_count = self.rule.as_ref().map_or(2, PluralRule::form_count);
        let (mut keys, mut contexts) = (HashMap::new(), HashMap::new());
        for Entry { key, key_span, plural, forms, .. } in &self.entries {
            let (id, first) = (split_key(key).1, *keys.entry(key).or_insert(key_span));
            let uses = *contexts.entry(id).and_modify(|uses| *uses += 1).or_insert(1);
            let error = if found.len() >= MAX_DIAGNOSTICS {
                return;
            } else if first != key_span {
                let error = Diagnostic::error(format!("`{}` is given twice", placeholders::short(id)));
                let error =
                    file.point(error.with_help("keep one, or give each a context"), key_span.clone(), "");
                file.point(error, first.clone(), "first given here")
            } else if uses == MOST_CONTEXTS {
                let error =
                    Diagnostic::error(format!("this id has reached the limit of {MOST_CONTEXTS} contexts"));
                file.point(error.with_help("give some an id of their own"), key_span.clone(), "")
            } else if let Some((_, span)) =
                forms.first().filter(|_| plural.is_some() && forms.len() != form_count)
            {
                let (has, language) = (counted(forms.len(), "form"), &self.language);
                let error = Diagnostic::error(format!(
                    "this plural has {has}, but the rule for `{language}` has {form_count}"
                ));
                file.point(error.with_help(format!("give one for each, or {rule_help}")), span.clone(), "")
            } else {
                continue;
            };
            // A table's languages share their ids.
            if !found.contains(&error) {
                found.push(error);
            }
        }
    }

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
        let notes = StringNotes {
            entries: self.entries.iter().map(|entry| (line(entry), entry.is_plain)).collect(),
            may_omit: (0..rule.form_count()).map(|form| rule.is_for_few_counts(form)).collect(),
        };
        Product::new(Form::ready(Kind::Strings, out.finish(&header))).with_notes(&notes)
    }
}
