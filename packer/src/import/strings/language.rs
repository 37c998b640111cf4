//! Which language a PO file is in. gettext goes by its path and editors by its header, and the two may disagree.

use pack_runtime::format::strings::serves;

use crate::config::language_tag;
use crate::diagnostic::Diagnostic;
use crate::source::names::without_extension;

/// ISO 639-1. Only these are taken for a language against the header, since `ui.po` and `hud.po` name none.
const CODES: &str = "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el \
    en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki \
    kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny \
    oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn \
    to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

/// With a warning if the two disagree.
pub fn of_file(name: &str, header: Option<&str>) -> Result<(String, Option<Diagnostic>), Diagnostic> {
    match (in_path(name), header.and_then(language_tag)) {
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

/// As in `de.po`, `game.de.po`, `de/game.po` and `de/LC_MESSAGES/game.po`.
fn in_path(name: &str) -> Option<String> {
    let mut parts = without_extension(name).rsplit('/').filter(|part| *part != "LC_MESSAGES");
    let is_known = |tag: &String| {
        let mut parts = tag.split('-');
        // `no_spoilers` is no kind of Norwegian.
        parts.next().is_some_and(|first| CODES.split(' ').any(|code| code == first))
            && parts.all(|part| part.len() <= 4)
    };
    let stem = parts.next()?.rsplit('.').next()?;
    [stem].into_iter().chain(parts.next()).filter_map(language_tag).find(is_known)
}
