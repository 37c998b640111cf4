//! All the rules, applied to names.

use std::path::Path;

use super::atlases::Atlases;
use super::fits::Subject;
use super::globs::GlobIndex;
use super::rule::Rule;
use super::settings::{Settings, SourceKind};
use crate::diagnostic::Diagnostic;
use crate::source::names;

pub struct Rules {
    rules: Vec<Rule>,
    index: GlobIndex,
    atlases: Atlases,
    pub defaults: Settings,
}

impl Rules {
    pub(super) fn new(rules: Vec<Rule>, defaults: Settings, atlases: Atlases) -> Self {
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
        let usual = usual_kind(&settings);
        settings.kind = latest_first().find_map(|rule| rule.kind).or(usual)?;
        let has_atlas = latest_first().find_map(|rule| rule.atlas.as_ref()).is_some_and(Option::is_some);
        let is_animated = ["aseprite", "ase"].contains(&&*settings.extension);
        let file = Subject { path, kind: settings.kind, has_atlas, is_animated };
        if settings.kind != SourceKind::Ignore {
            matches
                .iter()
                .for_each(|&rule| self.rules[rule].apply(&mut settings, name, file, &mut self.atlases));
        }
        Some(settings)
    }

    pub fn has_converters(&self) -> bool {
        self.rules.iter().any(|rule| rule.converter.is_some())
    }

    /// After every name has been seen: rules that matched nothing, or nothing that they could apply to.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let unused_atlases =
            self.atlases.unused(self.rules.iter().filter_map(|rule| rule.atlas.as_ref()?.as_deref()));
        self.rules.iter().flat_map(Rule::unused).chain(unused_atlases).collect()
    }
}
