//! Makes sure that each level id, present or former, belongs to one level of the pack.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use level_tools::payload::{encode, to_owned};
use levels_text::Span;
use levels_text::limits::MAX_DIAGNOSTICS;

use crate::diagnostic::Diagnostic;
use crate::import::product::Ready;
use crate::source::text::TextFile;

type Place<'a> = (&'a Path, Option<Span>);

/// Gives each level's payload. A Sokoban level's id isn't its author's choice, so where one repeats in
/// another file it gets a number instead of an error.
pub fn resolve<'a>(
    levels: &[(&'a Path, &'a Ready)],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Cow<'a, [u8]>> {
    let mut owners: HashMap<Cow<str>, Place> = HashMap::with_capacity(levels.len());
    let (mut repeats, mut clashes) = (Vec::new(), Vec::new());
    let is_sokoban = |at: &usize| levels[*at].1.view().rules() == levels_text::sokoban::RULES;
    for at in (0..levels.len()).filter(|at| !is_sokoban(at)).chain((0..levels.len()).filter(is_sokoban)) {
        let (path, level) = levels[at];
        let view = level.view();
        for (id, span) in [view.id()].into_iter().chain(view.former_ids()).zip(&level.id_spans) {
            match owners.entry(id.into()) {
                Entry::Vacant(free) => drop(free.insert((path, span.clone()))),
                Entry::Occupied(_) if is_sokoban(&at) => repeats.push(at),
                // The parser has reported those within one file, but for the id of a file with no header.
                Entry::Occupied(first) if first.get().0 == path && first.get().1.is_some() => {}
                Entry::Occupied(first) => clashes.push((id, (path, span.clone()), first.get().clone())),
            }
        }
    }
    let mut files = HashMap::new();
    diagnostics.extend(
        clashes
            .into_iter()
            .take(MAX_DIAGNOSTICS)
            .map(|(id, again, first)| clash(id, again, first, &mut files)),
    );

    let mut payloads: Vec<Cow<[u8]>> =
        levels.iter().map(|(_, level)| Cow::Borrowed(&*level.payload)).collect();
    for at in repeats {
        let (path, level) = levels[at];
        let mut numbered = (2_u64..).map(|number| format!("{}-{number}", level.view().id()));
        let id = numbered.find(|id| !owners.contains_key(id.as_str())).unwrap_or_default();
        let Some(mut level) = to_owned(&level.view()) else { continue };
        level.id.clone_from(&id);
        owners.insert(id.into(), (path, None));
        payloads[at] = encode(&level).into();
    }
    payloads
}

fn clash<'a>(
    id: &str,
    again: Place<'a>,
    first: Place<'a>,
    files: &mut HashMap<&'a Path, Option<TextFile>>,
) -> Diagnostic {
    let mut error = Diagnostic::error(format!("the level id `{id}` is also used in {}", first.0.display()))
        .with_help("saves go by id, so each id, and each `was:`, must belong to one level of the whole pack")
        .in_file(again.0);
    for ((path, span), label) in [(again, "used again here"), (first, "first used here")] {
        let Some(span) = span else { continue };
        if let Some(file) = files.entry(path).or_insert_with(|| TextFile::read(path).ok()) {
            error = file.point(error, span, label);
        }
    }
    error
}
