//! The steps of a build in their order: survey, plan, write, remember.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use pack_runtime::Pack;
use pack_runtime::format::{self, KINDS, NAMED_KINDS, tag};
use tempfile::TempDir;

use super::mounts::Mounted;
use super::options::Options;
use super::size;
use super::state::{self, State};
use super::summary::Summary;
use crate::cache::{self, Cache, Earlier, RESULTS_SUFFIX, Results, Untouched};
use crate::config;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::output::guard::{Generated, Guard};
use crate::output::{depfile, emit_keys, emit_rust, staged, watch_lock};
use crate::plan::Plan;
use crate::players::Effects;
use crate::source::paths::{is_within, resolve};
use crate::source::{Stamp, names, walk};
use crate::survey::{Folder, LeftOut, Memory, Survey};
use crate::workers::Workers;
use crate::write::{Destination, Writer, Written};

pub struct Pipeline<'a> {
    options: &'a Options,
    outputs: Vec<PathBuf>,
    cache: Option<Cache>,
    mounted: Mounted,
    /// `None` unless programs may be started.
    results: Option<Results>,
    /// Holds the results of a check, which has no pack to keep them beside.
    _scratch_folder: Option<TempDir>,
    pub workers: Workers,
    pub started: Instant,
}

impl<'a> Pipeline<'a> {
    /// Refuses bad paths before any work is done.
    pub fn start(options: &'a Options, pack: Option<&Path>) -> Result<Self> {
        let started = Instant::now();
        walk::check_is_folder(&options.source)?;
        let mut guard = Guard::default()
            .reading("the sources", [&options.source])
            .reading("the base", &options.base)
            .reading("a mounted pack", &options.mounts);
        let outputs = outputs(options, pack);
        for (output, generated) in &outputs {
            guard.allow_product(output, *generated)?;
        }
        let outputs = outputs.into_iter().map(|(output, _)| output).collect();
        // A hidden folder is never among the sources.
        let is_hidden = |cache: &&PathBuf| {
            resolve(cache)
                .strip_prefix(resolve(&options.source))
                .is_ok_and(|below| below.iter().any(names::is_litter))
        };
        if let Some(cache) = options.cache.as_ref().filter(|cache| !is_hidden(cache)) {
            guard.allow(cache)?;
        }
        if let (Some(pack), Some(_)) = (pack, &options.depfile) {
            depfile::target(pack)?;
        }
        options.emit_keys.as_deref().map(emit_keys::Language::of).transpose()?;
        let workers = Workers::new(options.jobs, options.cancel.clone(), options.progress.clone())?;
        let limit = options.cache_size.unwrap_or(cache::DEFAULT_LIMIT);
        let cache = options.cache.as_deref().map(|folder| Cache::new(folder, limit, !options.force));
        let no_room = |error| Diagnostic::io("make a folder for converters' results", &error);
        let scratch =
            (options.allow_run && pack.is_none()).then(TempDir::new).transpose().map_err(no_room)?;
        let folder = scratch
            .as_ref()
            .map(|it| it.path().to_owned())
            .or(pack.map(|pack| format::beside(pack, RESULTS_SUFFIX)));
        let results =
            folder.filter(|_| options.allow_run).map(|folder| Results::new(&folder, !options.force));
        let results = results.transpose().map_err(no_room)?;
        Ok(Self {
            options,
            outputs,
            mounted: Mounted::default(),
            results,
            _scratch_folder: scratch,
            cache,
            workers,
            started,
        })
    }

    pub fn survey(&self, memory: &Memory) -> Result<Survey> {
        let base = self.options.base.as_ref().and_then(|base| Pack::open(base).ok());
        let of_base = base.as_ref().filter(|_| !self.options.has_no_profile).and_then(config::profile_of);
        let profile = self.options.profile.clone().or(of_base);
        let survey = Survey::take(
            Folder {
                root: &self.options.source,
                config: self.options.config.as_deref(),
                profile: profile.as_deref(),
                is_small: self.options.is_small || base.as_ref().is_some_and(config::is_small),
                links: self.options.links,
                rule_sets: self.options.rule_sets.as_ref(),
                only: self.options.only.as_deref(),
            },
            memory,
            &self.workers,
            self.cache.as_ref(),
            self.results.as_ref(),
            self.mounted.get(&self.options.mounts)?,
        )?;
        let inputs = || survey.link_targets.iter().chain(&survey.other_files).map(PathBuf::as_path);
        let (all, files) = (
            Guard::default().reading("an input", inputs()),
            Guard::default().reading("an input", inputs().filter(|input| !input.is_dir())),
        );
        for output in self.outputs.iter().chain(&self.options.cache) {
            // Code and depfiles may lie in a linked folder, where they are no source.
            let is_text = self.options.companions().any(|file| file == output);
            if is_text { &files } else { &all }.allow(output)?;
        }
        Ok(survey)
    }

    /// Finds every error. Sources that `known` packs hold are not decoded again.
    pub fn check(&self, survey: &Survey, known: &[Pack]) -> Result<Summary> {
        let mut diagnostics = survey.diagnostics.clone();
        let plan = self.workers.pool.install(|| Plan::new(survey, None, None, &mut diagnostics));
        diagnostics.extend(
            Writer { plan: &plan, earlier: &Earlier::new(known, None), cache: None, workers: &self.workers }
                .rehearse()?,
        );
        Error::unless_only_warnings(diagnostics)?;
        Ok(Summary { counts: KINDS.map(|kind| plan.records[kind as usize].len()), ..self.summary(survey) })
    }

    /// Brings the pack and the files that go with it up to date.
    pub fn publish(
        &self,
        survey: &Survey,
        path: &Path,
        state: &State,
        mut known: Vec<Pack>,
    ) -> Result<Summary> {
        staged::clear_leftovers(path);
        let base = self.options.base.as_deref().map(open_base).transpose()?;
        let fingerprint = (survey.fingerprint(), base.as_ref().map(|base| base.header().pack_id.get()));
        let stamp_now = || Stamp::at(path);
        let (mut pack_stamp, old) = (stamp_now(), state.open_pack(path));
        let is_whole =
            |old: &Pack| state.pack_stamp.is_some() && state.pack_stamp == pack_stamp || old.verify().is_ok();
        let fits = |old: &Pack| self.options.max_size.is_none_or(|most| old.header().file_size.get() <= most);
        let is_current = old.as_ref().is_some_and(fits)
            && !survey.has_errors()
            && state.fingerprint == fingerprint
            && old.as_ref().is_some_and(is_whole);

        let (mut pack_id, mut decoded) = (state.pack_id, None);
        if !is_current {
            let as_built = state.pack_stamp.filter(|_| old.is_some());
            let untouched = as_built.and_then(|stamp| Untouched::open(path, stamp));
            known.extend(old);
            let (written, stamp) = self.write_pack(survey, path, base.as_ref(), known, untouched, true)?;
            (pack_id, decoded, pack_stamp) = (written.pack_id, Some(written.decoded), stamp);
        } else if self.options.depfile.is_some() && depfile::is_older_than_any(path, self.inputs(survey)) {
            // Make would otherwise go on taking the pack for out of date.
            let _ = fs::File::options()
                .append(true)
                .open(path)
                .and_then(|file| file.set_modified(SystemTime::now()));
            pack_stamp = stamp_now();
        }
        let has_new_stamp = pack_stamp.filter(Stamp::has_change_time) != state.pack_stamp;
        if !is_current || has_new_stamp || !survey.is_remembered_in(&state.memory) {
            State { fingerprint, pack_id, pack_stamp, memory: survey.memory() }.save(path);
        }
        if let Some(results) = &self.results {
            survey.clear_unused(results);
        }
        // The pack now has all that an overlay from `watch` had.
        let live = format::beside(path, format::LIVE_SUFFIX);
        staged::clear_leftovers(&live);
        let _ = fs::remove_file(live);
        watch_lock::clear_abandoned(path);

        self.write_companions(survey, path, base.as_ref())?;
        let mut summary = Summary { pack_id, ..self.summary_of_pack(survey, path, decoded)? };
        if let Some(base) = &base {
            // A likely mistake would be lost among the warnings that it causes.
            match summary.removed.and_then(|removed| removal_warning(base, removed, path)) {
                Some(warning) => summary.warnings.push(warning),
                None => summary.warnings.extend(warnings_for_players(base, path)?),
            }
        }
        Ok(summary)
    }

    /// Writes a pack, or an overlay on `base`, copying what it can from `known` packs. The system copies the last
    /// one's payloads if its file is given as `untouched`.
    pub fn write_pack(
        &self,
        survey: &Survey,
        path: &Path,
        base: Option<&Pack>,
        known: Vec<Pack>,
        untouched: Option<Untouched>,
        is_durable: bool,
    ) -> Result<(Written, Option<Stamp>)> {
        let with_warnings = |error: Error| match error.is_cancelled() {
            true => error,
            false => Error::new([&survey.diagnostics, error.diagnostics()].concat()),
        };
        let mut diagnostics = survey.diagnostics.clone();
        // An overlay from `watch` is never shipped, so its size is not worth the time.
        let comparers = is_durable.then_some(&self.workers);
        let plan = self.workers.pool.install(|| Plan::new(survey, base, comparers, &mut diagnostics));
        let earlier = Earlier::new(&known, untouched);
        let writer =
            Writer { plan: &plan, earlier: &earlier, cache: self.cache.as_ref(), workers: &self.workers };
        if diagnostics.iter().any(Diagnostic::is_error) {
            diagnostics.extend(writer.rehearse()?);
            return Err(Error::new(diagnostics));
        }
        let mut on_waiting = self.options.on_waiting;
        let staged = staged::stage(path, || {
            if let Some(say) = on_waiting.take() {
                say(path);
            }
            self.workers.is_cancelled()
        });
        let mut staged = staged
            .map_err(|error| if self.workers.is_cancelled() { Error::cancelled() } else { error.into() })?;
        let written =
            writer.write(&Destination { file: &staged.file, path, is_durable }).map_err(with_warnings)?;
        if let Some(most) = self.options.max_size.filter(|&most| written.size > most) {
            let error =
                size::over_budget(&plan, &written.payload_sizes, [written.size, most], survey.is_small, path);
            return Err(with_warnings(error.into()));
        }
        // Windows won't replace a file that this process has mapped.
        drop(earlier);
        drop(known);
        staged.commit(is_durable).map_err(|error| Diagnostic::io("write the pack", &error).in_file(path))?;
        Ok((written, staged.file.metadata().ok().map(|metadata| Stamp::of(&metadata))))
    }

    /// Gives a warning if the cache could not be written to.
    pub fn tidy_cache(&self) -> Option<Diagnostic> {
        self.cache.as_ref()?.tidy()
    }

    fn write_companions(&self, survey: &Survey, path: &Path, base: Option<&Pack>) -> Result<()> {
        let open = || base.map_or_else(|| Pack::open(path), |base| base.with_overlay(path));
        if let Some(file) = &self.options.emit_rust {
            staged::write_if_changed(file, emit_rust::generate(&open()?).as_bytes())?;
        }
        if self.options.emit_keys.is_some() {
            self.write_keys(&open()?, survey)?;
        }
        if let Some(file) = &self.options.depfile {
            staged::write_if_changed(file, depfile::generate(path, self.inputs(survey))?.as_bytes())?;
        }
        Ok(())
    }

    pub fn write_keys(&self, pack: &Pack, survey: &Survey) -> Result<()> {
        let Some(file) = &self.options.emit_keys else { return Ok(()) };
        let as_in_game = survey.products().filter(|origin| pack.find_asset(origin.name()).is_none());
        let left_out: Vec<_> = survey.left_out.iter().cloned().chain(as_in_game.map(LeftOut::of)).collect();
        Ok(staged::write_if_changed(
            file,
            emit_keys::generate(pack, &left_out, &survey.vocabulary(), file)?.as_bytes(),
        )?)
    }

    fn inputs<'s>(&'s self, survey: &'s Survey) -> impl Iterator<Item = &'s Path> {
        survey.inputs().chain(self.options.packs().map(PathBuf::as_path))
    }

    pub fn summary_of_pack(&self, survey: &Survey, path: &Path, decoded: Option<usize>) -> Result<Summary> {
        let pack = Pack::open_single_file(path)?;
        let removed = NAMED_KINDS.iter().map(|&kind| pack.section_numbers(tag::removed(kind)).len()).sum();
        Ok(Summary {
            counts: KINDS.map(|kind| pack.entries(kind).len()),
            removed: pack.header().is_overlay().then_some(removed),
            pack_size: Some(pack.header().file_size.get()),
            decoded,
            ..self.summary(survey)
        })
    }

    fn summary(&self, survey: &Survey) -> Summary {
        let is_outside = |path: &&PathBuf| !is_within(&self.options.source, path);
        let own: HashSet<&PathBuf> = survey.sources.iter().map(|(source, _)| &source.path).collect();
        let linked = survey.other_files.iter().filter(|file| !is_outside(file) && !own.contains(file));
        let linked_sizes = linked.flat_map(fs::metadata).filter(fs::Metadata::is_file).map(|file| file.len());
        Summary {
            source_size: survey.sources.iter().map(|(source, _)| source.stamp.size).chain(linked_sizes).sum(),
            warnings: survey.diagnostics.iter().cloned().chain(self.tidy_cache()).collect(),
            inputs: self.inputs(survey).map(Path::to_owned).collect(),
            outer_inputs: survey
                .other_files
                .iter()
                .filter(is_outside)
                .chain(self.options.packs())
                .cloned()
                .collect(),
            is_small: survey.is_small,
            languages: survey.texts().completeness(),
            elapsed: self.started.elapsed(),
            ..Summary::default()
        }
    }
}

/// A build that fails has added to the cache too.
impl Drop for Pipeline<'_> {
    fn drop(&mut self) {
        self.tidy_cache();
    }
}

/// Every file that a build may replace or remove.
fn outputs(options: &Options, pack: Option<&Path>) -> Vec<(PathBuf, Generated)> {
    let mut outputs = Vec::new();
    if let Some(pack) = pack {
        outputs.push((pack.to_owned(), Generated::Pack));
        let suffixes = [state::SUFFIX, staged::SUFFIX, format::LIVE_SUFFIX, format::WATCH_SUFFIX];
        outputs.extend(suffixes.map(|suffix| (format::beside(pack, suffix), Generated::BesidePack)));
    }
    let code = options.emit_rust.iter().chain(&options.emit_keys);
    outputs.extend(code.map(|file| (file.clone(), Generated::Code)));
    outputs.extend(options.depfile.clone().map(|file| (file, Generated::Depfile)));
    outputs
}

fn open_base(path: &Path) -> Result<Pack> {
    let base = Pack::open(path)?;
    base.verify_sections()?;
    Ok(base)
}

fn warnings_for_players(base: &Pack, overlay: &Path) -> Result<Vec<Diagnostic>> {
    let patched = base.with_overlay(overlay)?;
    let help =
        "if that is not meant, mend it before you ship; `packer diff` on the base and this patch says more";
    let warning = |loss| Diagnostic::warning(format!("for players, {loss}")).with_help(help).in_file(overlay);
    Ok(Effects::between(base, &patched)
        .losses()
        .take(levels_text::limits::MAX_DIAGNOSTICS)
        .map(warning)
        .collect())
}

fn removal_warning(base: &Pack, removed: usize, overlay: &Path) -> Option<Diagnostic> {
    let total = base.assets().count();
    let help = "an overlay is built from the game's whole folder; for a DLC or a mod, build an ordinary pack without \
                `--base`, and lay it over the game with a `Stack` or `--mount`; if this is meant, see what players lose with `packer diff`";
    let warning =
        || Diagnostic::warning(format!("this overlay removes {removed} of its base's {total} assets"));
    (removed * 2 > total).then(|| warning().with_help(help).in_file(overlay))
}
