//! The first pass over a whole folder, which reads only what may have changed.

mod clear_colors;
pub mod keys;
mod lacks;
mod left_out;
mod memory;
mod probe;
mod references;
mod rules;
mod select;
mod sequences;
mod text;
mod vocabulary;
mod working_files;

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use left_out::LeftOut;
use level_tools::files::LevelSettings;
use level_tools::{Limits, RuleSets};
use levels_text::limits::MAX_DIAGNOSTICS;
pub use memory::Memory;
use memory::{Failures, Remembered};
use pack_runtime::{Pack, Stack};
use rayon::prelude::*;
pub use select::may_be_part_of_map;
#[cfg(feature = "cli")]
pub use sequences::place as place_in_sequence;
pub use vocabulary::Vocabulary;
use working_files::WorkingFiles;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::cache::{Cache, Results};
use crate::config::{self, About, Config, Others, SourceKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::levels::Rulebook;
use crate::import::{
    Imported, Linked, Note, Origin, Reference, Source, Surroundings, files_of_converter, map_ids,
};
use crate::source::walk::{Found, Links};
use crate::source::{KnownFiles, Listing, Tracker, names, walk};
use crate::workers::Workers;

/// A source folder, and how it is to be read.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub root: &'a Path,
    /// In place of its `pack.toml`.
    pub config: Option<&'a str>,
    pub profile: Option<&'a str>,
    pub is_small: bool,
    pub links: Links,
    /// The built-in ones with the caller's own, if it has any.
    pub rule_sets: Option<&'a RuleSets>,
    /// How the names of the only files wanted start.
    pub only: Option<&'a [String]>,
}

pub struct Survey {
    /// The sources that could be read, in the pack's order.
    pub sources: Vec<(Source, Arc<Imported>)>,
    /// The sheets that are made of numbered pictures. They come after the others.
    sequences: Vec<(Source, Arc<Imported>)>,
    pub left_out: Vec<LeftOut>,
    pub about: About,
    /// What the pack keeps of `pack.toml`.
    pub stored_config: String,
    pub is_small: bool,
    pub levels: Arc<LevelSettings>,
    pub rulebook: Rulebook,
    /// Changes when the rules' program does.
    pub rules_code: u128,
    pub mounted: Stack,
    /// The files of no known kind that are not packed.
    pub unknown: Vec<Found>,
    pub diagnostics: Vec<Diagnostic>,
    /// The source folder and those in it.
    pub folders: Vec<PathBuf>,
    /// `pack.toml` if there is one, and the files that sources depend on, found or not.
    pub other_files: Vec<PathBuf>,
    pub link_targets: Vec<PathBuf>,
    known_files: KnownFiles,
    failures: Failures,
    started: SystemTime,
}

/// A failure comes with the hash of the attempt, if that is worth remembering.
type Probed = (Source, Result<Arc<Imported>, (Diagnostic, Option<u128>)>);

impl Survey {
    /// Converters run only if there is a place for their `results`.
    pub fn take(
        Folder { root, config, profile, is_small, links, rule_sets, only }: Folder,
        memory: &Memory,
        workers: &Workers,
        cache: Option<&Cache>,
        results: Option<&Results>,
        mounted: Stack,
    ) -> Result<Self> {
        let started = SystemTime::now();
        links.check(root, &root.join(config::FILE_NAME))?;
        let built_in = rule_sets.cloned().unwrap_or_else(puzzle_rules::rule_sets);
        let mut config = Config::load_for(root, config, profile, mounted.packs().first(), &built_in)?;
        config.rules.is_small |= is_small;
        let mut diagnostics = std::mem::take(&mut config.warnings);
        let walk::Walk { mut files, folders, link_targets, failures } = walk::walk(root, links)?;
        for (file, error) in failures {
            if select::is_ignored(&file, &mut config) {
                continue;
            }
            let is_only_a_link = config.others == Others::Ignore
                && file.path.is_symlink()
                && file.path.try_exists().is_ok_and(|is| !is);
            diagnostics.push(if is_only_a_link { error.into_warning() } else { error });
        }
        let tracker = Tracker::new(root, &memory.other_files);
        let all_files = Listing::new(root, links);
        let tiled_files = &select::tiled_files(&files);
        let listing = if config.programs().next().is_some() { files.clone() } else { Vec::new() };
        files
            .retain(|file| only.is_none_or(|starts| starts.iter().any(|start| file.name.starts_with(start))));
        let permit = results.map(|_| workers.cancel_flag());
        let found_rules = rules::find(&config, &listing, root, &tracker, permit);
        let (rulebook, rules_code) = found_rules.clone().unwrap_or((Rulebook::new(built_in), 0));
        let around = Surroundings {
            rule_sets: rulebook.open(Limits::default()),
            root,
            tiled_files,
            files: &all_files,
            tracker: &tracker,
            workers,
            cache,
            results,
            memo: Default::default(),
            picture_size: crate::import::picture_size,
            decode_picture: crate::import::decode_whole_picture,
        };

        let working_files = WorkingFiles::among(&files, &around);
        let (mut sources, mut others) = select::by_format(files, &mut config, &working_files);
        let mut left_out = left_out::take_with_their_pictures(&mut sources, &around);
        diagnostics.extend(select::find_tools(&mut sources, &listing, &around));
        let is_levels = |source: &Source| source.settings.kind.level_form().is_some();
        let has_rules = found_rules.is_ok();
        diagnostics.extend(found_rules.err().filter(|_| sources.iter().any(is_levels)));
        // Nothing tells whether the caller's own code has changed, so its levels are checked every time.
        let rules_code = if rule_sets.is_some() { RandomState::new().hash_one(0).into() } else { rules_code };
        sources.iter_mut().filter(|it| is_levels(it)).for_each(|levels| levels.settings.context = rules_code);

        // These come first, since a map may make a colour of a picture clear, and an export takes its picture in.
        let is_map = |source: &Source| source.settings.kind == SourceKind::Map;
        let mut first: Vec<Source> = sources
            .extract_if(.., |it| is_map(it) || it.settings.is_export() && it.settings.extension == "json")
            .collect();
        let context = xxh3_128(tiled_files.join("\0").as_bytes());
        first.iter_mut().filter(|it| is_map(it)).for_each(|map| map.settings.context = context);
        let mut probed = probe_all(first, memory, &around)?;
        let read = probed.iter().filter_map(|(source, outcome)| Some((source, outcome.as_deref().ok()?)));
        select::drop_exported_pictures(&mut sources, read.clone(), root);
        diagnostics.extend(clear_colors::apply(read.map(|(_, imported)| imported), &mounted, &mut sources));
        text::tell_of_games_sources(&mounted, &mut sources);
        let mut fonts = Vec::from_iter(sources.extract_if(.., |it| it.settings.kind.is_font()));
        merge(&mut probed, probe_all(sources, memory, &around)?);
        // These come last, since they hold the letters that the others use.
        if !fonts.is_empty() {
            let read = probed.iter().filter_map(|(source, outcome)| Some((source, outcome.as_deref().ok()?)));
            let products = read.flat_map(|(source, imported)| Origin::all(source, imported));
            text::share_out(products, &mounted, &mut fonts);
            merge(&mut probed, probe_all(fonts, memory, &around)?);
            select::drop_font_pages(&mut probed, root);
        }
        let is_unanswered = |(source, outcome): &Probed| {
            is_levels(source)
                && outcome.is_err()
                && rulebook.has_program_for(source.settings.levels.dialect.rules())
        };
        if workers.should_stop_programs() && probed.iter().any(is_unanswered) {
            workers.has_stopped_a_program.store(true, std::sync::atomic::Ordering::Relaxed);
        }

        // Only now is it known which files are parts of a source, and so not data.
        let mut parts: HashSet<PathBuf> = tracker.parts().into_iter().collect();
        for converter in config.programs() {
            parts.extend(files_of_converter(converter, &listing, root).into_iter().map(Path::to_owned));
        }
        others.retain(|file| !parts.contains(&file.path));
        others.retain(|file| {
            let warning = names::added_txt(&file.name).filter(|_| !config.rules.leaves_out(&file.name));
            warning.map(|warning| diagnostics.push(warning.in_file(&file.path))).is_none()
        });
        let (mut blobs, mut unknown) = select::blobs(others, &mut config);
        left_out.append(&mut left_out::take(&mut blobs, &around));
        merge(&mut probed, probe_all(blobs, memory, &around)?);
        let mut other_files = tracker.inputs();
        other_files.extend(Some(root.join(config::FILE_NAME)).filter(|path| path.exists()));

        diagnostics
            .extend(names::collisions(probed.iter().map(|(source, _)| (&*source.name, &*source.path))));
        diagnostics.extend(config.rules.unused());
        if config.others == Others::Warn {
            if probed
                .iter()
                .any(|(source, outcome)| source.settings.kind == SourceKind::Map && outcome.is_err())
            {
                unknown.retain(|file| !select::may_be_part_of_map(&file.name));
            }
            unknown.retain(|file| !config.rules.leaves_out(&file.name));
            diagnostics.extend(select::left_out_warning(&unknown).map(|warning| warning.in_file(root)));
        }
        if probed.is_empty() && !diagnostics.iter().any(Diagnostic::is_error) {
            let warning =
                Diagnostic::warning("the folder has no sources, so the pack is empty").in_file(root);
            diagnostics
                .push(warning.with_help(
                    "add .png, .jpg, .ogg, .wav, .lvl or .xsb files, or start from `packer init`",
                ));
        }
        let (mut sources, mut failures) = (Vec::with_capacity(probed.len()), Failures::new());
        let mut failed = Vec::new();
        for (source, outcome) in probed {
            match outcome {
                Ok(imported) => {
                    diagnostics.extend(imported.diagnostics.iter().cloned());
                    sources.push((source, imported));
                }
                Err((error, attempt)) => {
                    failed.push(source.name.clone());
                    failures.extend(attempt.map(|attempt| (source.name, (attempt, error.clone()))));
                    diagnostics.push(error.in_file(&source.path));
                }
            }
        }
        let known_files = tracker.settled_at(started);
        let mut survey = Self {
            sources,
            sequences: Vec::new(),
            left_out,
            stored_config: config.stored(),
            is_small: config.rules.is_small,
            levels: Arc::clone(&config.rules.defaults.levels),
            rulebook,
            rules_code,
            about: config.about,
            mounted,
            unknown,
            diagnostics,
            folders,
            other_files,
            link_targets,
            known_files,
            failures,
            started,
        };
        let mut errors = Vec::new();
        let game = config.inherits.then_some(&*survey.mounted);
        survey.sequences = sequences::sheets(survey.products(), game, &mut errors);
        // A frame that failed would only bring more errors.
        survey.diagnostics.extend(errors.into_iter().take(MAX_DIAGNOSTICS).filter(|_| failed.is_empty()));
        let mut found: Vec<_> = survey.linked().into_values().flat_map(|it| it.warnings.clone()).collect();
        found.extend(
            map_ids::displaced(survey.products()).into_iter().map(|(_, it)| it).take(MAX_DIAGNOSTICS),
        );
        found.append(&mut survey.check_references(root, &failed, &survey.mounted));
        found.extend(survey.taken_name().map(|warning| warning.in_file(&root.join(config::FILE_NAME))));
        if failed.is_empty() && survey.left_out.is_empty() {
            found.extend(survey.unused_same_play());
        }
        found.append(&mut text::check(&survey.texts(), failed.is_empty() && survey.left_out.is_empty()));
        if has_rules {
            found.extend(rules::unchecked(survey.products(), &survey.rulebook));
        }
        if failed.is_empty() && survey.mounted.packs().is_empty() && !survey.levels.sprites.is_empty() {
            found.extend(survey.vocabulary_of_levels().unused_sprites(&survey.levels));
        }
        survey.diagnostics.append(&mut found);
        Ok(survey)
    }

    fn check_references(&self, root: &Path, failed: &[String], mounted: &Pack) -> Vec<Diagnostic> {
        let mut found = match mounted.assets().next() {
            Some(_) => {
                [references::clashes(self.products(), mounted), lacks::warnings(self.products(), mounted)]
                    .concat()
            }
            None => Vec::new(),
        };
        let linked = self.linked();
        let own =
            self.sources.iter().flat_map(|(source, it)| it.references.iter().map(|it| (it, &*source.path)));
        let shared = linked.values().flat_map(|linked| &linked.references).map(|it| (it, root));
        // A profile may leave out the sprites, or the levels that they are for.
        let sprites =
            if self.left_out.is_empty() { vocabulary::sprite_references(&self.levels) } else { Vec::new() };
        let config = root.join(config::FILE_NAME);
        let shared = shared.chain(sprites.iter().map(|it| (it, &*config)));
        let (needed, mentioned): (Vec<(&Reference, &Path)>, Vec<_>) =
            own.chain(shared).partition(|(it, _)| it.if_missing.is_error());
        if needed.len() + mentioned.len() > 0 {
            let failed = failed.iter().map(String::as_str).collect();
            let provided = references::Provided::new(root, self.products(), failed, mounted);
            let (mut targets, mut told) = (HashSet::new(), HashSet::new());
            let unmet = needed.into_iter().chain(mentioned).filter_map(|(reference, path)| {
                let unmet = provided.check(reference)?.in_file(path);
                // Many maps may miss one picture of one tileset, and a warning adds nothing to an error.
                let is_first = targets.insert(&reference.target);
                ((is_first || unmet.is_error()) && told.insert(unmet.to_string())).then_some(unmet)
            });
            found.extend(unmet.take(MAX_DIAGNOSTICS));
        }
        found
    }

    /// By key.
    fn linked(&self) -> BTreeMap<u128, Arc<Linked>> {
        let all = self.sources.iter().flat_map(|(_, imported)| &imported.linked);
        all.map(|linked| (linked.key, Arc::clone(linked))).collect()
    }

    fn taken_name(&self) -> Option<Diagnostic> {
        let name = self.about.name.as_deref()?;
        let other = self.mounted.packs().iter().find(|pack| pack.name() == name)?.path()?;
        let warning = Diagnostic::warning(format!("the name `{name}` is also that of {}", other.display()));
        Some(warning.with_help("give this pack a `name` of its own, or the game will refuse to mount both"))
    }

    fn unused_same_play(&self) -> Vec<Diagnostic> {
        let (About { same_play, same_play_lines, .. }, mut used) = (&self.about, HashSet::new());
        for Origin { product, .. } in self.products().take_while(|_| !same_play.is_empty()) {
            let Some((_, hash)) = product.form.id_and_hash() else { continue };
            used.extend(product.note.as_deref().cloned().unwrap_or(Note::plain(hash)).vouch(hash, same_play));
        }
        let warning = Diagnostic::warning("no level or map has this hash any more").with_help(
            "remove the line or, if the play is still the same, add the ones that `packer diff` gives",
        );
        let unused = same_play.iter().zip(same_play_lines).filter(|((old, _), _)| !used.contains(old));
        unused.map(|(_, line)| warning.clone().with_excerpt(line.clone())).take(MAX_DIAGNOSTICS).collect()
    }

    pub fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary { strings: self.texts().keys(), ..self.vocabulary_of_levels() }
    }

    /// With that of the levels that a profile leaves out.
    fn vocabulary_of_levels(&self) -> Vocabulary<'_> {
        let left_out = self.left_out.iter().filter_map(|it| it.form.as_ref());
        let forms = self.products().map(|origin| &origin.product.form).chain(left_out);
        let levels = forms.filter_map(|form| Some(form.level()?.view()));
        Vocabulary::new(&self.levels, levels)
    }

    pub fn texts(&self) -> text::Texts<'_> {
        text::Texts { sources: &self.sources, left_out: &self.left_out, mounted: &self.mounted }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Every product, in the pack's order.
    pub fn products(&self) -> impl Iterator<Item = Origin<'_>> + Clone {
        self.sources
            .iter()
            .chain(&self.sequences)
            .flat_map(|(source, imported)| Origin::all(source, imported))
    }

    /// Equal for surveys that give the same pack.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        for origin in self.products() {
            hasher.update(origin.name().as_bytes());
            hasher.update(&[0]);
            hasher.update(&origin.product.key.to_le_bytes());
            origin
                .product
                .note
                .iter()
                .for_each(|note| hasher.update(&postcard::to_stdvec(note).unwrap_or_default()));
        }
        let About { name, same_play, extracted, .. } = &self.about;
        let mounted =
            self.mounted.packs().iter().map(|pack| (pack.name(), pack.file_ids().collect::<Vec<_>>()));
        let rest = (name, same_play, extracted, &self.stored_config, mounted.collect::<Vec<_>>());
        hasher.update(&postcard::to_stdvec(&rest).unwrap_or_default());
        hasher.digest128()
    }

    pub fn memory(&self) -> Memory {
        let sources = self
            .sources
            .iter()
            .map(|(source, imported)| (source.name.clone(), Remembered::new(source, imported, self.started)));
        Memory {
            sources: sources.collect(),
            other_files: self.known_files.clone(),
            linked: self.linked(),
            failures: self.failures.clone(),
        }
    }

    /// Whether [`memory`](Self::memory) would hold nothing new.
    pub fn is_remembered_in(&self, memory: &Memory) -> bool {
        memory.sources.len() == self.sources.len()
            && memory.other_files == self.known_files
            && self.sources.iter().all(|(source, imported)| memory.has(source, imported, self.started))
    }

    /// Removes the results that none of these sources needs.
    pub fn clear_unused(&self, results: &Results) {
        let in_use = self.sources.iter().filter_map(|(_, it)| Some([it.converted.as_ref()?.key, it.hash]));
        results.keep_only(&in_use.flatten().collect(), self.started);
    }

    /// The source folder comes first.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let sources = self.sources.iter().map(|(source, _)| &source.path);
        self.folders.iter().chain(&self.other_files).chain(sources).map(PathBuf::as_path)
    }
}

/// Keeps them in natural order of name.
fn merge(all: &mut Vec<Probed>, mut more: Vec<Probed>) {
    let needs_sorting = !all.is_empty() && !more.is_empty();
    all.append(&mut more);
    if needs_sorting {
        all.sort_by_cached_key(|(source, _)| names::natural_key(&source.name));
    }
}

/// In natural order of name.
fn probe_all(mut sources: Vec<Source>, memory: &Memory, around: &Surroundings) -> Result<Vec<Probed>> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    const WEIGHT_OF_OPENING: u64 = 16 * 1024;
    const WEIGHT_OF_CONVERTING: u64 = 64 << 20;
    let stamp =
        |source: &mut Source| walk::stamp(around.root, &source.path).map(|stamp| source.stamp = stamp);
    let stamped: Vec<Result<(), Diagnostic>> = around.workers.pool.install(|| {
        sources.par_sort_by_cached_key(|source| names::natural_key(&source.name));
        sources.par_iter_mut().map(stamp).collect()
    });
    let weight = |source: &Source| {
        source.stamp.size + if source.tool.is_some() { WEIGHT_OF_CONVERTING } else { WEIGHT_OF_OPENING }
    };
    let weights: Vec<u64> = sources.iter().map(weight).collect();
    let outcomes = around.workers.run("reading", &weights, |scratch, batch| {
        let probe = |at: usize| {
            let source = &sources[at];
            stamped[at].clone().map_err(|error| (error, None))?;
            if let Some(imported) = memory.recall(source, around) {
                return Ok(imported);
            }
            let attempt = memory::hash_attempt(source);
            let outcome = match memory.failures.get(&source.name) {
                Some((before, error)) if Some(*before) == attempt => Err(error.clone()),
                _ => probe::probe(source, scratch, around),
            };
            let is_lasting =
                |error: &Diagnostic| !error.is_from_system() && !around.workers.should_stop_programs();
            outcome.map(Arc::new).map_err(|error| (error.clone(), attempt.filter(|_| is_lasting(&error))))
        };
        batch.map(probe).collect()
    })?;
    sources.iter().filter_map(|source| source.tool.as_ref()).try_for_each(|tool| tool.finish(around))?;
    Ok(sources.into_iter().zip(outcomes).collect())
}
