//! The rules that a folder's levels are checked by.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::import::levels::Rulebook;
use crate::import::{Installed, Origin};
use crate::source::Tracker;
use crate::source::walk::Found;

/// With a hash of their program and all that it uses, or 0. `permit` lets that start.
pub fn find(
    config: &Config,
    listing: &[Found],
    root: &Path,
    tracker: &Tracker,
    permit: Option<Arc<AtomicBool>>,
) -> Result<(Rulebook, u128), Diagnostic> {
    let levels = &config.rules.defaults.levels;
    let (built_in, rules) = (Rulebook::new(levels.rule_sets.clone()), levels.dialect.rules());
    // A build script may have the same rules that the folder's program has, before that is compiled.
    let is_own = built_in.knows(rules) && !puzzle_rules::rule_sets().knows(rules);
    let Some(run) = config.rules_program.as_ref().filter(|_| !is_own) else { return Ok((built_in, 0)) };
    let rulebook = built_in.with_program(rules, run, root, permit)?;
    Ok((rulebook, Installed::find(run, listing, root, tracker)?.fingerprint))
}

/// A warning for each name of rules that nothing answers for, in the first file that has it.
pub fn unchecked<'a>(products: impl Iterator<Item = Origin<'a>>, rulebook: &Rulebook) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let warning = |origin: Origin<'a>| {
        let rules = Some(origin.product.form.level()?.view().rules()).filter(|rules| seen.insert(*rules))?;
        Some(rulebook.warning_if_unknown(rules)?.in_file(&origin.source.path))
    };
    products.filter_map(warning).collect()
}
