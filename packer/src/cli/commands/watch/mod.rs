//! Rebuilds on every edit, into a small overlay beside the pack.

mod edits;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use edits::Edits;
use pack_runtime::format::{Header, LIVE_SUFFIX, beside};
use pack_runtime::{Change, Changes, Pack};

use crate::build::{Build, Pipeline, State};
use crate::diagnostic::{Diagnostic, Error, Result, printable};
use crate::survey::{Memory, Survey};

/// Games read the whole overlay on each change, so past this the pack is rewritten instead.
const LARGEST_OVERLAY: u64 = 64 << 20;

pub enum WatchEvent<'a> {
    Result(&'a str),
    /// Errors and warnings that differ from the last ones shown.
    Diagnostics(&'a [Diagnostic]),
}

struct Watch<'a> {
    pipeline: Pipeline<'a>,
    path: &'a Path,
    live_path: PathBuf,
    memory: Memory,
    /// The pack that this watch wrote or found up to date.
    base: Option<Header>,
    last_good: Option<Survey>,
    shown: Vec<Diagnostic>,
    is_broken: bool,
    emits_rust: bool,
    listener: &'a mut dyn FnMut(WatchEvent),
}

/// Runs until `stop` is set, and then leaves a plain pack of the last good state.
pub fn watch(
    build: &Build,
    path: &Path,
    stop: &AtomicBool,
    listener: &mut dyn FnMut(WatchEvent),
) -> Result<()> {
    let build = &build.0;
    let pipeline = Pipeline::start(build, Some(path))?;
    // Before the first build, so that an edit made during it is seen.
    let mut edits = Edits::watch(&build.source)?;
    let (live_path, memory) = (beside(path, LIVE_SUFFIX), State::load(path).memory);
    let mut watch = Watch {
        pipeline,
        path,
        live_path,
        memory,
        base: None,
        last_good: None,
        shown: Vec::new(),
        is_broken: false,
        emits_rust: build.emit_rust.is_some(),
        listener,
    };
    watch.update(&mut edits, false);
    watch.say(&format!("watching {}; press Ctrl-C to stop", build.source.display()));
    while edits.wait(stop) {
        watch.update(&mut edits, false);
    }
    watch.update(&mut edits, true);
    if watch.is_broken {
        let last_good = watch.last_good.take().ok_or_else(|| Error::new(watch.shown.clone()))?;
        watch.rewrite_pack(&last_good)?;
        let message = "the sources have errors, so the pack holds their last good state";
        return Err(Diagnostic::error(message).with_help("mend them, and build again").in_file(path).into());
    }
    Ok(())
}

impl Watch<'_> {
    fn update(&mut self, edits: &mut Edits, is_last: bool) {
        self.pipeline.started = Instant::now();
        let outcome = self.pipeline.survey(&self.memory, Some(self.path)).and_then(|survey| {
            edits.follow_links(&survey.link_targets);
            let outcome = if is_last { self.rewrite_pack(&survey) } else { self.apply(&survey) };
            self.memory = survey.memory();
            outcome?;
            Ok(self.last_good.insert(survey).diagnostics.clone())
        });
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
    }

    fn apply(&mut self, survey: &Survey) -> Result<()> {
        // Another build may have replaced the pack meanwhile.
        let Some(base) = self.own_base() else { return self.rewrite_pack(survey) };
        if !survey.has_errors()
            && self.last_good.as_ref().is_some_and(|last| last.fingerprint() == survey.fingerprint())
        {
            return Ok(());
        }
        let before = base.read_overlay(&self.live_path).unwrap_or_else(|_| base.clone());
        self.pipeline.write_pack(survey, &self.live_path, Some(&base), self.known_packs(), false)?;
        let changes = Changes::between(&before, &base.read_overlay(&self.live_path)?);
        self.say(&describe(&changes, self.pipeline.started));
        // Generated ids are those of the pack itself.
        let needs_ids = self.emits_rust && changes.assets().iter().any(|it| it.change != Change::Changed);
        if needs_ids || self.live_path.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_OVERLAY) {
            drop((before, base));
            self.rewrite_pack(survey)?;
        }
        Ok(())
    }

    fn rewrite_pack(&mut self, survey: &Survey) -> Result<()> {
        let summary =
            self.pipeline.publish(survey, self.path, &State::load(self.path), self.known_packs())?;
        self.base = Some(*Pack::open(self.path)?.header());
        self.say(&summary.sentence(self.path));
        Ok(())
    }

    fn own_base(&self) -> Option<Pack> {
        Pack::open(self.path).ok().filter(|pack| Some(*pack.header()) == self.base)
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

fn describe(changes: &Changes, started: Instant) -> String {
    const MOST_NAMED: usize = 3;
    let names: Vec<String> =
        changes.assets().iter().take(MOST_NAMED).map(|asset| printable(&asset.name)).collect();
    let what = match changes.assets().len() {
        0 if changes.levels_reordered() => "the order of levels".to_owned(),
        0 => "no asset".to_owned(),
        1..=MOST_NAMED => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - MOST_NAMED),
    };
    format!("updated {what}; {} ms", started.elapsed().as_millis())
}
