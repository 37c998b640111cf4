//! Which language a PO file is in. gettext goes by its path and editors by its header, and the two may disagree.

use pack_runtime::format::strings::serves;

use crate::config::{is_well_known, language_tag};
use crate::diagnostic::Diagnostic;
use crate::source::names::without_extension;

/// With a warning if the two disagree.
pub fn of_file(name: &str, header: Option<&str>) -> Result<(String, Option<Diagnostic>), Diagnostic> {
    let (named, stated) =
        (in_path(name, header.is_some_and(|it| !it.is_empty())), header.and_then(language_tag));
    let agrees = |named: &&String| {
        stated.as_ref().is_some_and(|stated| serves(named, stated) || serves(stated, named))
    };
    match (named.iter().find(agrees).or(named.first()).cloned(), stated) {
        (Some(named), Some(stated)) if serves(&named, &stated) => Ok((stated, None)),
        (Some(named), Some(stated)) if !serves(&stated, &named) => {
            let message =
                format!("its header says `{stated}`, but it is taken for `{named}`, as its path says");
            Ok((named, Some(Diagnostic::warning(message).with_help("correct its `Language:`, or rename it"))))
        }
        (Some(tag), _) | (None, Some(tag)) => Ok((tag, None)),
        (None, None) => Err(Diagnostic::error("nothing says what language it is in")
            .with_help("name it like `de.po`, or give its header a line like \"Language: de\\n\"")),
    }
}

/// As in `de.po`, `game.de.po`, `de/game.po` and `de/LC_MESSAGES/game.po`. The likeliest comes first.
fn in_path(name: &str, has_header: bool) -> Vec<String> {
    let parts = match Vec::from_iter(without_extension(name).rsplit('/'))[..] {
        [_, "LC_MESSAGES", folder, ..] => vec![folder],
        [stem, ref folders @ ..] => stem.rsplit('.').take(1).chain(folders.first().copied()).collect(),
        [] => Vec::new(),
    };
    // `my_game` is no kind of Burmese, nor `de_ui` of German.
    let is_variety = |part: &str| match part.len() {
        2 => !has_header || part.bytes().all(|byte| byte.is_ascii_uppercase()),
        3 => part.bytes().all(|byte| byte.is_ascii_digit()),
        _ => ["Hans", "Hant", "Latn", "Cyrl", "Arab"].iter().any(|script| script.eq_ignore_ascii_case(part)),
    };
    let is_tag =
        |part: &&str| part.split('@').take(1).flat_map(|it| it.split(['-', '_']).skip(1)).all(is_variety);
    parts.into_iter().filter(is_tag).filter_map(language_tag).filter(|tag| is_well_known(tag)).collect()
}
