//! All the rules, applied to names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::globs::GlobIndex;
use super::rule::Rule;
use super::settings::{AtlasSettings, Settings, SourceKind};
use crate::diagnostic::Diagnostic;
use crate::source::names;

pub struct Rules {
    rules: Vec<Rule>,
    index: GlobIndex,
    atlases: BTreeMap<String, Arc<AtlasSettings>>,
    pub defaults: Settings,
}

impl Rules {
    pub(super) fn new(
        rules: Vec<Rule>,
        defaults: Settings,
        atlases: BTreeMap<String, Arc<AtlasSettings>>,
    ) -> Self {
        Self { index: GlobIndex::new(rules.iter().map(|rule| &rule.glob)), rules, atlases, defaults }
    }

    /// `usual_kind` decides where no rule does. `None` if neither gives the file a kind.
    pub fn settings_for(
        &mut self,
        name: &str,
        path: &Path,
        usual_kind: impl FnOnce(&Settings) -> Option<SourceKind>,
    ) -> Option<Settings> {
        let mut matches = self.index.candidates(name);
        matches.retain(|&rule| self.rules[rule].glob.matches(name));
        matches.iter().for_each(|&rule| self.rules[rule].has_matched = true);
        let latest_first = || matches.iter().rev().map(|&rule| &self.rules[rule]);

        let mut settings = Settings { extension: names::extension(name), ..self.defaults.clone() };
        settings.converter = latest_first().find_map(|rule| rule.converter.clone()).flatten();
        if let Some(output) = settings.converter.as_ref().and_then(|converter| converter.output.as_ref()) {
            settings.extension.clone_from(output);
        }
        settings.kind = latest_first().find_map(|rule| rule.kind).or_else(|| usual_kind(&settings))?;
        if settings.kind != SourceKind::Ignore {
            matches.iter().for_each(|&rule| self.rules[rule].apply(&mut settings, path, &mut self.atlases));
        }
        Some(settings)
    }

    pub fn has_converters(&self) -> bool {
        self.rules.iter().any(|rule| rule.converter.is_some())
    }

    /// After every name has been seen: rules that matched nothing, or nothing that they could apply to.
    pub fn unused(&self) -> Vec<Diagnostic> {
        self.rules.iter().flat_map(Rule::unused).collect()
    }
}
