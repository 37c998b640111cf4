//! Solves edited levels in the background, so that an edit never waits for a search.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use level_tools::{Limit, Limits, Outcome, Problem, Question, RuleSets};
use pack_runtime::Level;

use crate::diagnostic::{Diagnostic, counted, printable};
use crate::import::{Imported, Origin, Ready};
use crate::survey::Survey;

const TIME: Duration = Duration::from_secs(10);
const MEMORY: usize = 256 << 20;

const STOPPED: &str = "not solved, since it was edited again";

/// A collection dropped into the folder would otherwise keep a core busy for minutes.
const MOST_WAITING: usize = 16;

#[derive(Default)]
pub struct Solver {
    /// What each source held at the last good survey, by its name. `None` before the first.
    sources: Option<HashMap<String, Arc<Imported>>>,
    /// The fingerprint of the rules' program at that survey.
    rules_code: u128,
    /// The levels not yet answered, by name, in the order in which they will be.
    waiting: VecDeque<(String, Ready)>,
    search: Option<Search>,
}

/// A thread that ends soon after this is dropped.
struct Search {
    lines: Receiver<String>,
    cancel: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// Waits, so that no program that a search has started outlives the packer.
impl Drop for Solver {
    fn drop(&mut self) {
        let thread = self.search.take().and_then(|mut search| search.thread.take());
        let _ = thread.map(JoinHandle::join);
    }
}

impl Solver {
    /// Starts on the levels that have been edited, or at first on those whose answers are outdated.
    /// Gives a line to print if there are too many.
    pub fn follow(&mut self, survey: &Survey) -> Option<String> {
        let (mut sources, mut edited) = (HashMap::new(), Vec::new());
        let rule_sets = survey.rulebook.open(Limits::default());
        let are_rules_new = std::mem::replace(&mut self.rules_code, survey.rules_code) != survey.rules_code
            && self.sources.is_some();
        let mut has_changed = false;
        for (source, now) in survey.sources.iter().filter(|(_, it)| levels(it).next().is_some()) {
            let before = self.sources.as_mut().and_then(|sources| sources.remove(&source.name));
            if are_rules_new || !before.as_ref().is_some_and(|before| keys(before).eq(keys(now))) {
                has_changed = true;
                let is_edited = self.edit_test(before.as_deref(), now, &rule_sets);
                for product in &now.products {
                    if let Some(level) = product.form.level()
                        && rule_sets.knows(level.view().rules())
                        && (is_edited(&level.view())
                            || are_rules_new && survey.rulebook.has_program_for(level.view().rules()))
                    {
                        edited.push((Origin { source, imported: now, product }.name().to_owned(), level));
                    }
                }
            }
            sources.insert(source.name.clone(), Arc::clone(now));
        }
        let removed = self.sources.replace(sources).unwrap_or_default();
        if !has_changed && removed.is_empty() {
            return None;
        }

        let passed_over = edited.len().saturating_sub(MOST_WAITING);
        let unanswered = std::mem::take(&mut self.waiting);
        self.waiting.extend(edited.into_iter().take(MOST_WAITING).map(|(name, level)| (name, level.clone())));
        for (name, _) in unanswered {
            if self.waiting.len() < MOST_WAITING && self.waiting.iter().all(|(waiting, _)| *waiting != name) {
                self.waiting.extend(find(survey, &name).map(|level| (name, level.clone())));
            }
        }
        self.search = (!self.waiting.is_empty()).then(|| Search::start(self.waiting.clone(), rule_sets));
        (passed_over > 0).then(|| {
            format!(
                "solving the first {MOST_WAITING} changed levels; `packer solve` does the other {passed_over}"
            )
        })
    }

    /// The next answer, if one is ready.
    pub fn take_line(&mut self) -> Option<String> {
        let line = self.search.as_ref()?.lines.try_recv().ok()?;
        self.waiting.pop_front();
        Some(line)
    }

    fn edit_test<'a>(
        &self,
        before: Option<&Imported>,
        now: &Imported,
        rule_sets: &'a RuleSets,
    ) -> impl Fn(&Level) -> bool + use<'a> {
        let essence = |level: &Level| (level.id().to_owned(), (level.gameplay_hash(), level.par()));
        let known: HashMap<_, _> = before.into_iter().flat_map(levels).map(|level| essence(&level)).collect();
        let (is_first, has_outdated) =
            (self.sources.is_none(), now.diagnostics.iter().any(Diagnostic::is_outdated_answer));
        move |level| match is_first {
            true => has_outdated && rule_sets.check(level).iter().any(Problem::is_error),
            false => known.get(level.id()) != Some(&essence(level).1),
        }
    }
}

fn levels(imported: &Imported) -> impl Iterator<Item = Level<'_>> {
    imported.products.iter().filter_map(|it| it.form.level().map(Ready::view))
}

fn keys(imported: &Imported) -> impl Iterator<Item = u128> {
    imported.products.iter().map(|product| product.key)
}

fn find<'a>(survey: &'a Survey, name: &str) -> Option<&'a Ready> {
    let origin = survey.products().find(|origin| origin.name() == name)?;
    origin.product.form.level()
}

impl Search {
    fn start(levels: VecDeque<(String, Ready)>, rule_sets: RuleSets) -> Self {
        let (cancel, (sender, lines)) = (Arc::new(AtomicBool::new(false)), channel());
        let flag = Arc::clone(&cancel);
        // If no thread can be had, the edit has still gone through.
        let thread = std::thread::Builder::new().spawn(move || {
            let _ = levels.iter().try_for_each(|(name, level)| {
                sender.send(format!("{}: {}", printable(name), answer(&level.view(), &rule_sets, &flag)))
            });
        });
        Self { lines, cancel, thread: thread.ok() }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

fn answer(level: &Level, rule_sets: &RuleSets, cancel: &AtomicBool) -> String {
    let limits = Limits::default().with_time(TIME).with_memory(MEMORY);
    let answer = match rule_sets.solve(level, Question::new(limits), cancel) {
        Ok(answer) => answer,
        Err(problems) => {
            let output =
                problems.iter().find_map(|it| it.output().last()).map(|line| format!("; it printed: {line}"));
            return printable(
                &(problems.first().map(Problem::to_string).unwrap_or_default() + &output.unwrap_or_default()),
            );
        }
    };
    match answer.outcome {
        Outcome::Solved(moves) => {
            let par = level.par().map(|par| format!(" (par {par})")).unwrap_or_default();
            format!("now {}{par}", counted(moves.len(), "move"))
        }
        Outcome::Unsolvable => {
            let cause = answer.explanation.causes.first().map(|it| format!(": {}", printable(it)));
            format!("now unsolvable{}", cause.unwrap_or_default())
        }
        Outcome::GaveUp(Limit::Cancelled) => STOPPED.to_owned(),
        Outcome::GaveUp(_) => {
            format!(
                "too hard to solve here, {}; `packer solve` can be given more time and memory",
                answer.progress
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::levels::encoded_level;

    #[test]
    fn the_next_edit_ends_a_search() {
        let hard = "14#|#@11-#|#-10$-#|#12-#|#-10$-#|#12-#|#12-#|#-10.-#|#-10.-#|14#";
        let level = encoded_level(&levels_text::sokoban::parse(hard, "hard").levels[0]);
        let mut search = Search::start([("hard".to_owned(), level)].into(), puzzle_rules::rule_sets());
        let lines = std::mem::replace(&mut search.lines, channel().1);
        // As `follow` does when it starts another.
        drop(search);
        assert_eq!(lines.recv().unwrap(), format!("hard: {STOPPED}"));
    }
}
