//! All the rules, applied to names.

use std::collections::HashSet;
use std::path::Path;

use globset::GlobSet;

use super::atlases::Atlases;
use super::converter::Converter;
use super::fits::{COMPRESSIBLE, SOUNDS, Subject};
use super::profiles::Profiles;
use super::rule::Rule;
use super::settings::{Effort, Settings, SourceKind};
use crate::diagnostic::Diagnostic;
use crate::source::names;

pub struct Rules {
    rules: Vec<Rule>,
    /// Where the rules of the build's profile start.
    first_of_profile: usize,
    /// The atlases that any profile's rules name.
    atlases_of_profiles: Vec<String>,
    globs: GlobSet,
    atlases: Atlases,
    /// The files that were extracted from the game, to which its rules have been applied already.
    extracted: HashSet<String>,
    pub(super) packed_atlases: HashSet<String>,
    pub defaults: Settings,
    /// Whether each file takes the smallest form that loses nothing, where no rule says otherwise.
    pub is_small: bool,
}

impl Rules {
    /// Fails if there is no such profile.
    pub(super) fn new(
        mut rules: Vec<Rule>,
        profiles: Profiles,
        profile: Option<&str>,
        defaults: Settings,
        atlases: Atlases,
    ) -> Result<Self, Diagnostic> {
        let first_of_profile = rules.len();
        let atlases_of_profiles = profiles.rules().filter_map(|rule| rule.atlas.clone()?).collect();
        if let Some(name) = profile {
            rules.append(&mut profiles.into_rules_of(name)?);
        }
        let globs = GlobSet::new(rules.iter().map(|rule| &rule.glob)).map_err(|_| {
            Diagnostic::error("its globs together are too many or too long to match")
                .with_help("let one glob stand for many files")
        })?;
        Ok(Self {
            rules,
            first_of_profile,
            atlases_of_profiles,
            globs,
            atlases,
            extracted: HashSet::new(),
            packed_atlases: HashSet::new(),
            defaults,
            is_small: false,
        })
    }

    pub(super) fn spare_extracted<'a>(&mut self, assets: impl Iterator<Item = &'a String>) {
        let files =
            assets.flat_map(|name| [name.as_str(), name.rsplit_once('#').map_or(name, |(file, _)| file)]);
        self.extracted = files.map(str::to_owned).collect();
    }

    /// For each of the folder's own rules and then the profile's, whether a file that it matched is in the pack.
    pub(super) fn own_that_pack(&self) -> impl Iterator<Item = bool> {
        self.rules.iter().filter(|rule| !rule.is_inherited).map(|rule| rule.packs)
    }

    /// `usual_kind` decides where no rule does. `None` if neither gives the file a kind.
    pub fn settings_for(
        &mut self,
        name: &str,
        path: &Path,
        usual_kind: impl FnOnce(&Settings) -> Option<SourceKind>,
    ) -> Option<Settings> {
        let mut matches = self.globs.matches(name);
        let is_extracted =
            [name, names::without_extension(name)].iter().any(|it| self.extracted.contains(*it));
        matches.retain(|&rule| !(is_extracted && self.rules[rule].is_inherited));
        matches.iter().for_each(|&rule| self.rules[rule].has_matched = true);
        let latest_first = || matches.iter().rev().map(|&rule| &self.rules[rule]);

        let mut settings = Settings { extension: names::extension(name), ..self.defaults.clone() };
        settings.converter = latest_first().find_map(|rule| rule.converter.clone()).flatten();
        if let Some(output) = settings.converter.as_ref().and_then(|converter| converter.output.as_ref()) {
            settings.extension.clone_from(output);
        }
        let usual = usual_kind(&settings);
        let with_kind = |of_profile: bool| {
            let mut rules =
                matches.iter().rev().filter(|&&rule| (rule >= self.first_of_profile) == of_profile);
            rules.find_map(|&rule| Some((rule, self.rules[rule].kind?)))
        };
        let (kind, in_profile) = (with_kind(false).map(|(_, kind)| kind).or(usual), with_kind(true));
        settings.is_kind_given = with_kind(false).is_some();
        let (has_outlines, is_bmfont) = (settings.has_outlines(), settings.is_bmfont());
        let is_subset = has_outlines && latest_first().find_map(|rule| rule.text.is_subset).unwrap_or(false);
        let as_subset = |kind| match kind {
            None | Some(SourceKind::Blob | SourceKind::Font) if is_subset => Some(SourceKind::Subset),
            other => other,
        };
        let kind = as_subset(kind);
        let has_atlas = latest_first().find_map(|rule| rule.atlas.as_ref()).is_some_and(Option::is_some);
        let is_streamed = latest_first().find_map(|rule| rule.sound.stream).unwrap_or(false);
        let is_animated = ["aseprite", "ase"].contains(&&*settings.extension);
        let is_json = settings.extension == "json";
        let is_sequence = latest_first().find_map(|rule| rule.grid.is_sequence).unwrap_or(false);
        // Even to a file that the profile leaves out, or a key might seem to suit nothing.
        if let Some(kind) = kind.filter(|&kind| kind != SourceKind::Ignore) {
            let file = Subject {
                path,
                kind,
                has_atlas,
                is_streamed,
                is_animated,
                is_json,
                is_sequence,
                has_outlines,
                is_bmfont,
            };
            matches
                .iter()
                .for_each(|&rule| self.rules[rule].apply(&mut settings, name, file, &mut self.atlases));
            if self.is_small {
                self.make_small(&mut settings, file, &matches);
            }
        }
        settings.kind = match (in_profile, kind) {
            (Some((_, SourceKind::Ignore)), _) => {
                settings.is_left_out = true;
                kind?
            }
            (Some((rule, wanted)), Some(kind)) if as_subset(Some(wanted)) != Some(kind) => {
                self.refuse_kind(rule, path)
            }
            (Some((rule, wanted)), None) if wanted != SourceKind::Blob => self.refuse_kind(rule, path),
            _ => kind?,
        };
        if settings.kind != SourceKind::Ignore && !settings.is_left_out {
            matches.iter().for_each(|&rule| self.rules[rule].packs = true);
            self.packed_atlases.extend(settings.picture.atlas.as_ref().map(|(atlas, _)| atlas.name.clone()));
        }
        Some(settings)
    }

    fn make_small(&self, settings: &mut Settings, file: Subject, matches: &[usize]) {
        let latest_first = || matches.iter().rev().map(|&rule| &self.rules[rule]);
        if COMPRESSIBLE.has(file) || SOUNDS.has(file) {
            let is_refused = latest_first().find_map(|rule| rule.compress) == Some(None);
            settings.compress = (!is_refused).then_some(Effort::Best);
        }
        settings.sound.may_stream =
            SOUNDS.has(file) && latest_first().all(|rule| rule.sound.stream.is_none());
    }

    /// Whether the build's profile does, whatever kind of file it is.
    pub fn leaves_out(&self, name: &str) -> bool {
        let of_profile = self.globs.matches(name).into_iter().filter(|&rule| rule >= self.first_of_profile);
        of_profile.rev().find_map(|rule| self.rules[rule].kind) == Some(SourceKind::Ignore)
    }

    fn refuse_kind(&mut self, rule: usize, path: &Path) -> SourceKind {
        let first = self.rules[rule].changes_kind_of.get_or_insert_with(|| path.to_owned());
        if path < first.as_path() {
            path.clone_into(first);
        }
        SourceKind::Ignore
    }

    pub fn converters(&self) -> impl Iterator<Item = &Converter> {
        self.rules.iter().filter_map(|rule| rule.converter.as_ref()?.as_deref())
    }

    /// After every name has been seen: rules that matched nothing, or nothing that they could apply to.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let written = self.rules.iter().filter_map(|rule| rule.atlas.as_ref()?.as_deref());
        let unused_atlases =
            self.atlases.unused(written.chain(self.atlases_of_profiles.iter().map(String::as_str)));
        self.rules
            .iter()
            .filter(|rule| !rule.is_inherited)
            .flat_map(Rule::unused)
            .chain(unused_atlases)
            .collect()
    }
}
