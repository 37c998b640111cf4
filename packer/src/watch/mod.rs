//! Rebuilds on every edit, into a small overlay beside the pack.

mod events;
mod glance;
mod solver;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use events::Events;
use glance::Glances;
use pack_runtime::format::{Header, LIVE_SUFFIX, beside};
use pack_runtime::{AssetChange, Change, Changes, Kind, Pack};
use solver::Solver;
use zerocopy::FromBytes;

use crate::build::{Options, Pipeline, State};
use crate::diagnostic::{Diagnostic, Error, Result, printable};
use crate::output::watch_lock::WatchLock;
use crate::survey::{Memory, Survey};

/// Games read the whole overlay on each change, so past this the pack is rewritten instead.
const LARGEST_OVERLAY: u64 = 64 << 20;

/// How soon Ctrl-C is noticed.
const LOOK_AROUND: Duration = Duration::from_millis(50);

pub enum WatchEvent<'a> {
    Result(&'a str),
    /// Errors and warnings that differ from the last ones shown.
    Diagnostics(&'a [Diagnostic]),
}

struct Watch<'a> {
    pipeline: Pipeline<'a>,
    path: &'a Path,
    live_path: PathBuf,
    lock: WatchLock,
    memory: Memory,
    /// The id of the pack that this watch wrote or found up to date.
    base: Option<u128>,
    /// The overlay that it wrote since.
    overlay: Option<u128>,
    last_good: Option<Survey>,
    /// The pack, its overlay and the files that the last survey depended on.
    other_files: Vec<PathBuf>,
    events: Events,
    solver: Solver,
    shown: Vec<Diagnostic>,
    is_broken: bool,
    options: &'a Options,
    /// Whether the generated ids lack something that the overlay has.
    are_ids_stale: bool,
    listener: &'a mut dyn FnMut(WatchEvent),
}

/// Runs until it is cancelled, and then leaves a plain pack of the last good state.
pub fn watch(options: &Options, path: &Path, listener: &mut dyn FnMut(WatchEvent)) -> Result<()> {
    let mut watch = Watch {
        pipeline: Pipeline::start(options, Some(path))?,
        path,
        live_path: beside(path, LIVE_SUFFIX),
        lock: WatchLock::new(path),
        memory: State::load(path).memory,
        base: None,
        overlay: None,
        last_good: None,
        other_files: Vec::new(),
        events: Events::new(&options.source),
        solver: Solver::default(),
        shown: Vec::new(),
        is_broken: false,
        options,
        are_ids_stale: false,
        listener,
    };
    watch.update();
    if watch.pipeline.workers.is_cancelled() && watch.last_good.is_none() {
        return Err(Error::cancelled());
    }
    watch.say(&format!("watching {}; press Ctrl-C to stop", options.source.display()));
    let mut glances = Glances::new();
    while !watch.pipeline.workers.is_cancelled() {
        while let Some(line) = watch.solver.take_line() {
            watch.say(&line);
        }
        if watch.events.wait(LOOK_AROUND) {
            watch.update();
            glances.forget();
        } else if glances.is_due() {
            // A full disk or a refused permission may pass with no change to any stamp.
            let may_pass = watch.is_broken && watch.shown.iter().any(Diagnostic::is_from_system);
            if (glances.take(&options.source, options.links, watch.other_files.iter().chain(&options.mounts))
                || may_pass)
                && watch.update()
            {
                watch.events.restart();
            }
        }
    }
    watch.wind_up()
}

impl Watch<'_> {
    fn wind_up(&mut self) -> Result<()> {
        self.pipeline.workers.is_winding_up = true;
        self.update();
        if !self.is_broken {
            return Ok(());
        }
        let last_good = self.last_good.take().ok_or_else(|| Error::new(self.shown.clone()))?;
        self.rewrite_pack(&last_good)?;
        if self.pipeline.workers.has_stopped_a_program.load(Relaxed) {
            return Err(Error::cancelled_because(
                "interrupted while a program ran, so the pack lacks the latest edits",
            ));
        }
        let message = "the sources have errors, so the pack holds their last good state";
        Err(Diagnostic::error(message).with_help("mend them, and build again").in_file(self.path).into())
    }

    /// True if it wrote anything new.
    fn update(&mut self) -> bool {
        self.pipeline.started = Instant::now();
        let (is_last, written) = (self.pipeline.workers.is_winding_up, (self.base, self.overlay));
        let outcome = self.pipeline.survey(&self.memory).and_then(|mut survey| {
            survey.diagnostics = survey.diagnostics.into_iter().map(Diagnostic::for_draft).collect();
            self.events.follow(&survey);
            self.other_files =
                [&survey.other_files[..], &[self.path.to_owned(), self.live_path.clone()]].concat();
            self.other_files.extend(self.options.companions().cloned());
            let outcome = if is_last { self.rewrite_pack(&survey) } else { self.apply(&survey) };
            self.memory = survey.memory();
            outcome?;
            if !is_last && let Some(line) = self.solver.follow(&survey) {
                self.say(&line);
            }
            Ok(self.last_good.insert(survey).diagnostics.clone())
        });
        if outcome.as_ref().is_err_and(Error::is_cancelled) {
            return false;
        }
        if let Some(warning) = self.pipeline.tidy_cache() {
            (self.listener)(WatchEvent::Diagnostics(&[warning]));
        }
        let was_broken = std::mem::replace(&mut self.is_broken, outcome.is_err());
        let diagnostics = outcome.unwrap_or_else(|error| error.diagnostics().to_vec());
        if diagnostics != self.shown {
            (self.listener)(WatchEvent::Diagnostics(&diagnostics));
            if self.is_broken && !is_last {
                self.say("not updated; the last good state stays until this is mended");
            }
            self.shown = diagnostics;
        }
        if was_broken && !self.is_broken {
            self.say("the errors are mended");
        }
        // Without a pack the game has nothing, so the last good state comes back even now, if it still can.
        if self.is_broken
            && !self.path.exists()
            && let Some(last_good) = self.last_good.take()
        {
            let _ = self.rewrite_pack(&last_good);
            self.last_good = Some(last_good);
        }
        written != (self.base, self.overlay)
    }

    fn apply(&mut self, survey: &Survey) -> Result<()> {
        // Another build may have replaced the pack meanwhile.
        let are_ids_sound = !self.are_ids_stale && self.options.companions().all(|file| file.exists());
        let Some(base) = self.own_base().filter(|_| are_ids_sound) else { return self.rewrite_pack(survey) };
        if !survey.has_errors()
            && id_of(&self.live_path) == self.overlay
            && self.last_good.as_ref().is_some_and(|last| last.fingerprint() == survey.fingerprint())
        {
            return Ok(());
        }
        self.lock.hold();
        let before = base.read_overlay(&self.live_path).unwrap_or_else(|_| base.clone());
        let (written, _) = self.pipeline.write_pack(
            survey,
            &self.live_path,
            Some(&base),
            self.known_packs(),
            None,
            false,
        )?;
        self.overlay = Some(written.pack_id);
        let after = base.read_overlay(&self.live_path)?;
        let changes = Changes::between(&before, &after);
        self.say(&describe(&changes, self.pipeline.started));
        let has_new_names = |it: &AssetChange| it.change != Change::Changed || it.kind == Kind::Sheet;
        // Generated ids are those of the pack itself, but keys hold on its overlay too.
        self.are_ids_stale = self.options.emit_rust.is_some() && changes.assets().iter().any(has_new_names);
        let may_have_new_keys = |it: &AssetChange| {
            has_new_names(it) || matches!(it.kind, Kind::Level | Kind::Map | Kind::Strings)
        };
        // With no asset changed, it may be the legend that has.
        if changes.assets().is_empty() || changes.assets().iter().any(may_have_new_keys) {
            self.pipeline.write_keys(&after, survey).inspect_err(|_| self.are_ids_stale = true)?;
        }
        if self.are_ids_stale
            || self.live_path.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_OVERLAY)
        {
            drop((before, after, base));
            self.rewrite_pack(survey)?;
        }
        Ok(())
    }

    fn rewrite_pack(&mut self, survey: &Survey) -> Result<()> {
        let summary =
            self.pipeline.publish(survey, self.path, &State::load(self.path), self.known_packs())?;
        (self.base, self.overlay) = (Some(summary.pack_id), None);
        self.are_ids_stale = false;
        self.say(&summary.sentence(self.path));
        Ok(())
    }

    fn own_base(&self) -> Option<Pack> {
        Pack::open(self.path).ok().filter(|pack| Some(pack.header().pack_id.get()) == self.base)
    }

    /// Between them, these hold every payload of the last good state.
    fn known_packs(&self) -> Vec<Pack> {
        let overlay = self.base.and_then(|_| Pack::read_single_file(&self.live_path).ok());
        self.own_base().into_iter().chain(overlay).filter(|pack| pack.verify_sections().is_ok()).collect()
    }

    fn say(&mut self, line: &str) {
        (self.listener)(WatchEvent::Result(line));
    }
}

fn id_of(path: &Path) -> Option<u128> {
    Some(Header::read_from_io(File::open(path).ok()?).ok()?.pack_id.get())
}

fn describe(changes: &Changes, started: Instant) -> String {
    const MOST_NAMED: usize = 3;
    let mut parts = Vec::new();
    for (verb, is_removal) in [("updated", false), ("removed", true)] {
        let assets = changes.assets().iter().filter(|asset| (asset.change == Change::Removed) == is_removal);
        let names: Vec<String> =
            assets.clone().take(MOST_NAMED).map(|asset| printable(&asset.name)).collect();
        match assets.count() {
            0 => {}
            1..=MOST_NAMED => parts.push(format!("{verb} {}", names.join(", "))),
            count => parts.push(format!("{verb} {} and {} more", names.join(", "), count - MOST_NAMED)),
        }
    }
    if parts.is_empty() {
        parts.push(format!(
            "updated {}",
            if changes.levels_reordered() { "the order of levels" } else { "no asset" }
        ));
    }
    format!("{}; {} ms", parts.join("; "), started.elapsed().as_millis())
}
